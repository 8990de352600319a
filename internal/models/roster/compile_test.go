package roster

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"satisfactory/internal/format"
	"satisfactory/internal/models/solvetest"
	"satisfactory/model"
	"satisfactory/protocol"
)

func TestEachIssueHasItsCodeAndPath(t *testing.T) {
	one := shifts("1 6 8")
	plain := story{shifts: one}.String()
	edited := func(old, with string) string { return strings.Replace(plain, old, with, 1) }
	seen := map[string]bool{codeMissingValue: true, codeUnknownPeriod: true} // the reader refuses these first
	for _, c := range []struct{ input, want string }{
		{story{}.String(), "EmptySchedule shifts"},
		{`{"employees":[],"shifts":[{"id":"s","start":"2027-02-01T06:00","end":"2027-02-01T07:00"}]}`, "NoEmployees employees"},
		{edited("Ben", "Ada"), `DuplicateEmployeeName employees[1].name "Ada" is also the name of employees[0]`},
		{strings.Replace(story{shifts: shifts("1 6 8", "2 6 8")}.String(), "s2", "s1", 1), "DuplicateShiftId shifts[1].id"},
		{edited(`{"name":"c"}`, `{"name":"c"},{"name":"c"}`), "DuplicateContractName contracts[1].name"},
		{story{shifts: shifts(`1 6 8 "employees":["Ben","Adda"]`)}.String(), `ShiftUnknownEmployee shifts[0].employees[1] nobody is named "Adda". Did you mean "Ada"?`},
		{edited(`"contract":"c"`, `"contract":"full"`), "EmployeeUnknownContract employees[0].contract"},
		{story{ada: `"requests":[{"shift":"s9"}]`, shifts: one}.String(), "RequestUnknownShift employees[0].requests[0].shift"},
		{edited("T14", "T05"), "ShiftEndsBeforeStart shifts[0].end"},
		{story{ada: `"unavailableTimes":[{"start":"2027-02-02T06:00","end":"2027-02-01T06:00"}]`, shifts: one}.String(), "UnavailableTimeEndsBeforeStart employees[0].unavailableTimes[0].end"},
		{story{top: `"scheduleStart":"2027-02-02"`, shifts: one}.String(), "ScheduleEndsBeforeStart scheduleStart"},
		{story{top: `"scheduleEnd":"2027-02-01"`, shifts: shifts("1 6 8", "2 6 8")}.String(), "ShiftAfterScheduleEnd shifts[1].start"},
		{story{shifts: shifts(`1 6 8 "employee":"Ada","employees":["Ben"]`)}.String(), "ShiftEmployeeAndEmployees shifts[0].employees"},
		{story{shifts: shifts(`1 6 8 "minEmployees":3,"maxEmployees":2`)}.String(), "ShiftHeadCountsContradict shifts[0].maxEmployees"},
		{story{shifts: shifts(`1 6 8 "priority":-1`)}.String(), "NegativeValue shifts[0].priority"},
		{story{contract: `"limits":[{"period":"WEEK","minTime":"PT2H","maxTime":"PT1H"}]`, shifts: one}.String(), "ContractBoundsContradict contracts[0].limits[0].minTime"},
		{story{top: `"scheduleEnd":"2029-03-01"`, shifts: one}.String(), "ScheduleTooLarge shifts"},
		{story{shifts: shifts(`1 6 8 "priority":9223372036854775807`)}.String(), "ScoreOverflow  with the costs of openShift"},
		{story{top: `"timeZone":"Mars/Olympus"`, shifts: one}.String(), "UnknownTimeZone timeZone"},
		{story{top: `"freezeTime":"2027-02-01T00:00Z"`, shifts: one}.String(), "MixedOffsets freezeTime"},
		{story{ada: `"skills":["ICU nurse"]`, shifts: shifts(`1 6 8 "requiredSkill":"icu  Nurse"`)}.String(), `RequiredSkillUnknown shifts[0].requiredSkill nobody has the skill "icu  Nurse". "ICU nurse" differs`},
		{story{contract: `"restAfter":{"night":"PT1H"}`, shifts: shifts("1 6 8 Night")}.String(), "ShiftTypeUnknown contracts[0].restAfter"},
		{story{shifts: shifts(`1 14 8 "pinned":true`, `2 6 8 "pinned":true`)}.String(), "PinnedShiftsClash employees[0] Ada rests 8 h"},
	} {
		_, issues := solvetest.Read(t, Model(), c.input).Compile()
		if len(issues) != 1 || !strings.HasPrefix(issues[0].Code+" "+issues[0].Path+" "+issues[0].Message, c.want) {
			t.Errorf("got %v, want %s", issues, c.want)
			continue
		}
		seen[issues[0].Code] = true
	}
	for _, issueType := range issueTypes {
		if !seen[issueType.Code] {
			t.Errorf("nothing gave %s", issueType.Code)
		}
	}
}

func TestZeroValuesAreRefusedWithoutAPanic(t *testing.T) {
	input := &Input{
		BalanceAlso: []BalanceGroup{{}}, Shifts: []Shift{{}, {Employees: []model.Ref{""}}},
		Contracts: []Contract{{Limits: []Limit{{}}, ForbiddenSuccessions: [][2]string{{}}}},
		Employees: []Employee{{Requests: []Request{{}}, UnavailableTimes: []TimeSpan{{}}, LeaveDates: []model.Date{{}}}},
	}
	instance, issues := Model().Compile(input, nil)
	for _, code := range []string{codeMissingValue, codeUnknownPeriod, codeUnknownShift} {
		if instance != nil || !slices.ContainsFunc(issues, func(issue protocol.Issue) bool { return issue.Code == code }) {
			t.Errorf("no %s among %v", code, issues)
		}
	}
}

func TestTimefoldsQuickstartIsValidAsItIs(t *testing.T) {
	const amy = `{"name":"Amy","skills":["Nurse"],"unavailableDates":[],"undesiredDates":[],"desiredDates":["2027-02-01"]}`
	instance := solvetest.Compile(t, Model(), `{"employees":[`+amy+`],"score":"0hard/0soft","solverStatus":null,"shifts":[
		{"id":"0","start":"2027-02-01T06:00:00","end":"2027-02-01T14:00:00","location":"Ward","requiredSkill":"Nurse","employee":`+amy+`},
		{"id":"1","start":"2027-02-02T06:00:00","end":"2027-02-02T14:00:00","location":"Ward","requiredSkill":"Nurse","employee":null}]}`)
	if got, want := instance.Score(instance.Problem.Given()), (model.Score{Medium: -100}); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if output := solvetest.Output(t, instance, instance.Problem.Given()); !strings.Contains(output, `"employee":"Amy"`) || !strings.Contains(output, `"employee":null`) {
		t.Errorf("the output is %s", output)
	}
}

func TestRemovingSomethingRemovesWhatNamesIt(t *testing.T) {
	input := story{ada: `"requests":[{"shift":"s1"},{"shift":"s3"}]`, shifts: shifts(`1 6 8 "employee":"Ben"`, `2 6 8 "employees":["Ben","Ada"]`, "3 6 8")}
	patched, err := format.Patch(Model(), solvetest.Read(t, Model(), input.String()).Input, []protocol.PatchOperation{
		{Op: "remove", Path: "/employees/[name=Ben]"}, {Op: "remove", Path: "/shifts/[id=s3]"},
	})
	if err != nil {
		t.Fatal(err)
	}
	instance, issues := Model().Compile(patched, nil)
	if instance == nil || fmt.Sprint(instance.Problem.Given()) != "[[1]]" || len(patched.(*Input).Employees[0].Requests) != 1 {
		t.Errorf("got %+v, %v", patched, issues)
	}
}

func TestRemovingSomeoneFreesTheirPinnedShiftsButNotThePast(t *testing.T) {
	input := story{top: `"freezeTime":"2027-02-02T00:00"`, shifts: shifts(
		`1 6 8 "pinned":true`, `2 6 8 "pinned":true`, `3 6 8 "pinned":true,"employees":["Ada"]`, `4 6 8 "pinned":true,"employee":null`,
	)}
	patched, err := format.Patch(Model(), solvetest.Read(t, Model(), input.String()).Input, []protocol.PatchOperation{{Op: "remove", Path: "/employees/[name=Ada]"}})
	if err != nil {
		t.Fatal(err)
	}
	instance, _ := Model().Compile(patched, nil)
	if plan := solvetest.Solve(t, instance, 1, 500).Plan; !slices.Equal(slices.Sorted(slices.Values(plan[0])), []int32{1, 2}) {
		t.Errorf("Ben has %v", plan[0])
	}
}
