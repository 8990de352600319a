package search

import "math"

// climate is how rounds are made. It holds for a batch.
type climate struct {
	temperature float64 // in seconds of driving
	strict      bool    // no route may be overloaded
	// holding says that the vehicles are full, so that no round gives up a prize while the routes are shortened.
	holding bool
	// sparing keeps all free room for the overload that is on its way to it.
	sparing bool
	// In each round that touches it, an overloaded route's toll grows by tollRise or more, and another's shrinks to tollFall.
	tollRise, tollFall, leastToll, tripToll float64
	// While not every visit is served, these are what a unit of prize, a second of service and a unit of load count as.
	prizePrice, servicePrice, loadPrice float64
	dissolveCredit                      float64 // in fixed costs
	crams                               int     // how many waiting visits are crammed in before the batch
	crossChance                         float64
	tried                               int // how many neighbours a visit is tried beside
	longestString                       int
}

// climateAt is the climate at some point of a pass of some moves for each visit.
// It changes nothing, so that threads may ask at once.
func (s *Search) climateAt(progress, moves, heat float64, overloaded bool) climate {
	share, trip := overloadedShare, tripToll
	if s.mixed {
		share, trip = mixedOverloadedShare, mixedTripToll
	}
	share *= max(0, 1-progress/settledBy)
	c := climate{
		strict:         progress > strictFrom,
		tollRise:       tollStep * (1 - share),
		tollFall:       1 - tollStep*share,
		tripToll:       trip,
		leastToll:      leastToll * s.firstToll(),
		prizePrice:     math.Inf(1),
		dissolveCredit: dissolveCredit * max(0, 1-progress/dissolveUntil),
		crossChance:    crossChance,
		tried:          min(s.listed, triedNeighbours),
		longestString:  longestString,
	}
	if s.windowed {
		c.crossChance, c.tried, c.longestString = windowedCrossChance, min(s.listed, triedWindowedNeighbours), longestWindowedString
	}
	lost, aside := -s.bestScore.Medium, s.asidePrizes()
	if s.holding {
		lost = min(lost, s.prizes) // the fleet as a whole has the room, though the best plan lags until the overload is gone
	}
	scarce := s.leastLost > aside
	if scarce && lost > s.leastLost && progress < crammingUntil {
		c.loadPrice = loadWorth * s.meanSpacing / max(1, s.meanLoad)
	}
	switch {
	case lost <= aside:
	case scarce && (lost <= s.leastLost || progress > holdingFrom && (s.holding || s.packed())):
		c.hold(progress, moves, s.firstToll(), overloaded)
		if c.loadPrice > 0 {
			c.crams = int(min(mostCrams, math.Ceil(float64(lost-s.leastLost)/s.meanPrize)))
		}
	default:
		// Visits bid for room: one may overload a route for as much toll as its prize is worth. The overload then
		// travels from route to route until it meets room, which gathers up scraps of room that no visit fits in.
		worth := visitWorth * s.meanSpacing
		c.strict, c.prizePrice, c.leastToll = progress > biddingUntil, worth/s.meanPrize, biddingToll*worth/max(1, s.meanLoad)
		if s.timed && progress < serviceUntil {
			c.servicePrice = servicePrice
		}
	}
	c.temperature = s.temperatureAt(progress, heat, c.holding)
	return c
}

func (s *Search) temperatureAt(progress, heat float64, holding bool) float64 {
	if s.windowed && holding {
		heat *= heldWindowedHeat
	} else if s.windowed {
		heat *= windowedHeat
	}
	cold := coldest * s.stride
	hot := max(cold, hottest*heat*s.meanSpacing)
	return hot * math.Pow(cold/hot, progress) * min(1, max(0, 1-progress)/quenchShare)
}

// hold sets the tolls for a fleet that is full.
func (c *climate) hold(progress, moves, firstToll float64, overloaded bool) {
	c.holding, c.sparing = true, overloaded && progress > sparingFrom
	c.strict = progress > firmFrom && !overloaded || progress > firmBy
	c.leastToll, c.tripToll = heldToll*firstToll, 0
	haste := math.Sqrt(max(1, heldMoves/moves))
	c.tollRise, c.tollFall = heldTollStep*haste*math.Exp(heldTollGrowth*(progress-firmFrom)), 1
}

// acclimatise moves to another climate. It reports whether that called for an end to overload, which may cost visits.
func (w *worker) acclimatise(to climate) (unloaded bool) {
	from := w.climate
	if w.climate = to; to.leastToll != from.leastToll {
		w.resetTolls() // bidding or holding begins or ends, and tolls move slowly
	}
	if unloaded = to.strict && !from.strict || to.holding && !from.holding; unloaded {
		w.unload()
		w.keep()
	}
	for range to.crams {
		w.cram()
	}
	if w.slack = 0; to.holding && !to.sparing {
		free, _ := w.freeRoom()
		w.slack = bounded(free)
	}
	return unloaded
}
