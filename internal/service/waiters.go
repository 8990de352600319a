package service

import (
	"fmt"
	"slices"
	"sync"

	"satisfactory/internal/lease"
	"satisfactory/internal/notify"
)

// waiters are this process's claims that wait for work. A notice wakes only the longest waiting of each kind. If that
// one finds a dataset, its claim is announced, which wakes the next.
type waiters struct {
	subscribe sync.Once
	mu        sync.Mutex
	line      []*waiter
}

type waiter struct {
	// kind is the same for claims that could take the same datasets.
	kind string
	// drained says that its finding nothing tells nothing about the others of its kind.
	drained bool
	wake    chan struct{}
}

func (w *waiters) join(bus *notify.Bus, worker lease.Worker) *waiter {
	w.subscribe.Do(func() {
		bus.Subscribe(topicWork, func(string) {
			w.mu.Lock()
			defer w.mu.Unlock()
			w.wake()
		})
	})
	joined := &waiter{kind: fmt.Sprint(worker.Standby, worker.Models), wake: make(chan struct{}, 1)}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.line = append(w.line, joined)
	return joined
}

// leave passes on a notice that the waiter did not act on.
func (w *waiters) leave(left *waiter) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.line = slices.DeleteFunc(w.line, func(other *waiter) bool { return other == left })
	if len(left.wake) > 0 {
		w.wake()
	}
}

func (w *waiters) setDrained(one *waiter, drained bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if was := one.drained; was != drained {
		one.drained = drained
		w.wake()
	}
}

func (w *waiters) wake() {
	woken := map[string]bool{}
	for _, one := range w.line {
		if one.drained || !woken[one.kind] {
			notify.Nudge(one.wake)
			woken[one.kind] = woken[one.kind] || !one.drained
		}
	}
}
