package queue

import (
	"context"
	"crypto/rand"
	"fmt"
	mathrand "math/rand/v2"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"satisfactory/bench/harness"
	"satisfactory/internal/lease"
	"satisfactory/internal/models/toy"
	"satisfactory/internal/service"
	"satisfactory/model"
	"satisfactory/protocol"
)

const (
	clients        = 32
	cycleTime      = 5 * time.Second
	million        = 1_000_000
	tenants, full  = 2000, 200
	cyclesTarget   = 400
	millionPercent = 70
)

// cycles counts how many datasets go through in a second. The clients call the service as a server or a worker with
// the database does, with a problem of fifty items, and solve nothing.
func (s *stage) cycles(ctx context.Context, tenant func() string) (float64, error) {
	request, desk := toy.New(50).Request(), s.Service.Desk()
	solution := lease.Solution{Plan: model.Plan{make([]int32, 25), make([]int32, 25)}, KPIs: protocol.Figures{"placed": "50"}}
	var done atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	began := time.Now()
	for i := range clients {
		claim := lease.Claim{Worker: lease.Worker{ID: fmt.Sprint("client-", i), Models: s.Catalog.Names(), Slots: 1}, Wait: time.Second, After: tenant()}
		group.Go(func() (err error) {
			for ; time.Since(began) < cycleTime; done.Add(1) {
				if _, err := s.Service.Submit(ctx, tenant(), "toy", request, protocol.Submission{}); err != nil {
					return err
				}
				var held *lease.Lease
				for claim.Token = rand.Text(); held == nil; {
					if held, err = desk.Claim(ctx, claim); err != nil {
						return err
					}
				}
				claim.After = held.Tenant
				progress := lease.Progress{Ref: held.Ref}
				if _, err := desk.Report(ctx, lease.Report{Progress: progress, Solution: solution}); err != nil {
					return err
				}
				if err := desk.Complete(ctx, lease.End{Progress: progress}); err != nil {
					return err
				}
			}
			return nil
		})
	}
	err := group.Wait()
	return float64(done.Load()) / time.Since(began).Seconds(), err
}

func (s *stage) baseline(ctx context.Context) (float64, error) {
	rate, err := s.cycles(ctx, func() string { return service.DefaultTenant })
	if err == nil {
		harness.Header("Queue", "Cycles a second", "Target", "")
		harness.Line("empty", fmt.Sprintf("%.0f", rate), fmt.Sprint(cyclesTarget), harness.Verdict(rate >= cyclesTarget))
	}
	return rate, err
}

func emptyCycles(ctx context.Context, s *stage) error {
	_, err := s.baseline(ctx)
	return err
}

// millionCycles gives every tenant the usual limit of two, and fills that for every tenth.
func millionCycles(ctx context.Context, s *stage) error {
	empty, err := s.baseline(ctx)
	if err != nil {
		return err
	}
	if err := s.fill(ctx, fmt.Sprintf(`
		INSERT INTO tenants (id, name, submit_per_minute) SELECT 't' || i, 't' || i, NULL FROM generate_series(0, %[1]d - 1) i;
		CREATE TEMP VIEW plan AS SELECT i, 't' || i %% %[1]d AS tenant, 'toy' AS model, 'SOLVING_SCHEDULED' AS status, '{}'::text[] AS tags, 0 AS signature
			FROM generate_series(1, %[2]d) i`, tenants, million), fmt.Sprintf(`
		INSERT INTO waiting SELECT tenant_id, model, 5, (state->>'queued')::timestamptz, id FROM datasets WHERE tenant_id <> 'default' ORDER BY 1, 4;
		INSERT INTO leases (dataset_id, tenant_id, epoch, token, worker_id, instance, threads, began, ttl, expires_at, spent, moves, steps)
			SELECT 'held-' || i, 't' || i / 2 * (%[1]d / %[2]d), 1, 'held-' || i, 'elsewhere', '', 1, now(), '1 h', now() + '1 h', 0, 0, 0
			FROM generate_series(0, 2 * %[2]d - 1) i`, tenants, full)); err != nil {
		return err
	}
	rate, err := s.cycles(ctx, func() string { return fmt.Sprint("t", mathrand.IntN(tenants)) })
	if err == nil {
		harness.Line("a million waiting across 2,000 tenants, 200 at their limit", fmt.Sprintf("%.0f (%.0f%%)", rate, 100*rate/empty),
			fmt.Sprint(millionPercent, "%"), harness.Verdict(100*rate/empty >= millionPercent))
	}
	return err
}

// fill writes datasets in bulk, since submitting a million would take a quarter of an hour. before makes a view, plan,
// that describes them. Their rows are copies of a real one's; they have no events or bodies.
func (s *stage) fill(ctx context.Context, before, after string) error {
	template, err := s.Service.Submit(ctx, service.DefaultTenant, "toy", toy.New(1).Request(), protocol.Submission{Name: "NAME"})
	if err != nil {
		return err
	}
	if _, err := s.Pool.Exec(ctx, `SET LOCAL session_replication_role = replica; SET LOCAL work_mem = '256 MB'; SET LOCAL enable_nestloop = off; SET LOCAL enable_seqscan = on;
		`+before+`;
		WITH template AS MATERIALIZED (
			SELECT (state::jsonb - '{id,tenant,model,name,status,queued}'::text[])::text AS rest FROM datasets WHERE id = '`+template.ID+`'
		), planned AS MATERIALIZED (
			SELECT *, 'ds_' || lpad(to_hex(i * 17592186044::bigint * 256), 16, '0') AS id, now() - interval '1 day' + i * interval '10 ms' AS queued FROM plan
		), made AS (
			INSERT INTO datasets (id, tenant_id, model, name, status, seq, epoch, final_at, purged, state)
			SELECT id, tenant, model, 'n' || i, status, 2, 0, CASE WHEN status <> 'SOLVING_SCHEDULED' THEN now() END, false,
				format('{"id":"%s","tenant":"%s","model":"%s","name":"n%s","status":"%s","queued":%s,"tags":%s,%s',
					id, tenant, model, i, status, to_json(queued), to_json(tags), substr(rest, 2))::json
			FROM planned, template RETURNING id, n
		)
		INSERT INTO dataset_tags SELECT tenant, unnest(tags), model, status, false, n, id, signature FROM planned JOIN made USING (id) WHERE tags <> '{}';`+after); err != nil {
		return err
	}
	for _, settle := range []string{`VACUUM ANALYZE`, `CHECKPOINT`} {
		if _, err := s.Pool.Exec(ctx, settle); err != nil {
			return err
		}
	}
	return nil
}
