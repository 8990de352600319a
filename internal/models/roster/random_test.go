package roster

import (
	"math/rand/v2"
	"slices"
	"testing"

	"satisfactory/internal/format"
	"satisfactory/internal/models/roster/rostertest"
	"satisfactory/internal/models/solvetest"
	"satisfactory/model"
	"satisfactory/protocol"
)

func drawn(t *testing.T, seed uint64, size rostertest.Size) (string, *model.Instance, *problem) {
	t.Helper()
	request := rostertest.Request(seed, size)
	instance := solvetest.Compile(t, Model(), request)
	return request, instance, instance.Problem.(*problem)
}

func anySize(seed uint64) rostertest.Size {
	days := []int{5, 16, 40, 75}[seed%4]
	return rostertest.Size{People: 2 + int(seed%5), Days: days, Shifts: days * (1 + int(seed%3))}
}

// anyPlan keeps the pins, and gives out the other shifts with no regard for the rules.
func anyPlan(p *problem, seed uint64) model.Plan {
	random, plan := rand.New(rand.NewPCG(seed, 0)), p.pins()
	for person := range plan {
		for shift := range p.Shifts {
			if !p.Shifts[shift].Pinned && random.IntN(3) == 0 {
				plan[person] = append(plan[person], int32(shift))
			}
		}
	}
	return plan
}

func TestScoresAgreeWithTheReference(t *testing.T) {
	solvetest.Tools(t)
	var cases []solvetest.Case
	for seed := range uint64(100) {
		request, instance, p := drawn(t, seed, anySize(seed))
		for _, plan := range []model.Plan{anyPlan(p, seed), solvetest.Solve(t, instance, 1, 5000).Plan} {
			cases = append(cases, solvetest.Case{Request: request, Instance: instance, Plan: plan})
		}
	}
	solvetest.AgreeWithReference(t, cases)
}

func TestASolveBreaksNoRuleThatThePinsDoNot(t *testing.T) {
	for seed := range uint64(150) {
		request, instance, p := drawn(t, seed, anySize(seed))
		best := solvetest.Solve(t, instance, int64(seed), 20_000)
		if pins := instance.Score(p.pins()); best.Score.Hard != pins.Hard {
			t.Fatalf("seed %d: the result is %s, and the pins alone %s\n%s", seed, best.Score, pins, request)
		}
		for person, row := range p.pins() {
			kept := slices.DeleteFunc(slices.Clone(best.Plan[person]), func(id int32) bool { return !p.Shifts[id].Pinned })
			if !slices.Equal(kept, row) {
				t.Fatalf("seed %d: the pins of person %d went from %v to %v", seed, person, row, kept)
			}
		}
	}
}

func TestTinyProblemsAreSolvedAsWellAsByBruteForce(t *testing.T) {
	for seed := range uint64(60) {
		size := []rostertest.Size{{People: 2, Days: 7, Shifts: 7}, {People: 3, Days: 3, Shifts: 4}, {People: 1, Days: 10, Shifts: 13}}[seed%3]
		request, instance, p := drawn(t, seed, size)
		plan := p.pins()
		best := instance.Score(plan)
		var try func(person, shift int)
		try = func(person, shift int) {
			switch {
			case person == len(plan):
				if score := instance.Score(plan); score.Better(best) {
					best = score
				}
			case shift == len(p.Shifts):
				try(person+1, 0)
			default:
				if try(person, shift+1); !p.Shifts[shift].Pinned {
					plan[person] = append(plan[person], int32(shift))
					try(person, shift+1)
					plan[person] = plan[person][:len(plan[person])-1]
				}
			}
		}
		try(0, 0)
		if got := solvetest.Solve(t, instance, 1, 50_000).Score; got != best {
			t.Errorf("seed %d: got %s, and the best is %s\n%s", seed, got, best, request)
		}
	}
}

func TestMatchesAddUp(t *testing.T) {
	for seed := range uint64(40) {
		_, instance, p := drawn(t, seed, anySize(seed))
		analysis := instance.Analyze(anyPlan(p, seed), true)
		var total model.Score
		for _, constraint := range analysis.Constraints {
			var sum model.Score
			for _, match := range constraint.Matches {
				sum = sum.Add(match.Score)
			}
			if total = total.Add(sum); sum != constraint.Score {
				t.Fatalf("seed %d: the matches of %s come to %s, not %s", seed, constraint.Key, sum, constraint.Score)
			}
		}
		if total != analysis.Score {
			t.Fatalf("seed %d: the matches come to %s, not %s", seed, total, analysis.Score)
		}
	}
}

func TestARecommendationsPatchKeepsItsPromise(t *testing.T) {
	kinds := map[string]int{}
	for seed := range uint64(16) {
		request, instance, p := drawn(t, seed, rostertest.Size{People: 4, Days: 9, Shifts: 20})
		overrides := solvetest.Read(t, Model(), request).Config.Model.Overrides
		plan := anyPlan(p, seed)
		if seed%2 == 0 {
			plan = solvetest.Solve(t, instance, 1, 2000).Plan
		}
		output := solvetest.Output(t, instance, plan)
		score := func(patch []protocol.PatchOperation) model.Score {
			input, err := format.Patch(Model(), solvetest.Read(t, Model(), output).Input, patch)
			if err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			patched, issues := Model().Compile(input, overrides)
			if patched == nil {
				t.Fatalf("seed %d: %v", seed, issues)
			}
			return patched.Score(patched.Problem.Given())
		}
		before := score(nil)
		for shift := 0; shift < len(p.Shifts); shift += 3 {
			recommendations, _ := instance.Recommend(plan, p.id(int32(shift)), 100)
			for _, r := range recommendations {
				if kinds[r.Patch[0].Op]++; score(r.Patch).Sub(before) != r.ScoreChange {
					t.Fatalf("seed %d: %q promised %s and gave %s", seed, r.Description, r.ScoreChange, score(r.Patch).Sub(before))
				}
			}
		}
	}
	if len(kinds) < 3 {
		t.Errorf("want patches that add, replace and remove, got %v", kinds)
	}
}

func TestTheOutputIsAnInputThatScoresTheSame(t *testing.T) {
	for seed := range uint64(40) {
		request, _, _ := drawn(t, seed, anySize(seed))
		document := solvetest.Read(t, Model(), request)
		overrides := map[string]int64{}
		for key, weight := range document.Config.Model.Overrides {
			overrides[key] = weight
		}
		delete(overrides, "disruptionWeight")
		instance, _ := Model().Compile(document.Input, overrides)
		plan := anyPlan(instance.Problem.(*problem), seed)
		again, issues := Model().Compile(solvetest.Read(t, Model(), solvetest.Output(t, instance, plan)).Input, overrides)
		if again == nil {
			t.Fatalf("seed %d: %v", seed, issues)
		}
		if got, want := again.Score(again.Problem.Given()), instance.Score(plan); got != want {
			t.Fatalf("seed %d: the output scores %s, and the plan %s", seed, got, want)
		}
	}
}
