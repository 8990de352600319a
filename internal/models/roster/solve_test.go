package roster

import (
	"context"
	"fmt"
	"testing"
	"time"

	"satisfactory/internal/engine"
	"satisfactory/internal/models/roster/rostertest"
	"satisfactory/internal/models/solvetest"
	"satisfactory/model"
	"satisfactory/protocol"
)

func compiled(t *testing.T, input model.Input, overrides map[string]int64) *model.Instance {
	t.Helper()
	instance, issues := Model().Compile(input, overrides)
	if len(issues) > 0 {
		t.Fatal(issues)
	}
	return instance
}

func TestStoriesEndAsTheyShould(t *testing.T) {
	const awayOnTuesday = `"unavailableDates":["2027-02-02"],"skills":["ICU"]`
	const icu = ` "requiredSkill":"ICU"`
	for name, c := range map[string]struct {
		story
		plan         string
		hard, medium int64
	}{
		"a night into a day away is not given": {story{ada: awayOnTuesday, shifts: shifts("1 22 8" + icu)}, "[[] []]", 0, -100},
		"pinned, it stays":                     {story{ada: awayOnTuesday, shifts: shifts("1 22 8" + icu + `,"pinned":true`)}, "[[0] []]", -360, 0},
		"pins that clash stay, and the rest is planned around them": {story{
			contract: `"maxConsecutiveDays":1`, shifts: shifts(`1 6 8 "pinned":true`, `2 6 8 "pinned":true`, "3 6 8"),
		}, "[[0 1] [2]]", -1, 0},
		"the place of lowest priority is left open": {story{shifts: shifts(
			"1 6 8"+nobodys+`,"priority":2`, "1 6 8"+nobodys, "1 6 8"+icu+`,"employee":null,"priority":3`), ada: `"skills":["ICU"]`,
		}, "[[2] [0]]", 0, -100},
		"history counts for rest": {story{top: `"scheduleStart":"2027-02-02"`, shifts: shifts("1 22 8", "2 7 8")}, "[[0] [1]]", 0, 0},
		"numbers past 32 bits": {story{
			ada: `"requests":[{"shift":"s1","weight":4000000000000000000}]`, contract: `"limits":[{"period":"SCHEDULE","maxTime":9000000000000000000}]`,
			shifts: shifts("1 6 8" + nobodys + `,"minEmployees":3,"preferredEmployees":2147483648,"priority":2147483648`),
		}, "[[0] [0]]", 0, -100 << 31},
	} {
		best := solvetest.Solve(t, solvetest.Compile(t, Model(), c.String()), 1, 20_000)
		if fmt.Sprint(best.Plan) != c.plan || best.Score.Hard != c.hard || best.Score.Medium != c.medium {
			t.Errorf("%s: got %v, %s", name, best.Plan, best.Score)
		}
	}
}

func TestWithEverythingPinnedAnHoursLimitEndsAtOnce(t *testing.T) {
	instance := solvetest.Compile(t, Model(), story{shifts: shifts(`1 6 8 "pinned":true`, `2 6 8 "employee":null,"pinned":true`)}.String())
	best := solvetest.Run(t, instance, protocol.RunConfig{Termination: protocol.Termination{SpentLimit: protocol.Duration(time.Hour)}})
	if !best.Plan.Equal(instance.Problem.Given()) {
		t.Errorf("got %v", best.Plan)
	}
}

func TestTheDemosAreFullyStaffed(t *testing.T) {
	for _, demo := range demos {
		if score := solvetest.Solve(t, compiled(t, demo.Input(), nil), 1, 500_000).Score; score.Hard != 0 || score.Medium != 0 {
			t.Errorf("%s: %s", demo.ID, score)
		}
	}
}

func TestAReplanMovesLittleAndAGoodPlanIsKept(t *testing.T) {
	instance := compiled(t, ward(), nil)
	solved := solvetest.Solve(t, instance, 1, 1_000_000)
	output := instance.Problem.Output(solved.Plan).(*Input)
	if again := solvetest.Solve(t, compiled(t, output, nil), 2, 1000); solved.Score.Better(again.Score) {
		t.Errorf("a short solve made %s of %s", again.Score, solved.Score)
	}
	output.Employees[0].LeaveDates = []model.Date{demoDate(8), demoDate(9), demoDate(10)}
	replan := compiled(t, output, map[string]int64{"disruptionWeight": 1000})
	best := solvetest.Solve(t, replan, 1, 500_000)
	if cost, _ := analysisOf(replan, best.Plan, "disruption"); best.Score.Hard != 0 || best.Score.Medium != 0 || cost > 8000 {
		t.Errorf("the replan is %s, with %d of disruption", best.Score, cost)
	}
}

func TestOneSeedGivesOnePlan(t *testing.T) {
	solve := func(seed int64) model.Plan { return solvetest.Solve(t, compiled(t, ward(), nil), seed, 300_000).Plan }
	if first := solve(1); !first.Equal(solve(1)) || first.Equal(solve(2)) {
		t.Error("the plan must follow from the seed")
	}
}

// Solve audits each result. These sizes take the paths of crews, sampled menus and shopping side by side.
func TestLargeTeamsKeepTheScoreExact(t *testing.T) {
	for seed, c := range []struct{ people, threads int }{{100, 2}, {150, 3}, {600, 1}, {600, 2}} {
		_, instance, p := drawn(t, uint64(seed), rostertest.Size{People: c.people, Days: 7, Shifts: 4 * c.people})
		best := solvetest.Run(t, instance, protocol.RunConfig{MaxThreadCount: c.threads, Termination: protocol.Termination{MoveCountLimit: 900_000}})
		if pins := instance.Score(p.pins()); best.Score.Hard != pins.Hard || !best.Score.Better(pins) {
			t.Errorf("%+v: got %s from pins of %s", c, best.Score, pins)
		}
	}
}

func TestASolveStoppedInConstructionGivesWhatItHas(t *testing.T) {
	instance := compiled(t, clinic(400, 26, 10), nil)
	search, err := instance.Problem.Search(t.Context(), model.Start{Plan: instance.Problem.Given(), Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	for range 2 {
		if !search.Step(model.Pace{MaxMoves: 1, MaxSteps: 1}).Constructing {
			t.Fatal("construction was not cut into steps")
		}
	}
	if err := engine.Audit(instance, engine.Best{Plan: search.Plan(), Score: search.Best()}); err != nil {
		t.Error(err)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := instance.Problem.Search(stopped, model.Start{Plan: instance.Problem.Given(), Threads: 1}); err == nil {
		t.Error("set-up went on after it was stopped")
	}
}
