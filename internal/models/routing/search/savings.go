package search

import (
	"cmp"
	"context"
	"slices"
)

// chains builds a first plan by Clarke and Wright's savings (1964): each visit starts as a chain of its own, and the
// ends of chains are joined in the order of what that saves. Long routes come out in a shape that the rounds would take
// far longer to give to grown ones.
type chains struct {
	*worker
	depot *Vehicle // any of them, for its place and hours
	ends  []chainEnd
	// unclaimed is the rooms of the vehicles, the least first. A chain claims one once it outgrows leastRoom.
	unclaimed           []int64
	leastRoom, mostRoom int64
	offers              []link
}

// chainEnd is a visit. Once it is inside a chain, only beside is kept up.
type chainEnd struct {
	beside   [2]int32 // at an end, the second is nowhere
	opposite int32
	chain
}

type chain struct{ load, claimed, duration int64 }

type link struct {
	saving float32
	a, b   int32
}

// suitsSavings reports whether the problem is large, and its vehicles differ in nothing but room and cost. Savings know
// of one depot and of no windows, and gain nothing where the rounds soon remake the whole plan.
func (w *worker) suitsSavings() bool {
	if int(w.n) < savingsFrom || w.windowed || w.choosy || !w.atlas.Geometric() {
		return false
	}
	return !slices.ContainsFunc(w.vehicles, func(v Vehicle) bool {
		first := &w.vehicles[0]
		return v.Start != first.Start || v.End != first.Start || v.Leaves != first.Leaves || v.Due != first.Due
	})
}

// laySavings fills the empty fleet. Visits stay waiting if there are more chains than vehicles.
func (w *worker) laySavings(ctx context.Context) {
	c := &chains{worker: w, depot: &w.vehicles[0], ends: make([]chainEnd, w.n)}
	for _, r := range w.fleet {
		c.unclaimed = append(c.unclaimed, w.rooms[r])
	}
	slices.Sort(c.unclaimed)
	c.leastRoom, c.mostRoom = c.unclaimed[0], c.unclaimed[len(c.unclaimed)-1]
	for v := range w.n {
		c.ends[v] = chainEnd{[2]int32{nowhere, nowhere}, v, chain{load: w.visits[v].demand, duration: w.windows[v].service}}
	}

	ends := slices.Sorted(slices.Values(w.waiting.items))
	for _, a := range ends {
		for _, b := range w.near(a)[:savingNeighbours] {
			if a < b {
				c.offer(a, b)
			}
		}
	}
	// The ends that are left look farther. They are in order of place, so those beside one in the list are near it.
	for c.joinOffered() && ctx.Err() == nil {
		ends = slices.DeleteFunc(ends, c.inside)
		for i, a := range ends {
			for _, others := range [2][]int32{w.near(a), ends[max(0, i-savingEnds):i]} {
				for _, b := range others {
					c.offer(a, b)
				}
			}
		}
	}

	ends = slices.DeleteFunc(ends, func(v int32) bool { return c.inside(v) || c.ends[v].opposite < v })
	slices.SortFunc(ends, func(a, b int32) int { return cmp.Compare(c.ends[b].load, c.ends[a].load) })
	for i := 0; i < len(ends) && len(w.idle.items) > 0 && ctx.Err() == nil; i++ {
		c.assign(ends[i])
	}
}

func (c *chains) inside(v int32) bool { return c.ends[v].beside[1] != nowhere }

func (c *chains) joinable(a, b int32) bool {
	return !c.inside(a) && !c.inside(b) && c.ends[a].opposite != b && !c.unfit[b] && c.ends[a].load+c.ends[b].load <= c.mostRoom
}

func (c *chains) offer(a, b int32) {
	if c.joinable(a, b) {
		x, y := &c.visits[a], &c.visits[b]
		saving := savedTrip*float64(x.remoteness+y.remoteness) - float64(c.leg(x.place, y.place))
		c.offers = append(c.offers, link{float32(saving), a, b})
	}
}

// joinOffered makes the links that it can, the greatest saving first, and reports whether there were any.
func (c *chains) joinOffered() (joined bool) {
	slices.SortFunc(c.offers, func(p, q link) int { return cmp.Compare(q.saving, p.saving) })
	for _, l := range c.offers {
		joined = c.joinable(l.a, l.b) && c.link(l.a, l.b) || joined
	}
	c.offers = c.offers[:0]
	return joined
}

// link joins two ends, if a vehicle has the room and the time for both chains.
func (c *chains) link(a, b int32) bool {
	x, y := &c.ends[a], &c.ends[b]
	first, last := x.opposite, y.opposite
	both := chain{x.load + y.load, max(x.claimed, y.claimed), x.duration + c.leg(c.visits[a].place, c.visits[b].place) + y.duration}
	if c.depot.Leaves+c.visits[first].remoteness+both.duration+c.visits[last].remoteness > c.depot.Due {
		return false
	}
	if both.load > max(both.claimed, c.leastRoom) {
		at, _ := slices.BinarySearch(c.unclaimed, both.load)
		if at == len(c.unclaimed) {
			return false
		}
		outgrown := both.claimed
		both.claimed = c.unclaimed[at]
		c.unclaimed = slices.Delete(c.unclaimed, at, at+1)
		c.release(outgrown)
	}
	c.release(min(x.claimed, y.claimed))
	x.beside, y.beside = [2]int32{b, x.beside[0]}, [2]int32{a, y.beside[0]}
	c.ends[first].opposite, c.ends[first].chain = last, both
	c.ends[last].opposite, c.ends[last].chain = first, both
	return true
}

func (c *chains) release(room int64) {
	if room > 0 {
		at, _ := slices.BinarySearch(c.unclaimed, room)
		c.unclaimed = slices.Insert(c.unclaimed, at, room)
	}
}

// assign gives the chain that starts at a visit to the cheapest empty vehicle with the room, and the largest such.
func (c *chains) assign(first int32) {
	load := c.ends[first].load
	r := slices.MinFunc(c.idle.items, func(r, q int32) int {
		return cmp.Or(
			cmp.Compare(max(0, load-c.rooms[r]), max(0, load-c.rooms[q])),
			cmp.Compare(c.vehicles[r].FixedCost, c.vehicles[q].FixedCost), cmp.Compare(c.rooms[q], c.rooms[r]))
	})
	var visits []int32
	for before, at := int32(nowhere), first; at != nowhere; {
		visits = append(visits, at)
		before, at = at, c.ends[at].beside[0]+c.ends[at].beside[1]-before
	}
	c.layKeepable(r, visits)
}
