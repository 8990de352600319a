package local

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"runtime/debug"
	"sync"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"satisfactory/internal/local/postgres"
)

const (
	lockPoll = 10 * time.Millisecond
	// maxLog is the size past which a starting supervisor begins a new log.
	maxLog = 8 << 20
)

// Guest is what a supervisor hosts beside Postgres.
type Guest struct {
	// Run works until ctx ends, and then lets go of what it holds.
	Run func(ctx context.Context) error
	// Busy reports whether there is work that should keep the database up.
	Busy func(ctx context.Context) (bool, error)
}

// Supervisor runs a home's Postgres and its Guest.
type Supervisor struct {
	Home  Home
	Build Build
	// Idle is how long it stays with no client and no work.
	Idle time.Duration
	// Host brings the database at url up to date and makes the Guest. No client is let in before it returns.
	Host func(ctx context.Context, url string, log *slog.Logger) (Guest, error)

	log      *slog.Logger
	install  postgres.Install
	lockFile os.FileInfo
	status   Status
	// up is held for writing while Postgres is down, which makes new clients wait.
	up      sync.RWMutex
	server  *postgres.Server
	clients clients
}

// Supervise is the whole life of a supervisor process. It tells launcher how the start goes.
func (s *Supervisor) Supervise(ctx context.Context, launcher io.Writer) error {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // the launcher may be gone
	tell := func(m message) { _ = json.NewEncoder(launcher).Encode(m) }
	err := s.supervise(ctx, tell)
	if err != nil {
		tell(message{Error: err.Error()})
	}
	return err
}

func (s *Supervisor) supervise(ctx context.Context, tell func(message)) (err error) {
	if err := s.Home.create(); err != nil {
		return err
	}
	lock := flock.New(s.Home.lock())
	if other, err := s.awaitLock(ctx, lock); err != nil {
		return err
	} else if other != nil {
		tell(message{Ready: other})
		return nil
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()
	if s.lockFile, err = lock.Stat(); err != nil {
		return err
	}
	if err := s.openLog(); err != nil {
		return err
	}
	if err = s.prepare(ctx, tell); err == nil {
		err = s.run(ctx, tell)
	}
	s.log.Info("stopped", "error", err)
	return err
}

// awaitLock returns with the lock, or with the status of the supervisor that has it.
func (s *Supervisor) awaitLock(ctx context.Context, lock *flock.Flock) (*Status, error) {
	for ; ctx.Err() == nil; time.Sleep(lockPoll) {
		if mine, err := lock.TryLock(); err != nil {
			return nil, fmt.Errorf("%w. Set SAT_HOME to a folder that you can write to", err)
		} else if mine {
			return nil, nil
		}
		if held, err := s.Home.dial(ctx); err == nil {
			return &held.status, held.Close()
		}
	}
	return nil, ctx.Err()
}

func (s *Supervisor) openLog() error {
	if info, err := os.Stat(s.Home.Log()); err == nil && info.Size() > maxLog {
		if err := os.Rename(s.Home.Log(), s.Home.Log()+".1"); err != nil {
			return err
		}
	}
	file, err := os.OpenFile(s.Home.Log(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	s.log = slog.New(slog.NewTextHandler(file, nil))
	return debug.SetCrashOutput(file, debug.CrashOptions{})
}

// prepare finds the Postgres that fits the data, and makes the data if there is none.
func (s *Supervisor) prepare(ctx context.Context, tell func(message)) error {
	cluster := s.Home.cluster()
	major, err := cluster.Major()
	if err != nil {
		return err
	}
	s.install, err = postgres.FindOrDownload(ctx, major, postgres.Downloads{
		Dir: s.Home.downloads(), Mirror: os.Getenv("SAT_POSTGRES_MIRROR"),
		Starting: func(version string) { tell(message{Note: "Downloading Postgres " + version + ", once."}) },
	})
	if err != nil || major != 0 {
		return err
	}
	tell(message{Note: fmt.Sprintf("Setting up a private database in %s, once.", s.Home)})
	return cluster.Create(ctx, s.install, true)
}

func (s *Supervisor) run(ctx context.Context, tell func(message)) (err error) {
	if s.server, err = s.Home.cluster().Start(ctx, s.install); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.stopPostgres()) }()
	guest, err := s.Host(ctx, s.Home.URL()+"&application_name="+application, s.log)
	if err != nil {
		return err
	}
	// The guest outlives ctx by a moment, so that clients are turned away before it lets go of its work.
	hosting, dismiss := context.WithCancel(context.WithoutCancel(ctx))
	ctx, end := context.WithCancel(ctx)
	defer end()
	left := make(chan error, 1)
	go func() {
		left <- guest.Run(hosting)
		end()
	}()
	defer func() {
		dismiss()
		if !s.evicted() { // there is nowhere to hand work back to
			err = errors.Join(err, <-left)
		}
	}()

	listener, err := s.listen(ctx)
	if err != nil {
		return err
	}
	defer func() {
		listener.SetUnlinkOnClose(!s.evicted())
		err = errors.Join(err, listener.Close())
		s.clients.dismiss()
	}()
	s.status = Status{
		Running: true, Home: string(s.Home), URL: s.Home.URL(), Postgres: s.install.Major,
		PID: os.Getpid(), Since: time.Now().Truncate(time.Second), Build: s.Build,
	}
	go s.accept(listener, end)
	s.log.Info("ready", "postgres", s.install.Bin, "version", s.Build.Version)
	tell(message{Ready: &s.status})
	return s.keep(ctx, guest)
}

func (s *Supervisor) listen(ctx context.Context) (*net.UnixListener, error) {
	if err := errors.Join(ctx.Err(), os.RemoveAll(s.Home.socket())); err != nil {
		return nil, err
	}
	return net.ListenUnix("unix", &net.UnixAddr{Name: s.Home.socket(), Net: "unix"})
}

// evicted reports whether the home was removed. A new supervisor may be using its paths by now.
func (s *Supervisor) evicted() bool {
	now, err := os.Stat(s.Home.lock())
	return errors.Is(err, os.ErrNotExist) && !s.hasData() || err == nil && !os.SameFile(now, s.lockFile)
}

func (s *Supervisor) hasData() bool {
	major, err := s.Home.cluster().Major()
	return major != 0 || err != nil
}

func (s *Supervisor) stopPostgres() error {
	if s.evicted() {
		return s.server.Stop(postgres.Abandon)
	}
	return s.server.Stop(postgres.Fast)
}
