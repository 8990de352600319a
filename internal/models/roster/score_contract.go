package roster

import (
	"iter"
	"slices"

	"satisfactory/internal/models/roster/rota"
	"satisfactory/model"
)

// workday counts the shifts that a person starts on one day.
type workday struct {
	shifts, past int64
	pinned       bool
}

// periodTotal is a person's work in one period of a limit, and the part of it that is past.
type periodTotal struct{ minutes, shifts, pastMinutes, pastShifts int64 }

// added is how much further over a maximum a total is than its past part alone.
func added(total, past, most int64) int64 { return max(0, total-most) - max(0, past-most) }

// contract charges the rules of a person's contract.
func (s *scorer) contract(person int, row []int32) {
	s.take(person, row)
	contract := s.People[person].Contract
	s.pairs(contract)
	for _, rule := range contract.TypeRuns {
		types := rota.TypeSet{rule.Type}
		s.countDays(types)
		s.longRuns(types, rule.Most)
	}
	s.countDays(nil)
	s.shiftsPerDay(contract)
	s.longRuns(nil, contract.MaxRun)
	s.shortRuns(contract)
	s.weekends(contract)
	for i := range contract.Limits {
		s.limit(&contract.Limits[i])
	}
}

// breach makes a reason that ends with what the person's contract says.
func (s *scorer) breach(shifts []int32, says, format string, args ...any) model.Reason {
	reason := s.because(s.who, shifts, format, args...)
	reason.Text += "; " + s.rulesName(s.who) + " " + says
	return reason
}

// within lists the person's shifts of some types on some days.
func (s *scorer) within(days rota.Days, types rota.TypeSet) []int32 {
	return slices.DeleteFunc(slices.Clone(s.row), func(id int32) bool {
		shift := &s.Shifts[id]
		return shift.Day < days.First || shift.Day > days.Last || !types.Holds(shift.Type)
	})
}

func (s *scorer) pairs(contract *rota.Contract) {
	for i, first := range s.row {
		a := &s.Shifts[first]
		for _, second := range s.row[i+1:] {
			b := &s.Shifts[second]
			// Whatever their offsets, starts that are four days apart are not on neighbouring dates.
			if b.Start-a.End >= contract.LongestRest && b.Start-a.Start > 4*rota.MinutesPerDay {
				break
			}
			if !a.Past || !b.Past {
				s.pair(contract, first, second)
			}
		}
	}
}

func (s *scorer) pair(contract *rota.Contract, first, second int32) {
	a, b := &s.Shifts[first], &s.Shifts[second]
	if rest := b.Start - a.End; rest < 0 {
		s.tally.Add(rota.Overlap, a.Shared(b.Span), func() model.Reason {
			return s.because(s.who, []int32{first, second}, "works %s and %s, which overlap by %s", s.shiftName(first), s.shiftName(second), hours(a.Shared(b.Span)))
		})
	} else if a.Day != b.Day && rest < contract.LongestRest {
		due := contract.Rest(a.Type, b.Type)
		s.tally.Add(rota.MinimumRest, max(0, due-rest), func() model.Reason {
			return s.breach([]int32{first, second}, "asks for "+hours(due), "rests %s between %s and %s", hours(rest), s.id(first), s.id(second))
		})
	}
	if b.Day == a.Day+1 && contract.Forbidden[[2]int{a.Type, b.Type}] {
		s.tally.Add(rota.Succession, 1, func() model.Reason {
			return s.breach([]int32{first, second}, "forbids "+s.Types[b.Type]+" after "+s.Types[a.Type], "works %s the day after %s", s.id(second), s.id(first))
		})
	}
}

func (s *scorer) countDays(types rota.TypeSet) {
	clear(s.days)
	for _, id := range s.row {
		if shift := &s.Shifts[id]; types.Holds(shift.Type) {
			day := &s.days[shift.Day]
			day.shifts++
			day.pinned = day.pinned || shift.Pinned
			if shift.Past {
				day.past++
			}
		}
	}
}

func (s *scorer) shiftsPerDay(contract *rota.Contract) {
	for i, day := range s.days {
		if day.shifts > contract.ShiftsPerDay {
			s.tally.Add(rota.ShiftsPerDay, added(day.shifts, day.past, contract.ShiftsPerDay), func() model.Reason {
				return s.breach(s.within(rota.Days{First: i, Last: i}, nil), "allows "+several(contract.ShiftsPerDay, "shift"),
					"has %s on %s", several(day.shifts, "shift"), s.dayName(i))
			})
		}
	}
}

// runs cuts some days into runs that are all on or all off, and says which each is.
func runs(days rota.Days, on func(day int) bool) iter.Seq2[rota.Days, bool] {
	return func(yield func(rota.Days, bool) bool) {
		for first, day := days.First, days.First; day <= days.Last; day++ {
			if day == days.Last || on(day+1) != on(day) {
				if !yield(rota.Days{First: first, Last: day}, on(day)) {
					return
				}
				first = day + 1
			}
		}
	}
}

func (s *scorer) works(day int) bool { return s.days[day].shifts > 0 }

func (s *scorer) longRuns(types rota.TypeSet, most int64) {
	if most >= int64(s.Days) {
		return
	}
	for run, worked := range runs(rota.Days{Last: s.Days - 1}, s.works) {
		cost := int64(run.Count()) - most
		if !worked || cost <= 0 {
			continue
		}
		for part, past := range runs(run, func(day int) bool { return s.days[day].past > 0 }) {
			if past {
				cost -= max(0, int64(part.Count())-most)
			}
		}
		s.tally.Add(rota.ConsecutiveDays, cost, func() model.Reason {
			return s.breach(s.within(run, types), "allows "+several(most, "day"), "works %s in a row %s", several(run.Count(), s.typesName(types)+"day"), s.daysName(run))
		})
	}
}

func (s *scorer) shortRuns(contract *rota.Contract) {
	if contract.MinRun < 2 && contract.MinDaysOff < 2 {
		return
	}
	for run, worked := range runs(rota.Days{First: s.First, Last: s.Last}, s.works) {
		least, verb := contract.MinDaysOff, "is off for"
		if worked {
			least, verb = contract.MinRun, "works"
		}
		excused := run.First <= s.Settled || run.Last == s.Last ||
			slices.ContainsFunc(s.days[run.First-1:run.Last+2], func(day workday) bool { return day.pinned })
		if !excused {
			s.tally.Add(rota.ConsecutiveDays, max(0, least-int64(run.Count())), func() model.Reason {
				return s.breach(s.within(run, nil), "asks for "+several(least, "day")+" in a row", "%s only %s %s", verb, several(run.Count(), "day"), s.daysName(run))
			})
		}
	}
}

func (s *scorer) weekends(contract *rota.Contract) {
	var all, past int64
	for saturday := 5; saturday <= s.Last; saturday += 7 {
		var weekend workday
		for day := max(saturday, s.First); day <= saturday+1; day++ {
			weekend.shifts, weekend.past = weekend.shifts+s.days[day].shifts, weekend.past+s.days[day].past
		}
		all, past = all+min(1, weekend.shifts), past+min(1, weekend.past)
	}
	s.tally.Add(rota.Weekends, added(all, past, contract.MaxWeekends), func() model.Reason {
		shifts := slices.DeleteFunc(s.within(rota.Days{First: s.First, Last: s.Last}, nil), func(id int32) bool { return !rota.IsWeekend(s.Shifts[id].Day) })
		return s.breach(shifts, "allows "+several(contract.MaxWeekends, "weekend"), "works %s", several(all, "weekend"))
	})
}

func (s *scorer) limit(limit *rota.Limit) {
	periods := s.Periods[limit.Period]
	s.totals = append(s.totals[:0], make([]periodTotal, len(periods))...)
	for _, id := range s.row {
		if shift := &s.Shifts[id]; limit.Counts(shift) {
			total := &s.totals[s.PeriodOf[limit.Period][shift.Day]]
			total.minutes, total.shifts = total.minutes+shift.Length(), total.shifts+1
			if shift.Past {
				total.pastMinutes, total.pastShifts = total.pastMinutes+shift.Length(), total.pastShifts+1
			}
		}
	}
	for period, total := range s.totals {
		timeAgainst := func(says string) model.Reason {
			work := hours(total.minutes)
			if len(limit.Types) > 0 {
				work += " of " + s.typesName(limit.Types) + "shifts"
			}
			return s.breach(s.within(periods[period], limit.Types), says, "works %s %s", work, s.periodName(limit.Period, period))
		}
		s.tally.Add(rota.PeriodMaximum, added(total.minutes, total.pastMinutes, limit.MaxTime), func() model.Reason {
			return timeAgainst("allows " + hours(limit.MaxTime))
		})
		s.tally.Add(rota.PeriodMaximum, added(total.shifts, total.pastShifts, limit.MaxShifts), func() model.Reason {
			return s.breach(s.within(periods[period], limit.Types), "allows "+several(limit.MaxShifts, "shift"),
				"works %s %s", several(total.shifts, s.typesName(limit.Types)+"shift"), s.periodName(limit.Period, period))
		})
		owed := s.Owed(&s.People[s.who], limit, period)
		s.tally.Add(rota.PeriodMinimum, rota.StartedHours(owed-total.minutes), func() model.Reason { return timeAgainst("asks for " + hours(owed)) })
	}
}
