package routing

import (
	"cmp"
	"slices"

	"satisfactory/model"
)

// host is a route that visits are tried on.
type host struct {
	*vehicle
	p     *problem
	index int32
	route []int32
	trip  trip
	tally *model.Tally // of the route as it is
	// slack is how much later the vehicle could reach each stop, and its end, without being late there or afterwards.
	slack []int64

	// These are reused from one try to the next.
	places    []opening
	triedPlan []int32
	tried     trip
}

func (p *problem) newHost(index int32, route []int32) *host {
	h := &host{vehicle: &p.vehicles[index], p: p, index: index, route: route, tally: p.newTally(), slack: make([]int64, len(route)+1)}
	h.trip = p.walk(h.vehicle, route, trip{})
	p.scoreTrip(index, h.trip, h.tally)
	h.slack[len(route)] = spare(h.trip.end, p.deadline(h.due, vehicleEndsLate))
	for i, s := range slices.Backward(h.trip.stops) {
		wait := s.start - s.arrival
		h.slack[i] = wait + min(never-wait, h.slack[i+1], spare(s.departure, p.deadline(s.closes, serviceLate)))
	}
	return h
}

// spare is the time that is left before a deadline, if any.
func spare(now, deadline int64) int64 {
	if deadline == never {
		return never
	}
	return max(0, deadline-now)
}

// deadline is never when its constraint is turned off.
func (p *problem) deadline(instant int64, constraint int) int64 {
	if p.weights[constraint] == 0 {
		return never
	}
	return instant
}

// opening is a position in a route, with a guess at how well a visit fits there. It only chooses what the plain
// scorer is asked about.
type opening struct {
	position     int
	noRoad       bool
	late, detour int64
}

func (o opening) compare(other opening) int {
	if o.noRoad != other.noRoad {
		if o.noRoad {
			return 1
		}
		return -1
	}
	return cmp.Or(cmp.Compare(o.late, other.late), cmp.Compare(o.detour, other.detour))
}

func (h *host) openings(v *visit) []opening {
	p, stops := h.p, h.trip.stops
	closes := p.deadline(v.closes, serviceLate)
	h.places = h.places[:0]
	for position := min(h.pinned, len(stops)); position <= len(stops); position++ {
		from, now := h.home, h.leaves
		if position > 0 {
			from, now = stops[position-1].place, stops[position-1].departure
		}
		to, direct, arrival := h.end, h.trip.back, h.trip.end
		if position < len(stops) {
			to, direct, arrival = stops[position].place, stops[position].leg, stops[position].arrival
		}
		there, onward := p.drive(from, v.place), p.drive(v.place, to)
		_, done := v.serve(max(now, p.freeze) + there.seconds)
		delay := max(0, done+onward.seconds-arrival)
		h.places = append(h.places, opening{
			position: position, noRoad: (there.noRoad || onward.noRoad) && p.weights[noRoad] > 0,
			late:   max(max(done, closes)-closes, delay-h.slack[position]),
			detour: there.seconds + onward.seconds - direct.seconds,
		})
	}
	return h.places
}

// try scores the route with a visit put in, and leaves the trip in h.tried.
func (h *host) try(visit int32, position int, tally *model.Tally) {
	h.triedPlan = slices.Insert(append(h.triedPlan[:0], h.route...), position, visit)
	h.tried = h.p.walk(h.vehicle, h.triedPlan, h.tried)
	h.p.scoreTrip(h.index, h.tried, tally)
}
