package search

import (
	"cmp"
	"container/heap"
	"slices"

	"satisfactory/internal/models/routing/travel"
)

// growth builds a first plan a route at a time, each outwards from the remotest visit that is left. Its routes are
// compact and full, which on a large problem would take the rounds far longer to achieve.
type growth struct {
	*worker
	roots    []int32 // the remotest first
	root     int32
	route    int32 // the one that is growing, or nowhere
	frontier frontier
	queued   []int32 // the root for whose route each visit was last queued, plus 1
	refusals int
}

const (
	// A route is full after this many visits in a row found no place.
	mostRefusals = 40
	// remotenessPull makes a route prefer remote visits, so that none is left behind to need a long trip of its own.
	remotenessPull = 0.5
)

func newGrowth(w *worker) *growth {
	g := &growth{worker: w, roots: slices.Clone(w.waiting.items), route: nowhere, queued: make([]int32, w.n)}
	slices.SortFunc(g.roots, func(a, b int32) int { return cmp.Compare(w.visits[b].remoteness, w.visits[a].remoteness) })
	return g
}

// step places a visit or tries to, and reports whether there is more to do.
func (g *growth) step() bool {
	g.work += roundWork
	switch {
	case g.route == nowhere:
		return g.open()
	case g.refusals > mostRefusals || len(g.frontier) == 0 && !g.jump():
		g.route = nowhere
		g.keep()
	default:
		g.add(heap.Pop(&g.frontier).(travel.Ranked).ID)
	}
	return true
}

// open starts a route on the empty vehicle that serves the next root most cheaply for the room that it has.
func (g *growth) open() bool {
	for len(g.roots) > 0 && g.nodes[g.roots[0]].route != unassigned {
		g.roots = g.roots[1:]
	}
	if len(g.roots) == 0 || len(g.idle.items) == 0 {
		return false
	}
	g.root, g.roots = g.roots[0], g.roots[1:]
	var cheapest float64
	for _, r := range g.idle.items {
		o := g.firmOffer(g.root)
		g.throughout(&o, r)
		if price := float64(o.price) / (1 + min(float64(g.rooms[r]), g.meanLoad*float64(g.n))); o.after != nowhere && (g.route == nowhere || price < cheapest) {
			g.route, cheapest = r, price
		}
	}
	if g.route != nowhere {
		g.frontier, g.refusals = g.frontier[:0], 0
		g.settle(g.root, g.start(g.route))
	}
	return true
}

func (g *growth) add(c int32) {
	o := g.firmOffer(c)
	if g.beside(&o, g.near(c)); o.after == nowhere {
		g.throughout(&o, g.route)
	}
	if g.refusals++; o.after != nowhere {
		g.refusals = 0
		g.settle(c, o.after)
	}
}

func (g *growth) settle(c, after int32) {
	g.adopt(c)
	g.insert(c, after)
	g.work += g.listed
	for _, other := range g.near(c) {
		if g.isNew(other) {
			g.queue(other)
		}
	}
}

func (g *growth) isNew(c int32) bool {
	return g.nodes[c].route == unassigned && g.queued[c] != g.root+1 && !g.unfit[c]
}

func (g *growth) distance(c int32) float64 {
	return float64(g.leg(g.visits[g.root].place, g.visits[c].place)) - remotenessPull*float64(g.visits[c].remoteness)
}

func (g *growth) queue(c int32) {
	g.queued[c] = g.root + 1
	heap.Push(&g.frontier, travel.Ranked{ID: c, Gap: g.distance(c)})
}

// jump goes on from the nearest of the next roots when a route has used up its surroundings.
func (g *growth) jump() bool {
	const mostRoots = 4000
	nearest := make(travel.Shortlist, 0, 1)
	looked := 0
	for _, c := range g.roots {
		if g.work++; g.isNew(c) {
			nearest.Offer(c, g.distance(c))
			if looked++; looked == mostRoots {
				break
			}
		}
	}
	if len(nearest) > 0 {
		g.queue(nearest[0].ID)
	}
	return len(nearest) > 0
}

// frontier is a heap of the visits beside a growing route.
type frontier []travel.Ranked

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].Gap < f[j].Gap }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(item any)     { *f = append(*f, item.(travel.Ranked)) }

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}
