package roster

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"satisfactory/internal/models/roster"
	"satisfactory/model"
)

// curtoisWeights make minus the soft score of a legal roster the published objective, which has no term for fairness.
var curtoisWeights = map[string]int64{"balanceEmployeeShiftAssignmentsWeight": 0}

// monday is day 0 of every instance. The format has no times of day, so all shifts start at midnight.
var monday = time.Date(2027, time.February, 1, 0, 0, 0, 0, time.UTC)

// curtois reads Curtois and Qu's text format a line at a time, and remembers the first fault.
type curtois struct {
	input       roster.Input
	minutes     map[string]int64
	successions [][2]string
	staff       map[string]int
	err         error
}

func readCurtois(text string) (*roster.Input, error) {
	c := &curtois{minutes: map[string]int64{}, staff: map[string]int{}}
	sections := map[string]struct {
		fields int
		read   func(fields []string)
	}{
		"SECTION_HORIZON":            {1, func([]string) {}},
		"SECTION_SHIFTS":             {3, c.shiftType},
		"SECTION_STAFF":              {8, c.employee},
		"SECTION_DAYS_OFF":           {1, c.daysOff},
		"SECTION_SHIFT_ON_REQUESTS":  {4, func(fields []string) { c.request(fields, true) }},
		"SECTION_SHIFT_OFF_REQUESTS": {4, func(fields []string) { c.request(fields, false) }},
		"SECTION_COVER":              {5, c.cover},
	}
	current := ""
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		section, known := sections[current]
		switch fields := strings.Split(line, ","); {
		case line == "" || line[0] == '#':
		case strings.HasPrefix(line, "SECTION_"):
			current = line
		case !known || len(fields) < section.fields:
			c.err = fmt.Errorf("%q does not belong in the section %q", line, current)
		default:
			section.read(fields)
		}
		if c.err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, c.err)
		}
	}
	return &c.input, nil
}

func (c *curtois) number(text string) int64 {
	n, err := strconv.ParseInt(text, 10, 64)
	c.err = cmp.Or(c.err, err)
	return n
}

func (c *curtois) duration(minutes string) model.Duration {
	return model.Duration(60 * c.number(minutes))
}
func (c *curtois) midnight(day string) time.Time { return monday.AddDate(0, 0, int(c.number(day))) }

func (c *curtois) named(name string) *roster.Employee {
	if i, known := c.staff[name]; known {
		return &c.input.Employees[i]
	}
	c.err = fmt.Errorf("nobody is named %q", name)
	return &roster.Employee{}
}

func alternatives(field string) []string {
	return strings.FieldsFunc(field, func(r rune) bool { return r == '|' })
}

func (c *curtois) shiftType(fields []string) {
	c.minutes[fields[0]] = c.number(fields[1])
	for _, barred := range alternatives(fields[2]) {
		c.successions = append(c.successions, [2]string{fields[0], barred})
	}
}

func (c *curtois) employee(fields []string) {
	contract := roster.Contract{
		Name: fields[0], MinRest: new(model.Duration), ForbiddenSuccessions: c.successions,
		Limits:             []roster.Limit{{Period: "SCHEDULE", MaxTime: new(c.duration(fields[2])), MinTime: c.duration(fields[3])}},
		MaxConsecutiveDays: new(c.number(fields[4])), MinConsecutiveDays: c.number(fields[5]),
		MinConsecutiveDaysOff: c.number(fields[6]), MaxWeekends: new(c.number(fields[7])),
	}
	for _, limit := range alternatives(fields[1]) {
		shiftType, most, _ := strings.Cut(limit, "=")
		contract.Limits = append(contract.Limits, roster.Limit{Period: "SCHEDULE", ShiftTypes: []string{shiftType}, MaxShifts: new(c.number(most))})
	}
	c.staff[contract.Name] = len(c.input.Employees)
	c.input.Contracts = append(c.input.Contracts, contract)
	c.input.Employees = append(c.input.Employees, roster.Employee{Name: contract.Name, Contract: contract.Name})
}

func (c *curtois) daysOff(fields []string) {
	employee := c.named(fields[0])
	for _, day := range fields[1:] {
		employee.UnavailableDates = append(employee.UnavailableDates, dateOf(c.midnight(day)))
	}
}

func dateOf(t time.Time) model.Date { return model.DateOf(int(t.Unix() / (24 * 60 * 60))) }

func (c *curtois) request(fields []string, wanted bool) {
	employee := c.named(fields[0])
	employee.Requests = append(employee.Requests, roster.Request{Shift: fields[1] + "-" + fields[2], Wanted: &wanted, Weight: new(c.number(fields[3]))})
}

func (c *curtois) cover(fields []string) {
	start, needed := c.midnight(fields[0]), c.number(fields[2])
	c.input.Shifts = append(c.input.Shifts, roster.Shift{
		ID: fields[0] + "-" + fields[1], Type: fields[1],
		Start: model.WallTime(start), End: model.WallTime(start.Add(time.Duration(c.minutes[fields[1]]) * time.Minute)),
		MinEmployees: new(int64), PreferredEmployees: &needed, MaxEmployees: new(max(needed, int64(len(c.input.Employees)))),
		UnderCost: new(c.number(fields[3])), OverCost: new(c.number(fields[4])),
	})
}
