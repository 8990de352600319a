package search

import (
	"math"
	"slices"

	"satisfactory/model"
)

// stepWork is the work of one step, and moveWork what counts as one move, in the planner's units.
const stepWork, moveWork = 1_000_000, 110

// effortOf counts work as moves, so that a limit on moves or steps ends any kind of search.
func effortOf(work int, pace model.Pace) model.Effort {
	const movesPerStep = 100
	moves := min(pace.MaxMoves, int64(work)/moveWork+1)
	return model.Effort{Moves: moves, Steps: min(pace.MaxSteps, moves/movesPerStep+1)}
}

// phase is a part of a dive.
type phase int

const (
	// resting is between dives, with the best plan on the board.
	resting phase = iota
	// entering puts the rows of those who take part on the market.
	entering
	// trading blends rows, and then resolves the blends.
	trading
	// adopting puts the result on the board, where it may overfill a shift, and mending sees to that.
	adopting
	mending
	// polishing anneals.
	polishing
)

// diver fills a cycle with dives. A dive takes some people's rows to the market, and comes back with new ones.
type diver struct {
	*market
	phase phase
	// next is the trader that the phase has come to.
	next int
	// opened says that the cycle has begun, and dived that it has had a dive.
	opened, dived bool
	// tight says that some contract leaves the annealer few legal moves.
	tight bool
	// unplannable says that the planner could serve nobody in a dive.
	unplannable bool
	// The phase runs from one point of the cycle's progress to another.
	from, to float64
	// hot is the temperature that polishing starts from.
	hot float64
	// calm counts the rounds of shopping, one for each trader, in which nothing has moved.
	calm int
	// planWork is the mean work of a plan and the trades that go with it.
	planWork float64
	// quoted is a copy of the prices, for threads that shop while another trades.
	quoted []float64
}

// interruptible reports whether the board is in a state to be restored from.
func (d *diver) interruptible() bool { return d.phase != adopting && d.phase != mending }

// dive does a step of the present dive.
func (s *Search) dive(pace model.Pace) model.Effort {
	d := s.diver
	if d.phase == resting {
		s.schedule(pace)
	}
	if d.phase == polishing && pace.Progress < d.to {
		return s.anneal(pace, s.temperature(pace, d.from, d.to, d.hot))
	}
	if d.phase == polishing {
		d.phase, s.restoring = resting, true
		return s.restore(pace)
	}
	// A short cycle needs short steps, for its progress to be felt.
	const stepsPerCycle = 256
	work, limit := 0, int(min(stepWork/moveWork, pace.MaxMoves, pace.CycleMoves/stepsPerCycle+1))*moveWork
	for ; work < limit && d.phase != polishing; work += s.collectWork() {
		if d.phase == trading {
			s.trade(pace)
			continue
		}
		d.visit(s.whole, d.traders[d.next])
		if d.next++; d.next == len(d.traders) {
			d.next = 0
			d.phase++
		}
	}
	if d.phase == polishing {
		s.settle()
		s.batches, d.hot = 0, s.usual*polishShare*s.whole.random.Fraction()
		d.from, d.to = pace.Progress, pace.Progress+(min(pace.Progress, d.to)-d.from)*(1/tradingShare-1)
	}
	return effortOf(work, pace)
}

func (s *Search) collectWork() int {
	work := s.diver.work + s.whole.planner.work
	s.diver.work, s.whole.planner.work = 0, 0
	for _, c := range s.crews {
		work, c.planner.work = work+c.planner.work, 0
	}
	return work
}

func (d *diver) visit(c *crew, t *trader) {
	d.work += 50 * len(c.row)
	switch p := t.p; d.phase {
	case entering:
		c.profiled(p)
		d.enter(c, t)
	case adopting:
		d.spell(c.row, t.heaviest().shifts)
		c.setRow(p, c.row)
	case mending:
		margins := func(id int32) float64 { return c.margin(p, id) }
		if !slices.ContainsFunc(p.cells, func(id int32) bool { return math.IsInf(c.covers[id].leave, -1) }) {
			if p.profile != nil && t.heaviest().weight < 0.99 {
				c.respond(p, margins, 1)
			}
		} else if p.profile == nil || !c.replan(p, margins, 3) || !c.setRow(p, c.row) {
			clear(c.row)
			c.setRow(p, c.row)
		}
	}
}
