// Package service holds each use case as one transaction: what users ask of datasets, what workers report, and expiry.
// A refusal is a *protocol.Error. Nothing is parsed, scored or compressed inside a transaction, and nothing here
// knows HTTP.
package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"satisfactory/internal/journal"
	"satisfactory/internal/lease"
	"satisfactory/internal/notify"
	"satisfactory/internal/pipeline"
	"satisfactory/internal/tenant"
	"satisfactory/model"
	"satisfactory/protocol"
)

const (
	// DefaultTenant is the id and the name of the tenant that always exists.
	DefaultTenant = tenant.Default
	// AnyTenant stands for an operator in a Ref, and for all tenants in Queue.
	AnyTenant = "*"
	// poll is how often a waiter looks for itself, in case a notice was lost.
	poll = time.Second
)

// Options set up a Service. Only Catalog is required.
type Options struct {
	Catalog model.Catalog
	// LeaseTTL is the length of the leases that this service grants.
	LeaseTTL time.Duration
	Logger   *slog.Logger
	// OnFinal is called inside the transaction that makes a dataset final, and its error rolls that back.
	OnFinal func(ctx context.Context, tx *pipeline.Tx, tenant string, dataset protocol.Metadata) error
}

// Service is safe for any number of goroutines, and any number of them may share a database.
type Service struct {
	Options
	// Counters count what this process has seen.
	Counters struct{ LostLeases, RefusedReports atomic.Int64 }

	pool    *pgxpool.Pool
	store   Store
	bus     *notify.Bus
	streams hub
	waiters waiters
	grace   grace
	reads   reads

	// life ends at Close, and with it the tasks, which start when they are first needed.
	life     context.Context
	end      context.CancelFunc
	starting sync.Mutex
	tasks    sync.WaitGroup
	sweeping sync.Once
}

// New makes a service on a pool whose search path is the schema. It does no I/O.
func New(pool *pgxpool.Pool, options Options) *Service {
	options.LeaseTTL = cmp.Or(options.LeaseTTL, lease.DefaultTTL)
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	s := &Service{Options: options, pool: pool, bus: notify.New(pool, options.Logger)}
	s.life, s.end = context.WithCancel(context.Background())
	s.store = postgres{s}
	s.streams.init(s)
	return s
}

// Close ends streams and held calls, and sends the last notices. It leaves the pool open.
func (s *Service) Close() {
	s.starting.Lock()
	s.end()
	s.starting.Unlock()
	s.tasks.Wait()
	s.bus.Close()
}

// Bus carries this process's notices, over its one listening connection.
func (s *Service) Bus() *notify.Bus { return s.bus }

// Ping reports whether the database answers.
func (s *Service) Ping(ctx context.Context) error { return classify(s.store.Ping(ctx)) }

func (s *Service) start(task func()) {
	s.starting.Lock()
	defer s.starting.Unlock()
	if s.life.Err() == nil {
		s.tasks.Go(task)
	}
}

// pause waits for a signal or for the next poll.
func (s *Service) pause(ctx context.Context, signal <-chan struct{}, longest time.Duration) (signalled bool, err error) {
	timer := time.NewTimer(min(longest, poll))
	defer timer.Stop()
	select {
	case <-signal:
		return true, nil
	case <-timer.C:
		return false, nil
	case <-ctx.Done():
		return false, ctx.Err()
	case <-s.life.Done():
		return false, errClosed()
	}
}

func errClosed() error {
	return protocol.Errorf(protocol.CodeUnavailable, "the service is shutting down")
}

// Ref names a dataset for a caller. One of another tenant, or of another model if Model is set, is not found.
type Ref struct{ Tenant, Model, ID string }

// check turns the outcome of reading a dataset into what the caller may know.
func (r Ref) check(s journal.State, err error) error {
	if !storable(r.ID) || errors.Is(err, pgx.ErrNoRows) ||
		err == nil && (r.Tenant != s.Tenant && r.Tenant != AnyTenant || r.Model != "" && r.Model != s.Model) {
		return protocol.Errorf(protocol.CodeNotFound, "there is no dataset %.64q", r.ID)
	}
	return classify(err)
}

// storable reports whether Postgres takes text.
func storable(text string) bool { return utf8.ValidString(text) && !strings.ContainsRune(text, 0) }

func badRequest(format string, args ...any) error {
	return protocol.Errorf(protocol.CodeBadRequest, format, args...)
}

// classify marks the database's errors that trying again may cure, and those that the caller's text caused.
func classify(err error) error {
	if _, known := errors.AsType[*protocol.Error](err); err == nil || known || errors.Is(err, context.Canceled) {
		return err
	}
	_, network := errors.AsType[net.Error](err)
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	passing := network || connecting || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) || pgconn.SafeToRetry(err)
	if refused, ok := errors.AsType[*pgconn.PgError](err); ok {
		if refused.Code == "22021" {
			return badRequest("text must be UTF-8 with no NUL character")
		}
		switch refused.Code[:2] {
		case "08", "25", "40", "53", "55", "57": // connection, transaction state, rollback, resources, locks, shutdown
			passing = true
		}
	}
	if !passing {
		return err
	}
	away := &protocol.Error{Code: protocol.CodeUnavailable, Message: "the database is away or busy; try again", RetryAfter: time.Second}
	return fmt.Errorf("%w: %w", away, err)
}
