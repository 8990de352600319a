// Package notify tells every process on a database that something changed, so that it need not wait for its next poll.
// A notice carries ids only. It is sent after the commit, because NOTIFY inside a transaction makes all commits queue
// for one lock. So it can be lost, and whoever subscribes must also poll.
package notify

import (
	"context"
	"crypto/rand"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"satisfactory/internal/nap"
)

const (
	channel    = "sat_notices"
	maxPayload = 7900 // Postgres takes less than 8,000 bytes
	// gather is the least time between two sends. The first notice goes at once, and those behind it go together.
	gather      = 5 * time.Millisecond
	sendTimeout = 2 * time.Second
)

// Bus carries notices. It connects only once it is used.
type Bus struct {
	pool   *pgxpool.Pool
	log    *slog.Logger
	origin string // tells this bus's notices, which it has delivered already, from others'

	life   context.Context
	end    context.CancelFunc
	tasks  sync.WaitGroup
	listen sync.Once

	mu          sync.Mutex
	subscribers map[string]map[*func(string)]struct{}
	unsent      []string
	queued      map[string]bool
	sending     bool
}

// New makes a bus. Close it before the pool. With no pool, notices stay in this process.
func New(pool *pgxpool.Pool, log *slog.Logger) *Bus {
	b := &Bus{pool: pool, log: log, origin: rand.Text()[:10], subscribers: map[string]map[*func(string)]struct{}{}, queued: map[string]bool{}}
	b.life, b.end = context.WithCancel(context.Background())
	return b
}

// Close sends what is left, and stops listening.
func (b *Bus) Close() {
	b.mu.Lock()
	b.end()
	b.mu.Unlock()
	b.tasks.Wait()
}

// Subscribe calls hear with the detail of each notice on a topic, and with "" whenever notices may have been missed.
// hear must not block or call the bus.
func (b *Bus) Subscribe(topic string, hear func(detail string)) (cancel func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.life.Err() == nil && b.pool != nil {
		b.listen.Do(func() { b.tasks.Go(b.keepListening) })
	}
	if b.subscribers[topic] == nil {
		b.subscribers[topic] = map[*func(string)]struct{}{}
	}
	b.subscribers[topic][&hear] = struct{}{}
	return func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		if delete(b.subscribers[topic], &hear); len(b.subscribers[topic]) == 0 {
			delete(b.subscribers, topic)
		}
	}
}

// Signal is Subscribe for those who need only know that there was a notice since they last looked.
func (b *Bus) Signal(topic string) (signal <-chan struct{}, cancel func()) {
	heard := make(chan struct{}, 1)
	return heard, b.Subscribe(topic, func(string) { Nudge(heard) })
}

// Nudge fills a channel of one, unless it is full.
func Nudge(signal chan<- struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}

// Publish tells this process's subscribers now, and the others' soon. Neither string holds a tab or a line break.
func (b *Bus) Publish(topic, detail string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.deliver(topic, detail)
	notice := topic + "\t" + detail
	if b.queued[notice] || b.life.Err() != nil || b.pool == nil {
		return
	}
	b.unsent, b.queued[notice] = append(b.unsent, notice), true
	if !b.sending {
		b.sending = true
		b.tasks.Go(b.send)
	}
}

func (b *Bus) deliver(topic, detail string) {
	for hear := range b.subscribers[topic] {
		(*hear)(detail)
	}
}

func (b *Bus) send() {
	for {
		b.mu.Lock()
		notices := b.unsent
		b.unsent, b.sending = nil, len(notices) > 0
		clear(b.queued)
		b.mu.Unlock()
		if len(notices) == 0 {
			return
		}
		ctx, cancel := context.WithTimeout(context.Background(), sendTimeout)
		if _, err := b.pool.Exec(ctx, `SELECT pg_notify($1, payload) FROM unnest($2::text[]) payload`, channel, b.payloads(notices)); err != nil {
			b.log.Debug("notices were lost, and polling will cover them", "error", err)
		}
		cancel()
		nap.For(b.life, gather)
	}
}

// payloads packs notices a line each, under a line that names their origin.
func (b *Bus) payloads(notices []string) []string {
	var payloads []string
	for len(notices) > 0 {
		count, size := 1, len(b.origin)+1+len(notices[0])
		for count < len(notices) && size+1+len(notices[count]) <= maxPayload {
			count, size = count+1, size+1+len(notices[count])
		}
		payloads, notices = append(payloads, b.origin+"\n"+strings.Join(notices[:count], "\n")), notices[count:]
	}
	return payloads
}
