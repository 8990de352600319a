package search

import (
	"satisfactory/internal/models/roster/rota"
)

// terms is a contract as the search applies it, without the rules that are turned off or could never bind.
type terms struct {
	// types is indexed by a shift's rule.
	types  []typeTerms
	limits []limit
	meters int
	// barredTypes has the typeBit of each type that may not be worked at all.
	barredTypes uint64
	minRest     int64
	// reach is how many days apart two shifts can be and still clash.
	reach               int
	noOverlap           bool
	perDay, maxWeekends int64
	maxRun              int
	// minRun holds the fewest days off in a row, and the fewest on.
	minRun [2]int
	// hasRuns says that some run of days is too long or too short, and hasFloor that some time is owed.
	hasRuns, hasTypeRuns, hasFloor bool
}

// typeTerms is what a contract says of one type of shift.
type typeTerms struct {
	restAfter int64
	// bars is the set of types that may not follow on the next day, or nil.
	bars   bitset
	maxRun int
	// limits indexes the limits that count it.
	limits []int16
}

// limit has one meter for each of its periods, from base on.
type limit struct {
	*rota.Limit
	periodOf           []int32
	base               int32
	maxTime, maxShifts int64
	floor              bool
}

func (t *tables) newTerms(c *rota.Contract) *terms {
	days := func(n int64) int { return int(min(n, int64(t.Days))) }
	terms := &terms{
		types: make([]typeTerms, t.RuledTypes), noOverlap: t.Weights[rota.Overlap] > 0,
		perDay: t.most(rota.ShiftsPerDay, c.ShiftsPerDay), maxWeekends: t.most(rota.Weekends, c.MaxWeekends),
		maxRun: days(t.most(rota.ConsecutiveDays, c.MaxRun)),
	}
	longestRest := int64(0)
	if t.Weights[rota.MinimumRest] > 0 {
		terms.minRest, longestRest = c.MinRest, c.LongestRest
	}
	for rule := range terms.types {
		terms.types[rule] = typeTerms{restAfter: min(longestRest, c.Rest(rule, -1)), maxRun: t.Days}
	}
	// A clock change can bring a later day's start forward by an hour or two.
	const clockChange = 120
	terms.reach = max(1, days((t.overhang+longestRest+clockChange)/rota.MinutesPerDay))
	if t.Weights[rota.Succession] > 0 {
		for pair := range c.Forbidden {
			if terms.types[pair[0]].bars == nil {
				terms.types[pair[0]].bars = newBitset(t.RuledTypes)
			}
			terms.types[pair[0]].bars.flip(pair[1])
		}
	}
	if t.Weights[rota.ConsecutiveDays] > 0 {
		terms.minRun = [2]int{days(c.MinDaysOff), days(c.MinRun)}
		for _, run := range c.TypeRuns {
			terms.types[run.Type].maxRun, terms.hasTypeRuns = days(run.Most), true
		}
	}
	terms.hasRuns = terms.maxRun < t.Days || terms.hasShortRuns()
	for i := range c.Limits {
		t.addLimit(terms, &c.Limits[i])
	}
	return terms
}

func (terms *terms) hasShortRuns() bool { return max(terms.minRun[0], terms.minRun[1]) > 1 }

// tight reports whether one shift more or less seldom leaves a row legal and its hours reached.
func (terms *terms) tight() bool { return terms.hasShortRuns() || terms.hasFloor }

func (t *tables) addLimit(terms *terms, in *rota.Limit) {
	l := limit{
		Limit: in, periodOf: t.PeriodOf[in.Period], base: int32(terms.meters),
		maxTime: t.most(rota.PeriodMaximum, in.MaxTime), maxShifts: t.most(rota.PeriodMaximum, in.MaxShifts),
		floor: in.MinTime > 0 && t.Weights[rota.PeriodMinimum] > 0,
	}
	if !l.floor && l.maxTime == rota.NoLimit && l.maxShifts == rota.NoLimit {
		return
	}
	for rule := range terms.types {
		if in.Types.Holds(rule) {
			terms.types[rule].limits = append(terms.types[rule].limits, int16(len(terms.limits)))
			if l.maxTime == 0 || l.maxShifts == 0 {
				terms.barredTypes |= 1 << rule
			}
		}
	}
	terms.limits = append(terms.limits, l)
	terms.meters += len(t.Periods[in.Period])
	terms.hasFloor = terms.hasFloor || l.floor
}

// clash reports whether one person may not work both of two shifts.
func (terms *terms) clash(a, b *shift) bool {
	if b.Start < a.Start || b.Start == a.Start && b.source < a.source {
		a, b = b, a
	}
	after := &terms.types[a.rule]
	if rest := b.Start - a.End; rest < 0 {
		if terms.noOverlap || a == b {
			return true
		}
	} else if a.day != b.day {
		due := after.restAfter
		if a.shiftType == b.shiftType {
			due = terms.minRest
		}
		if rest < due {
			return true
		}
	}
	return after.bars != nil && b.day == a.day+1 && after.bars.has(int(b.rule))
}
