// Package webhook keeps tenants' subscriptions and delivers their events. A delivery and its River job are written in
// the transaction that ends a dataset, so none is lost and none tells of what did not happen. It never logs a URL, a
// header or a secret, and keeps nothing of what a receiver answers but the status.
package webhook

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"satisfactory/internal/tenant"
	"satisfactory/model"
)

// Options say how to deliver. The zero value is safe.
type Options struct {
	Guard Guard
	// PublicURL is the server's address as receivers see it. Without it, links are paths.
	PublicURL string
	// Pauses are the times between attempts, and so one fewer than there are attempts.
	Pauses []time.Duration
}

// defaultPauses make ten attempts over about 15 hours.
var defaultPauses = []time.Duration{
	10 * time.Second, 30 * time.Second, 90 * time.Second, 5 * time.Minute, 15 * time.Minute, 45 * time.Minute, 2 * time.Hour, 4 * time.Hour, 8 * time.Hour,
}

// Hooks is safe for any number of goroutines, and any number of them may share a database.
type Hooks struct {
	Options
	// Outcomes count this process's attempts.
	Outcomes struct{ Delivered, Failed, Exhausted atomic.Int64 }

	pool    *pgxpool.Pool
	tenants *tenant.Store
	catalog model.Catalog
	log     *slog.Logger
	jobs    func() (*river.Client[pgx.Tx], error)
	http    *http.Client
	lanes   lanes
}

// New does no I/O. River's tables are in schema.
func New(pool *pgxpool.Pool, schema string, tenants *tenant.Store, catalog model.Catalog, log *slog.Logger, options Options) *Hooks {
	if options.Pauses == nil {
		options.Pauses = defaultPauses
	}
	return &Hooks{
		Options: options, pool: pool, tenants: tenants, catalog: catalog, log: cmp.Or(log, slog.New(slog.DiscardHandler)),
		jobs: sync.OnceValues(func() (*river.Client[pgx.Tx], error) {
			return river.NewClient(riverpgxv5.New(pool), &river.Config{Schema: schema, FetchCooldown: fetchCooldown, Logger: slog.New(slog.DiscardHandler)})
		}),
		http: &http.Client{
			// No proxy: it would dial in the guard's place.
			Transport: &http.Transport{
				DialContext: options.Guard.DialContext, MaxIdleConnsPerHost: laneWidth, MaxIdleConns: 256, IdleConnTimeout: 30 * time.Second,
				TLSHandshakeTimeout: attemptTimeout, MaxResponseHeaderBytes: 64 << 10, DisableCompression: true,
			},
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}
}

// Due reports whether an attempt at some delivery is due within a time.
func (h *Hooks) Due(ctx context.Context, within time.Duration) (due bool, err error) {
	err = h.pool.QueryRow(ctx, `SELECT EXISTS (SELECT FROM deliveries WHERE next_at < now() + $1::interval)`, within).Scan(&due)
	return due, err
}

// CleanUp forgets the deliveries that are over and 30 days old.
func (h *Hooks) CleanUp(ctx context.Context) error {
	_, err := h.pool.Exec(ctx, `
		DELETE FROM deliveries WHERE id = ANY (ARRAY(
			SELECT id FROM deliveries WHERE created_at < now() - interval '30 days' AND status <> 'pending' LIMIT 50000))`)
	return err
}
