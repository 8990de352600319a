package queue

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/creack/pty"

	"satisfactory/bench/harness"
)

// commands times whole runs of sat, from the start of the process to its end.
func commands(ctx context.Context, s *stage) error {
	timed := func(target time.Duration, what string, args ...string) error {
		return measure(what, 7, target, median, func() (time.Duration, error) {
			began := time.Now()
			err := s.sat(ctx, args...)
			return time.Since(began), err
		})
	}
	if _, err := s.worker(ctx, "w1"); err != nil {
		return err
	}
	latencyHeader()
	for _, row := range [][2]string{{"roster-200c", "2027-02-01-W17-Early"}, {"routes-1000", "51"}} {
		name, item := row[0], row[1]
		file, err := s.Problem(name)
		if err == nil {
			err = s.sat(ctx, "submit", file, "--name", name, "--time", "1s", "--wait")
		}
		if err != nil {
			return err
		}
		if err := errors.Join(
			timed(200*time.Millisecond, "sat explain "+name, "explain", name),
			timed(200*time.Millisecond, "sat recommend "+name, "recommend", name, item),
			timed(100*time.Millisecond, "sat submit "+name, "submit", file, "--name", "other", "--no-solve"),
		); err != nil {
			return err
		}
	}
	return nil
}

// dashboard times it to its first row, on a pseudo-terminal, and takes its idle cost from a run that stays longer.
func dashboard(ctx context.Context, s *stage) error {
	const datasets, stay = 100_000, 10 * time.Second
	if err := s.fill(ctx, fmt.Sprintf(`CREATE TEMP VIEW plan AS SELECT i, 'default' AS tenant, '%s' AS model,
		'SOLVING_COMPLETED' AS status, ARRAY[]::text[] AS tags, 0 AS signature FROM generate_series(1, %d) i`, s.Catalog[0].Name, datasets), ""); err != nil {
		return err
	}
	var brief time.Duration
	latencyHeader()
	if err := measure("sat dashboard over 100,000 datasets", 5, 300*time.Millisecond, median, func() (opened time.Duration, err error) {
		opened, brief, err = s.openDashboard(ctx, 0)
		return opened, err
	}); err != nil {
		return err
	}
	_, long, err := s.openDashboard(ctx, stay)
	share := 100 * float64(long-brief) / float64(stay)
	harness.Line("idle, of one core", "1", fmt.Sprintf("%.1f%%", share), "", "2%", harness.Verdict(err == nil && share < 2))
	return err
}

func (s *stage) openDashboard(ctx context.Context, stay time.Duration) (opened, cpu time.Duration, err error) {
	ctx, cancel := context.WithTimeout(ctx, stay+5*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, s.Sat, "dashboard")
	cmd.Env = append(os.Environ(), s.database(), "TERM=xterm-256color")
	began := time.Now()
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 80, Rows: 24})
	if err != nil {
		return 0, 0, err
	}
	defer terminal.Close()
	for drawn, chunk := []byte{}, make([]byte, 4096); !bytes.Contains(drawn, []byte("completed")); {
		n, err := terminal.Read(chunk)
		if drawn = append(drawn, chunk[:n]...); err != nil {
			return 0, 0, fmt.Errorf("sat dashboard: %w\n%q", err, drawn)
		}
	}
	opened = time.Since(began)
	go func() { _, _ = io.Copy(io.Discard, terminal) }()
	time.Sleep(stay)
	_, err = terminal.WriteString("q")
	err = errors.Join(err, cmd.Wait())
	return opened, cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), err
}
