package model

// Start is what a search begins with.
type Start struct {
	// Plan is the input's plan, or in a warm start the best so far. Unless it is warm, it may break any rule.
	Plan Plan
	// Warm says that Plan came from an earlier search of this problem, and needs no construction.
	Warm bool
	// Seed is the only source of chance.
	Seed uint64
	// Threads is how many threads a Team may keep busy.
	Threads int
	// Together is Pace.Together for all of Threads, until set-up is over. It may be nil; Divide is the way to use it.
	Together func(work func(thread int))
}

// Divide shares a long loop of set-up among the threads. It calls work for runs that together cover 0 up to count.
func (s Start) Divide(count int, work func(from, to int)) {
	if s.Together == nil {
		work(0, count)
		return
	}
	s.Together(func(thread int) { work(thread*count/s.Threads, (thread+1)*count/s.Threads) })
}

// Search improves a plan, a batch of moves at a time. One goroutine calls it.
type Search interface {
	// Step does a batch of work: about a millisecond, never more than twenty, construction included. The batch's size
	// follows from counts and never from a clock, so that a seed and a move limit always give the same plan.
	Step(pace Pace) Effort
	// Best is the score of the best plan so far. It is cheap, and it is audited against the plain scorer. During
	// construction it is the score of the part that is built.
	Best() Score
	// Plan returns a copy of the best plan so far. It breaks no hard rule that the input's pins do not.
	Plan() Plan
}

// Team is a Search that can share its own work among threads. Any other Search is run once for each thread, with
// different seeds, and the best result counts.
type Team interface {
	// Threads is how many of Start.Threads the search keeps busy, at least 1. Step then calls Pace.Together.
	Threads() int
}

// Pace tells a search how far along it is. The engine divides a solve into cycles, short ones first, so that the best
// plan is good whenever the solve is stopped. A search is hot at the start of a cycle and cold at its end.
type Pace struct {
	// Cycle counts from 0. When it changes, the search goes on from its best plan and heats up again.
	Cycle int
	// Progress runs from 0 to 1 within the cycle. It stays 0 during construction.
	Progress float64
	// CycleMoves is about how many moves the whole cycle has room for, on all of a Team's threads. A search that
	// cannot cool from its usual heat in so few starts cooler. It is 0 until the engine has seen the search's speed.
	CycleMoves int64
	// MaxMoves and MaxSteps are the most moves that this batch may try, and accept. Both are at least 1.
	MaxMoves, MaxSteps int64
	// Together calls work once for each of a Team's threads, at the same time, and returns when all have.
	Together func(work func(thread int))
}

// Effort is what one Step did.
type Effort struct {
	// Moves were tried and Steps accepted. Construction counts for neither.
	Moves, Steps int64
	// Constructing says that the first plan is not whole yet.
	Constructing bool
	// Done says that no better plan exists, or that there is nothing to decide.
	Done bool
}
