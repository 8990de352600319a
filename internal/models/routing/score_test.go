package routing_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"satisfactory/internal/format"
	"satisfactory/internal/models/routing"
	"satisfactory/internal/models/solvetest"
	"satisfactory/model"
	"satisfactory/protocol"
)

func compile(t *testing.T, text string) *model.Instance {
	t.Helper()
	return solvetest.Compile(t, routing.Model(), text)
}

// day writes a problem on a plane, where "@08:00" is a time on one day.
func day(top string, vehicles []string, visits ...string) string {
	if !strings.Contains(top, "travel") {
		top += `"travel": {"type": "PLANAR"},`
	}
	text := fmt.Sprintf(`{%s "vehicles": [%s], "visits": [%s]}`, top, strings.Join(vehicles, ","), strings.Join(visits, ","))
	return strings.ReplaceAll(text, "@", "2027-02-01T")
}

// vans are named A, B and so on, and leave [0, 0] at 08:00. Each has the fields given, with a comma after the last.
func vans(fields ...string) (vehicles []string) {
	for i, more := range fields {
		vehicles = append(vehicles, fmt.Sprintf(`{%s "id": "%c", "homeLocation": [0, 0], "departureTime": "@08:00"}`, more, 'A'+i))
	}
	return vehicles
}

// shop is a visit that is some minutes east of the depot.
func shop(id string, minutes int, fields string) string {
	return fmt.Sprintf(`{%s "id": %q, "location": [%d, 0]}`, fields, id, 60*minutes)
}

func matrixOf(durations string) string {
	return `"travel": {"type": "MATRIX", "locations": [[0, 0], [60, 0], [120, 0]], "durations": ` + durations + `},`
}

func TestEachConstraint(t *testing.T) {
	const both = `"visits": ["a", "b"],`
	a, b := shop("a", 10, ""), shop("b", 20, "")
	for _, c := range []struct {
		key, problem string
		cost         int64
		says         string
	}{
		{"vehicleCapacity", day("", vans(both+`"capacity": [5, 9],`), shop("a", 1, `"demand": [4, 1],`), shop("b", 1, `"demand": [3, 9],`)),
			2 + 1, "A carries 7 in dimension 1, where its capacity is 5"},
		{"serviceFinishedAfterMaxEndTime", day("", vans(both), a, shop("b", 20, `"name": "Bakery", "serviceDuration": 61, "maxEndTime": "@08:20",`)),
			2, "A finishes Bakery (visit b) at 08:21, 1 min 1 s after its window closes at 08:20"},
		{"vehicleEndsLate", day("", vans(both+`"maxEndTime": "@09:00",`), shop("a", 10, `"minStartTime": "@09:00",`), b),
			30, "A ends at 09:30, 30 min after its latest end, 09:00"},
		{"unsuitableVehicle", day("", vans(both, `"skills": ["cold"],`), shop("a", 1, `"requiredSkills": ["cold"],`), shop("b", 1, `"allowedVehicles": ["B"],`)),
			2, "visit a needs the skill cold, which A lacks"},
		{"maxVisits", day("", vans(both+`"maxVisits": 0,`), a, b), 2, "A makes 2 visits, and may make 0"},
		{"noRoad", day(matrixOf(`[[0, 1, 1], [1, 0, null], [null, 1, 0]]`), vans(both), shop("a", 1, ""), shop("b", 2, "")),
			2, "A has no road from visit a to visit b"},
		{"maximizeVisitsAssigned", day("", vans(""), shop("a", 1, `"priority": 7,`), b), 7 + 1, "no vehicle makes visit a, of priority 7"},
		{"minimizeTravelTime", day("", vans(both), a, b), 40 * 60, "A drives 40 min for 2 visits"},
		{"minimizeTravelTime", day("", vans(both+`"openRoute": true,`), a, b), 20 * 60, "A drives 20 min for 2 visits"},
		{"minimizeTravelTime", day("", vans(both+`"endLocation": [1500, 0],`, `"endLocation": [9, 9],`), a, b), 25 * 60, "A drives 25 min for 2 visits"},
		// A degree of the equator is 111,195 m, which takes 8,006 s at 50 km/h.
		{"minimizeTravelTime", day(`"travel": null,`, vans(`"visits": ["a"],`), `{"id": "a", "location": [0, 1]}`), 2 * 8006, "A drives 4 h 26 min for 1 visit"},
		{"vehicleFixedCost", day("", vans(both+`"fixedCost": 900,`, `"fixedCost": 5,`), a, b), 900, "A is used, which costs as much as 15 min of driving"},
	} {
		instance := compile(t, c.problem)
		got := constraintOf(instance, instance.Problem.Given(), c.key)
		if got.Score != got.Level.Score(-c.cost) || got.Matches[0].Text != c.says {
			t.Errorf("%s: got %s and %+v, want a cost of %d and %q", c.key, got.Score, got.Matches, c.cost, c.says)
		}
	}
}

func constraintOf(instance *model.Instance, plan model.Plan, key string) (found protocol.ConstraintAnalysis) {
	for _, constraint := range instance.Analyze(plan, true).Constraints {
		if constraint.Key == key {
			found = constraint
		}
	}
	return found
}

func weighted(problem, overrides string) string {
	return `{"config": {"model": {"overrides": {` + overrides + `}}}, "modelInput": ` + problem + `}`
}

func TestDisruptionCountsMovedAndDroppedVisits(t *testing.T) {
	problem := day("", vans(`"visits": ["a", "b", "c"],`, ""), shop("a", 1, ""), shop("b", 1, ""), shop("c", 1, ""), shop("new", 1, ""))
	instance, plan := compile(t, weighted(problem, `"disruptionWeight": 2`)), model.Plan{{0}, {1, 3}}
	if got := constraintOf(instance, plan, "disruption").Score.Soft; got != -2*(1+100) {
		t.Errorf("disruption is %d", got)
	}
	want := protocol.Figures{
		"assignedVisits": "3", "unassignedVisits": "1", "totalDrivingTimeSeconds": "240", "lateVisits": "0", "usedVehicles": "2", "disruptionPercentage": "66.67",
	}
	if got := instance.Problem.KPIs(plan); !reflect.DeepEqual(got, want) {
		t.Errorf("the KPIs are %v", got)
	}
}

// midday has van A under way to a, which it reaches an hour late, with b's load on board. Van B has gone home.
var midday = day(`"freezeTime": "@09:05",`, vans(`"visits": ["a", "b"],`, `"visits": ["done"],`, ""),
	shop("a", 10, `"arrivalTime": "@09:10", "maxEndTime": "@08:30",`), shop("b", 20, `"demand": 1, "maxEndTime": "@09:15",`),
	shop("done", 5, ""), shop("new", -5, `"maxEndTime": "@09:10",`))

func TestAReplanKeepsWhatIsFrozenAndStartsNothingInThePast(t *testing.T) {
	instance := compile(t, midday)
	best := solvetest.Solve(t, instance, 1, 1000)
	if want := (model.Plan{{0}, {2}, {3}}); !best.Plan.Equal(want) || best.Score.Hard != 0 {
		t.Fatalf("the plan is %v, with %s", best.Plan, best.Score)
	}
	if got := instance.Problem.Output(best.Plan).(*routing.Input).Visits[3].ArrivalTime.String(); got != "2027-02-01T09:10:00" {
		t.Errorf("the new visit is reached at %s", got)
	}
	want := []protocol.Unassigned{{
		ID: "b", Text: "visit b: of 3 vehicles, 1 lacks a skill or is not allowed, 1 would be late for it or for a later visit, 1 has gone home",
		Causes: []protocol.Cause{{Constraint: "unsuitableVehicle", Count: 1}, {Constraint: "serviceFinishedAfterMaxEndTime", Count: 1}, {Constraint: "freezeTime", Count: 1}},
	}}
	if got := instance.Analyze(best.Plan, false).Unassigned; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestALoadOnBoardThatEndsUnassignedStaysWithItsVehicle(t *testing.T) {
	// A is held up at a until it is too late for b, which B could reach in time but does not carry.
	problem := day(`"freezeTime": "@08:05",`, vans(`"visits": ["a", "b", "c"],`, ""),
		shop("a", 10, `"serviceDuration": "PT2H",`), shop("b", 20, `"demand": 1, "maxEndTime": "@09:00",`), shop("c", 30, `"demand": 1,`))
	for round := range 3 {
		instance := compile(t, problem)
		plan := solvetest.Solve(t, instance, 1, 500).Plan
		problem = solvetest.Output(t, instance, plan)
		if !plan.Equal(model.Plan{{0, 2}, {}}) || strings.Count(problem, `"allowedVehicles":["A"]`) != 1 {
			t.Fatalf("solve %d gives %s", round+1, problem)
		}
	}
}

func TestAPatchThatRemovesSomethingRemovesWhatRefersToIt(t *testing.T) {
	pinned := day("", vans(`"visits": ["a", "b", "c"], "pinnedVisits": 2,`, ""), shop("a", 1, ""), shop("b", 1, ""), shop("c", 1, `"allowedVehicles": ["A", "B"],`))
	for _, c := range []struct{ problem, remove, want string }{
		{pinned, "/visits/[id=a]", "A[b c]1 B[]0 b[] c[A B]"},
		{pinned, "/vehicles/[id=A]", "B[]0 a[] b[] c[B]"},
		{midday, "/vehicles/[id=A]", "B[done]0 C[]0 b[] done[] new[]"},
	} {
		m := routing.Model()
		patched, err := format.Patch(m, solvetest.Read(t, m, c.problem).Input, []protocol.PatchOperation{{Op: "remove", Path: c.remove}})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, v := range patched.(*routing.Input).Vehicles {
			got = append(got, fmt.Sprintf("%s%v%d", v.ID, v.Visits, v.PinnedVisits))
		}
		for _, v := range patched.(*routing.Input).Visits {
			got = append(got, fmt.Sprintf("%s%v", v.ID, v.AllowedVehicles))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("removing %s leaves %v", c.remove, got)
		}
	}
}

func TestAPlanIsShownWithItsTimesAndLoads(t *testing.T) {
	instance := compile(t, day("", vans(`"visits": ["a", "b"], "capacity": 9,`, ""),
		shop("a", 10, `"name": "Bakery", "demand": 2, "minStartTime": "@08:30", "maxEndTime": "@12:00", "serviceDuration": "PT16H",`),
		shop("b", 20, `"demand": 3,`), shop("c", 1, "")))
	viewer, plan := instance.Problem.(model.Viewer), instance.Problem.Given()
	tables, tracks := viewer.Tables(plan), viewer.Tracks(plan)
	for got, want := range map[string]string{
		fmt.Sprint(tables[0].Rows):               "[[A 1 Bakery 08:10 00:30+1 08:30-12:00 2] [A 2 b 00:40+1 00:40+1  5]]",
		fmt.Sprint(tables[1].Rows):               "[[A 2 08:00 01:00+1 40 min 5 of 9]]",
		fmt.Sprint(viewer.Records(plan).Rows[0]): "[A 1 a Bakery 600 0 2 2027-02-01T08:10:00 2027-02-01T08:30:00 2027-02-02T00:30:00 600]",
		tracks[2].Entries[0].ID:                  "c",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestEachDemoIsFaultlessAndCanBeServedInFull(t *testing.T) {
	for _, demo := range routing.Model().Demos {
		instance, issues := routing.Model().Compile(demo.Input(), nil)
		if len(issues) > 0 || !reflect.DeepEqual(demo.Input(), demo.Input()) {
			t.Fatalf("%s varies, or has the issues %v", demo.ID, issues)
		}
		if score := solvetest.Solve(t, instance, 1, 5000).Score; score.Hard != 0 || score.Medium != 0 {
			t.Errorf("%s ends at %s", demo.ID, score)
		}
	}
}
