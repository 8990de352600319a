package service

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"satisfactory/internal/journal"
	"satisfactory/internal/lease"
	"satisfactory/internal/queue"
)

const sweepEvery = 500 * time.Millisecond

// StartSweeping makes the service Sweep twice a second until it closes. River runs the same step, but its scheduler
// stops for many seconds when its leader dies.
func (s *Service) StartSweeping() { s.sweeping.Do(func() { s.start(s.keepSweeping) }) }

func (s *Service) keepSweeping() {
	ticker := time.NewTicker(sweepEvery)
	defer ticker.Stop()
	unstuck := time.Now()
	for {
		ctx, cancel := context.WithTimeout(s.life, s.LeaseTTL/2)
		err := s.Sweep(ctx)
		if err == nil && time.Since(unstuck) > s.LeaseTTL/4 {
			_, err = queue.Unstick(ctx, s.pool, s.LeaseTTL/2)
			unstuck = time.Now()
		}
		cancel()
		if err != nil {
			s.Logger.Debug("a sweep for overdue leases failed", "error", err)
		}
		select {
		case <-ticker.C:
		case <-s.life.Done():
			return
		}
	}
}

// Sweep takes back overdue leases, and stops the solves that are past their tenant's ceiling. Any number of processes
// may run it at once.
func (s *Service) Sweep(ctx context.Context) error {
	due, err := queue.Due(ctx, s.pool)
	if err != nil || s.inGrace() {
		return err
	}
	for _, id := range due {
		if failed := s.sweepOne(ctx, id); !errors.Is(failed, pgx.ErrNoRows) {
			err = errors.Join(err, failed)
		}
	}
	return err
}

// grace keeps a process that has been out of touch from expiring the leases of workers that it kept from renewing.
type grace struct {
	sync.Mutex
	swept, until time.Time
}

// GiveGrace makes this process expire nothing for half a lease. A server calls it when it starts to take workers' calls,
// since it may be the only one that does.
func (s *Service) GiveGrace() {
	s.grace.Lock()
	defer s.grace.Unlock()
	s.grace.until = time.Now().Add(s.LeaseTTL / 2)
}

// inGrace notes that a sweep reached the database. After a long time in which none did, a grace begins.
func (s *Service) inGrace() bool {
	s.grace.Lock()
	defer s.grace.Unlock()
	now := time.Now()
	if !s.grace.swept.IsZero() && now.Sub(s.grace.swept) > s.LeaseTTL/2+sweepEvery {
		s.grace.until = now.Add(s.LeaseTTL / 2)
	}
	s.grace.swept = now
	return now.Before(s.grace.until)
}

// sweepOne looks again under the locks, because the worker may have renewed or completed since. It gives pgx.ErrNoRows
// if the lease is gone, or someone else is at the dataset.
func (s *Service) sweepOne(ctx context.Context, id string) error {
	var lost journal.Change
	err := s.transact(ctx, func(t *transaction) error {
		state, now, err := journal.TryLock(ctx, t, id)
		if err != nil {
			return err
		}
		held, err := queue.LockLease(ctx, t, id)
		switch {
		case err != nil:
		case held.Overdue:
			lost, err = t.apply(state, now, journal.Expire{Epoch: state.Epoch, Usage: held.Usage}, nil)
		case held.PastCeiling:
			_, err = t.apply(state, now, journal.Terminate{Reason: lease.ReasonCeiling, Usage: held.Usage}, nil)
		}
		return err
	})
	if err == nil && len(lost.Events) > 0 {
		s.Counters.LostLeases.Add(1)
		s.Logger.Warn("a lease was lost", "dataset", id, "worker", lost.Before.Worker, "epoch", lost.Before.Epoch, "final", lost.After.Final())
	}
	return err
}
