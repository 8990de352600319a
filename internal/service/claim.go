package service

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"satisfactory/internal/journal"
	"satisfactory/internal/lease"
	"satisfactory/internal/queue"
)

// Claim gives a worker the dataset whose turn it is, waiting for one for up to claim.Wait. It gives nil if none came.
func (d Desk) Claim(ctx context.Context, claim lease.Claim) (*lease.Lease, error) {
	s := d.service
	if claim.Token == "" || len(claim.Token) > maxIDLength {
		return nil, badRequest("a claim needs a random token of at most %d characters", maxIDLength)
	}
	if err := checkWorker(claim.Worker); err != nil {
		return nil, err
	}
	deadline := time.Now().Add(min(claim.Wait, lease.MaxWait))
	var place *waiter
	if claim.Wait > 0 {
		s.StartSweeping()
		place = s.waiters.join(s.bus, claim.Worker)
		defer s.waiters.leave(place)
	}
	for registered := false; ; {
		pick, err := s.take(ctx, claim)
		overtaken := errors.Is(err, queue.ErrOvertaken)
		if overtaken || errors.Is(err, pgx.ErrNoRows) {
			// Only now is it worth asking whether the worker is not known yet, or this is a repeat. The first try may
			// still be waiting on another server, so that is asked each time.
			var batch pgx.Batch
			newcomer := !registered && errors.Is(err, queue.ErrDrained)
			if !registered {
				queue.Touch(&batch, claim.Worker, s.LeaseTTL)
			}
			again := queue.Granted(&batch, claim)
			if err := d.send(ctx, &batch); err != nil {
				return nil, err
			}
			if registered = true; overtaken {
				s.AnnounceWork()
			}
			if again.State.Leased() {
				return s.leaseOf(*again), nil
			}
			if overtaken || newcomer {
				continue
			}
		}
		switch {
		case err == nil:
			return s.leaseOf(pick), nil
		case !errors.Is(err, pgx.ErrNoRows):
			return nil, err
		case time.Until(deadline) <= 0:
			return nil, nil
		}
		s.waiters.setDrained(place, errors.Is(err, queue.ErrDrained))
		if _, err := s.pause(ctx, place.wake, time.Until(deadline)); err != nil {
			return nil, err
		}
	}
}

func (s *Service) take(ctx context.Context, claim lease.Claim) (pick queue.Pick, err error) {
	err = s.transact(ctx, func(t *transaction) error {
		if pick, err = queue.Next(ctx, t, claim); err != nil {
			return err
		}
		change, err := t.apply(pick.State, pick.Now, journal.Claim{Worker: claim.Worker.ID, Token: claim.Token}, nil)
		if err != nil {
			return err
		}
		pick.State = change.After
		queue.Grant(&t.Batch, pick.State, claim.Worker.Instance, pick.Threads, s.LeaseTTL)
		queue.TrimLog(&t.Batch, pick.State)
		return nil
	})
	return pick, err
}

func (s *Service) leaseOf(pick queue.Pick) *lease.Lease {
	state := pick.State
	state.Config.Run.MaxThreadCount = pick.Threads
	return &lease.Lease{
		Ref:    lease.Ref{Dataset: state.ID, Epoch: state.Epoch, Token: state.Token},
		Tenant: state.Tenant, Model: state.Model, Mode: state.Mode(), Solve: state.Solve, Config: state.Config, Used: state.Usage, TTL: s.LeaseTTL,
	}
}
