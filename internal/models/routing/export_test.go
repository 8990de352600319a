package routing

import (
	"slices"

	"satisfactory/model"
)

// Freedom gives the plan of the pinned visits alone, the other visits, and the vehicles that may take them.
func Freedom(compiled model.Problem) (pins model.Plan, free, open []int32) {
	p := compiled.(*problem)
	for i, v := range p.vehicles {
		if pins = append(pins, slices.Clone(p.given[i][:v.pinned])); !v.goneHome {
			open = append(open, int32(i))
		}
	}
	for i, owner := range p.owners(pins) {
		if owner == none {
			free = append(free, int32(i))
		}
	}
	return pins, free, open
}

// AddsNoFault reports whether every fault of a plan lies with a pinned visit, or with a route that has no others.
func AddsNoFault(compiled model.Problem, plan model.Plan) bool {
	p := compiled.(*problem)
	for i, route := range plan {
		v, whole, pins, end := &p.vehicles[i], p.newTally(), p.newTally(), p.newTally()
		if len(route) == v.pinned {
			continue
		}
		p.scoreTrip(int32(i), p.walk(v, route, trip{}), whole)
		if pinned := p.walk(v, route[:v.pinned], trip{}); v.pinned > 0 {
			p.scoreTrip(int32(i), pinned, pins)
			p.scoreEnd(v, pinned, end)
		}
		if whole.Score().Hard != pins.Score().Hard-end.Score().Hard {
			return false
		}
	}
	return true
}
