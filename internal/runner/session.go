package runner

import (
	"context"
	"errors"
	"time"

	"satisfactory/internal/engine"
	"satisfactory/internal/format"
	"satisfactory/internal/lease"
	"satisfactory/model"
)

// Session is one attempt at one problem: validate it, score it, search, and audit each plan that is handed on. It needs
// no database.
type Session struct {
	// Document is the problem, with every setting resolved.
	Document *format.Document
	// Compiled, if set, is what Document was compiled to already. Its warnings are not given again.
	Compiled *model.Instance
	// CheckOnly leaves out the search.
	CheckOnly bool
	// Warm is the best plan of an earlier attempt, if any.
	Warm model.Plan
	// Meter counts what is used of the limits, and may be read during the run. When it is nil, the run makes one.
	Meter *engine.Meter
	// Interval is the least time between two plans, but for the first and the last.
	Interval time.Duration

	// Checked is called once, and then Improved with each better plan, the best one last. Either may be nil. They are
	// called one at a time beside the search, which never waits for them: while one blocks, only the latest plan is
	// kept. An error from either ends the run.
	Checked  func(lease.Check) error
	Improved func(lease.Solution) error
	// Stopped, if set, is told the usage as soon as the work is over, which may be long before its result is handed on.
	Stopped func(engine.Usage)
}

// Outcome is what a Session came to.
type Outcome struct {
	Check lease.Check
	// Instance is nil if the input is invalid.
	Instance *model.Instance
	// Best is nil if there was no search, or if it was stopped before it had a plan.
	Best *lease.Solution
	// Usage is as of the end of the search.
	Usage engine.Usage
	// Interrupted says that the context ended the search, and not a limit.
	Interrupted bool
}

// Run does the work, until a limit is reached or ctx ends. Neither that nor an invalid input is an error. A panic in
// the model is, and so is a score that the plain scorer does not confirm; the Outcome then has the last good plan.
func (s Session) Run(ctx context.Context) (Outcome, error) {
	if s.Meter == nil {
		s.Meter = engine.NewMeter(engine.Usage{})
	}
	outcome := Outcome{Instance: s.Compiled}
	if err := engine.Contain(func() error { outcome.check(s.Document); return nil }); err != nil {
		return outcome, err
	}
	if outcome.Instance == nil || s.CheckOnly {
		outcome.Usage = s.stopped()
		return outcome, tell(s.Checked, outcome.Check)
	}

	searching, stop := context.WithCancel(ctx)
	defer stop()
	latest := make(chan engine.Best, 1)
	offer := func(best engine.Best) {
		select {
		case <-latest:
		default:
		}
		latest <- best
	}
	handed := make(chan error)
	go func() {
		err := tell(s.Checked, outcome.Check)
		for err == nil {
			best, more := <-latest
			if !more {
				break
			}
			err = s.handOn(&outcome, best)
		}
		stop()
		handed <- err
	}()

	job := engine.Job{Instance: outcome.Instance, Warm: s.Warm, Run: s.Document.Config.Run, Meter: s.Meter, Report: offer, Interval: s.Interval}
	best, err := engine.Solve(searching, job)
	outcome.Usage, outcome.Interrupted = s.stopped(), ctx.Err() != nil
	if best != nil {
		offer(*best)
	}
	close(latest)
	err = errors.Join(<-handed, err)
	return outcome, err
}

func (s Session) stopped() engine.Usage {
	usage := s.Meter.Usage()
	if s.Stopped != nil {
		s.Stopped(usage)
	}
	return usage
}

func (o *Outcome) check(document *format.Document) {
	if o.Instance == nil {
		o.Instance, o.Check.Issues = document.Compile()
	}
	if o.Instance != nil {
		problem := o.Instance.Problem
		given := problem.Given()
		o.Check.Score, o.Check.Metrics, o.Check.KPIs = new(o.Instance.Score(given)), problem.Metrics(), problem.KPIs(given)
	}
}

func (s Session) handOn(outcome *Outcome, best engine.Best) error {
	if outcome.Best != nil && !best.Score.Better(outcome.Best.Score) {
		return nil
	}
	solution := lease.Solution{Plan: best.Plan, Score: best.Score}
	if err := engine.Contain(func() error {
		solution.KPIs = outcome.Instance.Problem.KPIs(best.Plan)
		return engine.Audit(outcome.Instance, best)
	}); err != nil {
		return err
	}
	outcome.Best = &solution
	return tell(s.Improved, solution)
}

func tell[News any](listener func(News) error, news News) error {
	if listener == nil {
		return nil
	}
	return listener(news)
}
