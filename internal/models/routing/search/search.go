package search

import (
	"context"

	"satisfactory/internal/wyrand"
	"satisfactory/model"
)

// Search is one run of the search.
type Search struct {
	*worker
	crew    *crew   // on one thread, nil until there are regions
	growth  *growth // nil once it is over
	backlog []int32 // the visits that construction has yet to place
	built   bool
	schedule
	// best has the free visits of each route in the best plan so far. offset is what the pins add to its score.
	best              [][]int32
	bestScore, offset model.Score
	bestIdle          int
}

// New sets up a search. It gives ctx's error if that ends first.
func New(ctx context.Context, task *Task, start model.Start) (model.Search, error) {
	in, err := newInstance(ctx, task, start)
	if err != nil {
		return nil, err
	}
	w := &worker{state: newState(in), random: wyrand.Source(start.Seed)}
	w.random = wyrand.Source(w.random.Next())
	for c := range in.n {
		w.seeds = append(w.seeds, c)
	}
	w.fleet = append(w.fleet, w.idle.items...)
	s := &Search{worker: w, schedule: schedule{cycle: -1, stride: 4 * in.meanSpacing}, best: make([][]int32, len(in.vehicles)), bestScore: in.score(w.totals)}
	s.offset = task.PinsAlone.Sub(s.bestScore)
	w.takeOver(start.Plan)
	s.noteBest()
	switch {
	case !w.afresh():
		s.backlog = w.backlog()
	case w.suitsSavings():
		w.laySavings(ctx)
		s.backlog = w.backlog()
	default:
		s.growth = newGrowth(w)
	}
	if threads := min(start.Threads, len(w.seeds)/visitsPerThread, len(w.fleet)/routesPerThread); threads > 1 {
		s.crew = newCrew(w, threads)
	}
	return s, ctx.Err()
}

// Step does a batch of construction, or of rounds.
func (s *Search) Step(pace model.Pace) model.Effort {
	if !s.built {
		return s.construct()
	}
	s.cool(pace)
	var effort model.Effort
	switch {
	case s.refining:
		effort = s.crew.refine(s, pace)
	case s.Threads() > 1:
		effort = s.crew.anneal(s.worker, pace)
		s.noteBest()
	default:
		effort = s.run(batchWork, pace.MaxMoves, pace.MaxSteps, s.noteBest)
	}
	s.harvest()
	effort.Done = s.finished()
	return effort
}

// run makes rounds until it has done some work or reached a count, and calls changed after each that is accepted.
func (w *worker) run(work int, moves, steps int64, changed func()) (effort model.Effort) {
	for w.work = 0; w.work < work && effort.Moves < moves && effort.Steps < steps; effort.Moves++ {
		if w.round() {
			effort.Steps++
			changed()
		}
	}
	return effort
}

func (s *Search) construct() model.Effort {
	for s.work = 0; s.work < batchWork && !s.built; {
		switch {
		case s.growth != nil:
			if !s.growth.step() {
				s.growth, s.backlog = nil, s.worker.backlog()
			}
		case len(s.backlog) > 0 && len(s.fleet) > 0:
			if c := s.backlog[0]; !s.place(c) {
				s.unfit[c] = s.hopeless(c)
				s.file(c)
			}
			s.backlog = s.backlog[1:]
		default:
			s.built, s.leastLost = true, s.lostPrizes()
		}
	}
	s.keep()
	s.noteBest()
	return model.Effort{Constructing: !s.built, Done: s.built && s.finished()}
}

// finished reports whether there is nothing to decide, or nothing left to gain.
func (s *Search) finished() bool {
	return len(s.seeds) == 0 || len(s.fleet) == 0 || s.bestScore == model.Score{}
}

// noteBest records the plan if it is the best yet, or as good with fewer vehicles.
func (s *Search) noteBest() {
	score := s.score(s.totals)
	if s.overload > 0 || !score.Better(s.bestScore) && (score != s.bestScore || len(s.idle.items) <= s.bestIdle) {
		return
	}
	for _, r := range s.changed.items {
		s.best[r] = s.appendRoute(s.best[r][:0], r)
	}
	s.changed.empty()
	s.bestScore, s.bestIdle = score, len(s.idle.items)
}

// harvest sees whether an overloaded plan would be the best yet once unloaded, since the solve may end at any time.
func (s *Search) harvest() {
	if s.overload == 0 || !s.score(s.totals).Better(s.bestScore) {
		return
	}
	s.unload()
	mark := func() {
		for _, r := range s.touched {
			s.changed.put(r, true)
		}
	}
	mark()
	s.noteBest()
	mark()
	s.undo()
}

func (s *Search) restoreBest() {
	for _, r := range s.changed.items {
		s.vacate(r)
	}
	s.keep()
	for _, r := range s.changed.items {
		s.lay(r, s.best[r])
	}
	s.changed.empty()
}

// Best is the score of the best plan so far.
func (s *Search) Best() model.Score { return s.bestScore.Add(s.offset) }

// Plan is the best plan so far, pinned visits included.
func (s *Search) Plan() model.Plan {
	plan := make(model.Plan, len(s.best))
	for r, visits := range s.best {
		plan[r] = append(make([]int32, 0, len(s.vehicles[r].Pinned)+len(visits)), s.vehicles[r].Pinned...)
		for _, c := range visits {
			plan[r] = append(plan[r], s.visits[c].index)
		}
	}
	return plan
}

// Threads is how many threads share this search's plan. The engine runs other searches on the rest.
func (s *Search) Threads() int {
	if s.crew == nil {
		return 1
	}
	return len(s.crew.workers)
}
