package postgres

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// pollEvery is how often a server that starts or stops is looked at. It has no way to say so.
const pollEvery = 5 * time.Millisecond

// Server is a running postgres process.
type Server struct {
	cluster Cluster
	install Install
	pid     int
	done    chan struct{}
}

// Shutdown is one of Postgres's ways to stop.
type Shutdown int

const (
	// Fast ends the sessions and writes a checkpoint.
	Fast Shutdown = iota
	// Immediate is a crash: the next start recovers from the write-ahead log.
	Immediate
	// Abandon is for a server whose folder was removed. It tidies nothing, as those paths may now be another's.
	Abandon
)

// Start runs a server on the cluster and returns once it takes connections. Each setting is "name=value". The caller
// must be the only one who starts servers on this cluster.
func (c Cluster) Start(ctx context.Context, install Install, settings ...string) (*Server, error) {
	// The sessions of a server that was killed take a moment to notice and to let go of its memory.
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(20 * pollEvery) {
		server, err := c.start(ctx, install, settings)
		if err == nil || !strings.Contains(err.Error(), "is still in use") || time.Now().After(deadline) {
			return server, err
		}
	}
}

func (c Cluster) start(ctx context.Context, install Install, settings []string) (*Server, error) {
	if err := c.StopOrphan(ctx, install); err != nil {
		return nil, err
	}
	cmd, dir, release, err := c.command(context.WithoutCancel(ctx), install.program("postgres"))
	if err != nil {
		return nil, err
	}
	defer release()
	sockets := c.SocketDir()
	if sockets == c.Dir {
		sockets = dir
	}
	cmd.Args = append(cmd.Args, "-D", filepath.Join(dir, "data"), "-p", c.port(), "-k", `"`+sockets+`"`,
		"-c", "listen_addresses=", "-c", "unix_socket_permissions=0700", "-c", "logging_collector=off")
	for _, setting := range settings {
		cmd.Args = append(cmd.Args, "-c", setting)
	}
	log, err := c.freshLog()
	if err != nil {
		return nil, err
	}
	defer func() { _ = log.Close() }() // the server has its own copy
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	server := &Server{cluster: c, install: install, pid: cmd.Process.Pid, done: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // the log says why
		close(server.done)
	}()
	return server, server.awaitReady(ctx)
}

// freshLog keeps the last server's log beside the new one.
func (c Cluster) freshLog() (*os.File, error) {
	if err := os.Rename(c.Log(), c.Log()+".1"); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return os.OpenFile(c.Log(), os.O_WRONLY|os.O_CREATE|os.O_EXCL|os.O_APPEND, 0o600)
}

func (s *Server) awaitReady(ctx context.Context) error {
	for {
		if pid, status := s.cluster.postmaster(); pid == s.pid && status == "ready" {
			return nil
		}
		select {
		case <-s.done:
			log, _ := os.ReadFile(s.cluster.Log()) // the message is of use without it
			return fmt.Errorf("postgres did not start. %s ends:\n%s", s.cluster.Log(), lastLines(log))
		case <-ctx.Done():
			return errors.Join(ctx.Err(), s.Stop(Immediate))
		case <-time.After(pollEvery):
		}
	}
}

// Done is closed when the server has ended, for whatever reason.
func (s *Server) Done() <-chan struct{} { return s.done }

// Stop ends the server and waits for it. It is harmless on one that has ended.
func (s *Server) Stop(how Shutdown) error {
	select {
	case <-s.done:
		return nil
	default:
	}
	if err := signal(s.install, s.pid, how); err != nil {
		return err
	}
	<-s.done
	if dir := s.cluster.SocketDir(); dir != s.cluster.Dir && how != Abandon {
		_ = os.Remove(dir) // only if it is empty
	}
	return nil
}

// Answers reports whether a server listens on the cluster's socket.
func (c Cluster) Answers(ctx context.Context) bool {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", c.socket())
	return err == nil && conn.Close() == nil
}

// StopOrphan stops a server whose parent was killed, and clears the lock files of one that is dead. The process id in
// those files is believed only while the socket answers, because after a reboot it may be anybody's. Should a server
// live on unseen, its shared memory still keeps a second one from starting.
func (c Cluster) StopOrphan(ctx context.Context, install Install) error {
	if err := c.makeDirs(); err != nil {
		return err
	}
	if pid, _ := c.postmaster(); pid > 0 && c.Answers(ctx) {
		if err := signal(install, pid, Fast); err != nil {
			return err
		}
		for ; pid > 0 && c.Answers(ctx); pid, _ = c.postmaster() {
			time.Sleep(pollEvery)
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return errors.Join(os.RemoveAll(filepath.Join(c.data(), "postmaster.pid")), os.RemoveAll(c.socket()+".lock"))
}

// postmaster reads the first and the eighth line of the server's lock file.
func (c Cluster) postmaster() (pid int, status string) {
	text, _ := os.ReadFile(filepath.Join(c.data(), "postmaster.pid")) // absent while no server runs
	lines := strings.Split(string(text), "\n")
	pid, _ = strconv.Atoi(strings.TrimSpace(lines[0]))
	if len(lines) >= 8 {
		status = strings.TrimSpace(lines[7])
	}
	return pid, status
}
