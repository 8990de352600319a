package routing

import (
	"slices"
	"strings"

	"satisfactory/model"
)

// Score is the plain scorer.
func (p *problem) Score(plan model.Plan, tally *model.Tally) {
	var t trip
	for i, route := range plan {
		t = p.walk(&p.vehicles[i], route, t)
		p.scoreTrip(int32(i), t, tally)
	}
	for i, owner := range p.owners(plan) {
		if owner == none {
			p.scoreUnassigned(&p.visits[i], tally)
		}
	}
}

func (p *problem) scoreUnassigned(v *visit, tally *model.Tally) {
	tally.Add(visitsAssigned, v.priority, func() model.Reason {
		return model.Because([]string{v.ID}, "no vehicle makes %s, of priority %d", v.label(), v.priority)
	})
	if v.had != none {
		tally.Add(disruption, droppedDisruption, func() model.Reason {
			had := p.vehicles[v.had].ID
			return model.Because([]string{v.ID, had}, "%s was on %s and is now unassigned", v.label(), had)
		})
	}
}

func (p *problem) scoreTrip(owner int32, t trip, tally *model.Tally) {
	if len(t.stops) == 0 {
		return
	}
	v := &p.vehicles[owner]
	ids := func() []string { return []string{v.ID} }
	for i := range t.stops {
		p.scoreStop(owner, t.stops, i, tally)
	}
	p.scoreEnd(v, t, tally)
	for dimension, limit := range v.Capacity {
		load := t.load(dimension)
		tally.Add(vehicleCapacity, max(0, load-limit), func() model.Reason {
			if p.dimensions > 1 {
				return model.Because(ids(), "%s carries %d in dimension %d, where its capacity is %d", v.ID, load, dimension+1, limit)
			}
			return model.Because(ids(), "%s carries %d, and its capacity is %d", v.ID, load, limit)
		})
	}
	tally.Add(maxVisits, max(0, int64(len(t.stops))-v.mostVisits), func() model.Reason {
		return model.Because(ids(), "%s makes %s, and may make %d", v.ID, plural(len(t.stops), "visit"), v.mostVisits)
	})
	tally.Add(travelTime, t.driving(), func() model.Reason {
		return model.Because(ids(), "%s drives %s for %s", v.ID, lengthText(t.driving()), plural(len(t.stops), "visit"))
	})
	tally.Add(vehicleFixedCost, v.FixedCost, func() model.Reason {
		return model.Because(ids(), "%s is used, which costs as much as %s of driving", v.ID, lengthText(v.FixedCost))
	})
}

// scoreEnd scores the way from the last visit to the end of the route.
func (p *problem) scoreEnd(v *vehicle, t trip, tally *model.Tally) {
	last := &t.stops[len(t.stops)-1]
	if t.back.noRoad {
		tally.Add(noRoad, 1, func() model.Reason {
			return model.Because([]string{v.ID, last.ID}, "%s has no road from %s to the end of its route", v.ID, last.label())
		})
	}
	if !last.frozen && t.end > v.due {
		tally.Add(vehicleEndsLate, startedMinutes(t.end-v.due), func() model.Reason {
			return model.Because([]string{v.ID}, "%s ends at %s, %s after its latest end, %s", v.ID, p.timeOfDay(v, t.end), lengthText(t.end-v.due), p.timeOfDay(v, v.due))
		})
	}
}

func (p *problem) scoreStop(owner int32, stops []stop, i int, tally *model.Tally) {
	v, s := &p.vehicles[owner], &stops[i]
	ids := func() []string { return []string{s.ID, v.ID} }
	if s.noRoad {
		tally.Add(noRoad, 1, func() model.Reason {
			from := "its home"
			if i > 0 {
				from = stops[i-1].label()
			}
			return model.Because(ids(), "%s has no road from %s to %s", v.ID, from, s.label())
		})
	}
	if s.late() {
		tally.Add(serviceLate, startedMinutes(s.departure-s.closes), func() model.Reason {
			return model.Because(ids(), "%s finishes %s at %s, %s after its window closes at %s",
				v.ID, s.label(), p.timeOfDay(v, s.departure), lengthText(s.departure-s.closes), p.timeOfDay(v, s.closes))
		})
	}
	if skill := slices.IndexFunc(s.RequiredSkills, v.lacks); skill >= 0 || !s.allows(owner) {
		tally.Add(unsuitableVehicle, 1, func() model.Reason {
			switch {
			case skill >= 0:
				return model.Because(ids(), "%s needs the skill %s, which %s lacks", s.label(), s.RequiredSkills[skill], v.ID)
			case s.onBoard:
				return model.Because(ids(), "%s is on %s, but its load left on %s", s.label(), v.ID, p.vehicles[s.had].ID)
			}
			return model.Because(ids(), "%s is on %s, but allows only %s", s.label(), v.ID, strings.Join(s.AllowedVehicles, ", "))
		})
	}
	if s.had != none && s.had != owner {
		tally.Add(disruption, 1, func() model.Reason {
			return model.Because(ids(), "%s moved from %s to %s", s.label(), p.vehicles[s.had].ID, v.ID)
		})
	}
}

func startedMinutes(seconds int64) int64 { return (seconds-1)/60 + 1 }

func (s *stop) late() bool { return !s.frozen && s.departure > s.closes }

func (t trip) load(dimension int) (load int64) {
	for i := range t.stops {
		load += t.stops[i].demand(dimension)
	}
	return load
}

func (v *vehicle) lacks(skill string) bool {
	_, has := slices.BinarySearch(v.skills, skill)
	return !has
}

func (v *visit) allows(vehicle int32) bool {
	_, listed := slices.BinarySearch(v.allowed, vehicle)
	return listed || v.allowed == nil
}

func (p *problem) newTally() *model.Tally { return model.NewTally(constraints, p.weights) }
