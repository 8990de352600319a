package routing_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"satisfactory/internal/format"
	"satisfactory/internal/models/routing"
	"satisfactory/internal/models/routing/routingtest"
	"satisfactory/internal/models/solvetest"
	"satisfactory/model"
	"satisfactory/protocol"
)

// randomCase is a random problem, with a random plan that keeps its pins.
func randomCase(t *testing.T, seed uint64, visits, vehicles int) solvetest.Case {
	t.Helper()
	request := routingtest.Request(seed, visits, vehicles)
	instance := compile(t, request)
	plan, free, open := routing.Freedom(instance.Problem)
	random := rand.New(rand.NewPCG(seed, 2))
	for _, i := range random.Perm(len(free)) {
		if len(open) > 0 && random.IntN(4) > 0 {
			vehicle := open[random.IntN(len(open))]
			plan[vehicle] = append(plan[vehicle], free[i])
		}
	}
	return solvetest.Case{Request: request, Instance: instance, Plan: plan}
}

func TestTheScorerAgreesWithTheReference(t *testing.T) {
	solvetest.Tools(t)
	var cases []solvetest.Case
	for seed := range uint64(400) {
		c := randomCase(t, seed, 1+int(seed%23), 1+int(seed%5))
		solved := c
		solved.Plan = solvetest.Solve(t, c.Instance, 1, 300).Plan
		cases = append(cases, c, solved)
	}
	solvetest.AgreeWithReference(t, cases)
}

// bestOfAll scores every plan that breaks no more rules than the pins do.
func bestOfAll(instance *model.Instance) model.Score {
	plan, free, open := routing.Freedom(instance.Problem)
	pins := plan.Clone()
	best := instance.Score(pins)
	var extend func(rest []int32)
	extend = func(rest []int32) {
		if len(rest) == 0 {
			if score := instance.Score(plan); score.Better(best) && routing.AddsNoFault(instance.Problem, plan) {
				best = score
			}
			return
		}
		extend(rest[1:])
		for _, vehicle := range open {
			route := plan[vehicle]
			for position := len(pins[vehicle]); position <= len(route); position++ {
				plan[vehicle] = slices.Insert(slices.Clone(route), position, rest[0])
				extend(rest[1:])
			}
			plan[vehicle] = route
		}
	}
	extend(free)
	return best
}

func TestTinyProblemsAreSolvedAsWellAsByBruteForce(t *testing.T) {
	for seed := range uint64(200) {
		request := routingtest.Request(seed, 2+int(seed%4), 1+int(seed%3))
		instance := compile(t, request)
		if got, want := solvetest.Solve(t, instance, 1, 4000).Score, bestOfAll(instance); want.Better(got) {
			t.Errorf("seed %d: the search found %s, and brute force %s\n%s", seed, got, want, request)
		}
	}
}

func TestLegsOfADayOrMoreCountInFull(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 3))
		var visits []string
		for i := range 5 {
			visits = append(visits, fmt.Sprintf(`{"id": "%d", "location": [%d, %d], "demand": 1}`, i, random.IntN(150_000), random.IntN(150_000)))
		}
		instance := compile(t, day("", vans(`"capacity": 3,`, `"capacity": 3,`), visits...))
		if got, want := solvetest.Solve(t, instance, 1, 4000).Score, bestOfAll(instance); got != want {
			t.Errorf("seed %d: the search found %s, and brute force %s", seed, got, want)
		}
	}
}

var oneToEight = []string{"1", "2", "3", "4", "5", "6", "7", "8"}

// scattered is a fleet of like vans, and visits all over a square that take the demands in turn.
func scattered(t *testing.T, fleet int, capacity string, count int, demands ...string) *model.Instance {
	t.Helper()
	var visits []string
	for i := range count {
		visits = append(visits, fmt.Sprintf(`{"id": "%d", "location": [%d, %d], "demand": %s}`, i, i*7919%1000, i*i*31%997, demands[i%len(demands)]))
	}
	return compile(t, day("", vans(slices.Repeat([]string{`"capacity": ` + capacity + ","}, fleet)...), visits...))
}

func TestScarceRoomGoesToAsManyVisitsAsFit(t *testing.T) {
	// Ten visits of each demand from 1 to 8 want 360 units, and there are 4 × 54. All up to 6 take 210, and no 7 fits after.
	instance := scattered(t, 4, "54", 80, oneToEight...)
	first, best := solvetest.Solve(t, instance, 1, 1).Score, solvetest.Solve(t, instance, 1, 40_000).Score
	if best.Medium != -20 {
		t.Errorf("the plan goes from %s to %s", first, best)
	}
}

func TestAFullFleetIsPackedToTheLastUnit(t *testing.T) {
	// Fifty visits of each demand from 1 to 8, and room for 20 × 70: exactly those up to 7.
	instance := scattered(t, 20, "70", 400, oneToEight...)
	for seed := range int64(3) {
		if best := solvetest.Solve(t, instance, seed, 150_000).Score; best.Medium != -50 {
			t.Errorf("seed %d: the plan is %s", seed, best)
		}
	}
}

func TestEveryTightCapacityCountsInWhatIsLeftOut(t *testing.T) {
	// A hundred visits are small in both ways, and fill the ten vans. The others are smaller in one way, and large in the other.
	instance := scattered(t, 10, "[20, 20]", 300, "[2, 2]", "[1, 9]", "[9, 1]")
	for seed := range int64(3) {
		if best := solvetest.Solve(t, instance, seed, 150_000).Score; best.Medium != -200 {
			t.Errorf("seed %d: the plan is %s", seed, best)
		}
	}
}

func TestAFullFleetLeavesOutTheRemoteVisits(t *testing.T) {
	// There is room for a third of the visits. Half are at the depot, and the others lie in a far town.
	var visits []string
	for i := range 300 {
		visits = append(visits, fmt.Sprintf(`{"id": "%d", "location": [%d, %d], "demand": 5}`, i, i%2*(5000+i*7919%100), i%2*(i*i*31%97)))
	}
	instance := compile(t, day("", vans(slices.Repeat([]string{`"capacity": 25,`}, 20)...), visits...))
	for seed := range int64(3) {
		if best := solvetest.Solve(t, instance, seed, 100_000).Score; best != (model.Score{Medium: -200}) {
			t.Errorf("seed %d: the plan is %s", seed, best)
		}
	}
}

func TestOneSeedGivesOnePlan(t *testing.T) {
	for threads := 1; threads <= 2; threads++ {
		instance := compile(t, routingtest.Request(7, 500, 25))
		run := protocol.RunConfig{Seed: new(int64(3)), MaxThreadCount: threads, Termination: protocol.Termination{MoveCountLimit: 20_000}}
		if first, second := solvetest.Run(t, instance, run), solvetest.Run(t, instance, run); !first.Plan.Equal(second.Plan) {
			t.Errorf("%d threads: %s, and then %s", threads, first.Score, second.Score)
		}
	}
}

func TestThreadsThatShareSetUpBuildTheSameFirstPlan(t *testing.T) {
	for seed := range uint64(6) {
		problem := compile(t, routingtest.Request(seed, 300, 15)).Problem
		build := func(start model.Start) model.Plan {
			start.Plan = problem.Given()
			search, err := problem.Search(t.Context(), start)
			if err != nil {
				t.Fatal(err)
			}
			for constructing := true; constructing; {
				constructing = search.Step(model.Pace{}).Constructing
			}
			return search.Plan()
		}
		shared := build(model.Start{Threads: 7, Together: func(work func(int)) {
			for thread := range 7 {
				work(6 - thread)
			}
		}})
		if !shared.Equal(build(model.Start{Threads: 1})) {
			t.Errorf("seed %d: the plans differ", seed)
		}
	}
}

func TestThreadsThatShareAPlanKeepItsScoreTrue(t *testing.T) {
	for seed := range uint64(8) {
		instance := compile(t, routingtest.Request(seed, 620, 40))
		run := protocol.RunConfig{MaxThreadCount: 3, Termination: protocol.Termination{MoveCountLimit: 20_000}}
		if shared, first := solvetest.Run(t, instance, run), solvetest.Solve(t, instance, 0, 1); first.Score.Better(shared.Score) {
			t.Errorf("seed %d: three threads reach %s, and the first plan is %s", seed, shared.Score, first.Score)
		}
	}
}

func withoutDisruption(instance *model.Instance) map[string]int64 {
	overrides := map[string]int64{}
	for i, constraint := range instance.Model.Constraints {
		overrides[constraint.Override()] = instance.Weights[i]
	}
	overrides["disruptionWeight"] = 0
	return overrides
}

func scoreOfGiven(t *testing.T, input model.Input, overrides map[string]int64) model.Score {
	t.Helper()
	instance, issues := routing.Model().Compile(input, overrides)
	if instance == nil {
		t.Fatal(issues)
	}
	return instance.Score(instance.Problem.Given())
}

func TestTheOutputIsAnInputWithTheSameScore(t *testing.T) {
	for seed := range uint64(200) {
		request := routingtest.Request(seed, 12, 3)
		instance := compile(t, request)
		plan, overrides := solvetest.Solve(t, instance, 1, 200).Plan, withoutDisruption(instance)
		before, _ := instance.Model.Compile(solvetest.Read(t, instance.Model, request).Input, overrides)
		again := solvetest.Read(t, instance.Model, solvetest.Output(t, instance, plan)).Input
		if got, want := scoreOfGiven(t, again, overrides), before.Score(plan); got != want {
			t.Fatalf("seed %d: the output scores %s, and the plan %s\n%s", seed, got, want, request)
		}
	}
}

func TestMatchesAddUpToTheScore(t *testing.T) {
	for seed := range uint64(200) {
		c := randomCase(t, seed, 12, 3)
		var sum model.Score
		for _, constraint := range c.Instance.Analyze(c.Plan, true).Constraints {
			for _, match := range constraint.Matches {
				if sum = sum.Add(match.Score); match.Text == "" || len(match.IDs) == 0 {
					t.Fatalf("seed %d: %s has the match %+v", seed, constraint.Key, match)
				}
			}
		}
		if want := c.Instance.Score(c.Plan); sum != want {
			t.Fatalf("seed %d: the matches add up to %s, and the score is %s", seed, sum, want)
		}
	}
}

func TestAnOptionsPatchChangesTheScoreAsPromised(t *testing.T) {
	tried := 0
	for seed := range uint64(150) {
		request := routingtest.Request(seed, 8, 3)
		overrides := withoutDisruption(compile(t, request))
		instance, _ := routing.Model().Compile(solvetest.Read(t, routing.Model(), request).Input, overrides)
		plan := solvetest.Solve(t, instance, 1, 100).Plan
		for item := range 8 {
			for _, option := range instance.Problem.(model.Adviser).Options(plan, item) {
				patched, err := format.Patch(instance.Model, instance.Problem.Output(plan), option.Patch)
				if err != nil {
					t.Fatal(err)
				}
				got, want := scoreOfGiven(t, patched, overrides).Sub(instance.Score(plan)), option.After.Score().Sub(option.Before.Score())
				if tried++; got != want {
					t.Fatalf("seed %d, visit %d, %s: promised %s, and got %s\n%s", seed, item, option.Description, want, got, request)
				}
			}
		}
	}
	if tried < 1000 {
		t.Errorf("only %d options were offered", tried)
	}
}
