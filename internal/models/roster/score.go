package roster

import (
	"slices"

	"satisfactory/internal/models/roster/rota"
	"satisfactory/model"
)

// scorer is the plain scorer. It judges a person, a shift or a group at a time, and keeps nothing but scratch space.
type scorer struct {
	*problem
	tally *model.Tally
	// who and row are the person being scored, and their shifts in order of time.
	who    int
	row    []int32
	days   []workday
	totals []periodTotal
}

func (p *problem) scorer() *scorer { return &scorer{problem: p, days: make([]workday, p.Days)} }

func (p *problem) tally() *model.Tally { return model.NewTally(constraints, p.Weights) }

func (p *problem) Score(plan model.Plan, tally *model.Tally) {
	s := p.scorer()
	s.tally = tally
	for person, row := range plan {
		s.person(person, row)
		s.disruption(person, row)
	}
	for shift, heads := range p.heads(plan) {
		s.cover(int32(shift), heads)
	}
	for i := range p.Groups {
		s.balance(&p.Groups[i], p.spread(&p.Groups[i], plan), plan)
	}
}

// person charges all that depends on one person's shifts alone.
func (s *scorer) person(person int, row []int32) {
	s.contract(person, row)
	for _, shift := range s.row {
		s.skill(person, shift)
		s.availability(person, shift)
		s.wishedDays(person, shift)
	}
	for _, request := range s.People[person].Requests {
		if s.holds(request.Shift) != request.Wanted {
			s.tally.Add(rota.ShiftRequest, request.Weight, func() model.Reason {
				if request.Wanted {
					return s.because(person, []int32{request.Shift}, "asked for %s and does not have it", s.shiftName(request.Shift))
				}
				return s.because(person, []int32{request.Shift}, "asked not to work %s and has it", s.shiftName(request.Shift))
			})
		}
	}
}

func (s *scorer) take(person int, row []int32) {
	s.who, s.row = person, append(s.row[:0], row...)
	slices.SortFunc(s.row, s.Earlier)
}

func (s *scorer) holds(shift int32) bool {
	_, found := slices.BinarySearchFunc(s.row, shift, s.Earlier)
	return found
}

// because makes a reason that starts with a person's name.
func (s *scorer) because(person int, shifts []int32, format string, args ...any) model.Reason {
	ids := []string{s.name(person)}
	for _, shift := range shifts {
		ids = append(ids, s.id(shift))
	}
	reason := model.Because(ids, format, args...)
	reason.Text = s.name(person) + " " + reason.Text
	return reason
}

func (s *scorer) skill(person int, id int32) {
	if shift := &s.Shifts[id]; !shift.Past && !s.People[person].Has(shift.Skill) {
		s.tally.Add(rota.MissingSkill, 1, func() model.Reason {
			return s.because(person, []int32{id}, "lacks the skill %s for %s", s.Skills[shift.Skill], s.shiftName(id))
		})
	}
}

func (s *scorer) availability(person int, id int32) {
	shift := &s.Shifts[id]
	if shift.Past {
		return
	}
	s.onDays(rota.Unavailable, 1, person, id, s.People[person].Away, "is away")
	for i, away := range s.People[person].AwayTimes {
		s.tally.Add(rota.Unavailable, shift.Shared(away), func() model.Reason {
			in := s.input.Employees[person].UnavailableTimes[i]
			const layout = "Mon 2 Jan 15:04"
			return s.because(person, []int32{id}, "is away from %s to %s, which takes in %s of %s",
				s.clock.Time(away.Start*60, in.Start).Format(layout), s.clock.Time(away.End*60, in.End).Format(layout), hours(shift.Shared(away)), s.idAndPin(id))
		})
	}
}

func (s *scorer) wishedDays(person int, id int32) {
	if !s.Shifts[id].Past {
		s.onDays(rota.UndesiredDay, 1, person, id, s.People[person].Undesired, "would rather be off")
		s.onDays(rota.DesiredDay, -1, person, id, s.People[person].Desired, "likes to work")
	}
}

// onDays charges, or with a sign of -1 rewards, the minutes of a shift that fall on some days.
func (s *scorer) onDays(constraint int, sign int64, person int, id int32, days []int, stance string) {
	shift := &s.Shifts[id]
	for _, day := range (rota.Days{First: shift.Day, Last: shift.LastDay}).Among(days) {
		minutes := s.MinutesOn(shift, day)
		s.tally.Add(constraint, sign*minutes, func() model.Reason {
			return s.because(person, []int32{id}, "%s on %s, and works %s of %s that day", stance, s.dayName(day), hours(minutes), s.idAndPin(id))
		})
	}
}

// eachGiven says of each assignment of the input, the past aside, whether the person still has it.
func (s *scorer) eachGiven(person int, row []int32, visit func(shift int32, kept bool)) {
	s.take(person, row)
	for _, shift := range s.People[person].Given {
		if !s.Shifts[shift].Past {
			visit(shift, s.holds(shift))
		}
	}
}

func (s *scorer) disruption(person int, row []int32) {
	s.eachGiven(person, row, func(shift int32, kept bool) {
		if !kept {
			s.tally.Add(rota.Disruption, 1, func() model.Reason {
				return s.because(person, []int32{shift}, "no longer has %s", s.shiftName(shift))
			})
		}
	})
}

// cover charges a shift's head count.
func (s *scorer) cover(id int32, heads int64) {
	shift := &s.Shifts[id]
	if shift.Past {
		return
	}
	against := func(wording string, count int64) model.Reason {
		return model.Because([]string{s.id(id)}, "%s has %s and %s %d", s.shiftName(id), several(heads, "person"), wording, count)
	}
	s.tally.Add(rota.MaxEmployees, max(0, heads-shift.Most), func() model.Reason { return against("takes at most", shift.Most) })
	s.tally.Add(rota.OpenShift, shift.Short(heads), func() model.Reason { return against("needs", shift.Least) })
	s.tally.Add(rota.PreferredEmployees, shift.OffPreferred(heads), func() model.Reason { return against("is best with", shift.Preferred) })
}

// minutes is how long a person works in a group.
func (p *problem) minutes(group *rota.Group, row []int32) (minutes int64) {
	for _, id := range row {
		if shift := &p.Shifts[id]; group.Holds(shift) {
			minutes += shift.Length()
		}
	}
	return minutes
}

// surplus is how many minutes more than their share a person works in a group.
func (p *problem) surplus(group *rota.Group, person int, row []int32) int64 {
	return p.minutes(group, row) - group.Shares[person]
}

func (p *problem) spread(group *rota.Group, plan model.Plan) (sum rota.Squares) {
	for person, row := range plan {
		sum = sum.Plus(rota.Square(p.surplus(group, person, row)))
	}
	return sum
}

// balance charges a group's spread. The reason names whoever is furthest from their share in the plan.
func (s *scorer) balance(group *rota.Group, spread rota.Squares, plan model.Plan) {
	s.tally.Add(rota.Balance, spread.Root(), func() model.Reason {
		furthest, distance := 0, int64(-1)
		for person, row := range plan {
			if surplus := s.surplus(group, person, row); max(surplus, -surplus) > distance {
				furthest, distance = person, max(surplus, -surplus)
			}
		}
		return s.because(furthest, nil, "is furthest from a fair share of %s, with %s against %s",
			s.groupName(group), hours(s.minutes(group, plan[furthest])), hours(group.Shares[furthest]))
	})
}
