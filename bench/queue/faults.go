package queue

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"satisfactory/bench/harness"
	"satisfactory/internal/faultrun"
	"satisfactory/protocol"
)

func longFaultRun(servers int) func(context.Context, *harness.Bench) error {
	return func(ctx context.Context, b *harness.Bench) error {
		broken, err := faultRun(ctx, faultrun.Options{Sat: b.Sat, Datasets: 1000, Faults: 200, Servers: servers}, false)
		if err == nil && broken > 0 {
			err = fmt.Errorf("%d promises were broken", broken)
		}
		return err
	}
}

// faultRun prints a run's table. It keeps the processes' logs if the run does not go as it should.
func faultRun(ctx context.Context, options faultrun.Options, shouldBreak bool) (broken int, err error) {
	if options.Dir, err = os.MkdirTemp("", "sat-faults-"); err != nil {
		return 0, err
	}
	options.Seed, options.Fsync = 1, true
	began := time.Now()
	report, err := faultrun.Run(ctx, options)
	if err != nil {
		return 0, fmt.Errorf("%w (logs in %s)", err, options.Dir)
	}
	broken = len(report.Broken)
	harness.Header("Datasets", "Faults", "Time", "Plans recorded", "Leases lost", "Handed back", "Failed by a third lost lease", "Promises broken", "")
	harness.Line(strconv.Itoa(options.Datasets), strconv.Itoa(options.Faults), time.Since(began).Round(time.Second).String(),
		strconv.Itoa(report.Plans), strconv.Itoa(report.LostLeases), strconv.Itoa(report.Releases),
		strconv.Itoa(report.Statuses[protocol.StatusFailed]), strconv.Itoa(broken), harness.Verdict(broken > 0 == shouldBreak))
	fmt.Printf("\nFaults: %v\nOutcomes: %v\n%s\n", report.Faults, report.Statuses, strings.Join(report.Broken[:min(broken, 5)], "\n"))
	if broken > 0 != shouldBreak {
		fmt.Println("The logs are in", options.Dir)
		return broken, nil
	}
	return broken, os.RemoveAll(options.Dir)
}

// fences are the checks that keep a stale worker out, by file, and what takes the place of each.
var fences = map[string][2]string{
	"internal/journal/worker.go": {"if !s.Holds(c.Ref) {", "if false {"},
	"internal/journal/fold.go":   {"case e.Kind != Claimed && e.Epoch != 0 &&", "case false &&"},
	"internal/journal/write.go":  {"fence.Epoch = first.Epoch", ""},
	"internal/service/desk.go":   {"= lease.OrderFenced,", `= "",`},
}

// unfenced builds sat with its fences edited out by the compiler's overlay, so that the product needs no such switch.
func unfenced(ctx context.Context, b *harness.Bench) error {
	root, err := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}").Output()
	if err != nil {
		return err
	}
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	for file, fence := range fences {
		path := filepath.Join(string(bytes.TrimSpace(root)), file)
		source, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if !bytes.Contains(source, []byte(fence[0])) {
			return fmt.Errorf("%s no longer has %q", file, fence[0])
		}
		if overlay.Replace[path], err = b.Write(filepath.Base(file), bytes.Replace(source, []byte(fence[0]), []byte(fence[1]), 1)); err != nil {
			return err
		}
	}
	text, err := json.Marshal(overlay)
	if err != nil {
		return err
	}
	sat := filepath.Join(b.Scratch, "sat-unfenced")
	path, err := b.Write("overlay.json", text)
	if err == nil {
		err = faultrun.Build(ctx, sat, "-overlay", path)
	}
	if err == nil {
		_, err = faultRun(ctx, faultrun.Options{Sat: sat, Datasets: 100, Faults: 20}, true)
	}
	return err
}
