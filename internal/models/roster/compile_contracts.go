package roster

import (
	"maps"
	"slices"

	"satisfactory/internal/models/roster/rota"
	"satisfactory/model"
)

const defaultRest = model.Duration(10 * 60 * 60)

var periods = map[string]rota.Period{"WEEK": rota.Week, "MONTH": rota.Month, "SCHEDULE": rota.Schedule}

// compileContracts puts last the contract of those who have none.
func (c *compiler) compileContracts() {
	for i := range c.input.Contracts {
		c.Contracts = append(c.Contracts, c.compileContract(item{"contracts", i}, &c.input.Contracts[i]))
	}
	c.Contracts = append(c.Contracts, c.compileContract(item{}, &Contract{}))
}

func (c *compiler) compileContract(at item, in *Contract) rota.Contract {
	contract := rota.Contract{
		Name:         in.Name,
		MinRest:      minutesOf(or(in.MinRest, defaultRest)),
		RestAfter:    make(map[int]int64, len(in.RestAfter)),
		Forbidden:    make(map[[2]int]bool, len(in.ForbiddenSuccessions)),
		ShiftsPerDay: c.count(at, "maxShiftsPerDay", in.MaxShiftsPerDay, 1),
		MaxWeekends:  c.count(at, "maxWeekends", in.MaxWeekends, rota.NoLimit),
		MaxRun:       c.count(at, "maxConsecutiveDays", in.MaxConsecutiveDays, rota.NoLimit),
		MinRun:       c.count(at, "minConsecutiveDays", &in.MinConsecutiveDays, 0),
		MinDaysOff:   c.count(at, "minConsecutiveDaysOff", &in.MinConsecutiveDaysOff, 0),
	}
	if contract.MinRun > contract.MaxRun {
		c.issues.Errorf(codeContractBounds, at.path("minConsecutiveDays"), "%d is more than maxConsecutiveDays, %d", contract.MinRun, contract.MaxRun)
	}
	contract.LongestRest = contract.MinRest
	for _, name := range slices.Sorted(maps.Keys(in.RestAfter)) {
		rest := minutesOf(in.RestAfter[name])
		contract.RestAfter[c.ruledType(at, "restAfter", name)] = rest
		contract.LongestRest = max(contract.LongestRest, rest)
	}
	for _, pair := range in.ForbiddenSuccessions {
		contract.Forbidden[[2]int{c.ruledType(at, "forbiddenSuccessions", pair[0]), c.ruledType(at, "forbiddenSuccessions", pair[1])}] = true
	}
	for _, name := range slices.Sorted(maps.Keys(in.MaxConsecutiveDaysOfType)) {
		most := c.count(at, "maxConsecutiveDaysOfType."+name, new(in.MaxConsecutiveDaysOfType[name]), rota.NoLimit)
		contract.TypeRuns = append(contract.TypeRuns, rota.TypeRun{Type: c.ruledType(at, "maxConsecutiveDaysOfType", name), Most: most})
	}
	list := at.path("limits")
	for i := range in.Limits {
		contract.Limits = append(contract.Limits, c.compileLimit(item{list, i}, &in.Limits[i]))
	}
	return contract
}

func (c *compiler) ruledType(at item, field, name string) int {
	if name == "" {
		c.issues.Errorf(codeMissingValue, at.path(field), "the name of a shift type is missing")
	}
	return c.types.of(name)
}

func (c *compiler) compileLimit(at item, in *Limit) rota.Limit {
	period, known := periods[in.Period]
	if !known {
		c.issues.Errorf(codeUnknownPeriod, at.path("period"), "expected WEEK, MONTH or SCHEDULE, not %q", in.Period)
	}
	limit := rota.Limit{
		Period: period, Types: c.types.set(in.ShiftTypes),
		MinTime: minutesOf(in.MinTime), MaxTime: rota.NoLimit, MaxShifts: c.count(at, "maxShifts", in.MaxShifts, rota.NoLimit),
	}
	if in.MaxTime != nil {
		limit.MaxTime = minutesOf(*in.MaxTime)
	}
	if limit.MinTime > limit.MaxTime {
		c.issues.Errorf(codeContractBounds, at.path("minTime"), "%s is more than maxTime, %s", hours(limit.MinTime), hours(limit.MaxTime))
	}
	return limit
}

func minutesOf(d model.Duration) int64 { return max(0, int64(d)/60) }
