package tenant_test

import (
	"crypto/rand"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"satisfactory/client"
	"satisfactory/internal/app"
	"satisfactory/internal/app/apptest"
	"satisfactory/internal/lease"
	"satisfactory/internal/models/toy"
	"satisfactory/internal/runner"
	"satisfactory/internal/tenant/tenanttest"
	"satisfactory/protocol"

	. "satisfactory/internal/expect"
)

func claim(s *tenanttest.Scene, after string) *lease.Lease {
	return Must(s.Service.Desk().Claim(s.Context(), lease.Claim{
		Worker: lease.Worker{ID: "w1", Instance: "w1", Models: []string{"toy"}, Slots: 100}, Token: rand.Text(), After: after,
	}))
}

func TestAdminsLowerLimitsAndOperatorsRaiseThem(t *testing.T) {
	ctx, s := t.Context(), newScene(t)
	leeds := s.NewTenant("leeds", usualLimits)
	Equal(t, "a new tenant's", asJSON(Must(leeds.Limits(ctx))), `{"concurrency":2,"maxThreadCount":4,"submitPerMinute":60,"lifetimeCeiling":"PT12H","retention":null}`)
	Equal(t, "the default one's", asJSON(Must(s.Operator.Tenant("default").Limits(ctx))),
		`{"concurrency":null,"maxThreadCount":null,"submitPerMinute":null,"lifetimeCeiling":"PT12H","retention":null}`)
	month := protocol.LimitOf(protocol.Duration(30 * 24 * time.Hour))
	Must(leeds.ChangeLimits(ctx, protocol.LimitsChange{Concurrency: protocol.LimitOf(1), MaxThreadCount: protocol.LimitOf(4), Retention: month}))
	for _, raise := range []protocol.LimitsChange{
		{Concurrency: protocol.LimitOf(2), SubmitPerMinute: protocol.LimitOf(1)}, {LifetimeCeiling: month},
		{MaxThreadCount: protocol.NewLimit[int]{Given: true}}, {Retention: protocol.NewLimit[protocol.Duration]{Given: true}},
	} {
		Refused(t, asJSON(raise), Err(leeds.ChangeLimits(ctx, raise)), protocol.CodeForbidden)
	}
	Equal(t, "raised and lifted", asJSON(Must(s.Operator.Tenant("leeds").ChangeLimits(ctx, protocol.LimitsChange{
		LifetimeCeiling: month, MaxThreadCount: protocol.NewLimit[int]{Given: true},
	}))), `{"concurrency":1,"maxThreadCount":null,"submitPerMinute":60,"lifetimeCeiling":"PT720H","retention":"PT720H"}`)
}

func TestTheSubmitLimitIsExactAcrossServers(t *testing.T) {
	ctx, s := t.Context(), newScene(t)
	leeds := s.NewTenant("leeds", protocol.LimitsChange{SubmitPerMinute: protocol.LimitOf(10)})
	servers := []*client.Client{leeds.Datasets, s.Another().Connect(client.WithAPIKey(leeds.Key.Key))}
	burst := func() int64 {
		var (
			all      sync.WaitGroup
			accepted atomic.Int64
		)
		for i := range 32 {
			all.Go(func() {
				_, err := servers[i%2].Model("toy").Submit(ctx, toy.New(1).Request(), protocol.Submission{})
				if refusal, ok := errors.AsType[*protocol.Error](err); err == nil {
					accepted.Add(1)
				} else if !ok || refusal.Code != protocol.CodeRateLimited || refusal.RetryAfter <= 0 || refusal.RetryAfter > time.Minute {
					t.Errorf("got %#v, want a 429 with Retry-After", err)
				}
			})
		}
		all.Wait()
		return accepted.Load()
	}
	first := Must(leeds.Submit(toy.New(1), protocol.Submission{IdempotencyKey: "once"}))
	Equal(t, "accepted besides the first", burst(), 9)
	Equal(t, "a repeat at the limit", Must(leeds.Submit(toy.New(1), protocol.Submission{IdempotencyKey: "once"})).ID, first.ID)
	Refused(t, "a child", Err(leeds.Datasets.Dataset(first).FromInput(ctx, protocol.Config{}, protocol.Submission{})), protocol.CodeRateLimited)
	Must(s.NewTenant("york", usualLimits).Submit(toy.New(1), protocol.Submission{}))

	s.SQL(`UPDATE submits SET at = at - interval '3 minutes' WHERE n <= 3 AND tenant_id = $1`, leeds.ID)
	Check(s.Tenants.ForgetSubmits(ctx))
	s.SQL(`UPDATE submits SET at = at - interval '61 s' WHERE n = 4`)
	Equal(t, "accepted once four are over a minute old", burst(), 4)
	Equal(t, "stored", s.Count("datasets WHERE tenant_id = $1", leeds.ID), 14)
	Must(leeds.ChangeLimits(ctx, protocol.LimitsChange{SubmitPerMinute: protocol.LimitOf(0)}))
	Refused(t, "with a limit of 0", Err(leeds.Submit(toy.New(1), protocol.Submission{})), protocol.CodeForbidden)
}

func TestLoweringConcurrencyHandsBackTheNewestSolvesWithTheirPlans(t *testing.T) {
	t.Parallel()
	ctx, s := t.Context(), tenanttest.New(t, app.Options{})
	leeds := s.NewTenant("leeds", protocol.LimitsChange{Concurrency: protocol.LimitOf(3)})
	apptest.Worker(t, s.App, runner.Options{Slots: 4})
	var datasets []protocol.Metadata
	for range 3 {
		datasets = append(datasets, apptest.Await(t, s.App, Must(leeds.Submit(toy.Endless(2), protocol.Submission{})).ID, apptest.Solving))
	}
	Must(leeds.ChangeLimits(ctx, protocol.LimitsChange{Concurrency: protocol.LimitOf(1)}))
	for _, dataset := range datasets[1:] {
		apptest.Await(t, s.App, dataset.ID, func(m protocol.Metadata) bool { return m.WorkerID == "" })
		result := Must(leeds.Datasets.Dataset(dataset).Result(ctx))
		Equal(t, "why it waits, and whether it has its plan", fmt.Sprint(result.Metadata.WaitingFor, " ", result.ModelOutput != nil), "tenant-limit true")
	}
	Equal(t, "attempts of the oldest", Must(leeds.Datasets.Dataset(datasets[0]).Terminate(ctx, false)).Metadata.Attempt, 1)
	Equal(t, "attempts of the next", apptest.Await(t, s.App, datasets[1].ID, apptest.Solving).Attempt, 2)
	Equal(t, "leases", s.Count("leases"), 1)
}

func TestAHundredThousandQueuedDatasetsDelayAnotherTenantByOneSlot(t *testing.T) {
	s := newScene(t)
	unlimited := protocol.LimitsChange{Concurrency: protocol.NewLimit[int]{Given: true}}
	busy, quiet := s.NewTenant("busy", unlimited), s.NewTenant("quiet", unlimited)
	for range 2 {
		Must(busy.Submit(toy.New(1), protocol.Submission{Priority: new(protocol.MaxPriority)}))
	}
	solving := claim(s, "")
	// A claim reads only the queue until it has chosen, so the places may all be one dataset's.
	s.SQL(`INSERT INTO waiting SELECT tenant_id, model, priority, since - i * interval '1 s', dataset_id FROM waiting, generate_series(1, 100000) i`)
	first := Must(quiet.Submit(toy.New(1), protocol.Submission{Priority: new(0)}))
	Check(s.Service.Desk().Complete(t.Context(), lease.End{Progress: lease.Progress{Ref: solving.Ref}}))
	Equal(t, "what the freed slot takes", claim(s, solving.Tenant).Dataset, first.ID)
}

func TestRetentionErasesOnlyWhatEndedLongerAgoThanIsSet(t *testing.T) {
	ctx, s := t.Context(), newScene(t)
	brief := s.NewTenant("brief", protocol.LimitsChange{Retention: protocol.LimitOf(protocol.Duration(time.Hour))})
	keeper := s.NewTenant("keeper", usualLimits)
	old, purged, kept := brief.End(protocol.Submission{}), brief.End(protocol.Submission{}), keeper.End(protocol.Submission{})
	Check(brief.Datasets.Dataset(purged).Purge(ctx, false))
	queued := Must(brief.Submit(toy.New(1), protocol.Submission{}))
	s.SQL(`UPDATE datasets SET final_at = '2020-01-01Z', state = jsonb_set(state::jsonb, '{ended}', '"2020-01-01T00:00:00Z"')::json WHERE final_at IS NOT NULL`)
	recent := brief.End(protocol.Submission{})

	s.StartJobs()
	s.Until("River has erased two", func() bool { return s.Count("blobs") <= 3 })
	Refused(t, "the old one", Err(brief.Datasets.Dataset(old).Input(ctx)), protocol.CodeGone)
	Refused(t, "restoring the purged one", brief.Datasets.Dataset(purged).Restore(ctx), protocol.CodeGone)
	Check(s.Service.EnforceRetention(ctx))
	Must(brief.Datasets.Dataset(queued).Input(ctx))
	Must(brief.Datasets.Dataset(recent).Input(ctx))
	Must(keeper.Datasets.Dataset(kept).Input(ctx))
}
