package search

import (
	"math"

	"satisfactory/internal/wyrand"
)

// worker makes rounds on one thread.
type worker struct {
	state
	random wyrand.Source
	// seeds and fleet are the visits and the open routes that it may change.
	seeds, fleet []int32
	lent         []int32 // the unassigned visits that it was handed
	cursor       float64 // where among the seeds it is working
	climate
	// slack is the load that it may still add to the fleet while holding. Room that an overload needs is not part of it.
	slack int64

	// These hold for one round.
	threshold float64 // how much worse it may make the plan, in seconds of driving
	trading   bool    // it may take on any waiting visits that it meets, rather than one for one
	reckless  bool    // it does not give up early
	gaps      []int32 // the node before the gap in each ruined route
	anchors   []int32 // the nodes beside which every loose visit is tried
	opening   int32   // the start of an empty route that gets the first loose visit, or nowhere

	strand, scratch []int32
	keys            []int64
}

// round tries one move, and reports whether it changed the plan.
func (w *worker) round() bool {
	w.trading = !w.holding || w.random.Chance(tradeChance)
	seed := w.drawSeed()
	w.threshold = w.temperature * w.random.Exponential() * (1 - localHeat + localHeat*min(4, float64(w.spacing[seed])/w.meanSpacing))
	w.work += roundWork
	var whole bool
	switch kind := w.random.Fraction(); {
	case kind < swapChance:
		whole = w.swapVehicles(seed)
	case kind < probeChance:
		whole = w.probe(seed)
	default:
		whole = w.rebuild(seed)
	}
	accepted := whole && w.acceptable()
	touched := w.touched
	if accepted {
		w.slack -= w.carried
		w.keep()
	} else {
		w.undo()
	}
	if !w.strict {
		w.adjustTolls(touched)
	}
	return accepted
}

// drawSeed moves slowly through the seeds, which are in order of place, so that one round finds in the processor's
// cache what the last one used.
func (w *worker) drawSeed() int32 {
	const window = 64
	if waiting := len(w.waiting.items); waiting > 0 && w.random.Chance(min(waitingSeedChance, waitingSeedBoost*float64(waiting)/float64(len(w.seeds)))) {
		return w.drawWaiting()
	}
	if w.cursor += cursorStep; w.cursor >= float64(len(w.seeds)) {
		w.cursor = 0
	}
	at := int(w.cursor) + w.random.Below(min(window, len(w.seeds)))
	if at >= len(w.seeds) {
		at -= len(w.seeds)
	}
	return w.seeds[at]
}

// rebuild ruins the plan around a visit and recreates it, and reports whether it got to the end.
func (w *worker) rebuild(seed int32) bool {
	w.pool, w.gaps, w.anchors, w.opening = w.pool[:0], w.gaps[:0], w.anchors[:0], nowhere
	dissolving := w.random.Chance(dissolveChance) && w.dissolve()
	if !dissolving {
		w.ruin(seed)
	}
	if len(w.pool) == 0 || !w.trading && w.kept.nodes[seed].route == unassigned && !w.oust(seed) {
		return false
	}
	if w.trading && len(w.waiting.items) > 0 && w.random.Chance(strangerChance) {
		if c := w.random.Pick(w.waiting.items); w.nodes[c].route == unassigned {
			w.adopt(c)
			w.pool = append(w.pool, c)
		}
	}
	if !dissolving {
		// A route's first and last legs pass far from its other visits.
		for _, r := range w.touched {
			w.anchors = append(w.anchors, w.start(r), w.end(r))
		}
	}
	spare := int32(nowhere)
	if !dissolving && len(w.idle.items) > 0 {
		spare = w.start(w.random.Pick(w.idle.items))
		w.anchors = append(w.anchors, spare)
		if w.random.Chance(openChance) {
			w.opening = spare
		}
	}
	if w.sheddable = mostShed; w.random.Chance(w.crossChance) && !w.cross(spare) {
		return false
	}
	w.sortPool()
	// Looking everywhere takes longer the more visits there are, and so is done less often.
	thorough := dissolving || w.random.Chance(thoroughVisits/(thoroughVisits+float64(len(w.seeds))))
	w.reckless = thorough && w.random.Chance(recklessChance)
	return w.recreate(thorough)
}

// acceptable judges a finished round.
func (w *worker) acceptable() bool {
	if w.hard > w.kept.hard || w.hard == w.kept.hard && !w.pays() || w.strict && w.overload > 0 || !w.altered() {
		return false
	}
	if w.doubt {
		for _, r := range w.touched {
			if !w.retime(r) {
				return false
			}
		}
	}
	return true
}

// pays reports whether a finished round is worth what it costs. More prizes are worth any driving, but not any overload.
func (w *worker) pays() bool {
	if w.holding && (w.prizes > w.kept.prizes || w.carried > w.slack) {
		return false
	}
	if gained := w.kept.prizes - w.prizes; gained > 0 && w.tolls > 0 {
		return w.spent() <= w.threshold+float64(gained)*w.prizePrice
	}
	return w.allowance() >= 0
}

// adjustTolls keeps each toll above what the room is worth on the way there and back, so that it never pays to pack
// the load of one route onto others.
func (w *worker) adjustTolls(routes []int32) {
	for _, r := range routes {
		on := &w.routes[r]
		if on.room >= 0 {
			on.toll *= w.tollFall
		} else if on.toll < math.MaxFloat32 {
			on.toll *= 1 + w.tollRise*min(greatestRise, 1-float64(on.room)/w.meanLoad)
		}
		trip := float64(w.nodes[w.start(r)].out+w.nodes[w.end(r)].in) + float64(w.vehicles[r].FixedCost)*w.perCost
		if least := w.leastToll + w.tripToll*trip/(1+float64(w.rooms[r])); on.toll < least {
			on.toll = least
		}
		w.kept.routes[r].toll = on.toll
	}
}

func (w *worker) resetTolls() {
	toll := w.leastToll
	if !w.holding {
		toll = max(toll, w.firstToll())
	}
	for _, r := range w.fleet {
		w.routes[r].toll, w.kept.routes[r].toll = toll, toll
	}
}

// firstToll makes an overload by one visit cost about as much as a few detours.
func (in *instance) firstToll() float64 { return startingToll * in.meanSpacing / max(1, in.meanLoad) }
