package service_test

import (
	"crypto/rand"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"satisfactory/internal/app"
	"satisfactory/internal/lease"
	"satisfactory/internal/models/toy"
	"satisfactory/model"
	"satisfactory/protocol"

	. "satisfactory/internal/expect"
)

func TestPriorityGoesFirstAndThenAgeAcrossModels(t *testing.T) {
	t.Parallel()
	twin := *toy.Model
	twin.Name = "twin"
	s := sceneOn(t, app.Options{Catalog: model.Catalog{toy.Model, &twin}})
	submit := func(model string, priority int) string {
		return Must(s.Submit(t.Context(), tenant, model, toy.New(1).Request(), protocol.Submission{Priority: &priority})).ID
	}
	low, old, young, urgent, foreign := submit("toy", 1), submit("twin", 5), submit("toy", 5), submit("toy", 9), submit("twin", 0)
	both := worker("both")
	both.Models = []string{"toy", "twin"}
	for _, want := range []string{urgent, old, young} {
		Equal(t, "next", s.claim(both).Dataset, want)
	}
	Equal(t, "next", s.claim(worker("toy")).Dataset, low)
	Equal(t, "another model's", s.claim(worker("toy")), nil)
	Equal(t, "last", s.claim(both).Dataset, foreign)
}

func TestTenantsTakeTurnsWithinTheirLimits(t *testing.T) {
	s := newScene(t)
	s.sql(`INSERT INTO tenants (id, name, concurrency, paused) VALUES ('a', 'A', NULL, false), ('b', 'B', 2, false), ('c', 'C', 9, true), ('d', 'D', 9, false)`)
	last := map[string]string{}
	for _, tenant := range "aaaabbbcd" {
		last[string(tenant)] = s.submitAs(string(tenant))
	}
	turns, claim := "", lease.Claim{Worker: worker("w1")}
	for {
		claim.Token = rand.Text()
		held := Must(s.desk.Claim(t.Context(), claim))
		if held == nil {
			break
		}
		turns, claim.After = turns+held.Tenant, held.Tenant
	}
	Equal(t, "turns", turns, "abdabaa")
	Equal(t, "b waits for", s.metadata(last["b"]).WaitingFor, protocol.WaitTenantLimit)
	Equal(t, "c waits for", s.metadata(last["c"]).WaitingFor, protocol.WaitPaused)
	Equal(t, "a waits for", s.metadata(last["a"]).WaitingFor, "")
	Equal(t, "c by name", Must(s.Tenant(t.Context(), "C")), protocol.Identity{TenantID: "c", TenantName: "C", QueuePaused: true})
}

func TestAConcurrencyLimitIsExact(t *testing.T) {
	s := newScene(t)
	const datasets = 100
	// The trigger runs inside each claim, where it sees all that have committed.
	s.sql(`
		UPDATE tenants SET concurrency = 5;
		CREATE TABLE seen (solving bigint);
		CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO seen SELECT count(*) FROM leases; RETURN NULL; END';
		CREATE CONSTRAINT TRIGGER note AFTER INSERT ON leases INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note()`)
	for range datasets {
		s.submitAs(tenant)
	}
	claimers := func(claim func(lease.Worker)) {
		var all sync.WaitGroup
		for i := range 32 {
			all.Go(func() { claim(worker(fmt.Sprint("w", i))) })
		}
		all.Wait()
	}
	var done atomic.Int64
	claimers(func(w lease.Worker) {
		for done.Load() < datasets/2 {
			if held := s.claim(w); held != nil {
				Check(s.complete(held))
				done.Add(1)
			}
		}
	})
	Equal(t, "times over the limit", s.count("seen WHERE solving > 5"), 0)

	granted := make(chan *lease.Lease, 32)
	claimers(func(w lease.Worker) {
		for s.count("leases") < 5 {
			if held := s.claim(w); held != nil {
				granted <- held
			}
		}
	})
	Equal(t, "leases", len(granted), 5)
	s.sql(`UPDATE tenants SET concurrency = 2`)
	for range 3 {
		Check(s.complete(<-granted))
		Equal(t, "a claim under the lowered limit", s.claim(worker("w1")), nil)
	}
	Check(s.complete(<-granted))
	Equal(t, "a claim once there is room", s.claim(worker("w1")) != nil, true)
}

func TestADatasetTakesTheFreeSlotsThatItMay(t *testing.T) {
	s, w := newScene(t), worker("w1")
	w.Slots = 6
	for range 3 {
		Must(s.Submit(t.Context(), tenant, "toy", toy.New(1).Request(protocol.Config{Run: protocol.RunConfig{MaxThreadCount: 3}}), protocol.Submission{}))
	}
	Equal(t, "as asked", s.claim(w).Config.Run.MaxThreadCount, 3)
	s.sql(`UPDATE tenants SET max_thread_count = 2`)
	Equal(t, "the tenant's limit", s.claim(w).Config.Run.MaxThreadCount, 2)
	Equal(t, "what is left", s.claim(w).Config.Run.MaxThreadCount, 1)
	Equal(t, "busy", Must(s.Workers(t.Context()))[0].BusySlots, 6)
}

func TestAStandbyTakesOnlyWhatNoOtherWorkerCould(t *testing.T) {
	s, ctx, standby, other := newScene(t), t.Context(), worker("standby"), worker("other")
	standby.Standby = true
	for name, away := range map[string]func(){
		"dead":         func() { s.sql(`UPDATE workers SET alive_until = now()`) },
		"deregistered": func() { Check(s.desk.Deregister(ctx, other)) },
		"drained":      func() { Must(s.Drain(ctx, "other")) },
		"unable":       func() { s.sql(`UPDATE workers SET models = '{chess}'`) },
	} {
		id := s.submitAs(tenant)
		Must(s.desk.Register(ctx, other))
		Must(s.Undrain(ctx, "other"))
		Equal(t, "before it is "+name, s.claim(standby), nil)
		away()
		Equal(t, "once it is "+name, s.claim(standby).Dataset, id)
	}
}

func TestADrainOutlastsARestart(t *testing.T) {
	s, ctx := newScene(t), t.Context()
	Refused(t, "an unknown worker", Err(s.Drain(ctx, "w1")), protocol.CodeNotFound)
	Must(s.desk.Register(ctx, worker("w1")))
	Must(s.Drain(ctx, "w1"))
	Check(s.desk.Deregister(ctx, worker("w1")))
	Equal(t, "alive", Must(s.Workers(ctx))[0].Alive, false)
	s.submitAs(tenant)
	Equal(t, "its claim", s.claim(worker("w1")), nil)
}

func TestALostLeaseKeepsItsPlaceAndTheThirdFailsIt(t *testing.T) {
	s, ctx := newScene(t), t.Context()
	id := s.submitAs(tenant)
	s.submitAs(tenant)
	for attempt := range 3 {
		held := s.claim(worker("w1"))
		Equal(t, "claimed", held.Dataset, id)
		Equal(t, "used before", held.Used.Spent, time.Duration(attempt)*time.Second)
		Must(s.report(held, 1))
		usage := lease.Usage{Spent: held.Used.Spent + time.Second}
		beat := lease.Beat{Worker: worker("w1"), Held: []lease.Held{{Progress: lease.Progress{Ref: held.Ref, Usage: usage}}}}
		s.sql(`UPDATE leases SET expires_at = now() - interval '1 s'`)
		Equal(t, "orders for an overdue lease", len(Must(s.desk.Heartbeat(ctx, beat))), 0)
		Equal(t, "renewed", s.count("leases WHERE expires_at > now()"), 1)
		s.lapse()
		Check(s.Sweep(ctx))
		Check(s.Sweep(ctx))
		Equal(t, "the worker", s.metadata(id).WorkerID, "")
		Refused(t, "its late report", Err(s.report(held, 2)), protocol.CodeConflict)
	}
	Equal(t, "status", s.metadata(id).SolverStatus, protocol.StatusFailed)
	Contains(t, "the best plan", string(Must(s.Result(ctx, ref(id))).ModelOutput), `"bin":1`)
	Equal(t, "counted", [2]int64{s.Counters.LostLeases.Load(), s.Counters.RefusedReports.Load()}, [2]int64{3, 3})
}

func TestExpiryAndCompletionHaveOneWinner(t *testing.T) {
	s := newScene(t)
	for range 30 {
		id := s.submitAs(tenant)
		held := s.claim(worker("w1"))
		s.lapse()
		var race sync.WaitGroup
		race.Go(func() { Check(s.Sweep(t.Context())) })
		err := s.complete(held)
		race.Wait()
		Equal(t, "final", s.metadata(id).Final, err == nil)
		again := s.claim(worker("w2"))
		if Equal(t, "queued again", again != nil, err != nil); again != nil {
			Refused(t, "the loser", err, protocol.CodeConflict)
			Check(s.complete(again))
		}
	}
}

func TestATerminateThatMeetsADeadWorkerEndsWithTheLease(t *testing.T) {
	s := newScene(t)
	id := s.submitAs(tenant)
	Must(s.report(s.claim(worker("w1")), 1))
	stream, ended := s.events(id, ""), make(chan protocol.Metadata)
	s.next(stream)
	go func() { ended <- Must(s.Terminate(t.Context(), ref(id), false)) }()
	Equal(t, "final while the lease lasts", s.next(stream).Metadata.Final, false)
	s.lapse()
	Equal(t, "status", (<-ended).SolverStatus, protocol.StatusCompleted)
	Equal(t, "a claim", s.claim(worker("w2")), nil)
}

func TestTheCeilingStopsASolve(t *testing.T) {
	s, ctx := newScene(t), t.Context()
	s.submitAs(tenant)
	held := s.claim(worker("w1"))
	order := func() lease.Order {
		Check(s.Sweep(ctx))
		return Must(s.desk.Heartbeat(ctx, lease.Beat{Worker: worker("w1"), Held: []lease.Held{{Progress: lease.Progress{Ref: held.Ref}}}}))[held.Token]
	}
	Equal(t, "at first", order(), "")
	s.sql(`UPDATE leases SET began = now() - interval '12 hours'`)
	Equal(t, "twelve hours on", order(), lease.OrderTerminate)
}

func TestAProcessThatWasOutOfTouchLetsWorkersRenewFirst(t *testing.T) {
	s, ctx := newScene(t), t.Context()
	s.submitAs(tenant)
	s.claim(worker("w1"))
	Check(s.Sweep(ctx))
	s.lapse()
	s.PretendLastSweepWas(time.Hour)
	Check(s.Sweep(ctx))
	newcomer := s.elsewhere()
	newcomer.GiveGrace()
	Check(newcomer.Sweep(ctx))
	Equal(t, "leases", s.count("leases"), 1)
	Check(s.elsewhere().Sweep(ctx))
	Equal(t, "leases after any other's sweep", s.count("leases"), 0)
}

func TestAClaimFindsTheLeaseThatItsAbandonedFirstTryWasGiven(t *testing.T) {
	s := newScene(t)
	claim := lease.Claim{Worker: worker("w1"), Token: "once", Wait: lease.MaxWait}
	answers := make(chan *lease.Lease)
	for _, server := range []*scene{s, s.elsewhere()} {
		go func() { answers <- Must(server.desk.Claim(t.Context(), claim)) }()
	}
	for s.count("workers") == 0 {
		time.Sleep(time.Millisecond)
	}
	id := s.submitAs(tenant)
	for range 2 {
		Equal(t, "the lease", (<-answers).Ref, lease.Ref{Dataset: id, Epoch: 1, Token: "once"})
	}
}
