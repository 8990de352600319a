// Package search improves rosters by two methods, over rows that are always legal. In a dive, a market of blended rows
// sets prices on shifts, a planner finds each person's best row at those prices, and the blends are then resolved to
// one row each. Between dives, crews anneal with moves that are priced by their difference.
//
// It reads no clock, and never explains: that is the job of the plain scorer, which audits it.
package search

import (
	"context"
	"slices"

	"satisfactory/internal/models/roster/rota"
	"satisfactory/internal/wyrand"
	"satisfactory/model"
)

const (
	// batch is the moves that a crew tries in one step, and round those between two looks for a new best plan.
	batch, round = 16384, 512
	// smallestCrew is the fewest people that give a thread of their own enough to swap.
	smallestCrew = 48
	// largestCrew is the most people whose rows stay in a processor's cache.
	largestCrew = 256
)

// Search is a model.Search and a model.Team.
type Search struct {
	*board
	record
	builder *builder
	diver   *diver
	// restoring says that the best plan is being put back on the board, and restored how many rows are.
	restoring bool
	restored  int
	// whole is the crew of everyone, which does the work that is not shared. On one thread it is the only crew.
	whole *crew
	// crews has one for each thread, and everyCrew has whole too.
	crews, everyCrew []*crew
	// deck holds everyone, in the order in which they were last dealt to the crews. It is nil if whole is the only one.
	deck []*person
	// batches counts those since the board was last changed by whole, and dealt the deals from this shuffle.
	cycle, batches, dealt int
}

// New sets up a search. pins is the plain scorer's score of the pinned assignments alone.
func New(ctx context.Context, problem *rota.Problem, start model.Start, pins model.Score) (*Search, error) {
	b, err := newBoard(ctx, problem)
	if err != nil {
		return nil, err
	}
	seeds := wyrand.Source(start.Seed)
	s := &Search{board: b, builder: &builder{rows: start.Plan, warm: start.Warm}, whole: newCrew(b, seeds.Next())}
	s.begin(b, pins)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s.whole.enlist(b.people)
	for day := range s.whole.owns {
		s.whole.owns[day] = true
	}
	s.whole.listWanting()
	s.crews, s.everyCrew = []*crew{s.whole}, []*crew{s.whole}
	if threads := max(1, min(start.Threads, len(b.people)/smallestCrew)); threads > 1 || len(b.people) > 2*largestCrew {
		s.crews, s.deck = nil, append(s.deck, b.people...)
		for range threads {
			s.crews = append(s.crews, newCrew(b, seeds.Next()))
		}
		s.everyCrew = append(s.everyCrew, s.crews...)
	}
	s.collect(s.everyCrew)
	s.diver = &diver{market: newMarket(b), planWork: b.firstPlanWork(), tight: slices.ContainsFunc(b.people, (*person).tight)}
	return s, nil
}

// Threads is how many threads Step keeps busy.
func (s *Search) Threads() int { return len(s.crews) }

// Best is the score of Plan.
func (s *Search) Best() model.Score { return s.best }

// Plan is the best plan so far.
func (s *Search) Plan() model.Plan { return s.plan(s.bestRows) }

// Step does a batch of work.
func (s *Search) Step(pace model.Pace) model.Effort {
	if len(s.shifts) == 1 {
		return model.Effort{Done: true}
	}
	if s.builder != nil {
		if s.builder.step(s.whole) {
			s.builder = nil
		}
		s.settle()
		return model.Effort{Constructing: s.builder != nil}
	}
	if pace.Cycle != s.cycle && s.diver.interruptible() {
		s.cycle, s.restoring = pace.Cycle, true
		s.diver.phase, s.diver.opened, s.diver.dived = resting, false, false
	}
	if s.restoring {
		return s.restore(pace)
	}
	return s.dive(pace)
}

// restore puts some more rows of the best plan back on the board.
func (s *Search) restore(pace model.Pace) model.Effort {
	work := 0
	for ; s.restored < len(s.dirty) && work < stepWork; s.restored++ {
		p := s.dirty[s.restored]
		s.whole.setRow(p, s.bestRows[p.number])
		work += 30 * len(p.cells)
	}
	if s.restored == len(s.dirty) {
		s.settle()
		s.restoring, s.restored, s.batches = false, 0, 0
	}
	return effortOf(work, pace)
}

// settle books all moves made, and keeps the board if it is the best so far.
func (s *Search) settle() {
	s.collect(s.everyCrew)
	s.keep(s.tables)
}
