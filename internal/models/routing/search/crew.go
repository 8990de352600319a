package search

import (
	"slices"

	"satisfactory/internal/wyrand"
	"satisfactory/model"
)

// crew lends parts of one plan to threads, each of which makes rounds on a copy of its own part.
type crew struct {
	workers []*worker
	busy    []int // the threads that have a part in this batch
	efforts []model.Effort
	// A route is in the care of routeOwner[route], and an unassigned visit in that of visitOwner[visit].
	routeOwner, visitOwner []int32

	parts   []part
	centres []centre // of each route
	regions []region
	links   []int32 // for each route, how often its visits are neighbours of the region that is being chosen
}

func newCrew(lead *worker, threads int) *crew {
	c := &crew{
		efforts: make([]model.Effort, threads), routeOwner: make([]int32, len(lead.routes)), visitOwner: make([]int32, lead.n),
		centres: make([]centre, len(lead.routes)), regions: make([]region, threads), links: make([]int32, len(lead.routes)),
	}
	for range threads {
		w := &worker{state: newState(lead.instance), random: wyrand.Source(lead.random.Next()), seeds: slices.Clone(lead.seeds)}
		c.workers = append(c.workers, w)
	}
	return c
}

// together has the busy threads work at once, each within its share of the batch's limits.
func (c *crew) together(pace model.Pace, work func(thread int, moves, steps int64) model.Effort) (total model.Effort) {
	busy := int64(len(c.busy))
	pace.Together(func(thread int) {
		if turn := int64(slices.Index(c.busy, thread)); turn >= 0 {
			c.efforts[thread] = work(thread, (pace.MaxMoves+turn)/busy, (pace.MaxSteps+turn)/busy)
		}
	})
	for _, thread := range c.busy {
		total.Moves, total.Steps = total.Moves+c.efforts[thread].Moves, total.Steps+c.efforts[thread].Steps
	}
	return total
}

// handOut gives a thread its part of the lead's plan. It reads nothing that another thread will write back.
func (c *crew) handOut(lead *worker, thread int32) {
	w := c.workers[thread]
	for _, v := range w.seeds {
		n := &w.nodes[v]
		n.route, n.in, n.out = elsewhere, noLeg, noLeg
		w.kept.nodes[v] = *n
	}
	w.climate, w.seeds, w.fleet, w.lent = lead.climate, w.seeds[:0], w.fleet[:0], w.lent[:0]
	w.totals, w.kept.totals = totals{}, totals{}
	for _, s := range []*set{&w.waiting, &w.aside, &w.idle, &w.changed} {
		s.empty()
	}
	for _, r := range lead.fleet {
		if c.routeOwner[r] == thread {
			w.takeRoute(&lead.state, r)
			w.idle.put(r, w.routes[r].size == 0)
			w.fleet = append(w.fleet, r)
		}
	}
	for _, s := range []*set{&lead.waiting, &lead.aside} {
		for _, v := range s.items {
			if c.visitOwner[v] == thread {
				w.nodes[v].route, w.kept.nodes[v].route, w.unfit[v] = unassigned, unassigned, lead.unfit[v]
				w.file(v)
				w.lent = append(w.lent, v)
			}
		}
	}
	for v := range w.n {
		if w.nodes[v].route != elsewhere {
			w.seeds = append(w.seeds, v)
		}
	}
	w.cursor = w.random.Fraction() * float64(len(w.seeds))
}

// takeRoute copies a route from another state, between rounds.
func (s *state) takeRoute(from *state, r int32) {
	for i := s.start(r); ; i = from.nodes[i].next {
		s.nodes[i], s.kept.nodes[i], s.along[i] = from.nodes[i], from.nodes[i], from.along[i]
		if i == s.end(r) {
			break
		}
	}
	s.routes[r], s.kept.routes[r] = from.routes[r], from.routes[r]
	copy(s.othersOf(s.otherRooms, r), s.othersOf(from.otherRooms, r))
	copy(s.othersOf(s.kept.otherRooms, r), s.othersOf(from.otherRooms, r))
}

// takeRoutes takes back the routes that a thread has changed. Threads may do so at once, and takeRest must follow.
func (s *state) takeRoutes(from *worker) {
	for _, r := range from.changed.items {
		s.takeRoute(&from.state, r)
	}
}

// takeRest takes back a thread's unassigned visits and sums.
func (s *state) takeRest(from *worker) {
	s.totals = s.plus(from.totals)
	s.kept.totals = s.totals
	for _, r := range from.changed.items {
		s.changed.put(r, true)
		s.idle.put(r, from.idle.has(r))
	}
	for _, visits := range [][]int32{from.lent, from.waiting.items, from.aside.items} {
		for _, v := range visits {
			s.nodes[v], s.kept.nodes[v] = from.nodes[v], from.nodes[v]
			s.file(v)
		}
	}
}
