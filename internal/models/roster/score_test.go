package roster

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"satisfactory/internal/models/solvetest"
	"satisfactory/model"
	"satisfactory/protocol"
)

// story is a problem about Ada, who is on contract c, in February 2027. The 1st is a Monday.
type story struct {
	top, ada, contract string
	// shifts are written "day hour length [type] [more fields]". They are Ada's unless the fields say who else's.
	shifts []string
}

func (s story) String() string {
	more := func(fields string) string {
		if fields == "" {
			return ""
		}
		return "," + fields
	}
	var shifts []string
	for i, text := range s.shifts {
		var day, hour, length int
		var shiftType string
		words, fields, _ := strings.Cut(text, ` "`)
		_, _ = fmt.Sscan(words, &day, &hour, &length, &shiftType) // the type is optional
		if fields != "" {
			fields = `"` + fields
		}
		if !strings.Contains(fields, `"employee`) {
			fields = `"employee":"Ada"` + more(fields)
		}
		shifts = append(shifts, fmt.Sprintf(`{"id":"s%d","type":%q,"start":"2027-02-%02dT%02d:00","end":"2027-02-%02dT%02d:00",%s}`,
			i+1, shiftType, day, hour, day+(hour+length)/24, (hour+length)%24, fields))
	}
	return fmt.Sprintf(`{"contracts":[{"name":"c"%s}],"employees":[{"name":"Ada","contract":"c"%s},{"name":"Ben"}],"shifts":[%s]%s}`,
		more(s.contract), more(s.ada), strings.Join(shifts, ","), more(s.top))
}

func shifts(list ...string) []string { return list }

const (
	nobodys   = ` "employee":null`
	fortnight = `"scheduleStart":"2027-02-01","scheduleEnd":"2027-02-14"`
)

func analysisOf(instance *model.Instance, plan model.Plan, key string) (cost int64, text string) {
	for _, constraint := range instance.Analyze(plan, true).Constraints {
		if constraint.Key == key && len(constraint.Matches) > 0 {
			return -cmp.Or(constraint.Score.Hard, constraint.Score.Medium, constraint.Score.Soft), constraint.Matches[0].Text
		}
	}
	return 0, ""
}

func TestEachConstraint(t *testing.T) {
	for _, c := range []struct {
		key string
		story
		cost int64
		text string
	}{
		{"missingRequiredSkill", story{shifts: shifts(`1 6 8 "requiredSkill":"ICU"`)}, 1, "Ada lacks the skill ICU for s1 (Mon 1 Feb 06:00–14:00)"},
		{"overlappingShift", story{shifts: shifts("1 6 8", "1 12 8")}, 120, "which overlap by 2 h"},
		{"minimumRest", story{shifts: shifts("1 14 8", "2 6 8")}, 120, "Ada rests 8 h between s1 and s2; contract c asks for 10 h"},
		{"minimumRest", story{shifts: shifts("1 6 2", "1 9 2")}, 0, ""},
		{"minimumRest", story{contract: `"restAfter":{"N":"PT46H"}`, shifts: shifts("1 22 8 N", "2 22 8 N", "4 6 8 E")}, 22 * 60, "asks for 46 h"},
		{"maxShiftsPerDay", story{shifts: shifts("1 6 2", "1 9 2", "1 12 2")}, 2, "Ada has 3 shifts on Mon 1 Feb; contract c allows 1 shift"},
		{"unavailableEmployee", story{ada: `"unavailableDates":["2027-02-02"],"leaveDates":["2027-02-02"]`, shifts: shifts("1 22 8")}, 360, "is away on Tue 2 Feb"},
		{"unavailableEmployee", story{ada: `"unavailableTimes":[{"start":"2027-02-01T13:30","end":"2027-02-01T18:00"}]`, shifts: shifts("1 6 8")}, 30, "30 min of s1"},
		{"forbiddenSuccession", story{contract: `"forbiddenSuccessions":[["L","E"]]`, shifts: shifts("1 6 8 E", "2 6 8 L", "3 6 8 E")}, 1, "forbids E after L"},
		{"consecutiveDays", story{contract: `"maxConsecutiveDays":2`, shifts: shifts("1 6 8", "2 6 8", "3 6 8", "4 6 8")}, 2, "works 4 days in a row from Mon 1 Feb to Thu 4 Feb"},
		{"consecutiveDays", story{contract: `"maxConsecutiveDaysOfType":{"N":1}`, shifts: shifts("1 6 8 N", "2 6 8 N", "3 6 8 E")}, 1, "2 N days in a row"},
		{"consecutiveDays", story{top: fortnight, contract: `"minConsecutiveDays":3`, shifts: shifts("1 6 8", "5 6 8", "14 6 8")}, 2, "works only 1 day on Fri 5 Feb"},
		{"consecutiveDays", story{top: fortnight, contract: `"minConsecutiveDaysOff":2`, shifts: shifts("2 6 8", "4 6 8")}, 1, "is off for only 1 day on Wed 3 Feb"},
		{"consecutiveDays", story{top: fortnight, contract: `"minConsecutiveDaysOff":2`, shifts: shifts("2 6 8", `4 6 8 "pinned":true`)}, 0, ""},
		{"consecutiveDays", story{top: `"scheduleStart":"2027-02-04"`, contract: `"maxConsecutiveDays":2`, shifts: shifts("1 6 8", "2 6 8", "3 6 8", "4 6 8")}, 1, "4 days"},
		{"maxWeekends", story{contract: `"maxWeekends":1`, shifts: shifts("6 6 8", "7 6 8", "14 6 8")}, 1, "works 2 weekends; contract c allows 1 weekend"},
		{"periodMaximum", story{contract: `"limits":[{"period":"WEEK","maxTime":"PT15H","maxShifts":1}]`, shifts: shifts("6 6 8", "7 6 8", "8 6 8")}, 61, "16 h in the week of Mon 1 Feb"},
		{"maxEmployees", story{shifts: shifts(`1 6 8 "employees":["Ada","Ben","Ben"]`)}, 1, "has 2 people and takes at most 1"},
		{"openShift", story{shifts: shifts(`1 6 8 "minEmployees":4,"priority":2`)}, 100 * 2 * 6, "has 1 person and needs 4"},
		{"openShift", story{top: `"freezeTime":"2027-02-01T07:00"`, shifts: shifts("1 6 8" + nobodys)}, 0, ""},
		// A day's leave makes the first week's 35 hours 30. The second week is whole, and the month is cut.
		{"periodMinimum", story{
			top: fortnight, ada: `"leaveDates":["2027-02-05"]`, shifts: shifts("1 6 8"),
			contract: `"limits":[{"period":"WEEK","minTime":"PT35H"},{"period":"MONTH","minTime":"PT99H"}]`,
		}, 22 + 35, "asks for 30 h"},
		{"preferredEmployees", story{shifts: shifts(`1 6 8 "preferredEmployees":3,"underCost":7`, `2 6 8 "minEmployees":0,"overCost":5`)}, 19, "is best with 3"},
		{"undesiredDayForEmployee", story{ada: `"undesiredDates":["2027-02-01"]`, shifts: shifts("1 22 8")}, 120, "would rather be off on Mon 1 Feb"},
		{"desiredDayForEmployee", story{ada: `"desiredDates":["2027-02-01","2027-02-02"]`, shifts: shifts("1 22 8")}, -480, "likes to work"},
		{"shiftRequest", story{ada: `"requests":[{"shift":"s1","wanted":false,"weight":3},{"shift":"s2"}]`, shifts: shifts("1 6 8", "2 6 8"+nobodys)}, 483, "asked not to work s1"},
		// Ada's share is 160 minutes and Ben's 320, so each is 320 off.
		{"balanceEmployeeShiftAssignments", story{ada: `"ftePercent":50`, shifts: shifts("1 6 8")}, 452, "with 8 h against 2 h 40 min"},
	} {
		instance := solvetest.Compile(t, Model(), c.String())
		if cost, text := analysisOf(instance, instance.Problem.Given(), c.key); cost != c.cost || !strings.Contains(text, c.text) {
			t.Errorf("%s costs %d, %q; want %d, %q\n%s", c.key, cost, text, c.cost, c.text, c.story)
		}
	}
}

func TestDisruptionCountsWhatIsGoneButThePast(t *testing.T) {
	input := story{top: `"scheduleStart":"2027-02-02"`, shifts: shifts("1 6 8", "2 6 8", "3 6 8")}
	instance := solvetest.Compile(t, Model(), `{"config":{"model":{"overrides":{"disruptionWeight":7}}},"modelInput":`+input.String()+`}`)
	plan := model.Plan{{0, 1}, {2}}
	if cost, text := analysisOf(instance, plan, "disruption"); cost != 7 || !strings.HasPrefix(text, "Ada no longer has s3") {
		t.Errorf("got %d, %q", cost, text)
	}
	want := protocol.Figures{"assignedShifts": "2", "unassignedShifts": "0", "workingTimeFairnessPercentage": "100", "disruptionPercentage": "50"}
	if got := instance.Problem.KPIs(plan); fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("the KPIs are %v", got)
	}
}

func TestClockChangesChangeLengthsAndRests(t *testing.T) {
	for _, c := range []struct {
		eve, day string
		hours    int64
	}{{"2027-03-27", "2027-03-28", 9}, {"2027-10-30", "2027-10-31", 11}} {
		const berlin = `{"timeZone":"Europe/Berlin","contracts":[{"name":"c","minRest":"PT12H","limits":[{"period":"WEEK","maxTime":0}]}],
			"employees":[{"name":"Ada","contract":"c"}],"shifts":[%s]}`
		shift := func(id, start, end string) string {
			return fmt.Sprintf(`{"id":%q,"start":%q,"end":%q,"employee":"Ada"}`, id, start, end)
		}
		night := solvetest.Compile(t, Model(), fmt.Sprintf(berlin, shift("n", c.eve+"T22:00", c.day+"T08:00")))
		if length, _ := analysisOf(night, night.Problem.Given(), "periodMaximum"); length != c.hours*60 {
			t.Errorf("the night of %s lasts %d minutes", c.eve, length)
		}
		rest := solvetest.Compile(t, Model(), fmt.Sprintf(berlin, shift("a", c.eve+"T14:00", c.eve+"T22:00")+","+shift("b", c.day+"T08:00", c.day+"T16:00")))
		if missing, _ := analysisOf(rest, rest.Problem.Given(), "minimumRest"); missing != (12-c.hours)*60 {
			t.Errorf("the rest of %s is %d minutes short", c.eve, missing)
		}
	}
}

func TestAnOpenShiftIsExplainedByCause(t *testing.T) {
	instance := solvetest.Compile(t, Model(), `{"employees":[{"name":"A"},{"name":"B"},{"name":"C","skills":["ICU"]},
		{"name":"D","skills":["ICU"],"leaveDates":["2027-02-01"]},{"name":"E","skills":["ICU"]},{"name":"F","skills":["ICU"]}],"shifts":[
		{"id":"icu","start":"2027-02-01T06:00","end":"2027-02-01T14:00","requiredSkill":"ICU","minEmployees":3,"employees":["F"]},
		{"id":"late","start":"2027-02-01T14:00","end":"2027-02-01T22:00","employee":"C"}]}`)
	got := instance.Analyze(instance.Problem.Given(), false).Unassigned
	const want = "[{icu icu (Mon 1 Feb 06:00–14:00) is 2 people short: of 6 people, 1 is on it, 2 lack the skill, 1 is away, 1 works that day, 1 could take it " +
		"[{missingRequiredSkill 2} {unavailableEmployee 1} {maxShiftsPerDay 1}]}]"
	if fmt.Sprint(got) != want {
		t.Errorf("got %v", got)
	}
	recommendations, _ := instance.Recommend(instance.Problem.Given(), "icu", 2)
	if recommendations[0].Description != "E takes icu" || recommendations[1].Description != "C takes icu instead of late" {
		t.Errorf("got %v", recommendations)
	}
}

func TestTheGridShowsCodesAndDaysAway(t *testing.T) {
	input := story{ada: `"leaveDates":["2027-02-07"]`, shifts: shifts("5 6 4 Early", "5 18 4 Evening", "6 9 8", "7 22 8 Night"+nobodys)}
	instance := solvetest.Compile(t, Model(), input.String())
	viewer, plan := instance.Problem.(model.Viewer), instance.Problem.Given()
	tables := viewer.Tables(plan)
	days := tables[0].Columns[1:]
	for got, want := range map[string]string{
		fmt.Sprintln(days[0].Name, days[0].Shaded, days[1].Name, days[1].Shaded): "Fr 5 Feb false Sa 6 true\n",
		fmt.Sprint(tables[0].Rows[0]):                                            "[Ada Ea+Ev 09-17 ×]",
		fmt.Sprint(tables[2].Rows[0]):                                            "[Ada 3 1 16 9.6]",
		fmt.Sprint(viewer.Records(plan).Rows[3]):                                 "[s4  2027-02-07T22:00:00 2027-02-08T06:00:00 8 Night   open]",
		viewer.Tracks(plan)[2].Entries[0].ID:                                     "s4",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
