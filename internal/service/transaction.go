package service

import (
	"context"
	"fmt"
	"time"

	"satisfactory/internal/journal"
	"satisfactory/internal/pipeline"
	"satisfactory/internal/queue"
)

// The topics of notices.
const (
	topicWork    = "work"     // something may have become claimable
	topicDataset = "dataset/" // and its id: it has new events
	topicTenant  = "tenant/"  // and its id: the detail is a dataset's id and its first new seq
	topicWorker  = "worker/"  // and its id: it may have orders
	topicIdle    = "idle/"    // and a worker's id: one of its leases has ended
)

// transaction remembers its changes, to announce them once they are committed.
type transaction struct {
	*pipeline.Tx
	changes []journal.Change
}

// transact runs a use case, commits it, and then announces it.
func (s *Service) transact(ctx context.Context, run func(*transaction) error) error {
	var t transaction
	err := pipeline.Run(ctx, s.pool, func(tx *pipeline.Tx) error {
		t.Tx = tx
		if err := run(&t); err != nil {
			return err
		}
		return s.finalize(ctx, &t)
	})
	if err != nil {
		return classify(err)
	}
	for _, change := range t.changes {
		s.Announce(change)
	}
	return nil
}

// apply runs a command on a dataset that the transaction has locked. The blob is stored only if an event refers to it.
func (t *transaction) apply(s journal.State, now time.Time, command journal.Command, blob journal.Blob) (journal.Change, error) {
	change, err := journal.Apply(s, command, now)
	if err != nil || len(change.Events) == 0 {
		return change, err
	}
	if err := journal.Write(&t.Batch, change, blob); err != nil {
		return change, err
	}
	queue.Follow(&t.Batch, change)
	t.changes = append(t.changes, change)
	return change, nil
}

// finalize is the one place where datasets become final, whatever ended them.
func (s *Service) finalize(ctx context.Context, t *transaction) error {
	for _, change := range t.changes {
		if after := change.After; after.Final() && !change.Before.Final() && s.OnFinal != nil {
			if err := s.OnFinal(ctx, t.Tx, after.Tenant, after.Metadata("")); err != nil {
				return err
			}
		}
	}
	return nil
}

// Announce tells streams and workers of a change that is stored.
func (s *Service) Announce(change journal.Change) {
	before, after := change.Before, change.After
	s.bus.Publish(topicDataset+after.ID, "")
	s.bus.Publish(topicTenant+after.Tenant, fmt.Sprint(after.ID, " ", before.Seq+1))
	// A claim counts too: while it held its locks, others may have passed over what it left.
	if after.Waiting() || before.Leased() != after.Leased() {
		s.bus.Publish(topicWork, "")
	}
	if before.Leased() && change.Events[0].Command == "" && (!after.Leased() || before.Stopping != after.Stopping) {
		s.bus.Publish(topicWorker+before.Worker, "")
	}
	if before.Leased() && !after.Leased() {
		s.bus.Publish(topicIdle+before.Worker, "")
	}
}

// AnnounceWork wakes waiting workers. Call it after resuming a tenant's queue or raising its concurrency.
func (s *Service) AnnounceWork() { s.bus.Publish(topicWork, "") }

// change locks a caller's dataset and runs the command that choose makes of it.
func (s *Service) change(ctx context.Context, ref Ref, choose func(*transaction, journal.State, time.Time) (journal.Command, error)) (journal.State, error) {
	var change journal.Change
	err := s.transact(ctx, func(t *transaction) error {
		state, now, err := journal.Lock(ctx, t, ref.ID)
		if err := ref.check(state, err); err != nil {
			return err
		}
		command, err := choose(t, state, now)
		if err == nil {
			change, err = t.apply(state, now, command, nil)
		}
		return err
	})
	return change.After, err
}

func (s *Service) command(ctx context.Context, ref Ref, command journal.Command) (journal.State, error) {
	return s.store.Change(ctx, ref, func(time.Time) journal.Command { return command })
}
