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
	if err := s.Fill(ctx, fmt.Sprintf(`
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
