package queue

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"

	"satisfactory/bench/harness"
)

// commands times whole runs of sat, from the start of the process to its end.
func commands(ctx context.Context, s *stage) error {
	timed := func(target time.Duration, what string, args ...string) error {
		return measure(what, 7, target, median, func() (time.Duration, error) {
			began := time.Now()
			err := s.Command(ctx, args...)
			return time.Since(began), err
		})
	}
	if _, err := s.Worker(ctx, "w1"); err != nil {
		return err
	}
	latencyHeader()
	for _, row := range [][2]string{{"roster-200c", "2027-02-01-W17-Early"}, {"routes-1000", "51"}} {
		name, item := row[0], row[1]
		file, err := s.Problem(name)
		if err == nil {
			err = s.Command(ctx, "submit", file, "--name", name, "--time", "1s", "--wait")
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
	if err := s.FillCompleted(ctx, datasets); err != nil {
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
	cmd.Env = append(os.Environ(), s.Setting())
	began := time.Now()
	terminal, err := harness.UntilShown(cmd, "completed")
	if err != nil {
		return 0, 0, err
	}
	defer terminal.Close()
	opened = time.Since(began)
	time.Sleep(stay)
	_, err = terminal.WriteString("q")
	err = errors.Join(err, cmd.Wait())
	return opened, cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), err
}
