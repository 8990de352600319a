package service

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"satisfactory/internal/format"
	"satisfactory/internal/journal"
	"satisfactory/internal/lease"
	"satisfactory/internal/queue"
	"satisfactory/protocol"
)

// purgeGrace is how long a purge can be undone.
const purgeGrace = 7 * 24 * time.Hour

// Relabel changes a dataset's name, its tags or both.
func (s *Service) Relabel(ctx context.Context, ref Ref, change protocol.MetadataChange) (protocol.Metadata, error) {
	var labels journal.Labels
	if change.Name != nil {
		labels.Name = *change.Name
	}
	if change.Tags != nil {
		labels.Tags, change.Tags = *change.Tags, new(distinct(*change.Tags))
	}
	if err := format.Refusal(format.CheckLabels("", labels.Name, labels.Tags)); err != nil {
		return protocol.Metadata{}, err
	}
	if _, err := s.command(ctx, ref, journal.Relabel(change)); err != nil {
		return protocol.Metadata{}, err
	}
	return s.Metadata(ctx, ref)
}

// Solve queues a dataset that was submitted with the operation NONE.
func (s *Service) Solve(ctx context.Context, ref Ref) (protocol.Metadata, error) {
	state, err := s.command(ctx, ref, journal.Solve{})
	if err != nil {
		return protocol.Metadata{}, err
	}
	tenant, err := s.tenant(ctx, state.Tenant)
	return state.Metadata(tenant.Wait), err
}

// Terminate ends a dataset with its best plan, and returns once it is final. Unless forced, that is after its worker's
// last report or, if the worker is dead, when the lease ends. It is harmless on a final dataset.
func (s *Service) Terminate(ctx context.Context, ref Ref, force bool) (protocol.Metadata, error) {
	state, err := s.store.Terminate(ctx, ref, force)
	if err != nil || state.Final() {
		return state.Metadata(""), err
	}
	s.StartSweeping()
	changed, unsubscribe := s.bus.Signal(topicDataset + ref.ID)
	defer unsubscribe()
	for {
		if metadata, err := s.Metadata(ctx, ref); err != nil || metadata.Final {
			return metadata, err
		}
		if _, err := s.pause(ctx, changed, poll); err != nil {
			return protocol.Metadata{}, err
		}
	}
}

// lastWord is the usage that a locked dataset's worker last gave.
func (t *transaction) lastWord(ctx context.Context, state journal.State) (lease.Usage, error) {
	if !state.Leased() {
		return lease.Usage{}, nil
	}
	held, err := queue.LockLease(ctx, t, state.ID)
	return held.Usage, err
}

// Purge makes a final dataset's bodies answer "gone". They are erased after seven days or, if forced, now.
func (s *Service) Purge(ctx context.Context, ref Ref, force bool) error {
	_, err := s.store.Change(ctx, ref, func(now time.Time) journal.Command {
		if force {
			return journal.Erase{}
		}
		return journal.Purge{EraseAt: now.Add(purgeGrace)}
	})
	return err
}

// Restore undoes a purge whose bodies are not erased yet.
func (s *Service) Restore(ctx context.Context, ref Ref) error {
	_, err := s.command(ctx, ref, journal.Restore{})
	return err
}

// CleanUp erases the purged datasets whose time has come, and forgets old idempotency keys and long-dead workers.
func (s *Service) CleanUp(ctx context.Context) error {
	for {
		due, err := journal.DueForErasure(ctx, s.pool)
		if err != nil {
			return err
		}
		if len(due) == 0 {
			break
		}
		for _, id := range due {
			if err := s.transact(ctx, func(t *transaction) error {
				state, now, err := journal.Lock(ctx, t, id)
				if err == nil && state.Purged && !state.EraseAt.After(now) { // it may have been restored since
					_, err = t.apply(state, now, journal.Erase{}, nil)
				}
				return err
			}); err != nil {
				return err
			}
		}
	}
	var batch pgx.Batch
	batch.Queue(`DELETE FROM idempotency_keys WHERE expires_at < now() - interval '1 hour'`)
	queue.Forget(&batch)
	return s.pool.SendBatch(ctx, &batch).Close()
}

// Workers lists the workers, with those that died in the last hour.
func (s *Service) Workers(ctx context.Context) ([]protocol.Worker, error) {
	workers, err := queue.Workers(ctx, s.pool, "")
	return workers, classify(err)
}

// Drain makes a worker hand back its datasets and take no more. It returns once the worker holds nothing.
func (s *Service) Drain(ctx context.Context, id string) (protocol.Worker, error) {
	idle, unsubscribe := s.bus.Signal(topicIdle + id)
	defer unsubscribe()
	worker, err := s.setDraining(ctx, id, true)
	for err == nil && worker.Draining && len(worker.Datasets) > 0 {
		s.StartSweeping()
		if _, err = s.pause(ctx, idle, poll); err == nil {
			worker, err = s.worker(ctx, id)
		}
	}
	return worker, err
}

// Undrain lets a drained worker take datasets again.
func (s *Service) Undrain(ctx context.Context, id string) (protocol.Worker, error) {
	return s.setDraining(ctx, id, false)
}

func (s *Service) setDraining(ctx context.Context, id string, draining bool) (protocol.Worker, error) {
	err := s.storeDraining(ctx, id, draining)
	if errors.Is(err, pgx.ErrNoRows) || !storable(id) {
		return protocol.Worker{}, protocol.Errorf(protocol.CodeNotFound, "there is no worker %.128q. sat workers lists them", id)
	}
	if err != nil {
		return protocol.Worker{}, classify(err)
	}
	s.bus.Publish(topicWorker+id, "")
	s.AnnounceWork()
	return s.worker(ctx, id)
}

func (s *Service) worker(ctx context.Context, id string) (protocol.Worker, error) {
	workers, err := queue.Workers(ctx, s.pool, id)
	if len(workers) == 0 {
		return protocol.Worker{ID: id}, classify(err)
	}
	return workers[0], nil
}
