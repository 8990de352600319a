package local

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
)

// application tells the supervisor's own sessions from those of clients that were given the database's URL.
const application = "sat-supervisor"

// keep starts Postgres again whenever it dies, and returns when it is time to end.
func (s *Supervisor) keep(ctx context.Context, guest Guest) error {
	const looksPerIdle = 20
	home, use := time.NewTicker(time.Second), time.NewTicker(max(s.Idle/looksPerIdle, lockPoll))
	defer home.Stop()
	defer use.Stop()
	s.clients.touch()
	for !s.evicted() {
		select {
		case <-ctx.Done():
			return nil
		case <-home.C:
		case <-s.server.Done():
			if err := s.revive(ctx); err != nil {
				return err
			}
		case <-use.C:
			if s.used(ctx, guest) {
				s.clients.touch()
			} else if s.clients.closeIfIdle(s.Idle) {
				s.log.Info("no client and no work", "for", s.Idle)
				return nil
			}
		}
	}
	return nil
}

func (s *Supervisor) revive(ctx context.Context) error {
	s.up.Lock()
	defer s.up.Unlock()
	if s.evicted() {
		return nil
	}
	s.log.Warn("postgres ended, and is started again")
	server, err := s.Home.cluster().Start(ctx, s.install)
	if err == nil {
		s.server = server
	}
	return err
}

// used reports whether there is work, or a session that is not the supervisor's. What cannot be asked is not in use.
func (s *Supervisor) used(ctx context.Context, guest Guest) bool {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	busy, err := guest.Busy(ctx)
	if !busy && err == nil {
		busy, err = s.otherSessions(ctx)
	}
	if err != nil {
		s.log.Warn("cannot tell whether the database is in use", "error", err)
	}
	return busy
}

func (s *Supervisor) otherSessions(ctx context.Context) (found bool, err error) {
	conn, err := pgx.Connect(ctx, s.Home.URL()+"&application_name="+application)
	if err != nil {
		return false, err
	}
	err = conn.QueryRow(ctx, `SELECT EXISTS (SELECT FROM pg_stat_activity
		WHERE backend_type = 'client backend' AND application_name <> $1)`, application).Scan(&found)
	return found, errors.Join(err, conn.Close(ctx))
}

func (s *Supervisor) accept(listener net.Listener, end func()) {
	for {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil {
			s.log.Warn("cannot take a client", "error", err)
			time.Sleep(time.Second)
			continue
		}
		go s.attend(conn, end)
	}
}

// attend greets a client and counts it until it hangs up.
func (s *Supervisor) attend(conn net.Conn, end func()) {
	if !s.serving() || !s.clients.add(conn) {
		_ = conn.Close()
		return
	}
	var request message
	if json.NewEncoder(conn).Encode(message{Ready: &s.status}) == nil && json.NewDecoder(conn).Decode(&request) == nil && request.Stop {
		end()
		return
	}
	s.clients.remove(conn)
}

// serving waits while Postgres is being started again.
func (s *Supervisor) serving() bool {
	s.up.RLock()
	defer s.up.RUnlock()
	return !s.evicted()
}

// clients are the commands that hold a connection to the supervisor.
type clients struct {
	mu       sync.Mutex
	conns    map[net.Conn]bool
	lastUsed time.Time
	closed   bool
}

func (c *clients) add(conn net.Conn) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.conns == nil {
		c.conns = map[net.Conn]bool{}
	}
	if !c.closed {
		c.conns[conn] = true
	}
	return !c.closed
}

func (c *clients) remove(conn net.Conn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.conns, conn)
	c.lastUsed = time.Now()
	_ = conn.Close()
}

func (c *clients) touch() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastUsed = time.Now()
}

// closeIfIdle decides under the lock, so that no client is greeted by a supervisor that is about to end.
func (c *clients) closeIfIdle(idle time.Duration) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = len(c.conns) == 0 && time.Since(c.lastUsed) >= idle
	return c.closed
}

// dismiss tells the clients that this end is meant, so that they do not start another supervisor.
func (c *clients) dismiss() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
	for conn := range c.conns {
		_ = json.NewEncoder(conn).Encode(message{Stop: true})
		_ = conn.Close()
	}
}
