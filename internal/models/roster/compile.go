package roster

import (
	"fmt"
	"slices"

	"satisfactory/internal/models/roster/rota"
	"satisfactory/model"
)

// The limits of size.
const (
	maxEmployees = 10_000
	maxShifts    = 500_000
	// maxDays is two years. It bounds the schedule, the history before it and the length of a shift.
	maxDays = 731
	// maxGiven bounds the shifts that the input gives one person, since every pair of them may need scoring.
	maxGiven = 5_000
	// maxGroups lets the search keep a shift's groups in one word.
	maxGroups = 63
	// maxRuleCells bounds the search's tables: contracts by the types that they name, and people by limits by periods.
	maxRuleCells = 20_000_000
)

// compiler checks an input while it builds the problem.
type compiler struct {
	*problem
	issues                        *model.Issues
	types, skills                 numbering
	contractOf, personOf, shiftOf map[string]int
}

// numbering gives names the numbers from 1 up, as it meets them. The empty name is 0.
type numbering struct {
	names   []string
	numbers map[string]int
}

func newNumbering() numbering { return numbering{[]string{""}, map[string]int{"": 0}} }

func (n *numbering) of(name string) int {
	number, known := n.numbers[name]
	if !known {
		number = len(n.names)
		n.names, n.numbers[name] = append(n.names, name), number
	}
	return number
}

func (n *numbering) set(names []string) []int {
	var set []int
	for _, name := range names {
		if name != "" {
			set = append(set, n.of(name))
		}
	}
	slices.Sort(set)
	return slices.Compact(set)
}

// item is a place in the input. Its path is only written out for an issue.
type item struct {
	list  string
	index int
}

func (at item) path(field string) string {
	if field == "" {
		return fmt.Sprintf("%s[%d]", at.list, at.index)
	}
	return fmt.Sprintf("%s[%d].%s", at.list, at.index, field)
}

// Compile checks the input and turns it into a problem.
func (in *Input) Compile(weights model.Weights, issues *model.Issues) model.Problem {
	c := compiler{
		problem: &problem{Problem: rota.Problem{Weights: weights}, input: in, clock: model.NewClock(in.TimeZone, issues)},
		issues:  issues, types: newNumbering(), skills: newNumbering(),
	}
	c.checkSizes()
	c.contractOf = c.index("contracts", "name", codeDuplicateContract, len(in.Contracts), func(i int) string { return in.Contracts[i].Name })
	c.personOf = c.index("employees", "name", codeDuplicateEmployee, len(in.Employees), func(i int) string { return in.Employees[i].Name })
	c.shiftOf = c.index("shifts", "id", codeDuplicateShift, len(in.Shifts), func(i int) string { return in.Shifts[i].ID })
	c.People = make([]rota.Person, len(in.Employees))
	c.compileContracts()
	c.RuledTypes = len(c.types.names)
	c.compileShifts()
	c.warnOfTypes()
	c.compileCalendar()
	c.compilePeople()
	c.warnOfSkills()
	if issues.HasErrors() {
		return nil
	}
	c.compileGroups()
	c.Types, c.Skills = c.types.names, c.skills.names
	c.checkTables()
	c.checkSums()
	if issues.HasErrors() {
		return nil
	}
	c.warnOfPins()
	return c.problem
}

func (c *compiler) checkSizes() {
	if len(c.input.Shifts) == 0 {
		c.issues.Errorf(codeEmptySchedule, "shifts", "there are no shifts to plan")
	}
	if len(c.input.Employees) == 0 {
		c.issues.Errorf(codeNoEmployees, "employees", "there is nobody to give the shifts to")
	}
	for _, list := range []struct {
		path        string
		count, most int
	}{
		{"employees", len(c.input.Employees), maxEmployees},
		{"shifts", len(c.input.Shifts), maxShifts},
		{"balanceAlso", len(c.input.BalanceAlso), maxGroups},
	} {
		if list.count > list.most {
			c.issues.Errorf(codeTooLarge, list.path, "there are %d, and the limit is %d", list.count, list.most)
		}
	}
}

// index finds each item of a list by its key, which must be there and be unique.
func (c *compiler) index(list, field, duplicate string, count int, key func(int) string) map[string]int {
	index := make(map[string]int, count)
	for i := range count {
		first, seen := index[key(i)]
		switch {
		case key(i) == "":
			c.issues.Errorf(codeMissingValue, item{list, i}.path(field), "the %s is missing", field)
		case seen:
			c.issues.Errorf(duplicate, item{list, i}.path(field), "%q is also the %s of %s", key(i), field, item{list, first}.path(""))
		default:
			index[key(i)] = i
		}
	}
	return index
}

// count is the value of a field that may not be negative.
func (c *compiler) count(at item, field string, value *int64, absent int64) int64 {
	if value != nil && *value < 0 {
		c.issues.Errorf(codeNegativeValue, at.path(field), "expected 0 or more, not %d", *value)
		return absent
	}
	return or(value, absent)
}

// span is the minutes from start to end, and whether both are given.
func (c *compiler) span(at item, start, end model.DateTime) (rota.Span, bool) {
	minute := func(field string, t model.DateTime) int64 {
		if t.IsZero() {
			c.issues.Errorf(codeMissingValue, at.path(field), "the %s is missing", field)
		}
		c.clock.Check(t, c.issues, func() string { return at.path(field) })
		return wholeMinutes(c.clock.Instant(t))
	}
	return rota.Span{Start: minute("start", start), End: minute("end", end)}, !start.IsZero() && !end.IsZero()
}

// wholeMinutes rounds seconds down, also before 1970.
func wholeMinutes(seconds int64) int64 { return (seconds - (seconds%60+60)%60) / 60 }
