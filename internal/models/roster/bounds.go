package roster

import (
	"satisfactory/internal/models/roster/rota"
	"satisfactory/model"
	"satisfactory/protocol"
)

// checkTables refuses rules so many that the search's tables would outgrow memory.
func (c *compiler) checkTables() {
	cells := 0
	for i := range c.Contracts {
		cells += c.RuledTypes * (1 + len(c.Contracts[i].Limits)/8)
		cells += min(len(c.Contracts[i].Forbidden), c.RuledTypes) * (c.RuledTypes / 64)
	}
	for i := range c.People {
		for _, limit := range c.People[i].Contract.Limits {
			cells += len(c.Periods[limit.Period])
		}
	}
	if cells > maxRuleCells {
		c.issues.Errorf(codeTooLarge, "contracts", "the contracts come to %d rules over all people, periods and shift types, and the limit is %d", cells, maxRuleCells)
	}
}

// checkSums refuses an input in which some level of a score could pass 64 bits.
func (c *compiler) checkSums() {
	costs := make([]model.Bound, len(constraints))
	work, longest := c.boundShifts(costs)
	for i := range c.People {
		c.boundPerson(&c.People[i], costs, work, longest)
	}
	levels := map[protocol.Level]*model.Bound{protocol.Hard: {}, protocol.Medium: {}, protocol.Soft: {}}
	for i, constraint := range constraints {
		cost, fits := costs[i].Value()
		levels[constraint.Level].Add(cost, c.Weights[i])
		if _, levelFits := levels[constraint.Level].Value(); c.Weights[i] > 0 && (!fits || !levelFits) {
			c.issues.Errorf(codeOverflow, "", "with the costs of %s, at weight %d, the %s score might not fit in 64 bits. Use smaller numbers", constraint.Key, c.Weights[i], constraint.Level)
			return
		}
	}
}

// boundShifts adds the most that head counts can cost. It returns the minutes of all shifts, and of the longest.
func (c *compiler) boundShifts(costs []model.Bound) (work, longest int64) {
	people, groups := int64(len(c.People)), int64(len(c.Groups))
	for i := range c.Shifts {
		shift := &c.Shifts[i]
		work, longest = work+shift.Length(), max(longest, shift.Length())
		if shift.History {
			continue
		}
		heads := people
		if c.Weights[rota.MaxEmployees] > 0 && shift.Most < people {
			heads = max(shift.Most, int64(len(c.input.Shifts[i].Employees))) + 1
		}
		costs[rota.Balance].Add(groups, shift.Length(), max(heads, shift.Preferred), 2)
		if shift.Past {
			continue
		}
		costs[rota.OpenShift].Add(shift.Least/2+shift.Least%2, shift.Least|1, shift.Priority)
		costs[rota.PreferredEmployees].Add(shift.Preferred-shift.Least, shift.UnderCost)
		costs[rota.PreferredEmployees].Add(max(0, min(heads, people)-shift.Preferred), shift.OverCost)
	}
	return work, longest
}

// boundPerson adds the most that a person can cost. Only the input and a recommendation break hard rules, so those
// are bounded by the shifts given and one more.
func (c *compiler) boundPerson(person *rota.Person, costs []model.Bound, work, longest int64) {
	contract, held := person.Contract, int64(len(person.Given))+1
	pairs := held * (held - 1) / 2
	for _, constraint := range []int{rota.MissingSkill, rota.ShiftsPerDay, rota.Weekends, rota.MaxEmployees} {
		costs[constraint].Add(held)
	}
	costs[rota.Overlap].Add(pairs, longest)
	costs[rota.MinimumRest].Add(pairs, contract.LongestRest)
	costs[rota.Succession].Add(pairs)
	costs[rota.Unavailable].Add(held, longest, int64(min(1, len(person.Away))+len(person.AwayTimes)))
	costs[rota.ConsecutiveDays].Add(held, 2)
	costs[rota.ConsecutiveDays].Add(held, contract.MinRun)
	costs[rota.ConsecutiveDays].Add(held, contract.MinDaysOff)
	costs[rota.PeriodMaximum].Add(held, longest+1, int64(len(contract.Limits)))
	for _, limit := range contract.Limits {
		costs[rota.PeriodMinimum].Add(rota.StartedHours(limit.MinTime), int64(len(c.Periods[limit.Period])))
	}
	// Shifts that do not overlap fill a day at most.
	perDay := work
	if c.Weights[rota.Overlap] > 0 {
		perDay = min(work, (held+1)*rota.MinutesPerDay)
	}
	costs[rota.UndesiredDay].Add(int64(len(person.Undesired)), perDay)
	costs[rota.DesiredDay].Add(int64(len(person.Desired)), perDay)
	for _, request := range person.Requests {
		costs[rota.ShiftRequest].Add(request.Weight)
	}
	costs[rota.Disruption].Add(held - 1)
}
