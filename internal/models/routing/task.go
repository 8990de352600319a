package routing

import (
	"context"
	"slices"

	"satisfactory/internal/models/routing/search"
	"satisfactory/model"
)

// Search sets up a search for the visits that are not pinned.
func (p *problem) Search(ctx context.Context, start model.Start) (model.Search, error) {
	task, err := p.task(ctx)
	if err != nil {
		return nil, err
	}
	return search.New(ctx, task, start)
}

// task states what is left to decide. A vehicle starts where its pinned visits end, with what they leave of its
// capacity, and a constraint that is turned off is left out.
func (p *problem) task(ctx context.Context) (*search.Task, error) {
	task := &search.Task{
		Roads: p.roads, LongestLeg: p.longestLeg, NeedsRoads: p.weights[noRoad] > 0,
		TravelCost: p.weights[travelTime], MoveCost: p.weights[disruption],
	}
	limits := p.limits()
	pins, tally := make(model.Plan, len(p.vehicles)), p.newTally()
	var t trip
	for i := range p.vehicles {
		v := &p.vehicles[i]
		pins[i] = p.given[i][:v.pinned]
		t = p.walk(v, pins[i], t)
		free := search.Vehicle{
			Pinned: pins[i], Closed: v.goneHome, Start: v.home, End: v.end, Leaves: max(v.leaves, p.freeze), Due: p.deadline(v.due, vehicleEndsLate),
			FixedCost: v.FixedCost * p.weights[vehicleFixedCost],
		}
		for _, l := range limits {
			room := l.room(v)
			for _, s := range t.stops {
				room -= l.demand(s.visit)
			}
			free.Room = append(free.Room, max(0, room))
		}
		if v.pinned > 0 {
			last := t.stops[v.pinned-1]
			free.Start, free.Leaves, free.FixedCost, free.IdleLeg = last.place, max(last.departure, p.freeze), 0, t.back.seconds
			tally.Reset()
			p.scoreEnd(v, t, tally)
			free.IdleHard = -tally.Score().Hard
		}
		task.Vehicles = append(task.Vehicles, free)
	}
	tally.Reset()
	p.Score(pins, tally)
	task.PinsAlone = tally.Score()

	suited := p.newSuitability()
	for i, owner := range p.owners(pins) {
		if i%1024 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if owner != none {
			continue
		}
		v := &p.visits[i]
		free := search.Visit{
			Index: int32(i), Place: v.place, Opens: v.opens, Closes: p.deadline(v.closes, serviceLate), Service: int64(v.ServiceDuration),
			Prize: v.priority * p.weights[visitsAssigned], Had: v.had,
		}
		for _, l := range limits {
			free.Demand = append(free.Demand, l.demand(v))
		}
		if v.had != none {
			free.DropCost = droppedDisruption * p.weights[disruption]
		}
		if p.weights[unsuitableVehicle] > 0 {
			free.Suits = suited.of(v)
		}
		task.Visits = append(task.Visits, free)
	}
	return task, nil
}

// limit is something that visits use up: one dimension of a capacity, or maxVisits.
type limit struct {
	room   func(*vehicle) int64
	demand func(*visit) int64
}

func (p *problem) limits() []limit {
	var limits []limit
	if p.weights[vehicleCapacity] > 0 {
		for dimension := range p.dimensions {
			limits = append(limits, limit{
				room: func(v *vehicle) int64 {
					if len(v.Capacity) == 0 {
						return unlimited
					}
					return v.Capacity[dimension]
				},
				demand: func(v *visit) int64 { return v.demand(dimension) },
			})
		}
	}
	if p.weights[maxVisits] > 0 && slices.ContainsFunc(p.vehicles, func(v vehicle) bool { return v.mostVisits != unlimited }) {
		limits = append(limits, limit{room: func(v *vehicle) int64 { return v.mostVisits }, demand: func(*visit) int64 { return 1 }})
	}
	return limits
}

// suitability holds the vehicles that have each required skill.
type suitability map[string]search.Fleet

func (p *problem) newSuitability() suitability {
	s := suitability{}
	for _, v := range p.visits {
		for _, skill := range v.RequiredSkills {
			s[skill] = nil
		}
	}
	for i, v := range p.vehicles {
		for _, skill := range v.skills {
			if fleet, required := s[skill]; required {
				s[skill] = fleet.With(int32(i))
			}
		}
	}
	return s
}

// of is nil when every vehicle suits.
func (s suitability) of(v *visit) *search.Fleet {
	if v.allowed == nil && len(v.RequiredSkills) == 0 {
		return nil
	}
	var fleet search.Fleet
	for _, vehicle := range v.allowed {
		fleet = fleet.With(vehicle)
	}
	if v.allowed == nil {
		fleet = s[v.RequiredSkills[0]]
	}
	for _, skill := range v.RequiredSkills {
		fleet = fleet.Within(s[skill])
	}
	return &fleet
}
