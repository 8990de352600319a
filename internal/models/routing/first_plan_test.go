package routing_test

import (
	"fmt"
	"slices"
	"testing"

	"satisfactory/internal/models/solvetest"
)

// town is 1,600 visits on a square grid around the depot, 10 s apart. Each has the fields given for its number.
func town(fields func(i int) string) (visits []string) {
	for i := range 1600 {
		visits = append(visits, fmt.Sprintf(`{%s "id": "%d", "location": [%d, %d]}`, fields(i), i, i%40*10-200, i/40*10-200))
	}
	return visits
}

func every(fields string) func(int) string { return func(int) string { return fields } }

func TestTheFirstPlanOfALargeDayHasLongRoutesInShape(t *testing.T) {
	// No plan is shorter than a leg to each visit.
	const least = 1600 * 10
	roomy, exact := slices.Repeat([]string{`"capacity": 1260,`}, 5), []string{`"capacity": 4800,`}
	for _, fleet := range [][]string{roomy, exact} {
		instance := compile(t, day("", vans(fleet...), town(every(`"demand": 3,`))...))
		if first := solvetest.Solve(t, instance, 1, 1).Score; first.Medium != 0 || -first.Soft > least*105/100 {
			t.Errorf("with %d vans, the first plan is %s", len(fleet), first)
		}
	}
}

func TestTheFirstPlanOfALargeDayMakesEveryVisitThatItCan(t *testing.T) {
	var oneAddress []string
	for i := range 1600 {
		oneAddress = append(oneAddress, shop(fmt.Sprint(i), 5, `"demand": 1,`))
	}
	tenth := func(fields string) func(int) string {
		return func(i int) string {
			if i%10 == 0 {
				return fields
			}
			return `"demand": 1,`
		}
	}
	like := slices.Repeat([]string{`"capacity": 100, "maxEndTime": "@12:00",`}, 20)
	for name, c := range map[string]struct {
		fleet, visits []string
		lost          int64
	}{
		"vans of three sizes": {slices.Repeat([]string{`"capacity": 30,`, `"capacity": 90,`, `"capacity": 300,`}, 4), town(every(`"demand": 1,`)), 0},
		"short shifts":        {slices.Repeat([]string{`"maxEndTime": "@10:00",`}, 20), town(every(`"serviceDuration": "PT1M",`)), 0},
		"one address":         {like, oneAddress, 0},
		"late openings":       {like, town(tenth(`"minStartTime": "@11:30",`)), 0},
		"too long to make":    {like, town(tenth(`"serviceDuration": "PT5H",`)), 160},
		"priority 0":          {like, town(tenth(`"priority": 0,`)), 0},
	} {
		instance := compile(t, day("", vans(c.fleet...), c.visits...))
		if first := solvetest.Solve(t, instance, 1, 1).Score; first.Hard != 0 || first.Medium != -c.lost {
			t.Errorf("%s: the first plan is %s", name, first)
		}
	}
}
