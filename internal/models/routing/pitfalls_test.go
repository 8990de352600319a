package routing_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"testing"

	"satisfactory/internal/models/routing"
	"satisfactory/internal/models/routing/routingtest"
	"satisfactory/internal/models/solvetest"
	"satisfactory/model"
)

func TestSmallProblemsWithKnownAnswers(t *testing.T) {
	const big = 1 << 62
	far := `{"id": "far", "homeLocation": [90000, 0], "departureTime": "@08:00", "fixedCost": 1000000, "skills": ["cold"]}`
	for name, c := range map[string]struct {
		problem string
		want    model.Score
	}{
		"only an empty, distant, costly vehicle can serve a visit": {
			day("", append(vans("", "", ""), far), shop("a", 0, `"requiredSkills": ["cold"],`)), model.Score{Soft: -1_180_000}},
		"a pinned visit breaks a rule, and the rest is planned without breaking another": {
			day("", vans(`"capacity": 1, "visits": ["a", "b"], "pinnedVisits": 1,`, ""), shop("a", 1, `"demand": 3,`), shop("b", 1, `"demand": 1,`), shop("c", 1, "")),
			model.Score{Hard: -2, Soft: -240}},
		"a detour is the only way to be on time": {
			day(matrixOf(`[[0, 10, 900], [10, 0, 10], [5000, 5000, 0]]`), vans("", ""), shop("a", 1, ""), shop("b", 2, `"maxEndTime": "@08:01",`)),
			model.Score{Soft: -5020}},
		"two visits are each other's only road": {
			day(matrixOf(`[[0, 1, null], [null, 0, 2], [4, null, 0]]`), vans(""), shop("a", 1, ""), shop("b", 2, "")), model.Score{Soft: -7}},
		"one visit of a high priority beats two of a low one": {
			day("", vans(`"capacity": 2,`), shop("a", 1, `"demand": 1,`), shop("b", 1, `"demand": 1,`), shop("c", 50, `"demand": 2, "priority": 3,`)),
			model.Score{Medium: -2, Soft: -6000}},
		"two visits of a low priority beat one that is worth less than both": {
			day("", vans(`"capacity": 2,`), shop("a", 50, `"demand": 1, "priority": 2,`), shop("b", 50, `"demand": 1, "priority": 2,`), shop("c", 1, `"demand": 2, "priority": 3,`)),
			model.Score{Medium: -3, Soft: -6000}},
		"demands near 2^63": {
			day("", vans(fmt.Sprintf(`"capacity": %d,`, big), fmt.Sprintf(`"capacity": %d,`, big-1)),
				shop("a", 1, fmt.Sprintf(`"demand": %d,`, big)), shop("b", 1, fmt.Sprintf(`"demand": %d,`, big-1))), model.Score{Soft: -240}},
		"a duration and a priority near 2^63": {
			day("", vans(""), shop("a", 1, fmt.Sprintf(`"serviceDuration": %d, "priority": %d,`, big, big)), shop("b", 2, `"maxEndTime": "@09:00",`)), model.Score{Soft: -240}},
		"legs and a weight near 2^31": {
			weighted(day(matrixOf(`[[0, 2147483647, 2147483649], [2147483649, 0, 1], [2147483648, 1, 0]]`), vans(""), shop("a", 1, ""), shop("b", 2, "")),
				`"minimizeTravelTimeWeight": 1073741824`), model.Score{Soft: -big}},
		"legs near 2^60": {
			day("", vans(""), `{"id": "a", "location": [1152921504606846976, 0]}`, `{"id": "b", "location": [576460752303423488, 0]}`), model.Score{Soft: -big / 2}},
	} {
		t.Run(name, func(t *testing.T) {
			if best := solvetest.Solve(t, compile(t, c.problem), 1, 3000); best.Score != c.want {
				t.Errorf("got %s with %v, want %s", best.Score, best.Plan, c.want)
			}
		})
	}
}

func TestASearchWithEveryVisitPinnedIsDoneAtOnce(t *testing.T) {
	problem := compile(t, day("", vans(`"visits": ["a"], "pinnedVisits": 1,`, ""), shop("a", 1, ""))).Problem
	search, err := problem.Search(t.Context(), model.Start{Plan: problem.Given(), Threads: 1})
	if err != nil || !search.Step(model.Pace{MaxMoves: 1, MaxSteps: 1}).Done {
		t.Errorf("it is not done: %v", err)
	}
}

func TestASearchCanBeStoppedInSetUpAndInConstruction(t *testing.T) {
	var visits []string
	for i := range 4000 {
		visits = append(visits, fmt.Sprintf(`{"id": "%d", "location": [%d, %d], "demand": 1, "maxEndTime": "@18:00"}`, i, i*7919%1000, i*104729%997))
	}
	instance := compile(t, day("", slices.Concat(vans(slices.Repeat([]string{`"capacity": 200,`}, 25)...)), visits...))
	start := model.Start{Plan: instance.Problem.Given(), Threads: 1}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := instance.Problem.Search(stopped, start); !errors.Is(err, context.Canceled) {
		t.Errorf("set-up went on: %v", err)
	}
	search, _ := instance.Problem.Search(t.Context(), start)
	steps := 0
	for ; search.Step(model.Pace{MaxMoves: 1, MaxSteps: 1}).Constructing; steps++ {
		if got := instance.Score(search.Plan()); got != search.Best() || got.Hard != 0 {
			t.Fatalf("the part that is built scores %s, and is said to score %s", got, search.Best())
		}
	}
	if steps == 0 || search.Best().Medium != 0 {
		t.Errorf("construction took %d steps to reach %s", steps+1, search.Best())
	}
}

func TestAGoodPlanInTheInputIsWhereTheSearchStarts(t *testing.T) {
	instance := compile(t, routingtest.Request(3, 100, 8))
	good := solvetest.Solve(t, instance, 1, 20_000)
	search, _ := instance.Problem.Search(t.Context(), model.Start{Plan: good.Plan, Threads: 1})
	if search.Best() != good.Score {
		t.Errorf("it starts at %s, from a plan of %s", search.Best(), good.Score)
	}
}

func TestASwappedLocationDoesNotHarmTheOtherVisits(t *testing.T) {
	solve := func(extra ...routing.Visit) model.Score {
		input := routing.Model().Demos[0].Input().(*routing.Input)
		input.Visits = append(input.Visits, extra...)
		instance, _ := routing.Model().Compile(input, nil)
		return solvetest.Solve(t, instance, 1, 60_000).Score
	}
	clean, stray := solve(), solve(routing.Visit{ID: "stray", Location: model.Point{-75.16, 39.95}})
	if stray.Medium != -1 || float64(stray.Soft) < 1.03*float64(clean.Soft) {
		t.Errorf("with the stray visit %s, and without it %s", stray, clean)
	}
}

func TestVisitsAtTheDepotNeedNoFurtherVehicle(t *testing.T) {
	var visits []string
	for i := range 60 {
		visits = append(visits, shop(strconv.Itoa(i), max(0, i-50), ""))
	}
	instance := compile(t, day("", vans("", "", "", "", "", ""), visits...))
	if used := instance.Problem.KPIs(solvetest.Solve(t, instance, 1, 20_000).Plan)["usedVehicles"]; used != "1" {
		t.Errorf("%s vehicles are used", used)
	}
}

func TestManyVisitsAtOneAddressAreKeptTogether(t *testing.T) {
	var visits []string
	for i := range 400 {
		visits = append(visits, fmt.Sprintf(`{"id": %q, "demand": 1, "location": %s}`, strconv.Itoa(i), []string{"[0, 0]", "[600, 0]", "[0, 600]", "[-600, 0]"}[i%4]))
	}
	instance := compile(t, day("", vans(slices.Repeat([]string{`"capacity": 100,`}, 6)...), visits...))
	if got := solvetest.Solve(t, instance, 1, 30_000).Score; got != (model.Score{Soft: -3 * 1200}) {
		t.Errorf("got %s, where a van for each address drives 3600 s", got)
	}
}
