package runner_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"satisfactory/internal/lease"
	"satisfactory/internal/models/toy"
	"satisfactory/internal/runner"
	"satisfactory/protocol"

	. "satisfactory/internal/expect"
)

var errAway = errors.New("the database is away")

// play runs a worker on a fake clock while the test acts, and then shuts it down. The toy search places its first job
// at once and one more every 5 ms, and notices a stop at the end of a step, so tests act between two steps.
func play(t *testing.T, slots int, act func(*script)) (s *script) {
	synctest.Test(t, func(t *testing.T) {
		s = newScript()
		ctx, stop := context.WithCancel(t.Context())
		var running sync.WaitGroup
		running.Go(func() { Check(runner.Run(ctx, s, runner.Options{Catalog: toy.Catalog, ID: "w1", Slots: slots})) })
		synctest.Wait()
		act(s)
		stop()
		running.Wait()
	})
	return s
}

const ms = time.Millisecond

func TestOneSlotWorksThroughTwoDatasetsOneAtATime(t *testing.T) {
	s := play(t, 1, func(s *script) {
		s.queue("a", toy.New(3))
		s.queue("b", toy.New(2))
		time.Sleep(time.Second)
	})
	Equal(t, "calls", s.story(), "0s register; "+
		"0s claim a; 0s phase a OK; 0s report a 1 placed; 15ms report a 3 placed; 15ms complete a; "+
		"15ms claim b; 15ms phase b OK; 15ms report b 1 placed; 25ms report b 2 placed; 25ms complete b; 1s deregister")
}

func TestThreadsTakeSlots(t *testing.T) {
	s := play(t, 3, func(s *script) {
		s.queue("a", toy.New(2), func(l *lease.Lease) { l.Config.Run.MaxThreadCount = 2 })
		s.queue("b", toy.Endless(1))
		s.queue("c", toy.Endless(1))
		time.Sleep(101 * ms)
	})
	Contains(t, "claims", s.story("phase", "report", "complete"), "0s claim a; 0s claim b; 10ms claim c;")
}

func TestReportsAreThrottledAndTheLastGoesAtShutdown(t *testing.T) {
	s := play(t, 1, func(s *script) {
		s.queue("a", toy.New(1000))
		time.Sleep(2501 * ms)
	})
	Equal(t, "calls", s.story("register", "claim", "phase"), "0s report a 1 placed; 1s report a 201 placed; 2s report a 401 placed; "+
		"2.505s report a 502 placed; 2.505s release a shutdown; 2.505s deregister")
}

func TestOrdersDoNotWaitForTheNextBeat(t *testing.T) {
	for order, want := range map[lease.Order]string{
		lease.OrderTerminate: "105ms report a 22 placed; 105ms complete a; 105ms claim b",
		lease.OrderDrain:     "105ms report a 22 placed; 105ms release a drained; 105ms claim b",
		lease.OrderFenced:    "105ms claim b",
	} {
		s := play(t, 1, func(s *script) {
			s.queue("a", toy.New(100))
			s.queue("b", toy.New(1))
			time.Sleep(101 * ms)
			s.orders <- lease.Orders{"a": order}
			time.Sleep(time.Second)
		})
		Contains(t, string(order), s.story(), "0s report a 1 placed; "+want)
	}
}

func TestARefusedReportDropsTheSolveAndFreesTheSlot(t *testing.T) {
	s := play(t, 1, func(s *script) {
		s.queue("a", toy.Endless(1000))
		s.queue("b", toy.New(1), func(l *lease.Lease) { l.Solve = false })
		time.Sleep(101 * ms)
		s.fail(protocol.Errorf(protocol.CodeConflict, "fenced"), "report")
		time.Sleep(2 * time.Second)
	})
	Equal(t, "calls", coarse(s.story("register", "deregister")), "claim a; phase a OK; report a 1 placed; claim b; phase b OK")
}

// coarse drops the times from a story.
func coarse(story string) string {
	calls := strings.Split(story, "; ")
	for i, call := range calls {
		_, calls[i], _ = strings.Cut(call, " ")
	}
	return strings.Join(calls, "; ")
}

func TestASolveCarriesOnThroughAnOutage(t *testing.T) {
	for _, failure := range []error{errAway, errStall} {
		s := play(t, 1, func(s *script) {
			s.queue("a", toy.New(1000))
			time.Sleep(101 * ms)
			s.fail(failure, "report", "complete", "heartbeat")
			time.Sleep(time.Minute)
			s.fail(nil, "report", "complete", "heartbeat")
			time.Sleep(time.Minute)
		})
		// The plan in flight is retried, and of those behind it only the latest goes.
		Equal(t, "calls", coarse(s.story("register", "claim", "phase")), "report a 1 placed; report a 201 placed; report a 1000 placed; complete a; deregister")
		Equal(t, "time spent", s.last.Spent, 5*time.Second)
	}
}

func TestShutdownGivesUpAfterALease(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newScript()
		s.queue("a", toy.Endless(1))
		s.fail(errAway, "release", "deregister")
		ctx, stop := context.WithTimeout(t.Context(), time.Second)
		defer stop()
		Check(runner.Run(ctx, s, runner.Options{Catalog: toy.Catalog}))
		Equal(t, "gone after", time.Since(s.began), time.Second+lease.DefaultTTL)
	})
}

func TestAFailedClaimBacksOffAndKeepsItsToken(t *testing.T) {
	s := play(t, 1, func(s *script) {
		s.fail(errAway, "claim")
		time.Sleep(24 * time.Second) // the first claim waits 20 s; then tries fail at 20, 21 and 23 s
		s.fail(nil, "claim")
		s.queue("a", toy.New(1))
		time.Sleep(10 * time.Second)
	})
	Contains(t, "calls", s.story(), "27s claim a")
	Equal(t, "claims", len(s.tokens), 6)
	Equal(t, "tokens", len(slices.Compact(s.tokens)), 2)
}

func TestHeartbeatsKeepTimeAndALongSolveHasAShortLog(t *testing.T) {
	s := play(t, 1, func(s *script) {
		s.queue("a", toy.Endless(1000))
		time.Sleep(16 * time.Second)
		s.mu.Lock()
		defer s.mu.Unlock()
		Equal(t, "speed", s.last.Speed/10, 20)
		Equal(t, "spent by the last beat", s.last.Spent, 15*time.Second)
	})
	Equal(t, "beats", fmt.Sprint(s.beats), "[0s 5s 10s 15s]")
	Equal(t, "lines", len(s.log), 7) // the claim, the input, plans at 0, 1, 2 and 4 s, and the end
}

func TestAWarmStartGoesOnFromTheBestPlanWithWhatIsLeft(t *testing.T) {
	s := play(t, 1, func(s *script) {
		s.queue("a", toy.Endless(100), func(l *lease.Lease) {
			l.Mode, l.Used = lease.ModeWarm, lease.Usage{Spent: time.Minute, Moves: 1000}
			l.Config.Run.Termination.SpentLimit = protocol.Duration(time.Minute + 18*ms)
		})
		time.Sleep(time.Second)
	})
	Contains(t, "calls", s.story(), "0s report a 4 placed; 20ms report a 8 placed; 20ms complete a")
	Equal(t, "moves", s.last.Moves, 1005)
}

func TestWhatCannotBeSolved(t *testing.T) {
	for want, input := range map[string]*toy.Input{
		"phase a ERRORS": {Jobs: []toy.Job{}},
		"fail a the model panicked: (29 characters withheld)": toy.New(1).With(toy.PanicInCompile),
		"phase a OK; report a 1 placed; fail a the search scored a plan 0hard/0medium/-4soft, but the plain scorer gives 0hard/0medium/-5soft": toy.New(2).With(toy.Misreport),
	} {
		s := play(t, 1, func(s *script) {
			s.queue("a", input)
			time.Sleep(time.Second)
		})
		Equal(t, "calls", coarse(s.story("register", "claim", "deregister")), want)
	}
}
