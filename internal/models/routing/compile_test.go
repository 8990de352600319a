package routing_test

import (
	"slices"
	"strings"
	"testing"

	"satisfactory/internal/format"
	"satisfactory/internal/models/routing"
	"satisfactory/internal/models/solvetest"
	"satisfactory/model"
	"satisfactory/protocol"
)

func TestEachIssueHasItsCodeAndPath(t *testing.T) {
	a, one, earth := shop("a", 1, ""), vans(""), `"travel": {},`
	paris := `{"id": "A", "homeLocation": [48.85, 2.35], "departureTime": "@08:00"}`
	const most = "9223372036854775807"
	seen := map[string]bool{"DepartureTimeMissing": true} // the reader refuses that first
	for _, c := range []struct{ code, path, says, problem string }{
		{"EmptyPlan", "visits", "", day("", one)},
		{"NoVehicles", "vehicles", "", day("", nil, a)},
		{"DuplicateVehicleId", "vehicles[1].id", "vehicles[0]", day("", append(one, one...), a)},
		{"DuplicateVisitId", "visits[1].id", "visits[0]", day("", one, a, a)},
		{"VisitUnknownInRoute", "vehicles[0].visits[0]", `Did you mean "bakery"?`, day("", vans(`"visits": ["bakry"],`), shop("bakery", 1, ""))},
		{"VisitRoutedTwice", "vehicles[1].visits[0]", `"A"`, day("", vans(`"visits": ["a"],`, `"visits": ["a"],`), a)},
		{"TimeWindowInverted", "visits[0].maxEndTime", "", day("", one, shop("a", 1, `"minStartTime": "@10:00", "maxEndTime": "@09:00",`))},
		{"TimeWindowInverted", "vehicles[0].maxEndTime", "", day("", vans(`"maxEndTime": "@07:00",`), a)},
		{"LocationNotInMatrix", "visits[0].location", "[180, 0]", day(matrixOf(`[[0,1,1],[1,0,1],[1,1,0]]`), one, shop("a", 3, ""))},
		{"MatrixShapeMismatch", "travel.durations[1]", "2 times for 3", day(matrixOf(`[[0,1,1],[1,0],[1,1,0]]`), one, a)},
		{"NegativeValue", "travel.durations[1][2]", "null", day(matrixOf(`[[0,1,1],[1,0,-1],[1,1,0]]`), one, a)},
		{"NegativeValue", "visits[0].demand", "", day("", one, shop("a", 1, `"demand": -1,`))},
		{"AllowedVehicleUnknown", "visits[0].allowedVehicles[0]", "", day("", one, shop("a", 1, `"allowedVehicles": ["Z"],`))},
		{"PinnedVisitsOverRoute", "vehicles[0].pinnedVisits", "", day("", vans(`"pinnedVisits": 1,`), a)},
		{"AmountShapeMismatch", "visits[0].demand", "vehicles[0].capacity has 2", day("", vans(`"capacity": [1, 2],`), shop("a", 1, `"demand": 1,`))},
		{"LocationOutOfRange", "visits[0].location", "swapped", day(earth, one, shop("a", 2, ""))},
		{"TravelInvalid", "travel.speedKmh", "above zero", day(`"travel": {"speedKmh": 0},`, one, a)},
		{"TravelInvalid", "travel.rounding", "set type to PLANAR", day(`"travel": {"rounding": "DOWN"},`, one, a)},
		{"SumTooLarge", "visits", "total demand", day("", one, shop("a", 1, `"demand": 1,`), shop("b", 1, `"demand": `+most+`,`))},
		{"SumTooLarge", "visits", "length", day("", one, shop("a", 1, `"serviceDuration": `+most+`,`))},
		{"SumTooLarge", "travel", "driving", day("", one, `{"id": "a", "location": [1e300, 0]}`)},
		{"SumTooLarge", "", "soft score", weighted(day("", one, a), `"minimizeTravelTimeWeight": `+most)},
		{"UnknownTimeZone", "timeZone", "", day(`"timeZone": "Paris",`, one, a)},
		{"MixedOffsets", "visits[0].minStartTime", "", day("", one, shop("a", 1, `"minStartTime": "@10:00Z",`))},
		{"DemandOverAnyCapacity", "visits[0].demand", "5/5", day("", vans(`"capacity": [9, 1],`, `"capacity": [1, 9],`), shop("a", 1, `"demand": [5, 5],`))},
		{"WindowShorterThanService", "visits[0].serviceDuration", "1 h", day("", one, shop("a", 1, `"minStartTime": "@10:00", "maxEndTime": "@10:30", "serviceDuration": "PT1H",`))},
		{"RequiredSkillUnknown", "visits[0].requiredSkills[0]", `"cold"`, day("", vans(`"skills": ["cold"],`), shop("a", 1, `"requiredSkills": ["Cold"],`))},
		{"LocationFarFromTheRest", "visits[1].location", "look swapped: [48.8, 2.3]",
			day(earth, []string{paris}, `{"id": "a", "location": [48.9, 2.4]}`, `{"id": "b", "location": [2.3, 48.8]}`)},
	} {
		seen[c.code] = true
		_, issues := solvetest.Read(t, routing.Model(), c.problem).Compile()
		if len(issues) != 1 || issues[0].Code != c.code || issues[0].Path != c.path || !strings.Contains(issues[0].Message, c.says) {
			t.Errorf("want %s at %s, saying %q; got %+v", c.code, c.path, c.says, issues)
		}
	}
	for _, kind := range routing.Model().IssueTypes {
		if !seen[kind.Code] {
			t.Errorf("nothing tests %s", kind.Code)
		}
	}
}

func TestZeroValuesAreRefusedWithoutAPanic(t *testing.T) {
	for _, travel := range []*routing.Travel{nil, {}, {Type: "MATRIX"}, {Type: "MATRIX", Locations: []model.Point{{}}}, {Type: "PLANAR"}} {
		input := &routing.Input{Travel: travel, Vehicles: make([]routing.Vehicle, 2), Visits: make([]routing.Visit, 2)}
		instance, issues := routing.Model().Compile(input, nil)
		if instance != nil || !slices.ContainsFunc(issues, func(i protocol.Issue) bool { return i.Code == "DepartureTimeMissing" }) {
			t.Errorf("%+v gives %v", travel, issues)
		}
	}
}

func TestAMisspeltFieldIsNamed(t *testing.T) {
	_, err := format.ReadInput(routing.Model(), []byte(day("", vans(""), shop("a", 1, `"maxEndTme": "@10:00",`))))
	if err == nil || !strings.Contains(err.Error(), "maxEndTime") {
		t.Errorf("got %v", err)
	}
}

func TestTimefoldsQuickstartInputIsValid(t *testing.T) {
	instance := compile(t, `{"name": "demo", "southWestCorner": [39.7, -76.8], "northEastCorner": [40.7, -74.9],
		"startDateTime": "2027-02-01T07:30:00", "endDateTime": "2027-02-02T00:00:00", "score": null, "solverStatus": null,
		"scoreExplanation": null, "totalDrivingTimeSeconds": 0,
		"vehicles": [{"id": "1", "capacity": 15, "homeLocation": [40.6, -75.6], "departureTime": "2027-02-01T07:30:00", "visits": [],
			"totalDemand": 0, "totalDrivingTimeSeconds": 0, "arrivalTime": "2027-02-01T07:30:00"}],
		"visits": [{"id": "1", "name": "Dan Green", "location": [40.2, -75.2], "demand": 1, "minStartTime": "2027-02-01T13:00:00",
			"maxEndTime": "2027-02-01T18:00:00", "serviceDuration": 1200.000000000, "vehicle": null, "previousVisit": null, "nextVisit": null,
			"arrivalTime": null, "departureTime": null, "startServiceTime": null, "drivingTimeSecondsFromPreviousStandstill": null}]}`)
	output := instance.Problem.Output(solvetest.Solve(t, instance, 1, 10).Plan).(*routing.Input)
	if got := output.Visits[0].DepartureTime.String(); got != "2027-02-01T13:20:00" {
		t.Errorf("the visit ends at %s", got)
	}
}
