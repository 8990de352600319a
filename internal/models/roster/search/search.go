// Package search improves rosters. It anneals over rows that are always legal, and prices each move by its
// difference. It reads no clock, and never explains: that is the plain scorer's job, which audits it.
package search

import (
	"context"
	"math"

	"satisfactory/internal/models/roster/rota"
	"satisfactory/model"
)

const (
	// batch is the moves that a crew tries in one step, and round those between two looks for a new best plan.
	batch, round = 16384, 512
	// smallestCrew is the fewest people that give a thread of their own enough to swap.
	smallestCrew = 48
)

// Search is a model.Search and a model.Team.
type Search struct {
	*board
	record
	builder *builder
	// whole is the crew of everyone, which does the work that is not shared. On one thread it is the only crew.
	whole *crew
	crews []*crew
	// deck holds everyone, in the order in which they were last dealt to the crews.
	deck           []*person
	cycle, batches int
}

// New sets up a search. pins is the plain scorer's score of the pinned assignments alone.
func New(ctx context.Context, problem *rota.Problem, start model.Start, pins model.Score) (*Search, error) {
	b, err := newBoard(ctx, problem)
	if err != nil {
		return nil, err
	}
	seeds := random(start.Seed)
	s := &Search{board: b, builder: &builder{rows: start.Plan, warm: start.Warm}, whole: newCrew(b, seeds.next())}
	s.begin(b, pins)
	s.whole.enlist(b.people)
	for day := range s.whole.owns {
		s.whole.owns[day] = true
	}
	s.whole.listWanting()
	s.collect(s.whole)
	s.crews = []*crew{s.whole}
	if threads := min(start.Threads, len(b.people)/smallestCrew); threads > 1 {
		s.crews, s.deck = nil, append(s.deck, b.people...)
		for range threads {
			s.crews = append(s.crews, newCrew(b, seeds.next()))
		}
	}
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
		s.settle(s.whole)
		return model.Effort{Constructing: s.builder != nil}
	}
	if pace.Cycle != s.cycle {
		s.cycle = pace.Cycle
		s.restore()
	}
	return s.anneal(pace, s.temperature(pace))
}

func (s *Search) settle(crews ...*crew) {
	s.collect(crews...)
	s.keep(s.tables)
}

// restore puts the best plan back on the board.
func (s *Search) restore() {
	for _, p := range s.dirty {
		s.whole.setRow(p, s.bestRows[p.number])
	}
	s.settle(s.whole)
	s.batches = 0
}

func (s *Search) temperature(pace model.Pace) float64 {
	hot, cold := s.usual/4, s.fine/10
	room := float64(pace.CycleMoves) / float64(len(s.people)*s.open.Count())
	hot = max(cold, hot*min(1, room/1000))
	return hot * math.Pow(cold/hot, pace.Progress)
}

// anneal has each crew try a batch of moves.
func (s *Search) anneal(pace model.Pace, temperature float64) (effort model.Effort) {
	threads := int64(len(s.crews))
	if threads == 1 {
		for c := s.whole; c.moves < min(batch, pace.MaxMoves) && c.steps < pace.MaxSteps; s.settle(c) {
			c.anneal(temperature, min(round, pace.MaxMoves-c.moves), pace.MaxSteps-c.steps)
		}
	} else {
		dealt := s.deal()
		pace.Together(func(thread int) {
			c, share := s.crews[thread], func(n int64) int64 { return n/threads + min(1, max(0, n%threads-int64(thread))) }
			if dealt {
				c.enlist(s.deck[len(s.deck)*thread/len(s.crews) : len(s.deck)*(thread+1)/len(s.crews)])
				c.listWanting()
			}
			c.anneal(temperature, min(2*batch, share(pace.MaxMoves)), min(2*batch, share(pace.MaxSteps)))
		})
		s.settle(s.crews...)
	}
	for _, c := range s.crews {
		effort.Moves, effort.Steps = effort.Moves+c.moves, effort.Steps+c.steps
		c.moves, c.steps = 0, 0
	}
	return effort
}

// deal shares out the people and the days afresh, every few batches: rows are slow to move between processors.
func (s *Search) deal() bool {
	const daysTogether = 4
	if s.batches++; (s.batches-1)%(2+len(s.people)/500) != 0 {
		return false
	}
	r := &s.whole.random
	shuffle(r, s.deck)
	for day, owner, phase := 0, 0, r.below(daysTogether); day < s.Days; day++ {
		if day == 0 || day%daysTogether == phase {
			owner = r.below(len(s.crews))
		}
		for thread, c := range s.crews {
			c.owns[day] = thread == owner
		}
	}
	return true
}
