// Package engine runs a model's search: it owns the clock, termination, cooling, threads and the best plan so far.
// It knows no one model and does no I/O.
package engine

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"satisfactory/model"
	"satisfactory/protocol"
)

// Job is one attempt at solving a problem.
type Job struct {
	Instance *model.Instance
	// Warm is the best plan of an earlier attempt. When it is nil, the search starts from the input's plan.
	Warm model.Plan
	// Run gives the seed, the threads and the limits. With no limit, the solve goes on until it is stopped.
	Run protocol.RunConfig
	// Meter holds what is used of the limits already, and counts on. When it is nil, nothing is used.
	Meter *Meter
	// Report is given the first plan as soon as it is built, and then the latest better one at most once in Interval.
	// It may be nil. It is called by one goroutine at a time, owns the plan, and must not block.
	Report   func(Best)
	Interval time.Duration
}

// Best is a plan and the score that the search claims for it.
type Best struct {
	Plan  model.Plan
	Score model.Score
}

// Solve searches until a limit is reached, nothing is left to gain, or ctx ends. None of these is an error. It
// returns the best plan, which is never worse than the one it started from. If it is stopped in set-up and the input
// held no legal plan, there is none.
func Solve(ctx context.Context, job Job) (*Best, error) {
	if job.Meter == nil {
		job.Meter = NewMeter(Usage{})
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if limit := time.Duration(job.Run.Termination.SpentLimit); limit > 0 {
		ctx, stop = context.WithTimeout(ctx, limit-job.Meter.Usage().Spent)
		defer stop()
	}
	s := &solve{Job: job, stop: stop}
	err := Contain(func() error { return s.run(ctx) })
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return s.record.orStart(), nil
	}
	return s.record.final, err
}

// solve is the state that a Job's searches share.
type solve struct {
	Job
	stop     context.CancelFunc
	record   record
	searches int64
}

// run sets up as many searches as the threads allow, each with its own seed, and drives them side by side.
func (s *solve) run(ctx context.Context) error {
	start := model.Start{Plan: s.Warm, Warm: s.Warm != nil, Threads: max(1, s.Run.MaxThreadCount)}
	if !start.Warm {
		start.Plan = s.Instance.Problem.Given()
	}
	if s.Run.Seed != nil {
		start.Seed = uint64(*s.Run.Seed)
	}
	s.record.open(s.Job, Best{Plan: start.Plan.Clone(), Score: s.Instance.Score(start.Plan)})
	first, err := s.setUp(ctx, start)
	if err != nil {
		return err
	}
	team := 1
	if shared, ok := first.(model.Team); ok {
		team = max(1, shared.Threads())
	}
	s.searches = int64(max(1, start.Threads/team))

	var others errgroup.Group
	for i := range uint64(s.searches - 1) {
		const seedStride = 0x9e3779b97f4a7c15 // keeps these seeds away from the small ones that users choose
		own := model.Start{Plan: s.record.start.Plan.Clone(), Warm: start.Warm, Seed: start.Seed + (i+1)*seedStride, Threads: team}
		others.Go(func() error {
			defer s.stop()
			return Contain(func() error {
				search, err := s.Instance.Problem.Search(ctx, own)
				if err == nil {
					s.drive(ctx, search, team)
				} else if ctx.Err() != nil {
					return nil
				}
				return err
			})
		})
	}
	err = Contain(func() error { s.drive(ctx, first, team); return nil })
	s.stop()
	return errors.Join(err, others.Wait())
}

// setUp lends every thread to the first search while it is made.
func (s *solve) setUp(ctx context.Context, start model.Start) (model.Search, error) {
	threads := newTeam(start.Threads)
	defer threads.disband()
	start.Together = threads.together
	return s.Instance.Problem.Search(ctx, start)
}

// drive steps one search until the solve is over. It takes one step even if it is over already, so that a search
// that was set up always has a plan to show.
func (s *solve) drive(ctx context.Context, search model.Search, team int) {
	limits := s.Run.Termination
	threads := newTeam(team)
	defer threads.disband()
	pace := model.Pace{Together: threads.together}
	var cooling *cooling
	for {
		pace.MaxMoves, pace.MaxSteps = allowance(limits, s.Meter.Usage(), s.searches)
		effort := search.Step(pace)
		used := s.Meter.add(effort)
		over := effort.Done || ctx.Err() != nil
		if !effort.Constructing {
			stalled := s.record.offer(search, used.Spent)
			over = over || stalled || reached(limits, used)
			if cooling == nil {
				cooling = newCooling(limits, used, s.searches)
			}
			cooling.advance(used, &pace)
		}
		if over {
			s.record.close(search)
			return
		}
	}
}

// Audit checks the score that a search claims against the plain scorer.
func Audit(instance *model.Instance, best Best) error {
	if plain := instance.Score(best.Plan); plain != best.Score {
		return fmt.Errorf("the search scored a plan %s, but the plain scorer gives %s", best.Score, plain)
	}
	return nil
}
