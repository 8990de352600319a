package search

import (
	"math"

	"satisfactory/model"
)

// nobody is the owner of what is in no region.
const nobody = -1

// region is a few neighbouring routes of the best plan, which one thread anneals afresh. The result counts only if it
// is no worse. A pass over the whole plan leaves some parts well solved and others not, by chance; this keeps the
// first and tries the second again.
type region struct {
	moves, length int64 // made so far, and in all
	heat          float64
}

func (g *region) open() bool { return g.length > 0 }

// dropRegions forgets the regions that were being worked on.
func (c *crew) dropRegions() {
	clear(c.regions)
	for _, owners := range [][]int32{c.routeOwner, c.visitOwner} {
		for i := range owners {
			owners[i] = nobody
		}
	}
}

// refine does a batch on each thread's region.
func (c *crew) refine(lead *Search, pace model.Pace) model.Effort {
	c.busy = c.busy[:0]
	for thread := range c.regions {
		if c.regions[thread].open() || c.openRegion(lead, int32(thread)) {
			c.busy = append(c.busy, thread)
		}
	}
	if len(c.busy) == 0 {
		lead.refining, lead.whole = false, 1 // the best plan has no route
	}
	effort := c.together(pace, func(thread int, moves, steps int64) model.Effort {
		g, w := &c.regions[thread], c.workers[thread]
		w.acclimatise(lead.climateAt(float64(g.moves)/float64(g.length), float64(g.length)/float64(len(w.seeds)), g.heat, w.overload > 0))
		effort := w.run(batchWork, min(moves, g.length/regionStages), steps, func() {})
		g.moves += effort.Moves
		return effort
	})
	for _, thread := range c.busy {
		if g := &c.regions[thread]; g.moves >= g.length {
			c.closeRegion(lead, thread)
		}
	}
	return effort
}

// openRegion gives a thread some routes that no other has, and reports whether there were any.
func (c *crew) openRegion(lead *Search, thread int32) bool {
	// The more time there is, the larger and slower some of the regions are.
	scale := math.Pow(lead.regionScale, lead.random.Fraction())
	wanted := regionVisits * math.Pow(scale, regionGrowth) * (1 + regionSpread*(2*lead.random.Fraction()-1))
	if lead.holding {
		wanted *= heldRegionGrowth
	}
	clear(c.links)
	for routes, visits := 0, 0; routes < leastRegionRoutes || float64(visits) < wanted; routes++ {
		r := c.bestLinked(lead.worker)
		if r == nowhere && routes == 0 {
			return false
		}
		if r == nowhere {
			break
		}
		c.annex(lead.worker, r, thread)
		visits += int(lead.routes[r].size)
	}
	for range min(spareRegionRoutes, len(lead.idle.items)) {
		if r := lead.random.Pick(lead.idle.items); c.routeOwner[r] == nobody {
			c.routeOwner[r] = thread
		}
	}
	c.handOut(lead.worker, thread)
	w := c.workers[thread]
	w.climate = climate{}
	heat := leastRegionHeat + (mostRegionHeat-leastRegionHeat)*lead.random.Fraction()
	c.regions[thread] = region{length: int64(regionMoves * scale * float64(len(w.seeds))), heat: heat * math.Pow(scale, lengthyPower)}
	return true
}

// bestLinked draws a free route, most likely the one whose visits have the most neighbours in the region so far.
func (c *crew) bestLinked(lead *worker) int32 {
	const leastLuck, leastLink = 0.3, 0.001
	best, greatest := int32(nowhere), 0.0
	for _, r := range lead.fleet {
		if size := lead.routes[r].size; size > 0 && c.routeOwner[r] == nobody {
			if link := (leastLink + float64(c.links[r])/float64(size)) * (leastLuck + lead.random.Fraction()); link > greatest {
				best, greatest = r, link
			}
		}
	}
	return best
}

// annex adds a route to a thread's region, with the unassigned visits beside it.
func (c *crew) annex(lead *worker, r, thread int32) {
	c.routeOwner[r] = thread
	for v := lead.nodes[lead.start(r)].next; v < lead.n; v = lead.nodes[v].next {
		for _, other := range lead.near(v)[:min(lead.listed, linkingNeighbours)] {
			if on := lead.nodes[other].route; on >= 0 {
				c.links[on]++
			} else if c.visitOwner[other] == nobody {
				c.visitOwner[other] = thread
			}
		}
	}
}

func (c *crew) closeRegion(lead *Search, thread int) {
	w := c.workers[thread]
	if w.overload == 0 && !(model.Score{}).Better(lead.score(w.totals)) {
		lead.takeRoutes(w)
		lead.takeRest(w)
		lead.noteBest()
	}
	for _, r := range w.fleet {
		c.routeOwner[r] = nobody
	}
	for _, v := range w.lent {
		c.visitOwner[v] = nobody
	}
	c.regions[thread] = region{}
}
