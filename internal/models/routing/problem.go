package routing

import (
	"math"

	"satisfactory/internal/models/routing/travel"
	"satisfactory/model"
)

const (
	// always and never are the two ends of a window that the input leaves open, and unlimited an absent maximum.
	always, never, unlimited = math.MinInt64, math.MaxInt64, math.MaxInt64
	// none stands for no vehicle, and for the place where an open route ends.
	none = -1
)

// problem is a checked input, with times as instants and references as indexes.
type problem struct {
	input      *Input
	weights    model.Weights
	clock      *model.Clock
	roads      *travel.Map
	vehicles   []vehicle
	visits     []visit
	given      model.Plan
	dimensions int   // of every capacity and demand
	freeze     int64 // always, without a freezeTime
	longestLeg int64
}

type vehicle struct {
	*Vehicle
	home, end   int32
	leaves, due int64
	mostVisits  int64
	skills      []string // sorted
	// Of its route in the input, the first pinned visits stay, and the first frozen of those are under way or done.
	pinned, frozen int
	goneHome       bool
}

type visit struct {
	*Visit
	place         int32
	opens, closes int64
	priority      int64
	allowed       []int32 // sorted; nil allows every vehicle
	onBoard       bool    // allowed is the vehicle that left with its load
	had           int32   // its vehicle in the input
	frozen        bool
	arrived       int64 // if frozen
}

func (v *visit) demand(dimension int) int64 {
	if dimension < len(v.Demand) {
		return v.Demand[dimension]
	}
	return 0
}

// serve says when service starts and ends after an arrival.
func (v *visit) serve(arrival int64) (start, end int64) {
	start = max(arrival, v.opens)
	return start, start + int64(v.ServiceDuration)
}

// leg is a drive. Where there is no road it takes no time.
type leg struct {
	seconds int64
	noRoad  bool
}

func (p *problem) drive(from, to int32) leg {
	if to == none {
		return leg{}
	}
	seconds := p.roads.Seconds(from, to)
	return leg{seconds: max(0, seconds), noRoad: seconds == travel.NoRoad}
}

// stop is a visit as a route makes it, with the leg that leads there.
type stop struct {
	*visit
	leg
	arrival, start, departure int64
}

// trip is a route as it is driven.
type trip struct {
	stops []stop
	back  leg
	end   int64
}

// walk drives a route, using the memory of an earlier trip. An empty route goes nowhere.
func (p *problem) walk(v *vehicle, route []int32, reuse trip) trip {
	t := trip{stops: reuse.stops[:0]}
	place, now := v.home, v.leaves
	for _, index := range route {
		s := stop{visit: &p.visits[index]}
		s.leg = p.drive(place, s.place)
		s.arrival = max(now, p.freeze) + s.seconds
		if s.frozen {
			s.arrival = s.arrived
		}
		s.start, s.departure = s.serve(s.arrival)
		place, now, t.stops = s.place, s.departure, append(t.stops, s)
	}
	if len(route) > 0 {
		t.back = p.drive(place, v.end)
	}
	t.end = now + t.back.seconds
	return t
}

func (t trip) driving() int64 {
	seconds := t.back.seconds
	for _, s := range t.stops {
		seconds += s.seconds
	}
	return seconds
}

// owners gives each visit's vehicle in a plan, or none.
func (p *problem) owners(plan model.Plan) []int32 {
	owners := make([]int32, len(p.visits))
	for i := range owners {
		owners[i] = none
	}
	for owner, route := range plan {
		for _, index := range route {
			owners[index] = int32(owner)
		}
	}
	return owners
}

// Given is the plan that the input holds.
func (p *problem) Given() model.Plan { return p.given.Clone() }

// Names gives the ids of the vehicles and of the visits.
func (p *problem) Names() (rows, items []string) {
	for _, v := range p.vehicles {
		rows = append(rows, v.ID)
	}
	for _, v := range p.visits {
		items = append(items, v.ID)
	}
	return rows, items
}
