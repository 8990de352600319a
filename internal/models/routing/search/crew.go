package search

import (
	"cmp"
	"slices"

	"satisfactory/internal/wyrand"
	"satisfactory/model"
)

// crew shares one plan among threads. For each batch the routes are divided by where they run, along other lines each
// time, and each thread makes rounds on a copy of its own part.
type crew struct {
	workers []*worker
	efforts []model.Effort
	parts   []part
	// A route is in the care of routeOwner[route], and an unassigned visit in that of visitOwner[visit].
	routeOwner, visitOwner []int32
}

// part is a route, or an unassigned visit, to be given to a thread.
type part struct {
	owner    *int32
	at       [3]float64
	weight   int
	distance float64 // along the line by which parts are being divided
}

func newCrew(lead *worker, threads int) *crew {
	c := &crew{efforts: make([]model.Effort, threads), routeOwner: make([]int32, len(lead.routes)), visitOwner: make([]int32, lead.n)}
	for range threads {
		w := &worker{state: newState(lead.instance), random: wyrand.Source(lead.random.Next()), seeds: slices.Clone(lead.seeds)}
		c.workers = append(c.workers, w)
	}
	return c
}

func (c *crew) step(lead *worker, pace model.Pace) (total model.Effort) {
	c.share(lead)
	threads := int64(len(c.workers))
	// Handing the parts out and back takes time in step with the visits, which a batch must dwarf.
	work := min(max(3*batchWork, 100*int(lead.n)), 8*batchWork)
	pace.Together(func(thread int) {
		w, turn := c.workers[thread], threads-1-int64(thread)
		c.handOut(lead, int32(thread))
		c.efforts[thread] = model.Effort{}
		if len(w.seeds) > 0 && len(w.fleet) > 0 {
			c.efforts[thread] = w.run(work, (pace.MaxMoves+turn)/threads, (pace.MaxSteps+turn)/threads, func() {})
		}
		for _, r := range w.fleet {
			lead.routes[r].toll, lead.kept.routes[r].toll = w.routes[r].toll, w.routes[r].toll
		}
		for _, r := range w.changed.items {
			lead.takeRoute(&w.state, r)
		}
	})
	for thread, w := range c.workers {
		total.Moves, total.Steps = total.Moves+c.efforts[thread].Moves, total.Steps+c.efforts[thread].Steps
		lead.totals = lead.plus(w.totals)
		for _, r := range w.changed.items {
			lead.changed.put(r, true)
			lead.idle.put(r, w.idle.has(r))
		}
	}
	lead.kept.totals = lead.totals
	lead.waiting.empty()
	lead.aside.empty()
	for _, w := range c.workers {
		for _, v := range slices.Concat(w.waiting.items, w.aside.items) {
			lead.nodes[v], lead.kept.nodes[v] = w.nodes[v], w.nodes[v]
			lead.file(v)
		}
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
	w.climate, w.seeds, w.fleet = lead.climate, w.seeds[:0], w.fleet[:0]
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

// share gives each route and unassigned visit an owner. A route is at the centre of its visits.
func (c *crew) share(lead *worker) {
	c.parts = c.parts[:0]
	for _, r := range lead.fleet {
		size := int(lead.routes[r].size)
		if size == 0 {
			c.routeOwner[r] = int32(lead.random.Below(len(c.workers)))
			continue
		}
		p := part{owner: &c.routeOwner[r], weight: size}
		for v := lead.nodes[lead.start(r)].next; v < lead.n; v = lead.nodes[v].next {
			for axis, at := range lead.atlas.Position(lead.nodes[v].place) {
				p.at[axis] += at / float64(size)
			}
		}
		c.parts = append(c.parts, p)
	}
	for _, s := range []*set{&lead.waiting, &lead.aside} {
		for _, v := range s.items {
			c.parts = append(c.parts, part{owner: &c.visitOwner[v], at: lead.atlas.Position(lead.nodes[v].place), weight: 1})
		}
	}
	divide(c.parts, 0, len(c.workers), &lead.random)
}

// divide cuts parts in two along a random line, again and again, until each of some threads has as many visits.
func divide(parts []part, first, threads int, random *wyrand.Source) {
	if threads == 1 {
		for _, p := range parts {
			*p.owner = int32(first)
		}
		return
	}
	x, y, z := random.Fraction()-0.5, random.Fraction()-0.5, random.Fraction()-0.5
	total := 0
	for i := range parts {
		p := &parts[i]
		p.distance, total = x*p.at[0]+y*p.at[1]+z*p.at[2], total+p.weight
	}
	slices.SortFunc(parts, func(a, b part) int { return cmp.Compare(a.distance, b.distance) })
	half, cut := threads/2, 0
	for left := total * half / threads; cut < len(parts) && left > parts[cut].weight/2; cut++ {
		left -= parts[cut].weight
	}
	divide(parts[:cut], first, half, random)
	divide(parts[cut:], first+half, threads-half, random)
}
