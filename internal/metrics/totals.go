package metrics

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"satisfactory/internal/nap"
)

// The names of the totals.
const (
	LostLeases        = "lost-leases"
	RefusedReports    = "refused-reports"
	WebhooksDelivered = "webhooks-delivered"
	WebhooksFailed    = "webhooks-failed"
	WebhooksExhausted = "webhooks-exhausted"
)

// Totals adds a process's counts to those of the whole installation. Workers listen on nothing, so this is how a lease
// that one of them expired reaches a server's metrics.
type Totals struct {
	pool   *pgxpool.Pool
	counts map[string]*atomic.Int64

	mu     sync.Mutex
	shared map[string]int64
}

// NewTotals does no I/O.
func NewTotals(pool *pgxpool.Pool, counts map[string]*atomic.Int64) *Totals {
	return &Totals{pool: pool, counts: counts, shared: map[string]int64{}}
}

// KeepSharing shares the counts every few seconds until ctx ends, and then once more.
func (t *Totals) KeepSharing(ctx context.Context) {
	for last := false; !last; {
		last = !nap.For(ctx, 5*time.Second)
		brief, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		_ = t.share(brief) // what is left over goes next time
		cancel()
	}
}

func (t *Totals) share(ctx context.Context) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	for name, count := range t.counts {
		if news := count.Load() - t.shared[name]; news > 0 {
			if _, err := t.pool.Exec(ctx, `INSERT INTO counters VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = counters.value + $2`, name, news); err != nil {
				return err
			}
			t.shared[name] += news
		}
	}
	return nil
}

func (t *Totals) read(ctx context.Context) (map[string]float64, error) {
	if err := t.share(ctx); err != nil {
		return nil, err
	}
	var (
		name  string
		value int64
	)
	totals := map[string]float64{}
	rows, _ := t.pool.Query(ctx, `SELECT name, value FROM counters`)
	_, err := pgx.ForEachRow(rows, []any{&name, &value}, func() error {
		totals[name] = float64(value)
		return nil
	})
	return totals, err
}
