package search

import (
	"math"

	"satisfactory/model"
)

// schedule divides the engine's cycle into passes, each of which cools from the best plan so far. There is one,
// unless the cycle is so long that several tries do better than one slow one.
type schedule struct {
	cycle, pass, passes int
	// stride is the least that meanStride has been: the scale of the changes that are left to make at the end.
	stride float64
}

// climate is how rounds are made. It holds for a batch.
type climate struct {
	temperature float64 // in seconds of driving
	strict      bool    // no route may be overloaded
	// In each round that touches it, an overloaded route's toll grows by tollRise or more, and another's shrinks to tollFall.
	tollRise, tollFall, leastToll float64
	// prizePrice is what a unit of prize is worth in tolls, and servicePrice what a second of service is in driving.
	// They matter only while not every visit has been served.
	prizePrice, servicePrice float64
	dissolveCredit           float64 // in fixed costs
	tried                    int     // how many neighbours a visit is tried beside
	longestString            int
	mostStrings              float64
}

// cool sets the climate for the next batch.
func (s *Search) cool(pace model.Pace) {
	visits := float64(s.n)
	if pace.Cycle != s.cycle {
		s.cycle, s.pass = pace.Cycle, -1
		s.passes = max(1, int(float64(pace.CycleMoves)/max(leastPass, movesPerPair*visits*visits)))
	}
	progress := pace.Progress * float64(s.passes)
	if pass := min(int(progress), s.passes-1); pass != s.pass {
		s.pass = pass
		s.restoreBest()
	}
	// A pass with few moves for each visit could not mend what much heat would break.
	length := float64(pace.CycleMoves) / float64(s.passes) / visits / ampleMoves
	heat := min(math.Pow(length, briefPower), math.Pow(length, lengthyPower))
	if s.pass > 0 && (s.passes-s.pass)%2 == 1 && s.passes > 2 {
		heat *= mildHeat
	}
	was := s.climate
	if s.climate = s.climateAt(progress-float64(s.pass), heat); s.leastToll < was.leastToll {
		// Every visit is served now, and the tolls of the bidding would take long to fall.
		for r := range s.routes {
			s.routes[r].toll, s.kept.routes[r].toll = s.firstToll(), s.firstToll()
		}
	}
	if s.strict && !was.strict {
		s.unload()
		s.keep()
		if s.score(s.totals).Medium < s.bestScore.Medium {
			s.restoreBest()
		}
	}
}

func (s *Search) climateAt(progress, heat float64) climate {
	used := max(1, len(s.fleet)-len(s.idle.items))
	routed := len(s.seeds) - len(s.waiting.items) - len(s.aside.items)
	share := overloadedShare * max(0, 1-progress/settledBy)
	c := climate{
		strict:   progress > strictFrom,
		tollRise: tollStep * (1 - share), tollFall: 1 - tollStep*share, leastToll: leastToll * s.firstToll(),
		prizePrice:     math.Inf(1),
		dissolveCredit: dissolveCredit * max(0, 1-progress/dissolveUntil),
		tried:          min(s.listed, triedNeighbours),
		longestString:  max(2, min(longestString, (routed+used-1)/used)),
	}
	c.mostStrings = 4*meanRemoved/float64(1+c.longestString) - 1
	if s.windowed {
		c.tried, heat = min(s.listed, triedWindowedNeighbours), heat*windowedHeat
	}
	s.stride = min(s.stride, s.meanStride())
	cold := coldest * s.stride
	hot := max(cold, hottest*heat*s.meanSpacing)
	c.temperature = hot * math.Pow(cold/hot, progress) * min(1, max(0, 1-progress)/quenchShare)

	if s.bestScore.Medium < -s.asidePrizes() {
		// Visits bid for room: one may overload a route for as much toll as its prize is worth. The overload then
		// travels from route to route until it meets room, which gathers up scraps of room that no visit fits in.
		worth := visitWorth * s.meanSpacing
		c.strict, c.prizePrice, c.leastToll = progress > biddingUntil, worth/s.meanPrize, biddingToll*worth/max(1, s.meanLoad)
		if s.timed && progress < serviceUntil {
			c.servicePrice = servicePrice
		}
	}
	return c
}

// meanStride is the mean drive from one visit to the next, but not far below their spacing.
func (s *Search) meanStride() float64 {
	drive, legs := s.travel, 0
	for r := range int32(len(s.routes)) {
		if drive -= s.nodes[s.start(r)].out; s.routes[r].size > 0 {
			drive, legs = drive-s.nodes[s.end(r)].in, legs+int(s.routes[r].size)-1
		}
	}
	if legs == 0 {
		return s.stride
	}
	return max(float64(drive)/float64(legs), s.meanSpacing/4)
}

func (s *Search) asidePrizes() (sum int64) {
	for _, c := range s.aside.items {
		sum += s.visits[c].prize
	}
	return sum
}
