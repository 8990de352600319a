package search

import (
	"cmp"
	"slices"

	"satisfactory/internal/models/roster/rota"
)

// wish is the soft cost of a person's working a shift, or barred. It depends on nothing that the search decides.
func (t *tables) wish(p *person, id int32) int64 {
	if id == none {
		return 0
	}
	s := &t.shifts[id]
	day, next := p.days[s.day], p.days[s.day+1].marks
	if s.tomorrow == 0 {
		next = 0
	}
	if s.skillBit&p.lacks|s.typeBit&p.barredTypes != 0 || next&away != 0 || day.marks&away != 0 && s.today > 0 {
		return barred
	}
	cost := t.rates[day.marks&(undesired|desired)]*int64(s.today) + t.rates[next&(undesired|desired)]*int64(s.tomorrow)
	if day.marks&asked != 0 {
		for _, ask := range p.asks[day.askFrom:] {
			if ask.shift > id {
				break
			}
			if ask.shift == id {
				cost += ask.cost
			}
		}
	}
	if day.marks&awkward != 0 && p.obstructed(s) {
		return barred
	}
	if s.odd {
		return t.oddWish(p, s, cost)
	}
	return cost
}

// obstructed reports whether a pin or an unavailable time is in a shift's way.
func (p *person) obstructed(s *shift) bool {
	if p.days[s.day].room == 0 {
		return true
	}
	pins := p.pinsOn(int(s.day)-p.reach, int(s.day)+p.reach)
	for i := range pins {
		if p.clash(&pins[i], s) {
			return true
		}
	}
	i, _ := slices.BinarySearchFunc(p.awayTimes, s.Start+1, func(away rota.Span, end int64) int { return cmp.Compare(away.End, end) })
	return i < len(p.awayTimes) && p.awayTimes[i].Start < s.End
}

// oddWish completes the wish for a shift of a rare skill, or of more than two days.
func (t *tables) oddWish(p *person, s *shift, cost int64) int64 {
	in := &t.Shifts[s.source]
	if t.Weights[rota.MissingSkill] > 0 && !p.source.Has(in.Skill) {
		return barred
	}
	for day := in.Day + 2; day <= in.LastDay; day++ {
		if p.days[day].marks&away != 0 {
			return barred
		}
		cost += t.rates[p.days[day].marks&(undesired|desired)] * t.MinutesOn(in, day)
	}
	return cost
}
