package search

import (
	"cmp"
	"slices"

	"satisfactory/internal/wyrand"
	"satisfactory/model"
)

// part is a route, or an unassigned visit, to be given to a thread.
type part struct {
	owner    *int32
	at       [3]float64
	weight   int
	distance float64 // along the line by which parts are being divided
}

// anneal does a batch on the whole plan. The routes are divided by where they run, along other lines each time.
func (c *crew) anneal(lead *worker, pace model.Pace) model.Effort {
	c.share(lead)
	c.busy = c.busy[:0]
	for thread := range c.workers {
		c.busy, c.workers[thread].slack = append(c.busy, thread), 0
	}
	c.workers[lead.random.Below(len(c.workers))].slack = lead.slack
	// Handing the parts out and back takes time in step with the visits, which a batch must dwarf.
	work := min(max(3*batchWork, 100*int(lead.n)), 8*batchWork)
	effort := c.together(pace, func(thread int, moves, steps int64) (effort model.Effort) {
		w := c.workers[thread]
		if c.handOut(lead, int32(thread)); len(w.seeds) > 0 && len(w.fleet) > 0 {
			effort = w.run(work, moves, steps, func() {})
		}
		for _, r := range w.fleet {
			lead.routes[r].toll, lead.kept.routes[r].toll = w.routes[r].toll, w.routes[r].toll
		}
		lead.takeRoutes(w)
		return effort
	})
	for _, w := range c.workers {
		lead.takeRest(w)
	}
	return effort
}

// centre is the sum of some positions.
type centre struct {
	sum   [3]float64
	count float64
}

func (c *centre) add(at [3]float64) {
	c.sum, c.count = [3]float64{c.sum[0] + at[0], c.sum[1] + at[1], c.sum[2] + at[2]}, c.count+1
}

func (c *centre) mean() [3]float64 {
	return [3]float64{c.sum[0] / c.count, c.sum[1] / c.count, c.sum[2] / c.count}
}

// share gives each route and unassigned visit an owner. A route is at the centre of a sample of its visits, since the
// other threads wait meanwhile. Visits are in order of place, so a sample at even steps is spread over the whole route.
func (c *crew) share(lead *worker) {
	clear(c.centres)
	step := 1 + int(lead.n)/max(1, len(lead.fleet)-len(lead.idle.items))/centreSample
	for v := lead.random.Below(step); v < int(lead.n); v += step {
		if n := &lead.nodes[v]; n.route >= 0 {
			c.centres[n.route].add(lead.atlas.Position(n.place))
		}
	}
	c.parts = c.parts[:0]
	for _, r := range lead.fleet {
		size := int(lead.routes[r].size)
		if size == 0 {
			c.routeOwner[r] = int32(lead.random.Below(len(c.workers)))
			continue
		}
		if c.centres[r].count == 0 {
			c.centres[r].add(lead.atlas.Position(lead.nodes[lead.start(r)].nextPlace))
		}
		c.parts = append(c.parts, part{owner: &c.routeOwner[r], at: c.centres[r].mean(), weight: size})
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
