package engine

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"satisfactory/model"
	"satisfactory/protocol"
)

// dial is a problem whose plan is one number, which is also its soft score. Each step of its search takes a
// millisecond of the test's fake clock and tries 100 moves.
type dial struct {
	model.Problem
	given     int32
	setUp     time.Duration
	builds    int // steps of construction
	team      int
	done, lie bool
	// turn gives the search's new best after a step.
	turn func(s *dialSearch, pace model.Pace) int32

	mu       sync.Mutex
	searches []*dialSearch
}

type dialSearch struct {
	*dial
	random *rand.Rand
	best   int32
	paces  []model.Pace
}

func (d *dial) Given() model.Plan {
	if d.given == 0 {
		return model.Plan{{}}
	}
	return model.Plan{{d.given}}
}

func (d *dial) Score(plan model.Plan, tally *model.Tally) {
	for _, number := range plan[0] {
		tally.Add(0, -int64(number), nil)
	}
}

func (d *dial) Search(ctx context.Context, start model.Start) (model.Search, error) {
	select {
	case <-time.After(d.setUp):
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	s := &dialSearch{dial: d, random: rand.New(rand.NewPCG(start.Seed, 0))}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.searches = append(d.searches, s)
	return s, nil
}

func (s *dialSearch) Step(pace model.Pace) model.Effort {
	time.Sleep(time.Millisecond)
	if s.paces = append(s.paces, pace); len(s.paces) <= s.builds {
		s.best++
		return model.Effort{Constructing: true}
	}
	if s.turn != nil {
		s.best = max(s.best, s.turn(s, pace))
	}
	return model.Effort{Moves: min(100, pace.MaxMoves), Steps: min(10, pace.MaxSteps), Done: s.done}
}

func (s *dialSearch) Best() model.Score { return model.Score{Soft: int64(s.best)} }
func (s *dialSearch) Threads() int      { return s.team }

func (s *dialSearch) Plan() model.Plan {
	if s.lie {
		return model.Plan{{s.best - 1}}
	}
	return model.Plan{{s.best}}
}

func (d *dial) job(limits protocol.Termination) Job {
	m := &model.Model{Constraints: []protocol.Constraint{{Key: "dial", Level: protocol.Soft}}}
	return Job{
		Instance: &model.Instance{Model: m, Weights: model.Weights{1}, Problem: d},
		Run:      protocol.RunConfig{Termination: limits}, Meter: NewMeter(Usage{}),
	}
}

func seconds(n float64) protocol.Duration { return protocol.Duration(n * float64(time.Second)) }

func always(s *dialSearch, _ model.Pace) int32 { return s.best + 1 }

func mustSolve(t *testing.T, job Job) (*Best, Usage) {
	t.Helper()
	best, err := Solve(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	return best, job.Meter.Usage()
}

func TestEachLimitEndsTheSolve(t *testing.T) {
	// The dial gains 1 a millisecond for 3 s, and then 1 every 100 ms until 8 s.
	slowing := func(s *dialSearch, _ model.Pace) int32 {
		ms := int32(min(len(s.paces), 8000))
		return min(ms, 3000) + max(0, ms-3000)/100
	}
	for name, c := range map[string]struct {
		limits protocol.Termination
		want   time.Duration
	}{
		"time":       {protocol.Termination{SpentLimit: seconds(2)}, 2 * time.Second},
		"moves":      {protocol.Termination{MoveCountLimit: 1250}, 13 * time.Millisecond},
		"steps":      {protocol.Termination{StepCountLimit: 95}, 10 * time.Millisecond},
		"unimproved": {protocol.Termination{UnimprovedSpentLimit: seconds(1)}, 9 * time.Second},
		// The first second gains 1000. The second up to 3.505 gains 495 + 5, which is about to be less than half.
		"window":           {protocol.Termination{SlidingWindowDuration: seconds(1), MinimumImprovementRatio: 0.5}, 3505 * time.Millisecond},
		"the first of two": {protocol.Termination{SpentLimit: seconds(2), MoveCountLimit: 1e9}, 2 * time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			_, used := mustSolve(t, (&dial{turn: slowing}).job(c.limits))
			if off := (used.Spent - c.want).Abs(); off > c.want/1000+time.Millisecond {
				t.Errorf("%s: ended after %s, want %s", name, used.Spent, c.want)
			}
			if c.limits.MoveCountLimit == 1250 && used.Moves != 1250 {
				t.Errorf("tried %d moves", used.Moves)
			}
		})
	}
}

func TestLimitsAddUpAcrossAttempts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := &dial{}
		job := d.job(protocol.Termination{SpentLimit: seconds(10)})
		job.Meter, job.Warm = NewMeter(Usage{Spent: 9 * time.Second}), model.Plan{{50}}
		best, _ := mustSolve(t, job)
		if steps := len(d.searches[0].paces); steps < 1000 || steps > 1001 || best.Score.Soft != 50 {
			t.Errorf("took %d steps of a millisecond, and gave %s", steps, best.Score)
		}
	})
}

func TestASolveStoppedAtAnyTimeHasCooledForATwentiethOfIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := &dial{}
		mustSolve(t, d.job(protocol.Termination{SpentLimit: seconds(60)}))
		paces, cooled, began := d.searches[0].paces, 0, 0
		for ms := 1; ms < len(paces); ms++ {
			if paces[ms].Cycle != paces[ms-1].Cycle && ms < len(paces)-1 {
				cooled, began = ms-began, ms
			}
			if ms > 100 && cooled < ms/20 {
				t.Fatalf("after %d ms the longest cycle that has cooled took %d ms", ms, cooled)
			}
		}
		if last := paces[len(paces)-2]; last.Progress < 0.999 || began > 4000 || last.CycleMoves/1e5 != 56 {
			t.Errorf("the last cycle began at %d ms and ended as %+v", began, last)
		}
	})
}

func TestAHotPhaseDoesNotTripTheLimitsOnImprovement(t *testing.T) {
	for _, limits := range []protocol.Termination{
		{SpentLimit: seconds(20), UnimprovedSpentLimit: seconds(1)},
		{SpentLimit: seconds(20), SlidingWindowDuration: seconds(1)},
		{SpentLimit: seconds(20), UnimprovedSpentLimit: seconds(1), MoveCountLimit: 1e12},
	} {
		synctest.Test(t, func(t *testing.T) {
			onlyWhenCold := func(s *dialSearch, pace model.Pace) int32 { return s.best + int32(pace.Progress+0.1) }
			if _, used := mustSolve(t, (&dial{turn: onlyWhenCold}).job(limits)); used.Spent < 20*time.Second {
				t.Errorf("%+v ended after %s", limits, used.Spent)
			}
		})
	}
}

func TestTheClockHasNoSayUnderAMoveLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var results []int32
		for _, slowness := range []time.Duration{0, 7 * time.Millisecond} {
			d := &dial{setUp: slowness, turn: func(s *dialSearch, pace model.Pace) int32 {
				time.Sleep(slowness)
				return s.best + s.random.Int32N(9) + int32(pace.Progress*1000) + int32(pace.CycleMoves%97)
			}}
			best, _ := mustSolve(t, d.job(protocol.Termination{MoveCountLimit: 50_000, SpentLimit: seconds(3600)}))
			results = append(results, best.Plan[0][0])
		}
		if results[0] != results[1] {
			t.Errorf("the plans differ: %v", results)
		}
	})
}

func TestReportsStartAtOnceAndAreThrottled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		job := (&dial{builds: 20, turn: always}).job(protocol.Termination{SpentLimit: seconds(2.5)})
		var times []time.Duration
		job.Interval, job.Report = time.Second, func(Best) { times = append(times, job.Meter.Usage().Spent) }
		best, _ := mustSolve(t, job)
		if len(times) != 3 || times[0] != 21*time.Millisecond || times[2] != 2021*time.Millisecond || best.Score.Soft < 2500 {
			t.Errorf("reported at %v, and ended with %s", times, best.Score)
		}
	})
}

func TestEndingEarly(t *testing.T) {
	for name, c := range map[string]struct {
		dial  *dial
		spent time.Duration
		plan  model.Plan
	}{
		"in set-up there is no plan":          {&dial{setUp: time.Hour}, 1500 * time.Microsecond, nil},
		"in construction it is what is built": {&dial{builds: 1e6}, 2 * time.Millisecond, model.Plan{{2}}},
		"a better input is kept":              {&dial{given: 99, turn: always}, 2 * time.Millisecond, model.Plan{{99}}},
		"nothing to decide":                   {&dial{done: true}, time.Millisecond, model.Plan{{}}},
		"in set-up it is the input's plan":    {&dial{given: 99, setUp: time.Hour}, 1500 * time.Microsecond, model.Plan{{99}}},
	} {
		synctest.Test(t, func(t *testing.T) {
			best, used := mustSolve(t, c.dial.job(protocol.Termination{SpentLimit: seconds(0.0015)}))
			if used.Spent != c.spent || (best == nil) != (c.plan == nil) || best != nil && !best.Plan.Equal(c.plan) {
				t.Errorf("%s: %v after %s", name, best, used.Spent)
			}
		})
	}
}

func TestThreadsRunATeamOrOneSearchEach(t *testing.T) {
	for team, searches := range map[int]int{1: 4, 2: 2, 4: 1} {
		synctest.Test(t, func(t *testing.T) {
			var busy atomic.Int64
			d := &dial{team: team, turn: func(s *dialSearch, pace model.Pace) int32 {
				pace.Together(func(thread int) { busy.Or(1 << thread) })
				return s.random.Int32()
			}}
			job := d.job(protocol.Termination{SpentLimit: seconds(0.01)})
			job.Run.MaxThreadCount = 4
			best, _ := mustSolve(t, job)
			results := map[int32]bool{}
			for _, s := range d.searches {
				if results[s.best] = true; int64(s.best) > best.Score.Soft {
					t.Errorf("a thread found %d, but the result is %s", s.best, best.Score)
				}
			}
			if len(results) != searches || busy.Load() != 1<<team-1 {
				t.Errorf("teams of %d: %d different searches, on threads %b", team, len(results), busy.Load())
			}
		})
	}
}

func TestAPanicOnAnyThreadIsAnError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		job := (&dial{team: 2, turn: func(_ *dialSearch, pace model.Pace) int32 {
			pace.Together(func(thread int) { _ = []int{0}[thread] })
			return 0
		}}).job(protocol.Termination{})
		job.Run.MaxThreadCount = 4
		_, err := Solve(t.Context(), job)
		if _, ok := errors.AsType[*PanicError](err); !ok {
			t.Errorf("the error is %v", err)
		}
	})
}

func TestTheAuditCatchesAWrongScore(t *testing.T) {
	for _, lie := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			job := (&dial{turn: always, lie: lie}).job(protocol.Termination{MoveCountLimit: 500})
			best, _ := mustSolve(t, job)
			if err := Audit(job.Instance, *best); (err != nil) != lie {
				t.Errorf("lying %t: %v", lie, err)
			}
		})
	}
}
