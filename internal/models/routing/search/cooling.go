package search

import (
	"math"

	"satisfactory/model"
)

// schedule divides the engine's cycle. First come passes, each of which cools the whole of the best plan so far. There
// is one, unless the cycle is so long that several tries do better than one slow one. What is left goes to regions.
type schedule struct {
	cycle, pass, passes int
	whole               float64 // the passes' share of the cycle
	refining            bool    // they are over
	// regionScale is how many times the usual moves there is time to give a region.
	regionScale float64
	// stride is the least that meanStride has been: the scale of the changes that are left to make at the end.
	stride float64
	// leastLost is the prizes that no plan has the room for.
	leastLost int64
}

func (s *Search) startCycle(pace model.Pace) {
	visits := float64(s.n)
	each := float64(pace.CycleMoves) / visits
	s.cycle, s.pass, s.whole, s.refining = pace.Cycle, -1, 1, false
	enough := refiningMoves
	if s.holding && -s.bestScore.Medium <= s.leastLost {
		enough = heldRefiningMoves
	}
	if each > enough && visits > regionVisits && len(s.fleet)-len(s.idle.items) >= 2*leastRegionRoutes {
		s.whole = max(leastWhole, math.Pow(enough/each, refiningPower))
	}
	s.passes = max(1, int(s.whole*float64(pace.CycleMoves)/max(leastPass, movesPerPair*visits*visits)))
	s.regionScale = max(1, (1-s.whole)*each/regionMoves/regionSweeps)
}

// cool sets the climate for the next batch.
func (s *Search) cool(pace model.Pace) {
	if pace.Cycle != s.cycle {
		s.startCycle(pace)
	}
	if s.refining {
		return
	}
	if s.whole < 1 && pace.Progress >= s.whole {
		s.startRefining()
		return
	}
	progress := pace.Progress / s.whole * float64(s.passes)
	if pass := min(int(progress), s.passes-1); pass != s.pass {
		s.pass = pass
		s.restoreBest()
		if s.holding {
			s.resetTolls() // they have only risen
		}
	}
	// A pass with few moves for each visit could not mend what much heat would break.
	moves := max(1, s.whole*float64(pace.CycleMoves)/float64(s.passes)/float64(s.n))
	length := moves / ampleMoves
	heat := min(briefHeat*math.Pow(length, briefPower), math.Pow(length, lengthyPower))
	if s.pass > 0 && (s.passes-s.pass)%2 == 1 && s.passes > 2 {
		heat *= mildHeat
	}
	s.stride = min(s.stride, s.meanStride())
	if s.acclimatise(s.climateAt(progress-float64(s.pass), moves, heat, s.overload > 0)) && s.score(s.totals).Medium < s.bestScore.Medium {
		s.restoreBest()
	}
}

func (s *Search) startRefining() {
	s.restoreBest()
	if s.crew == nil {
		s.crew = newCrew(s.worker, 1)
	}
	s.crew.dropRegions()
	s.refining = true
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
