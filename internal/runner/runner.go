// Package runner is a worker: it claims datasets while it has a free slot, solves them, reports each better plan and
// keeps its leases alive. It knows the world only as a Channel, and nothing of Postgres or HTTP.
package runner

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"satisfactory/internal/lease"
	"satisfactory/internal/nap"
	"satisfactory/model"
)

const (
	// DefaultReportInterval is the usual least time between two reports of one solve.
	DefaultReportInterval = time.Second
	// MinReportInterval is the shortest that it can be set to.
	MinReportInterval = 250 * time.Millisecond

	firstClaimRetry = time.Second
	lastClaimRetry  = 8 * time.Second
)

// Options set up a worker. Only Catalog is required.
type Options struct {
	// Catalog is the models that the worker takes.
	Catalog model.Catalog
	// ID is by default the host's name and a few random characters.
	ID string
	// Slots is by default DefaultSlots.
	Slots   int
	Version string
	// Standby makes it take no dataset that another live, undrained worker could.
	Standby bool
	// Heartbeat is shortened to a quarter of the lease, if it is longer.
	Heartbeat      time.Duration
	ReportInterval time.Duration
	Logger         *slog.Logger
	// Registered, if set, is called once the worker has joined.
	Registered func(lease.Worker)
}

// DefaultSlots is one fewer than the cores that the process may use, a container's quota counted, and at least one.
func DefaultSlots() int { return max(1, runtime.GOMAXPROCS(0)-1) }

type runner struct {
	Options
	channel Channel
	worker  lease.Worker
	lease   atomic.Int64 // the length of a lease, as last heard
	away    atomic.Bool

	mu       sync.Mutex
	attempts map[string]*attempt // by token
	busy     int
	freed    chan struct{}
}

func (r *runner) ttl() time.Duration { return time.Duration(r.lease.Load()) }

// Run works until ctx ends. Then it reports each best plan, releases its leases and deregisters, giving up after one
// lease length if nobody answers. It fails only if it is refused at the start.
func Run(ctx context.Context, channel Channel, options Options) error {
	r := newRunner(channel, options)
	if err := r.retry(ctx, "register", func(ctx context.Context) error {
		terms, err := channel.Register(ctx, r.worker)
		r.lease.Store(int64(cmp.Or(terms.TTL, r.ttl())))
		return err
	}); err != nil {
		if ctx.Err() != nil {
			return nil
		}
		return fmt.Errorf("worker %s cannot join: %w", r.worker.ID, err)
	}
	if r.Registered != nil {
		r.Registered(r.worker)
	}

	// Calls outlive ctx, so that the last plans get out.
	calls, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	defer hangUp()
	beats, stopBeating := context.WithCancel(calls)
	var heart, attempts sync.WaitGroup
	heart.Go(func() { r.keepBeating(beats) })
	r.keepClaiming(ctx, calls, &attempts)

	defer time.AfterFunc(r.ttl(), hangUp).Stop()
	for _, a := range r.held() {
		a.stop(errShutdown)
	}
	attempts.Wait()
	stopBeating()
	heart.Wait()
	leaving, cancel := context.WithTimeout(calls, r.ttl()/4)
	defer cancel()
	if err := r.retry(leaving, "deregister", func(ctx context.Context) error { return channel.Deregister(ctx, r.worker) }); err != nil {
		r.Logger.Warn("the worker could not deregister; any lease that it still has will expire", "error", err)
	}
	return nil
}

func newRunner(channel Channel, options Options) *runner {
	instance := strings.ToLower(rand.Text())
	if options.ID == "" {
		host, _ := os.Hostname() // without one, the random part will do
		options.ID = cmp.Or(host, "worker") + "-" + instance[:4]
	}
	options.Slots = cmp.Or(options.Slots, DefaultSlots())
	options.Heartbeat = cmp.Or(options.Heartbeat, lease.DefaultHeartbeat)
	options.ReportInterval = max(cmp.Or(options.ReportInterval, DefaultReportInterval), MinReportInterval)
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	r := &runner{
		Options: options, channel: channel, attempts: map[string]*attempt{}, freed: make(chan struct{}, 1),
		worker: lease.Worker{
			ID: options.ID, Instance: instance, Models: options.Catalog.Names(), Slots: options.Slots, Version: options.Version, Standby: options.Standby,
		},
	}
	r.lease.Store(int64(lease.DefaultTTL))
	return r
}

// keepClaiming asks for work whenever a slot is free. The token stays until a lease comes, so that a claim whose reply
// was lost is not a lease lost.
func (r *runner) keepClaiming(ctx, calls context.Context, attempts *sync.WaitGroup) {
	claim := lease.Claim{Worker: r.worker, Token: rand.Text()}
	for pause := firstClaimRetry; r.awaitSlot(ctx); {
		claim.Wait = min(lease.MaxWait, r.ttl())
		try, cancel := context.WithTimeout(ctx, claim.Wait+r.ttl()/4)
		granted, err := r.channel.Claim(try, claim)
		cancel()
		if err != nil {
			if ctx.Err() == nil {
				r.unreachable("claim", err)
			}
			nap.For(ctx, min(pause, r.ttl()/2))
			pause = min(2*pause, lastClaimRetry)
			continue
		}
		if pause = firstClaimRetry; granted == nil {
			continue
		}
		claim.Token, claim.After = rand.Text(), granted.Tenant
		r.lease.Store(int64(granted.TTL))
		a := r.begin(calls, *granted)
		attempts.Go(func() {
			defer r.finish(a)
			a.run()
		})
	}
}

func (r *runner) awaitSlot(ctx context.Context) bool {
	for ctx.Err() == nil {
		r.mu.Lock()
		free := r.busy < r.Slots
		r.mu.Unlock()
		if free {
			return true
		}
		select {
		case <-r.freed:
		case <-ctx.Done():
		}
	}
	return false
}

func (r *runner) begin(calls context.Context, granted lease.Lease) *attempt {
	a := newAttempt(calls, r, granted)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.attempts[a.Token] = a
	r.busy += a.threads()
	return a
}

func (r *runner) finish(a *attempt) {
	a.drop()
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.attempts, a.Token)
	r.busy -= a.threads()
	select {
	case r.freed <- struct{}{}:
	default:
	}
}

func (r *runner) held() []*attempt {
	r.mu.Lock()
	defer r.mu.Unlock()
	held := make([]*attempt, 0, len(r.attempts))
	for _, a := range r.attempts {
		held = append(held, a)
	}
	return held
}
