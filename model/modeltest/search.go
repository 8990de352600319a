package modeltest

import (
	"context"
	"errors"
	"fmt"
	"time"

	"satisfactory/internal/engine"
	"satisfactory/model"
	"satisfactory/protocol"
)

// solve runs a search through the engine, and audits every plan that it improves to.
func (c *checker) solve(threads int) (engine.Best, error) {
	var fault error
	var reported []engine.Best
	best, err := engine.Solve(context.Background(), engine.Job{
		Instance: c.instance,
		Run:      protocol.RunConfig{MaxThreadCount: threads, Termination: protocol.Termination{MoveCountLimit: c.moves}},
		Report: func(b engine.Best) {
			if fault == nil {
				fault, reported = engine.Audit(c.instance, b), append(reported[:min(1, len(reported))], b)
			}
		},
	})
	if err = errors.Join(fault, err); err != nil {
		return engine.Best{}, err
	}
	if len(reported) > 0 && engine.Audit(c.instance, reported[0]) != nil {
		return *best, errors.New("a plan changed after Plan had returned it")
	}
	return *best, engine.Audit(c.instance, *best)
}

func (c *checker) audit() (err error) {
	if c.best, err = c.solve(1); err != nil {
		return err
	}
	_, err = c.solve(2)
	return err
}

func (c *checker) determinism() error {
	again, err := c.solve(1)
	if err == nil && !again.Plan.Equal(c.best.Plan) {
		return fmt.Errorf("one seed and one move limit gave two plans, of %s and %s", c.best.Score, again.Score)
	}
	return err
}

// onePace lets a batch try and accept one move.
var onePace = model.Pace{MaxMoves: 1, MaxSteps: 1, Together: func(work func(int)) { work(0) }}

func (c *checker) warmStart() error {
	search, err := c.instance.Problem.Search(context.Background(), model.Start{Plan: c.best.Plan.Clone(), Warm: true, Threads: 1})
	if err != nil {
		return err
	}
	if search.Step(onePace).Constructing {
		return errors.New("the search constructs a plan although it was given one")
	}
	if c.best.Score.Better(search.Best()) {
		return fmt.Errorf("the search was given a plan of %s, and its best is %s", c.best.Score, search.Best())
	}
	return engine.Audit(c.instance, engine.Best{Plan: search.Plan(), Score: search.Best()})
}

// stopping checks that the search can be left at any batch of its construction with a sound plan, that a batch keeps
// to its allowance, and that set-up gives way.
func (c *checker) stopping() error {
	start := model.Start{Plan: c.instance.Problem.Given(), Threads: 1}
	search, err := c.instance.Problem.Search(context.Background(), start)
	if err != nil {
		return err
	}
	for effort := (model.Effort{Constructing: true}); effort.Constructing; {
		if effort = search.Step(onePace); effort.Moves > 1 || effort.Steps > 1 {
			return fmt.Errorf("a batch that was allowed one move tried %d and accepted %d", effort.Moves, effort.Steps)
		}
		if err := engine.Audit(c.instance, engine.Best{Plan: search.Plan(), Score: search.Best()}); err != nil {
			return err
		}
	}

	// A quick set-up need not look at its context. This allowance tells those from the ones that never do.
	const allowance = time.Second
	ended, cancel := context.WithCancel(context.Background())
	cancel()
	began := time.Now()
	if _, err := c.instance.Problem.Search(ended, start); err != nil && !errors.Is(err, context.Canceled) {
		return fmt.Errorf("set-up that is stopped must return its context's error, not: %w", err)
	}
	if took := time.Since(began); took > allowance {
		return fmt.Errorf("set-up went on for %s after its context had ended", took.Round(time.Millisecond))
	}
	return nil
}
