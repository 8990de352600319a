package search

import "math"

// recreate puts the pool's visits back one by one, each where it is cheapest. It gives up, and returns false, once
// the round can no longer be accepted.
func (w *worker) recreate(thorough bool) bool {
	for i, c := range w.pool {
		allowance := w.allowance()
		if w.reckless {
			allowance = dearest
		}
		if allowance < 0 {
			return false
		}
		v := &w.visits[c]
		o := w.firmOffer(c)
		if o.blind = uint32(w.random.next()); allowance < dearest {
			o.price = allowance + 1
		}
		if !w.strict && !w.unfit[c] {
			o.mostToll = float64(v.prize) * w.prizePrice
		}
		if v.prize == 0 {
			o.price = min(o.price, w.price(v.dropCost)+1)
		}
		if i == 0 && w.opening != nowhere {
			w.scratch = append(w.scratch[:0], w.opening)
			w.beside(&o, w.scratch)
		}
		if o.after == nowhere {
			w.nearby(&o)
		}
		if thorough {
			w.anywhere(&o)
		} else if o.after == nowhere && allowance == dearest {
			w.beside(&o, w.near(c)[w.tried:])
		}
		if o.after == nowhere && w.reckless && i < len(w.pool)-1 && w.force(c) {
			continue
		}
		if o.after == nowhere {
			w.abandon(c)
		} else {
			w.insert(c, o.after)
		}
	}
	return true
}

// force puts a visit at an anchor whatever the roads and times say. In a matrix, a visit that is put in later may be
// the only way to it or from it.
func (w *worker) force(c int32) bool {
	if w.atlas.Geometric() || len(w.anchors) == 0 {
		return false
	}
	after := w.random.pick(w.anchors)
	r := w.nodes[after].route
	if r < 0 || after == w.end(r) || w.visits[c].demand > w.routes[r].room || !w.accepts(r, c) {
		return false
	}
	w.insert(c, after)
	w.doubt = true
	return true
}

// allowance is how many more seconds of driving the round may add and still be accepted, if all of its loose visits
// find a place. It is negative if it cannot be accepted any more.
func (w *worker) allowance() int64 {
	switch lost := w.prizes - w.kept.prizes; {
	case lost < 0:
		return dearest
	case lost > 0 && float64(lost)*w.prizePrice+w.tolls > w.threshold:
		return -1
	}
	return bounded(math.Floor(w.threshold - w.spent()))
}

// spent is what the round has added so far to the soft costs and the tolls, in seconds of driving.
func (w *worker) spent() float64 {
	return float64(w.travel-w.kept.travel) + float64(w.costs-w.kept.costs)*w.perCost + w.tolls + float64(w.service)*w.servicePrice
}

// The orders in which visits are put back.
const (
	atRandom = iota
	largestFirst
	farthestFirst
	nearestFirst
	narrowestFirst
	earliestFirst
	latestFirst
	smallestFirst
)

// orders and windowedOrders are drawn from evenly, so an order that is listed twice is twice as likely.
var (
	orders         = []int32{atRandom, atRandom, atRandom, atRandom, largestFirst, largestFirst, largestFirst, largestFirst, farthestFirst, farthestFirst, nearestFirst}
	windowedOrders = []int32{narrowestFirst, earliestFirst, latestFirst}
)

// sortPool chooses the order in which the pool is put back.
func (w *worker) sortPool() {
	order := w.random.pick(orders)
	if w.windowed && w.random.chance(windowedOrderChance) {
		order = w.random.pick(windowedOrders)
	}
	contested := len(w.waiting.items) > 0
	if contested && w.random.chance(smallestFirstChance) {
		order = smallestFirst
	}
	pool := w.pool
	for i := range pool {
		j := w.random.below(i + 1)
		pool[i], pool[j] = pool[j], pool[i]
	}
	if order != atRandom {
		w.sortBy(order)
	}
	if contested && w.ranked && w.random.chance(prizeFirstChance) {
		w.sortBy(-1)
	}
}

// sortBy is an insertion sort, which is stable, and the quickest for a dozen.
func (w *worker) sortBy(order int32) {
	pool, keys := w.pool, w.keys[:0]
	for i, c := range pool {
		key := w.sortKey(c, order)
		keys = append(keys, key)
		for ; i > 0 && keys[i-1] > key; i-- {
			keys[i], pool[i] = keys[i-1], pool[i-1]
		}
		keys[i], pool[i] = key, c
	}
	w.keys = keys
}

func (in *instance) sortKey(c, order int32) int64 {
	switch order {
	case largestFirst:
		return -in.visits[c].demand
	case smallestFirst:
		return in.visits[c].demand
	case farthestFirst:
		return -in.visits[c].remoteness
	case nearestFirst:
		return in.visits[c].remoteness
	case narrowestFirst:
		return in.windows[c].closes/4 - in.windows[c].opens/4
	case earliestFirst:
		return in.windows[c].opens
	case latestFirst:
		return -in.windows[c].closes
	}
	return -in.visits[c].prize
}
