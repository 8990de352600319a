package roster

import (
	"maps"
	"math"
	"slices"

	"satisfactory/internal/models/roster/rota"
	"satisfactory/model"
)

const defaultHeadCost = 1000

// compileShifts leaves each shift's Day in days since 1970, for compileCalendar. A shift with faulty times has no length.
func (c *compiler) compileShifts() {
	c.Shifts = make([]rota.Shift, len(c.input.Shifts))
	for i := range c.input.Shifts {
		at, in, shift := item{"shifts", i}, &c.input.Shifts[i], &c.Shifts[i]
		switch span, given := c.span(at, in.Start, in.End); {
		case !given:
		case span.Length() <= 0:
			c.issues.Errorf(codeShiftInverted, at.path("end"), "%s is not after the start, %s. A night shift ends on the next day's date", in.End, in.Start)
		case span.Length() > maxDays*rota.MinutesPerDay:
			c.issues.Errorf(codeTooLarge, at.path("end"), "the shift lasts from %s to %s, and the limit is 2 years", in.Start, in.End)
		default:
			shift.Span, shift.Day = span, c.clock.Date(in.Start).Day()
		}
		shift.Type, shift.Skill, shift.Pinned = c.types.of(in.Type), c.skills.of(in.RequiredSkill), in.Pinned
		shift.UnderCost = c.count(at, "underCost", in.UnderCost, defaultHeadCost)
		shift.OverCost = c.count(at, "overCost", in.OverCost, defaultHeadCost)
		shift.Priority = c.count(at, "priority", in.Priority, 1)
		c.compileHeadCounts(at, in, shift)
		c.compileStaff(at, in)
	}
}

func (c *compiler) compileHeadCounts(at item, in *Shift, shift *rota.Shift) {
	shift.Least = c.count(at, "minEmployees", in.MinEmployees, 1)
	shift.Preferred = c.count(at, "preferredEmployees", in.PreferredEmployees, shift.Least)
	shift.Most = c.count(at, "maxEmployees", in.MaxEmployees, max(1, shift.Preferred))
	switch {
	case shift.Preferred < shift.Least:
		c.issues.Errorf(codeHeadCounts, at.path("preferredEmployees"), "%d is less than minEmployees, %d", shift.Preferred, shift.Least)
	case shift.Most < shift.Least:
		c.issues.Errorf(codeHeadCounts, at.path("maxEmployees"), "%d is less than minEmployees, %d", shift.Most, shift.Least)
	case shift.Most < shift.Preferred:
		c.issues.Errorf(codeHeadCounts, at.path("maxEmployees"), "%d is less than preferredEmployees, %d", shift.Most, shift.Preferred)
	}
}

func (c *compiler) compileStaff(at item, in *Shift) {
	give := func(name model.Ref, path func() string) {
		person, known := c.personOf[string(name)]
		switch {
		case known:
			if given := &c.People[person].Given; len(*given) == 0 || (*given)[len(*given)-1] != int32(at.index) {
				*given = append(*given, int32(at.index))
			}
		case name != "":
			c.issues.Errorf(codeUnknownEmployee, path(), "nobody is named %q.%s", name, c.issues.Suggest(string(name), maps.Keys(c.personOf)))
		}
	}
	if one := or(in.Employee, ""); one != "" {
		if len(in.Employees) > 0 {
			c.issues.Errorf(codeEmployeeTwice, at.path("employees"), "the shift has both employee and employees. Keep one of them")
		}
		give(one, func() string { return at.path("employee") })
	}
	for i, name := range in.Employees {
		give(name, func() string { return item{at.path("employees"), i}.path("") })
	}
}

// compileCalendar settles which days there are, and places the shifts among them.
func (c *compiler) compileCalendar() {
	c.clock.Check(c.input.FreezeTime, c.issues, func() string { return "freezeTime" })
	worked, longest := rota.Days{First: math.MaxInt32, Last: math.MinInt32}, int64(0)
	for i := range c.Shifts {
		if shift := &c.Shifts[i]; shift.Length() > 0 {
			worked = rota.Days{First: min(worked.First, shift.Day), Last: max(worked.Last, shift.Day)}
			longest = max(longest, shift.Length())
		}
	}
	if longest == 0 {
		return
	}
	schedule := c.schedule(worked)
	if c.issues.HasErrors() {
		return
	}
	like := c.input.Shifts[0].Start
	midnight := func(day model.Date) int64 { return wholeMinutes(c.clock.Midnight(day, like)) }
	c.Calendar = rota.NewCalendar(min(worked.First, schedule.First), schedule.Last+int(longest/rota.MinutesPerDay)+2, schedule, midnight)
	freeze := int64(math.MinInt64)
	if !c.input.FreezeTime.IsZero() {
		freeze = c.clock.Instant(c.input.FreezeTime)
		c.Settled = max(c.First, min(c.Last, c.clock.Date(c.input.FreezeTime).Day()-c.Origin))
	}
	for i := range c.Shifts {
		shift := &c.Shifts[i]
		shift.Day -= c.Origin
		if c.input.TimeZone == "" {
			shift.Skew = wholeMinutes(c.clock.Midnight(c.Date(shift.Day), c.input.Shifts[i].Start)) - c.Midnights[shift.Day]
		}
		for shift.LastDay = shift.Day; c.Midnights[shift.LastDay+1]+shift.Skew < shift.End; {
			shift.LastDay++
		}
		shift.History = shift.Day < c.First
		shift.Past = shift.History || shift.Start*60 < freeze
		shift.Pinned = shift.Pinned || shift.Past
	}
}

// schedule gives the days to plan, when these are the days that have shifts.
func (c *compiler) schedule(worked rota.Days) rota.Days {
	days := worked
	if start := c.input.ScheduleStart; !start.IsZero() {
		days.First = start.Day()
	}
	if end := c.input.ScheduleEnd; !end.IsZero() {
		days.Last = end.Day()
	}
	first, last := model.DateOf(days.First), model.DateOf(days.Last)
	switch {
	case days.Last < days.First:
		path := "scheduleEnd"
		if c.input.ScheduleEnd.IsZero() {
			path = "scheduleStart"
		}
		c.issues.Errorf(codeScheduleInverted, path, "the schedule would start on %s and end on %s", first, last)
		return days
	case days.Count() > maxDays:
		c.issues.Errorf(codeTooLarge, "shifts", "the schedule runs from %s to %s, and the limit is 2 years", first, last)
	case days.First-worked.First > maxDays:
		c.issues.Errorf(codeTooLarge, "shifts", "history goes back to %s, and the limit is 2 years before %s", model.DateOf(worked.First), first)
	}
	for i := range c.Shifts {
		if shift := &c.Shifts[i]; shift.Length() > 0 && shift.Day > days.Last {
			c.issues.Errorf(codeShiftAfterSchedule, item{"shifts", i}.path("start"), "%s is after scheduleEnd, %s", model.DateOf(shift.Day), last)
		}
	}
	return days
}

// days turns dates into a sorted set of the calendar's days.
func (c *compiler) days(lists ...[]model.Date) []int {
	var days []int
	for _, list := range lists {
		for _, date := range list {
			if day := date.Day() - c.Origin; !date.IsZero() && day >= 0 && day < c.Days {
				days = append(days, day)
			}
		}
	}
	slices.Sort(days)
	return slices.Compact(days)
}
