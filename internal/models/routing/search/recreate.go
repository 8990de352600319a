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
		if o.blind = uint32(w.random.Next()); allowance < dearest {
			o.price = allowance + 1
		}
		if !w.strict && !w.unfit[c] && (!w.holding || !w.trading) {
			o.mostToll = float64(v.prize) * w.prizePrice
		}
		if v.prize == 0 {
			o.price = min(o.price, w.price(v.dropCost)+1)
		}
		if i == 0 && w.opening != nowhere {
			w.open(&o)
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

// open offers a visit only the empty route, unless it is at the depot: it would cost nothing there, and so stay.
func (w *worker) open(o *offer) {
	if w.legInto(w.nodes[w.opening].place, w.visits[o.c].place) > 0 {
		w.throughout(o, w.nodes[w.opening].route)
	}
}

// force puts a visit at an anchor whatever the roads and times say. In a matrix, a visit that is put in later may be
// the only way to it or from it.
func (w *worker) force(c int32) bool {
	if w.atlas.Geometric() || len(w.anchors) == 0 {
		return false
	}
	after := w.random.Pick(w.anchors)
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
	return float64(w.travel-w.kept.travel) + float64(w.costs-w.kept.costs)*w.perCost + w.tolls +
		float64(w.service)*w.servicePrice + w.bulk*w.loadPrice
}
