package app_test

import (
	"context"
	"crypto/rand"
	"sync"
	"testing"
	"time"

	"satisfactory/internal/app"
	"satisfactory/internal/app/apptest"
	"satisfactory/internal/lease"
	"satisfactory/internal/models/toy"
	"satisfactory/internal/pgtest"
	"satisfactory/internal/queue"
	"satisfactory/internal/runner"
	"satisfactory/internal/service"
	"satisfactory/migrations"
	"satisfactory/protocol"

	. "satisfactory/internal/expect"
)

func holds(t *testing.T, a *app.App, condition string) (yes bool) {
	Check(a.Pool.QueryRow(t.Context(), "SELECT "+condition).Scan(&yes))
	return yes
}

// await polls, for what nothing announces.
func await(condition func() bool) {
	for began := time.Now(); !condition(); time.Sleep(20 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			panic("the condition did not come to hold")
		}
	}
}

func submit(t *testing.T, a *app.App, input *toy.Input) string {
	return Must(a.Service.Submit(t.Context(), service.DefaultTenant, "toy", input.Request(), protocol.Submission{})).ID
}

func claim(t *testing.T, a *app.App) *lease.Lease {
	worker := lease.Worker{ID: "w1", Models: []string{"toy"}, Slots: 1}
	return Must(a.Service.Desk().Claim(t.Context(), lease.Claim{Worker: worker, Token: rand.Text()}))
}

func TestTenProcessesStartOnAnEmptyDatabase(t *testing.T) {
	t.Parallel()
	options := app.Options{DatabaseURL: pgtest.URL(t), Catalog: toy.Catalog}
	var together sync.WaitGroup
	for range 10 {
		together.Go(func() {
			a := Must(app.Open(t.Context(), options))
			defer a.Close()
			submit(t, a, toy.New(1))
		})
	}
	together.Wait()
	a := apptest.Open(t, options)
	Equal(t, "datasets", Must(a.Service.Queue(t.Context(), service.AnyTenant)).Depth, 10)
	Equal(t, "tables outside the schema", holds(t, a, `EXISTS (SELECT FROM pg_tables WHERE schemaname = 'public')`), false)
	Equal(t, "migrating again", Must(app.Migrate(t.Context(), options.DatabaseURL)), app.Migration{From: migrations.Latest(), To: migrations.Latest()})

	Must(a.Pool.Exec(t.Context(), `UPDATE schema_info SET version = 0`))
	apptest.Open(t, options) // an interrupted set-up is finished
	Must(a.Pool.Exec(t.Context(), `UPDATE schema_info SET version = 999`))
	apptest.Open(t, options) // a newer schema that only adds is fine
	Must(a.Pool.Exec(t.Context(), `UPDATE schema_info SET oldest_binary = 999`))
	Contains(t, "an old binary", Err(app.Open(t.Context(), options)), "too old")
}

func TestAWrongAddressKeepsItsPassword(t *testing.T) {
	err := Err(app.Open(t.Context(), app.Options{DatabaseURL: "postgres://me:hunter/2@host:port"}))
	Equal(t, "the error", err.Error(), "the database's address is not a URL such as postgres://user:password@host:5432/name")
}

func TestAFrozenTransactionLosesItsLocks(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t, app.Options{LeaseTTL: 2 * time.Second})
	id := submit(t, a, toy.New(1))
	claim(t, a)
	frozen := Must(a.Pool.Begin(t.Context()))
	defer frozen.Rollback(t.Context()) //nolint:errcheck // Postgres has ended it
	Must(frozen.Exec(t.Context(), `SELECT FROM datasets FOR UPDATE`))
	a.Service.StartSweeping()
	apptest.Await(t, a, id, func(m protocol.Metadata) bool { return m.WorkerID == "" })
}

func TestASessionCutOffInMidBatchLosesItsLocks(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t, app.Options{})
	submit(t, a, toy.New(1))
	conn := Must(a.Pool.Acquire(t.Context())).Hijack()
	defer conn.Close(t.Context())
	pipeline := conn.PgConn().StartPipeline(t.Context())
	pipeline.SendQueryParams(`SELECT FROM datasets FOR UPDATE`, nil, nil, nil, nil)
	Check(pipeline.Flush()) // and never the Sync that ends a batch
	await(func() bool { return Must(queue.Unstick(t.Context(), a.Pool, 100*time.Millisecond)) > 0 })
	await(func() bool { return claim(t, a) != nil })
}

func TestRiverRunsTheSweepAndALongSolveRunsOnce(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t, app.Options{LeaseTTL: 3 * time.Second})
	ctx, stop := context.WithCancel(t.Context())
	var working sync.WaitGroup
	defer working.Wait()
	defer stop()
	working.Go(func() { Check(a.Work(ctx, runner.Options{Slots: 2})) })
	id := submit(t, a, toy.Endless(1))
	await(func() bool {
		return holds(t, a, `(SELECT count(DISTINCT kind) = 2 FROM river_job WHERE state = 'completed' AND kind IN ('expire-leases', 'clean-up'))
			AND EXISTS (SELECT FROM leases WHERE began + ttl * 1.5 < now())`)
	})
	Equal(t, "attempts", Must(a.Service.Terminate(ctx, service.Ref{Tenant: service.AnyTenant, ID: id}, false)).Attempt, 1)
	Equal(t, "a solve is no job", holds(t, a, `EXISTS (SELECT FROM river_job WHERE queue <> 'upkeep')`), false)
}

func TestEverythingReconnectsWhenPostgresRestarts(t *testing.T) {
	t.Parallel()
	server := pgtest.NewServer(t, pgtest.Options{})
	options := app.Options{DatabaseURL: server.URL()}
	worker, a, ctx := apptest.Open(t, options), apptest.Open(t, options), t.Context()
	abandoned := submit(t, a, toy.New(1))
	claim(t, a)
	apptest.Worker(t, worker, runner.Options{Slots: 1})
	solving := service.Ref{Tenant: service.DefaultTenant, ID: submit(t, a, toy.Endless(1))}
	apptest.Await(t, a, solving.ID, apptest.Solving)
	stream := Must(a.Service.Events(ctx, solving, service.Watch{Statuses: []protocol.Status{protocol.StatusCompleted}}))
	defer stream.Close()

	Check(server.Crash())
	Refused(t, "while it is away", Err(a.Service.Metadata(ctx, solving)), protocol.CodeUnavailable)
	Check(server.Restart(ctx))
	a.Pool.Reset()
	Must(a.Pool.Exec(ctx, `UPDATE leases SET expires_at = now() - interval '1 h', ttl = '1 h' WHERE dataset_id = $1`, abandoned))
	Check(a.Service.Sweep(ctx))
	Check(a.Service.Sweep(ctx))
	Equal(t, "an overdue lease is kept", holds(t, a, `(SELECT count(*) = 2 FROM leases)`), true)
	Equal(t, "the recovery is noted", holds(t, a, `(SELECT since > pg_postmaster_start_time() FROM uptime)`), true)

	Must(a.Service.Terminate(ctx, solving, false))
	Equal(t, "attempts", Must(stream.Next(ctx)).Metadata.Attempt, 1)
	await(func() bool {
		return holds(t, a, `(SELECT count(*) = 2 FROM pg_stat_activity WHERE query LIKE 'LISTEN%')`)
	})
}
