package service

import (
	"context"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"satisfactory/internal/journal"
	"satisfactory/internal/queue"
)

// readTimeout is short, because a stalled connection holds up every reader.
const readTimeout = 5 * time.Second

// reads answers the reads of single datasets that arrive while a query is out with one further query. Each answer
// comes from a query that began after its question was asked, so nothing is stale, and a lone read waits for nothing.
type reads struct {
	mu      sync.Mutex
	next    *readBatch
	running bool
}

type readBatch struct {
	// found has a key for each id that is asked for, and gets the values of those that exist.
	found map[string]*queue.Standing
	err   error
	done  chan struct{}
}

func (s *Service) standing(ctx context.Context, ref Ref) (queue.Standing, error) {
	if !storable(ref.ID) {
		return queue.Standing{}, ref.check(journal.State{}, pgx.ErrNoRows) // it would fail the whole batch
	}
	s.reads.mu.Lock()
	if s.reads.next == nil {
		s.reads.next = &readBatch{found: map[string]*queue.Standing{}, done: make(chan struct{})}
	}
	batch := s.reads.next
	batch.found[ref.ID] = nil
	if !s.reads.running {
		s.reads.running = true
		go s.answerReads()
	}
	s.reads.mu.Unlock()

	select {
	case <-batch.done:
	case <-ctx.Done():
		return queue.Standing{}, ctx.Err()
	}
	found := batch.found[ref.ID]
	switch {
	case batch.err != nil:
		return queue.Standing{}, classify(batch.err)
	case found == nil:
		return queue.Standing{}, ref.check(journal.State{}, pgx.ErrNoRows)
	}
	if err := ref.check(found.State, nil); err != nil {
		return queue.Standing{}, err
	}
	return *found, nil
}

func (s *Service) answerReads() {
	for {
		s.reads.mu.Lock()
		batch := s.reads.next
		s.reads.next, s.reads.running = nil, batch != nil
		s.reads.mu.Unlock()
		if batch == nil {
			return
		}
		ids := make([]string, 0, len(batch.found))
		for id := range batch.found {
			ids = append(ids, id)
		}
		ctx, cancel := context.WithTimeout(s.life, readTimeout)
		standings, err := s.store.Standings(ctx, ids...)
		cancel()
		for i := range standings {
			batch.found[standings[i].ID] = &standings[i]
		}
		batch.err = err
		close(batch.done)
	}
}
