package search

import (
	"context"
	"math"

	"satisfactory/model"
)

// batchWork is about a millisecond of work.
const batchWork = 200_000

// Search is one run of the search.
type Search struct {
	*worker
	crew    *crew   // nil on one thread
	backlog []int32 // the visits that construction has yet to place
	built   bool
	cycle   int
	stride  float64
	// best has the free visits of each route in the best plan so far. offset is what the pins add to its score.
	best              [][]int32
	bestScore, offset model.Score
}

// New sets up a search. It gives ctx's error if that ends first.
func New(ctx context.Context, task *Task, start model.Start) (model.Search, error) {
	in, err := newInstance(ctx, task)
	if err != nil {
		return nil, err
	}
	w := &worker{state: newState(in), random: random(start.Seed)}
	w.random = random(w.random.next())
	for c := range in.n {
		w.seeds = append(w.seeds, c)
	}
	w.fleet = append(w.fleet, w.idle.items...)
	s := &Search{worker: w, stride: 4 * in.meanSpacing, best: make([][]int32, len(in.vehicles)), bestScore: in.score(w.totals)}
	s.offset = task.PinsAlone.Sub(s.bestScore)
	w.takeOver(start.Plan)
	s.noteBest()
	if len(w.fleet) > 0 {
		s.backlog = w.backlog()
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
	if pace.Cycle != s.cycle {
		s.cycle = pace.Cycle
		s.restoreBest()
	}
	s.climate = s.climateAt(pace)
	if s.strict && s.overload > 0 {
		s.unload()
	}
	var effort model.Effort
	if s.crew != nil {
		effort = s.crew.step(s.worker, pace)
		s.noteBest()
	} else {
		effort = s.run(batchWork, pace.MaxMoves, pace.MaxSteps, s.noteBest)
	}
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
	for s.work = 0; s.work < batchWork && len(s.backlog) > 0; s.backlog = s.backlog[1:] {
		s.place(s.backlog[0])
	}
	s.noteBest()
	s.built = len(s.backlog) == 0
	return model.Effort{Constructing: !s.built, Done: s.built && s.finished()}
}

// finished reports whether there is nothing to decide, or nothing left to gain.
func (s *Search) finished() bool {
	return len(s.seeds) == 0 || len(s.fleet) == 0 || s.bestScore == model.Score{}
}

func (s *Search) climateAt(pace model.Pace) climate {
	used := max(1, len(s.fleet)-len(s.idle.items))
	routed := len(s.seeds) - len(s.waiting.items) - len(s.aside.items)
	c := climate{
		strict:        len(s.waiting.items) > 0 || pace.Progress > strictFrom,
		blink:         uint32(blinkChance * (1 << 32)),
		tried:         min(s.listed, triedNeighbours),
		longestString: max(2, min(longestString, (routed+used-1)/used)),
	}
	if s.windowed {
		c.tried = min(s.listed, triedWindowedNeighbours)
	}
	c.mostStrings = 4*meanRemoved/float64(1+c.longestString) - 1
	// A cycle with few rounds for each visit could not mend what much heat would break.
	hottest := min(hottest, hottest*math.Pow(float64(pace.CycleMoves)/float64(s.n)/ampleRounds, heatPower))
	hottest = max(hottest, coldest)
	s.stride = min(s.stride, s.meanStride())
	c.temperature = math.Pow(s.stride, stridePower) * math.Pow(s.meanSpacing/2, 1-stridePower) * hottest * math.Pow(coldest/hottest, pace.Progress)
	c.temperature *= min(1, max(0.02, (1-pace.Progress)/quenchShare))
	share := overloadedShare * max(0, 1-pace.Progress/settledBy)
	c.tollRise, c.tollFall = math.Exp(tollStep*(1-share)), math.Exp(-tollStep*share)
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

func (s *Search) noteBest() {
	score := s.score(s.totals)
	if s.overload > 0 || !score.Better(s.bestScore) {
		return
	}
	for _, r := range s.changed.items {
		s.best[r] = s.appendRoute(s.best[r][:0], r)
	}
	s.changed.empty()
	s.bestScore = score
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
