package every

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"satisfactory/bench/harness"
)

// command is sat on the site's database, with none of the caller's own SAT_ settings.
func (s *site) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, s.Sat, args...)
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "SAT_") }), s.settings()...)
	return cmd
}

// finished lets a plan break a hard rule.
func finished(printed []byte, err error) error {
	const brokeAHardRule = 3
	if exit, ok := errors.AsType[*exec.ExitError](err); err == nil || ok && exit.ExitCode() == brokeAHardRule {
		return nil
	}
	return fmt.Errorf("%w\n%.2000s", err, printed)
}

// process is a step that runs a command line.
func process(name, line string, ready func(*scene, *exec.Cmd) (func() error, error)) step {
	return step{name: name, ready: func(ctx context.Context, s *scene) (_ func() error, err error) {
		args := strings.Fields(line)
		for i := range args {
			if args[i], err = s.expand(ctx, args[i]); err != nil {
				return nil, err
			}
		}
		ctx, cancel := context.WithTimeout(ctx, time.Minute)
		s.undo = append(s.undo, cancel)
		return ready(s, s.command(ctx, args...))
	}}
}

// sat times a command from its start to its end, with its output piped.
func sat(line string) step {
	return process(line, line, func(_ *scene, cmd *exec.Cmd) (func() error, error) {
		return func() error { return finished(cmd.CombinedOutput()) }, nil
	})
}

// shown times a command that stays, until it has shown some text on a terminal.
func shown(line, text string) step {
	return process(line+", until ready", line, func(s *scene, cmd *exec.Cmd) (func() error, error) {
		return func() error {
			terminal, err := harness.UntilShown(cmd, text)
			if err == nil {
				s.undo = append([]func(){func() { _, _, _ = cmd.Process.Signal(os.Interrupt), cmd.Wait(), terminal.Close() }}, s.undo...)
			}
			return err
		}, nil
	})
}

// interrupted times a command from a Ctrl-C to its end.
func interrupted(line string, after time.Duration) step {
	return process(fmt.Sprintf("%s, from Ctrl-C at %v", line, after), line, func(_ *scene, cmd *exec.Cmd) (func() error, error) {
		err := cmd.Start()
		time.Sleep(after)
		return func() error {
			const wasInterrupted = 130
			if err := cmp.Or(cmd.Process.Signal(os.Interrupt), cmd.Wait()); cmd.ProcessState.ExitCode() != wasInterrupted {
				return err
			}
			return nil
		}, err
	})
}

// private times a command on a private database of its own, which is new unless sat local was told to start or stop.
func private(line, before string) step {
	name := line + map[string]string{"": ", the first time", "stop": ", again"}[before]
	return process(name, line, func(s *scene, cmd *exec.Cmd) (func() error, error) {
		// Postgres may run as another user, who cannot enter the scratch folder.
		home, err := os.MkdirTemp("", "sat-bench-home-")
		if err != nil {
			return nil, err
		}
		cmd.Env = append(cmd.Env, "SAT_DATABASE_URL=", "SAT_HOME="+home)
		local := func(order string) error {
			other := exec.Command(s.Sat, "local", order)
			other.Env = cmd.Env
			return finished(other.CombinedOutput())
		}
		s.undo = append(s.undo, func() { _, _ = local("stop"), os.RemoveAll(home) })
		if before != "" {
			err = cmp.Or(local("start"), local(before))
		}
		return func() error { return finished(cmd.CombinedOutput()) }, err
	})
}
