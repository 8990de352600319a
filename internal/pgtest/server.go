// Package pgtest gives tests and benchmarks a real Postgres of their own. Whatever way the process ends, its servers
// are stopped and their files removed.
package pgtest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync/atomic"

	"github.com/jackc/pgx/v5"

	"satisfactory/internal/local/postgres"
)

// Options say what kind of server to start. The zero value is the fastest.
type Options struct {
	// Fsync makes commits durable, as in production. Without it they still survive Crash, but not a power cut.
	Fsync bool
	// TCP makes the server listen on loopback too, with no password.
	TCP bool
	// Settings are further "name=value" pairs.
	Settings []string
}

// Server is a Postgres in a temporary folder. Crash, Restart and Close are for one goroutine at a time.
type Server struct {
	cluster   postgres.Cluster
	install   postgres.Install
	settings  []string
	running   *postgres.Server
	sweeper   *exec.Cmd
	lifeline  io.Closer
	databases atomic.Int64
}

// sweep waits for the end of its input, which comes when this process closes the pipe or dies.
const sweep = `trap '' INT TERM HUP; read -r _
pid=$(head -n 1 "$1/pg/data/postmaster.pid") && kill -QUIT "$pid"
for _ in 1 2 3 4 5; do rm -rf "$1" && break; sleep 1; done`

// Start makes and starts a server.
func Start(ctx context.Context, options Options) (*Server, error) {
	install, err := postgres.Find(ctx, 0)
	if err != nil {
		return nil, fmt.Errorf("%w. Install it (apt install postgresql), or set SAT_POSTGRES_BIN", err)
	}
	dir, err := os.MkdirTemp("", "sat-pg-")
	if err != nil {
		return nil, err
	}
	s := &Server{cluster: postgres.Cluster{Dir: filepath.Join(dir, "pg")}, install: install, settings: []string{"max_connections=300"}}
	s.sweeper = exec.CommandContext(context.WithoutCancel(ctx), "sh", "-c", sweep, "sh", dir)
	if s.lifeline, err = s.sweeper.StdinPipe(); err != nil {
		return nil, err
	}
	if err := errors.Join(os.Chmod(dir, 0o711), s.sweeper.Start()); err != nil { // the server's user passes through
		return nil, err
	}
	if err := s.create(ctx, options); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Server) create(ctx context.Context, options Options) error {
	if !options.Fsync {
		s.settings = append(s.settings, "fsync=off", "full_page_writes=off")
	}
	if options.TCP {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
		if err != nil {
			return err
		}
		s.cluster.Port = listener.Addr().(*net.TCPAddr).Port
		if err := listener.Close(); err != nil {
			return err
		}
		s.settings = append(s.settings, "listen_addresses=127.0.0.1")
	}
	s.settings = append(s.settings, options.Settings...)
	if err := s.cluster.Create(ctx, s.install, false); err != nil {
		return err
	}
	return s.Restart(ctx)
}

// URL is the address of the server's first database, which starts empty, over its socket.
func (s *Server) URL() string { return s.cluster.URL("postgres") }

// Addr is the host and port of a server started with Options.TCP.
func (s *Server) Addr() string { return net.JoinHostPort("127.0.0.1", strconv.Itoa(s.cluster.Port)) }

// URLVia is the address of the first database over TCP: at Addr, or at a proxy for it.
func (s *Server) URLVia(addr string) string {
	return "postgres://" + postgres.User + "@" + addr + "/postgres?sslmode=disable"
}

// NewDatabase makes another empty database and returns its address.
func (s *Server) NewDatabase(ctx context.Context) (string, error) {
	conn, err := pgx.Connect(ctx, s.URL())
	if err != nil {
		return "", err
	}
	name := "test_" + strconv.FormatInt(s.databases.Add(1), 10)
	_, err = conn.Exec(ctx, "CREATE DATABASE "+name)
	return s.cluster.URL(name), errors.Join(err, conn.Close(ctx))
}

// Crash stops the server as pg_ctl's "-m immediate" does, and waits until it is gone.
func (s *Server) Crash() error {
	if s.running == nil {
		return nil
	}
	return s.running.Stop(postgres.Immediate)
}

// Restart crashes the server if it runs, starts it at the same addresses, and waits until it takes connections.
func (s *Server) Restart(ctx context.Context) (err error) {
	if err := s.Crash(); err != nil {
		return err
	}
	s.running, err = s.cluster.Start(ctx, s.install, s.settings...)
	return err
}

// Close stops the server and removes its files.
func (s *Server) Close() error {
	return errors.Join(s.Crash(), s.lifeline.Close(), s.sweeper.Wait())
}
