// Package app is the wiring: it opens the database, sets it up on first use, starts River, and makes a worker or a
// server of the parts.
package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"satisfactory/internal/lease"
	"satisfactory/internal/metrics"
	"satisfactory/internal/service"
	"satisfactory/internal/tenant"
	"satisfactory/internal/webhook"
	"satisfactory/model"
)

// maxConnections is enough for commits to share their flushes. The pool opens one only when all others are in use.
const maxConnections = 16

// Options say what to open.
type Options struct {
	DatabaseURL string
	Catalog     model.Catalog
	// LeaseTTL is the length of the leases that this process grants, 20 s by default.
	LeaseTTL time.Duration
	// Upgrade migrates a database that is behind this binary. Without it, only an empty one is touched.
	Upgrade bool
	Logger  *slog.Logger
	Sharing
}

// App is an open database and the service on it.
type App struct {
	Options
	Pool     *pgxpool.Pool
	Service  *service.Service
	Tenants  *tenant.Store
	Webhooks *webhook.Hooks
	totals   *metrics.Totals
}

// Open connects and checks the schema, in one query unless the database is empty. It starts nothing in the background.
func Open(ctx context.Context, options Options) (*App, error) {
	options.LeaseTTL = cmp.Or(options.LeaseTTL, lease.DefaultTTL)
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	config, err := poolConfig(options.DatabaseURL, options.LeaseTTL)
	if err != nil {
		return nil, err
	}
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
	if err != nil {
		return nil, err
	}
	if err := ensureSchema(ctx, pool, options); err != nil {
		pool.Close()
		return nil, err
	}
	a := &App{Options: options, Pool: pool, Tenants: tenant.New(pool, options.Catalog)}
	a.Webhooks = webhook.New(pool, schema, a.Tenants, options.Catalog, options.Logger, options.Delivery)
	a.Service = service.New(pool, service.Options{Catalog: options.Catalog, LeaseTTL: options.LeaseTTL, Logger: options.Logger, OnFinal: a.Webhooks.OnFinal})
	a.totals = a.newTotals()
	return a, nil
}

// Close ends the service's streams and held calls, and closes the pool.
func (a *App) Close() {
	a.Service.Close()
	// The pool waits up to 15 s to say goodbye on a stalled connection, which is no reason to keep a process alive.
	closed := make(chan struct{})
	go func() {
		a.Pool.Close()
		close(closed)
	}()
	select {
	case <-closed:
	case <-time.After(time.Second):
	}
}

// Database names the database for a person, without its password.
func (a *App) Database() string {
	config := a.Pool.Config().ConnConfig
	return fmt.Sprintf("%s at %s:%d", cmp.Or(config.Database, config.User), config.Host, config.Port)
}

func poolConfig(url string, ttl time.Duration) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		// pgx's message quotes the address, and can hide the password only in one that it could parse.
		return nil, errors.New("the database's address is not a URL such as postgres://user:password@host:5432/name")
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = maxConnections
	}
	config.MaxConnIdleTime = time.Minute
	config.PingTimeout = max(ttl/20, 250*time.Millisecond)
	config.ConnConfig.ConnectTimeout = cmp.Or(config.ConnConfig.ConnectTimeout, 5*time.Second)
	config.ConnConfig.RuntimeParams["application_name"] = cmp.Or(config.ConnConfig.RuntimeParams["application_name"], "satisfactory")

	// A process that freezes in a transaction loses its locks after a quarter of a lease, and nobody waits for a lock
	// much longer than that. The queue's tables swing between empty and huge, so their statistics mislead: every query
	// is written for an index, is planned once, and is kept off scans that only look cheap.
	settings := `
		SET search_path = ` + schema + `; SET jit = off; SET enable_seqscan = off; SET enable_bitmapscan = off;
		SET plan_cache_mode = force_generic_plan;
		SET idle_in_transaction_session_timeout = ` + strconv.FormatInt((ttl/4).Milliseconds(), 10) + `;
		SET lock_timeout = ` + strconv.FormatInt((ttl/3).Milliseconds(), 10)
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		ctx, cancel := context.WithTimeout(ctx, config.ConnConfig.ConnectTimeout)
		defer cancel()
		_, err := conn.Exec(ctx, settings)
		return err
	}
	return config, nil
}
