package search

import (
	"cmp"
	"math"
	"slices"
)

func (s *state) asidePrizes() (sum int64) {
	for _, c := range s.aside.items {
		sum += s.visits[c].prize
	}
	return sum
}

// packed reports whether the vehicles have next to no room left.
func (w *worker) packed() bool {
	free, all := w.freeRoom()
	return free < packedShare*all
}

// freeRoom is the room that is left, less the overload, and the room that there is.
func (w *worker) freeRoom() (free, all float64) {
	for _, r := range w.fleet {
		free, all = free+float64(w.routes[r].room), all+float64(w.rooms[r])
	}
	return free, all
}

// lostPrizes is a bound: the prizes that would be lost even if the fleet were one vehicle, and a visit could be made in part.
func (w *worker) lostPrizes() int64 {
	if len(w.waiting.items) == 0 {
		return w.asidePrizes()
	}
	_, room := w.freeRoom()
	var lost float64
	need := func(c int32) float64 { return w.visits[c].perPrize(float64(w.visits[c].demand)) }
	for _, c := range slices.SortedFunc(slices.Values(w.seeds), func(a, b int32) int { return cmp.Compare(need(a), need(b)) }) {
		switch demand, prize := float64(w.visits[c].demand), float64(w.visits[c].prize); {
		case w.unfit[c]:
			lost += prize
		case demand > room:
			lost, room = lost+prize*(1-room/demand), 0
		default:
			room -= demand
		}
	}
	const rounding = 1e-6
	return bounded(math.Ceil(lost - rounding))
}

// perPrize is an amount for each unit of the visit's prize.
func (v *visit) perPrize(amount float64) float64 { return amount / float64(max(1, v.prize)) }

// drawWaiting favours the less bulky visits while room is being freed for more.
func (w *worker) drawWaiting() int32 {
	c := w.random.Pick(w.waiting.items)
	if w.loadPrice > 0 {
		other := w.random.Pick(w.waiting.items)
		if a, b := &w.visits[other], &w.visits[c]; a.perPrize(a.bulk) < b.perPrize(b.bulk) {
			return other
		}
	}
	return c
}

// oust makes room for a waiting visit: it gives up one that takes a long detour, of those that free enough room and
// have no greater prize. It looks on the ruined routes or on any one other, and reports whether it found one.
func (w *worker) oust(c int32) bool {
	newcomer, victim, longest := &w.visits[c], int32(nowhere), 0.0
	routes := w.touched
	if w.random.Chance(farOustChance) {
		routes = w.fleet[w.random.Below(len(w.fleet)):][:1]
	}
	for _, r := range routes {
		for i := w.kept.nodes[w.start(r)].next; i < w.n; i = w.kept.nodes[i].next {
			if v, n := &w.visits[i], &w.kept.nodes[i]; v.prize <= newcomer.prize && newcomer.demand-v.demand <= w.slack {
				if detour := (w.meanSpacing + float64(n.in+n.out-w.leg(n.prevPlace, n.nextPlace))) * w.random.Fraction(); detour > longest {
					victim, longest = i, detour
				}
			}
		}
		w.work += int(w.routes[r].size)
	}
	if victim == nowhere {
		return false
	}
	if n := &w.nodes[victim]; n.route >= 0 {
		w.pool, w.gaps, w.anchors = w.remove(w.pool, n.prev, n.next), w.gaps[:0], append(w.anchors, n.prev)
	}
	w.pool = slices.DeleteFunc(w.pool, func(i int32) bool { return i == victim })
	w.abandon(victim)
	return true
}

// cram gives a route a waiting visit that the fleet as a whole has the room for, if need be in place of a larger one
// from anywhere. It leaves the overload to the tolls.
func (w *worker) cram() {
	if len(w.waiting.items) == 0 {
		return
	}
	free, all := w.freeRoom()
	// The drive that a visit adds is about the gap to its neighbours, and its share of a trip there and back.
	burden := func(c int32) float64 {
		v := &w.visits[c]
		perLoad := w.loadPrice + 2*float64(v.remoteness)*float64(len(w.fleet))/max(1, all)
		return v.perPrize(float64(w.spacing[c]) + v.bulk*perLoad)
	}
	byBurden := func(a, b int32) int { return cmp.Compare(burden(a), burden(b)) }
	c := slices.MinFunc(w.waiting.items, byBurden)
	if w.random.Chance(strangerChance) {
		c = w.random.Pick(w.waiting.items) // the lightest may be one that no route can take
	}
	if newcomer := &w.visits[c]; float64(newcomer.demand) > free {
		w.scratch = slices.DeleteFunc(append(w.scratch[:0], w.seeds...), func(i int32) bool {
			return w.nodes[i].route < 0 || w.visits[i].demand <= newcomer.demand || w.visits[i].prize > newcomer.prize
		})
		if len(w.scratch) == 0 {
			return
		}
		victim := slices.MaxFunc(w.scratch, byBurden)
		w.pool = w.remove(w.pool[:0], w.nodes[victim].prev, w.nodes[victim].next)
		w.abandon(victim)
	}
	o := w.firmOffer(c)
	o.mostToll = math.Inf(1)
	if w.beside(&o, w.near(c)); o.after == nowhere || w.doubt || w.hard > w.kept.hard {
		w.undo()
		return
	}
	w.adopt(c)
	w.insert(c, o.after)
	w.keep()
}
