package local

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"time"

	"github.com/gofrs/flock"

	"satisfactory/internal/local/postgres"
)

// Launcher starts supervisors.
type Launcher struct {
	Home  Home
	Build Build
	// Args make this executable call Supervise.
	Args []string
	// Note is told of slow steps, such as the first set-up.
	Note func(string)
}

// link is a connection to a supervisor that has said it is ready.
type link struct {
	net.Conn
	replies *json.Decoder
	status  Status
}

func (h Home) dial(ctx context.Context) (*link, error) {
	if !h.cluster().Trusted() {
		return nil, os.ErrNotExist
	}
	conn, err := new(net.Dialer).DialContext(ctx, "unix", h.socket())
	if err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	l := &link{Conn: conn, replies: json.NewDecoder(conn)}
	var greeting message
	if err := l.replies.Decode(&greeting); err != nil || greeting.Ready == nil {
		return nil, errors.Join(errors.New("the supervisor is ending"), conn.Close())
	}
	l.status = *greeting.Ready
	return l, nil
}

// Attach returns once the private database takes connections, having started it if need be. Until ctx ends, the
// supervisor counts the caller as a client, and is started again if it is killed.
func (l Launcher) Attach(ctx context.Context) error {
	held, err := l.connect(ctx)
	if err == nil {
		l.Note = func(string) {} // by then the terminal may be a screen's
		go l.hold(ctx, held)
	}
	return err
}

func (l Launcher) connect(ctx context.Context) (*link, error) {
	const tries = 4 // each loses only to a supervisor that ends at that very moment
	for range tries {
		held, err := l.Home.dial(ctx)
		if err == nil && !l.Build.replaces(held.status.Build) {
			return held, nil
		}
		if err == nil {
			l.Note("Restarting the private database for this version of sat. Solves carry on.")
			held.stop()
		}
		if err := l.spawn(ctx); err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("the private database does not stay up. See %s", l.Home.Log())
}

// stop asks the supervisor to end, and returns when it has stopped listening.
func (l *link) stop() {
	_ = json.NewEncoder(l).Encode(message{Stop: true}) // it may have ended already
	_ = l.replies.Decode(new(message))
	_ = l.Close()
}

func (l Launcher) hold(ctx context.Context, held *link) {
	for ctx.Err() == nil {
		var farewell message
		conn := held.Conn
		release := context.AfterFunc(ctx, func() { _ = conn.Close() })
		_ = held.replies.Decode(&farewell) // an error is the supervisor's death
		release()
		_ = conn.Close()
		for held = nil; held == nil && ctx.Err() == nil; time.Sleep(time.Second / 4) {
			if held, _ = l.Home.dial(ctx); held == nil && !farewell.Stop && ctx.Err() == nil {
				farewell.Stop = l.spawn(ctx) != nil // what cannot start is left to the next command, which says why
			}
		}
	}
}

// spawn starts a supervisor and waits until it, or one that was quicker, is ready.
func (l Launcher) spawn(ctx context.Context) error {
	self, err := os.Executable()
	if err = errors.Join(err, ctx.Err()); err != nil {
		return err
	}
	cmd := exec.CommandContext(context.WithoutCancel(ctx), self, l.Args...)
	cmd.Env = append(os.Environ(), "SAT_HOME="+string(l.Home))
	cmd.SysProcAttr = detached()
	pipe, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	defer func() { go func() { _ = cmd.Wait() }() }()
	defer context.AfterFunc(ctx, func() { _ = pipe.Close() })()
	for lines := json.NewDecoder(pipe); ; {
		var said message
		switch err := lines.Decode(&said); {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			return fmt.Errorf("the private database's supervisor ended as it started. See %s", l.Home.Log())
		case said.Error != "":
			return fmt.Errorf("the private database cannot start: %s", said.Error)
		case said.Ready != nil:
			return nil
		}
		l.Note(said.Note)
	}
}

// Status says how the private database stands, and starts nothing.
func (h Home) Status(ctx context.Context) (Status, error) {
	if held, err := h.dial(ctx); err == nil {
		return held.status, held.Close()
	}
	major, err := h.cluster().Major()
	return Status{Home: string(h), URL: h.URL(), Postgres: major}, err
}

// Stop ends the supervisor and Postgres, also one that a killed supervisor left behind, and waits for both. It
// reports whether anything ran.
func (h Home) Stop(ctx context.Context) (ran bool, err error) {
	if _, err := os.Stat(h.lock()); errors.Is(err, os.ErrNotExist) {
		return false, nil
	}
	lock := flock.New(h.lock())
	for {
		if free, err := lock.TryLock(); err != nil {
			return ran, err
		} else if free {
			break
		}
		if held, err := h.dial(ctx); err == nil {
			held.stop()
		}
		if ran = true; ctx.Err() != nil {
			return ran, ctx.Err()
		}
		time.Sleep(lockPoll)
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()
	if !h.cluster().Answers(ctx) {
		return ran, nil
	}
	install, _ := postgres.Find(ctx, 0) // only Windows needs a program to send a signal
	return true, h.cluster().StopOrphan(ctx, install)
}
