package roster

import (
	"maps"
	"slices"

	"satisfactory/internal/models/roster/rota"
	"satisfactory/model"
)

const defaultRequestWeight = 480

func (c *compiler) compilePeople() {
	for i := range c.People {
		at, in, person := item{"employees", i}, &c.input.Employees[i], &c.People[i]
		person.Contract = &c.Contracts[len(c.Contracts)-1]
		if contract, known := c.contractOf[in.Contract]; known {
			person.Contract = &c.Contracts[contract]
		} else if in.Contract != "" {
			c.issues.Errorf(codeUnknownContract, at.path("contract"), "no contract is named %q.%s", in.Contract, c.issues.Suggest(in.Contract, maps.Keys(c.contractOf)))
		}
		c.count(at, "ftePercent", in.FTEPercent, 0)
		person.Skills = c.skills.set(in.Skills)
		person.Away, person.Leave = c.days(in.UnavailableDates, in.LeaveDates), c.days(in.LeaveDates)
		person.Undesired, person.Desired = c.days(in.UndesiredDates), c.days(in.DesiredDates)
		c.compileAwayTimes(at.path("unavailableTimes"), in, person)
		c.compileRequests(at.path("requests"), in, person)
		slices.SortFunc(person.Given, c.Earlier)
		if len(person.Given) > maxGiven {
			c.issues.Errorf(codeTooLarge, at.path(""), "%s is given %d shifts, and the limit for one person is %d", in.Name, len(person.Given), maxGiven)
		}
	}
}

func (c *compiler) compileAwayTimes(list string, in *Employee, person *rota.Person) {
	for i, away := range in.UnavailableTimes {
		span, given := c.span(item{list, i}, away.Start, away.End)
		if given && span.Length() < 0 {
			c.issues.Errorf(codeTimeInverted, item{list, i}.path("end"), "%s is before the start, %s", away.End, away.Start)
		}
		person.AwayTimes = append(person.AwayTimes, span)
	}
}

func (c *compiler) compileRequests(list string, in *Employee, person *rota.Person) {
	for i, request := range in.Requests {
		at := item{list, i}
		weight := c.count(at, "weight", request.Weight, defaultRequestWeight)
		if shift, known := c.shiftOf[request.Shift]; !known {
			c.issues.Errorf(codeUnknownShift, at.path("shift"), "no shift has the id %q.%s", request.Shift, c.issues.Suggest(request.Shift, maps.Keys(c.shiftOf)))
		} else if !c.Shifts[shift].Past {
			person.Requests = append(person.Requests, rota.Request{Shift: int32(shift), Wanted: or(request.Wanted, true), Weight: weight})
		}
	}
}

// compileGroups works out everyone's fair share of each group of shifts.
func (c *compiler) compileGroups() {
	var sum model.Bound
	parts, schedule := make([]int64, len(c.People)), rota.Days{First: c.First, Last: c.Last}
	for i := range c.People {
		percent, atWork := or(c.input.Employees[i].FTEPercent, 100), int64(schedule.Count()-len(schedule.Among(c.People[i].Leave)))
		sum.Add(percent, atWork)
		parts[i] = percent * atWork
	}
	whole, fits := sum.Value()
	if !fits {
		c.issues.Errorf(codeOverflow, "employees", "the values of ftePercent are too large to add up in 64 bits")
		return
	}
	for _, in := range append([]BalanceGroup{{}}, c.input.BalanceAlso...) {
		group := rota.Group{Types: c.types.set(in.ShiftTypes), Weekend: in.Weekend, Shares: make([]int64, len(parts))}
		var minutes model.Bound
		for i := range c.Shifts {
			if shift := &c.Shifts[i]; group.Holds(shift) {
				minutes.Add(shift.Length(), shift.Preferred)
			}
		}
		total, _ := minutes.Value() // checkSums refuses one that does not fit
		for i, part := range parts {
			group.Shares[i] = rota.Scale(total, part, max(1, whole))
		}
		c.Groups = append(c.Groups, group)
	}
}
