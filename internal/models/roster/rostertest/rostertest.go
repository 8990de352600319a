// Package rostertest draws rostering problems that use every field, for tests.
package rostertest

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

// Size bounds a problem.
type Size struct{ People, Days, Shifts int }

type object = map[string]any

// keys are the constraints' keys.
var keys = strings.Fields(`missingRequiredSkill overlappingShift minimumRest maxShiftsPerDay unavailableEmployee
	forbiddenSuccession consecutiveDays maxWeekends periodMaximum maxEmployees openShift periodMinimum preferredEmployees
	undesiredDayForEmployee desiredDayForEmployee shiftRequest balanceEmployeeShiftAssignments disruption`)

var types, skills = []string{"Early", "Late", "Night"}, []string{"Nurse", "Doctor"}

type drawer struct {
	*rand.Rand
	Size
	first time.Time
	// offsets are written after times. With none, times are wall-clock times.
	offsets []string
}

// Request draws a valid request, {modelInput, config}. The same seed gives the same one.
func Request(seed uint64, size Size) string {
	d := drawer{Rand: rand.New(rand.NewPCG(seed, 7)), Size: size}
	// These lie shortly before a clock change in Berlin, and the end of a month.
	d.first = pick(d, time.Date(2027, 3, 28, 0, 0, 0, 0, time.UTC), time.Date(2027, 10, 31, 0, 0, 0, 0, time.UTC)).AddDate(0, 0, -d.IntN(size.Days))
	input := object{}
	switch d.IntN(5) {
	case 0:
		d.offsets = []string{"+01:00", "+01:00", "-05:00", "+09:30"}
	case 1:
		input["timeZone"], d.offsets = "Europe/Berlin", []string{"", "", "Z"}
	case 2:
		input["timeZone"] = "Europe/Berlin"
	}
	input["contracts"] = list(2, d.contract)
	input["employees"], input["shifts"] = list(size.People, d.employee), list(size.Shifts, d.shift)
	input["scheduleEnd"] = d.date(size.Days + 1 + d.IntN(3))
	d.maybe(input, 3, "scheduleStart", d.date(d.IntN(size.Days/3+2)-1))
	if input["scheduleStart"] == nil && d.IntN(2) == 0 {
		delete(input, "scheduleEnd")
	}
	d.maybe(input, 4, "freezeTime", d.time(d.IntN(size.Days*8)*60))
	d.maybe(input, 2, "balanceAlso", []object{{"weekend": true}, {"shiftTypes": types[d.IntN(3):]}})
	overrides := object{}
	for _, key := range keys {
		d.maybe(overrides, 6, key+"Weight", pick(d, 0, 2, 7))
	}
	text, _ := json.Marshal(object{"modelInput": input, "config": object{"model": object{"overrides": overrides}}}) // plain values always encode
	return string(text)
}

func pick[T any](d drawer, choices ...T) T { return choices[d.IntN(len(choices))] }

func list[T any](n int, item func(i int) T) []T {
	items := make([]T, n)
	for i := range items {
		items[i] = item(i)
	}
	return items
}

// maybe sets a field one time in so many.
func (d drawer) maybe(o object, times int, field string, value any) {
	if d.IntN(times) == 0 {
		o[field] = value
	}
}

func (d drawer) date(day int) string { return d.first.AddDate(0, 0, day).Format(time.DateOnly) }

func (d drawer) dates() []string {
	return list(d.IntN(d.Days/4+2), func(int) string { return d.date(d.IntN(d.Days+2) - 1) })
}

func (d drawer) offset() string {
	if len(d.offsets) == 0 {
		return ""
	}
	return pick(d, d.offsets...)
}

func (d drawer) wall(minute int) string {
	return d.first.Add(time.Duration(minute) * time.Minute).Format("2006-01-02T15:04:05")
}

func (d drawer) time(minute int) string { return d.wall(minute) + d.offset() }

func (d drawer) span(o object, start, length int) object {
	offset := d.offset()
	o["start"], o["end"] = d.wall(start)+offset, d.wall(start+length)+offset
	return o
}

func (d drawer) contract(i int) object {
	c := object{"name": fmt.Sprint("c", i)}
	d.maybe(c, 2, "minRest", pick[any](d, "PT0S", "PT11H", "PT16.5H", 30000))
	d.maybe(c, 3, "maxShiftsPerDay", pick(d, 2, 2, 3, 1, 0))
	d.maybe(c, 3, "restAfter", object{pick(d, types...): pick(d, "PT46H", "PT2H", "P3D")})
	d.maybe(c, 3, "forbiddenSuccessions", list(2, func(int) []string { return []string{pick(d, types...), pick(d, types...)} }))
	d.maybe(c, 2, "maxConsecutiveDays", 3+d.IntN(3))
	d.maybe(c, 3, "minConsecutiveDays", 1+d.IntN(3))
	d.maybe(c, 3, "minConsecutiveDaysOff", 1+d.IntN(3))
	d.maybe(c, 3, "maxConsecutiveDaysOfType", object{pick(d, types...): d.IntN(3)})
	d.maybe(c, 2, "maxWeekends", d.IntN(3))
	c["limits"] = list(d.IntN(4), func(int) object {
		limit := object{"period": pick(d, "WEEK", "MONTH", "SCHEDULE")}
		d.maybe(limit, 3, "shiftTypes", types[d.IntN(3):])
		d.maybe(limit, 2, "minTime", fmt.Sprintf("PT%dM", d.IntN(1200)))
		d.maybe(limit, 2, "maxTime", fmt.Sprintf("PT%dH", 20+d.IntN(4*d.Days)))
		d.maybe(limit, 3, "maxShifts", d.IntN(d.Days/2+2))
		return limit
	})
	return c
}

func (d drawer) employee(i int) object {
	e := object{"name": fmt.Sprint("p", i), "skills": pick(d, skills, skills, skills[:1], nil), "contract": pick(d, "c0", "c0", "c1", "")}
	d.maybe(e, 3, "ftePercent", pick(d, 0, 50, 80))
	for _, field := range []string{"unavailableDates", "undesiredDates", "desiredDates", "leaveDates"} {
		d.maybe(e, 2, field, d.dates())
	}
	d.maybe(e, 3, "unavailableTimes", list(2, func(int) object { return d.span(object{}, d.IntN(d.Days*48)*30, 120+d.IntN(900)) }))
	e["requests"] = list(d.IntN(4), func(int) object {
		request := object{"shift": fmt.Sprint("s/", d.IntN(d.Shifts))}
		d.maybe(request, 2, "wanted", false)
		d.maybe(request, 2, "weight", d.IntN(900))
		return request
	})
	return e
}

func (d drawer) shift(i int) object {
	kind := d.IntN(3)
	start, length := i*d.Days/d.Shifts*1440+360+480*kind, 480
	if d.IntN(4) == 0 {
		start, length = start+d.IntN(9)*30-240, pick(d, 130, 240, 445, 720, 720, 3000)
	}
	s := d.span(object{"id": fmt.Sprint("s/", i), "type": pick(d, types[kind], types[kind], types[kind], "", "Other")}, start, length)
	d.maybe(s, 3, "requiredSkill", pick(d, skills...))
	d.maybe(s, 2, "location", pick(d, "North", "South"))
	if least := d.IntN(3); d.IntN(3) == 0 {
		s["minEmployees"] = least
		d.maybe(s, 2, "preferredEmployees", least+1)
		d.maybe(s, 2, "maxEmployees", least+1+d.IntN(2))
		d.maybe(s, 2, "underCost", d.IntN(2000))
		d.maybe(s, 2, "overCost", d.IntN(300))
	}
	d.maybe(s, 4, "priority", d.IntN(4))
	someone := func(int) string { return fmt.Sprint("p", d.IntN(d.People)) }
	if d.maybe(s, 3, "employee", someone(0)); s["employee"] == nil {
		d.maybe(s, 4, "employees", list(2, someone))
	}
	d.maybe(s, 10, "pinned", true)
	return s
}
