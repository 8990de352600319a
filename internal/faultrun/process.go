package faultrun

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"satisfactory/internal/nap"
)

// Process is one sat command that is started again whenever it ends, as an orchestrator would, until it is closed.
type Process struct {
	log   *os.File
	close context.CancelFunc
	over  chan struct{}

	mu      sync.Mutex
	running *os.Process
	// exited is closed when running ends.
	exited chan struct{}
	// held keeps it from being started again.
	held sync.Mutex
}

// Start runs sat with arguments and settings, and none of the caller's own SAT_ settings. Its output goes to a file.
func Start(sat, logPath string, settings []string, args ...string) (*Process, error) {
	log, err := os.Create(logPath)
	if err != nil {
		return nil, err
	}
	environment := append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "SAT_") }), settings...)
	ctx, cancel := context.WithCancel(context.Background())
	p := &Process{log: log, close: cancel, over: make(chan struct{})}
	launch := func() (*exec.Cmd, error) {
		command := exec.CommandContext(ctx, sat, args...)
		command.Env, command.Stdout, command.Stderr, command.SysProcAttr = environment, log, log, diesWithParent()
		p.held.Lock()
		defer p.held.Unlock()
		p.mu.Lock()
		defer p.mu.Unlock()
		if err := command.Start(); err != nil {
			return nil, err
		}
		p.running, p.exited = command.Process, make(chan struct{})
		return command, nil
	}
	command, err := launch()
	if err != nil {
		cancel()
		return nil, errors.Join(err, log.Close())
	}
	go func() {
		defer close(p.over)
		for err := error(nil); err == nil; command, err = launch() {
			fmt.Fprintln(log, "exited:", command.Wait())
			close(p.exited)
			nap.For(ctx, 50*time.Millisecond)
		}
	}()
	return p, nil
}

// Signal signals the process. One that has just ended misses it.
func (p *Process) Signal(signal syscall.Signal) (exited <-chan struct{}) {
	p.mu.Lock()
	defer p.mu.Unlock()
	_ = p.running.Signal(signal)
	return p.exited
}

// Down ends the process with a signal, and keeps it down until up is called.
func (p *Process) Down(signal syscall.Signal) (exited <-chan struct{}, up func()) {
	p.held.Lock()
	return p.Signal(signal), sync.OnceFunc(p.held.Unlock)
}

var crash = regexp.MustCompile(`(?ms)^(panic: |fatal error: ).{0,1000}`)

// Close kills the process for good. It fails if the process ever crashed by itself.
func (p *Process) Close() error {
	p.close()
	<-p.over
	text, err := os.ReadFile(p.log.Name())
	if found := crash.Find(text); found != nil {
		err = fmt.Errorf("%s: %s", p.log.Name(), found)
	}
	return errors.Join(err, p.log.Close())
}

// Build builds sat at a path. Flags go to go build.
func Build(ctx context.Context, path string, flags ...string) error {
	args := slices.Concat([]string{"build", "-o", path}, flags, []string{"satisfactory/cmd/sat"})
	if printed, err := exec.CommandContext(ctx, "go", args...).CombinedOutput(); err != nil {
		return fmt.Errorf("building sat: %w\n%s", err, printed)
	}
	return nil
}

// Until asks a question until the answer is yes, or ctx ends. An error counts as no, since things break on purpose.
func Until(ctx context.Context, what string, done func() (bool, error)) error {
	for {
		yes, err := done()
		if yes && err == nil {
			return nil
		}
		if !nap.For(ctx, 10*time.Millisecond) {
			return fmt.Errorf("waiting until %s: %w", what, errors.Join(ctx.Err(), err))
		}
	}
}
