package search

import (
	"math"

	"satisfactory/internal/wyrand"
	"satisfactory/model"
)

// temperature falls from hot to cold between two points of the cycle. It starts cooler where there are too few moves
// for each cell to cool from so hot.
func (s *Search) temperature(pace model.Pace, from, to, hot float64) float64 {
	cold := coldShare * s.fine
	room := float64(pace.CycleMoves) * (to - from) / float64(len(s.people)*s.open.Count())
	hot = max(cold, hot*min(1, room/movesPerCell))
	return hot * math.Pow(cold/hot, max(0, pace.Progress-from)/(to-from))
}

// anneal has each crew try a batch of moves.
func (s *Search) anneal(pace model.Pace, temperature float64) (effort model.Effort) {
	// A short cycle needs short batches, to have several temperatures.
	const batchesPerCycle = 64
	most := min(pace.MaxMoves, max(round, min(batch*int64(len(s.crews)), pace.CycleMoves/batchesPerCycle)))
	if s.deck == nil {
		for c := s.whole; c.moves < most && c.steps < pace.MaxSteps; s.settle() {
			c.anneal(temperature, min(round, most-c.moves), pace.MaxSteps-c.steps)
		}
	} else {
		hands, threads := s.deal(), int64(len(s.crews))
		pace.Together(func(thread int) {
			c, share := s.crews[thread], func(n int64) int64 { return n/threads + min(1, max(0, n%threads-int64(thread))) }
			if hands != nil {
				c.enlist(hands[len(hands)*thread/len(s.crews) : len(hands)*(thread+1)/len(s.crews)])
				c.listWanting()
			}
			c.anneal(temperature, share(most), share(min(most, pace.MaxSteps)))
		})
		s.settle()
	}
	for _, c := range s.crews {
		effort.Moves, effort.Steps = effort.Moves+c.moves, effort.Steps+c.steps
		c.moves, c.steps = 0, 0
	}
	return effort
}

// deal shares out the days afresh, and gives the next people of the deck to be shared out. It gives nil for every
// other batch, since rows are slow to bring into a cache.
func (s *Search) deal() []*person {
	const daysTogether = 4
	if s.batches++; s.batches%2 == 0 {
		return nil
	}
	r := &s.whole.random
	for day, owner, phase := 0, 0, r.Below(daysTogether); day < s.Days; day++ {
		if day == 0 || day%daysTogether == phase {
			owner = r.Below(len(s.crews))
		}
		for thread, c := range s.crews {
			c.owns[day] = thread == owner
		}
	}
	s.whole.wanting = s.whole.wanting[:0]
	deals := (len(s.deck)-1)/(largestCrew*len(s.crews)) + 1
	if s.dealt %= deals; s.dealt == 0 {
		wyrand.Shuffle(r, s.deck)
	}
	s.dealt++
	return s.deck[len(s.deck)*(s.dealt-1)/deals : len(s.deck)*s.dealt/deals]
}
