package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"satisfactory/internal/engine"
	"satisfactory/internal/format"
	"satisfactory/internal/lease"
	"satisfactory/model"
)

// Why a solve is stopped from outside.
var (
	errTerminated = errors.New("it was terminated")
	errDrained    = errors.New("the worker is drained")
	errShutdown   = errors.New("the worker is shutting down")
	errDropped    = errors.New("the lease has ended")
)

// attempt is the work on one lease.
type attempt struct {
	lease.Lease
	runner *runner
	// calls ends when there is no more point in talking about the lease, and solving when the search is to stop.
	calls, solving context.Context
	hangUp, stop   context.CancelCauseFunc

	mu      sync.Mutex
	meter   *engine.Meter // nil but while the session runs
	usage   lease.Usage
	lines   int
	unsent  []lease.Line
	ending  bool // the call that ends the lease has gone out, so being fenced is expected
	logNext time.Duration
}

func newAttempt(calls context.Context, r *runner, granted lease.Lease) *attempt {
	a := &attempt{Lease: granted, runner: r, usage: granted.Used}
	a.calls, a.hangUp = context.WithCancelCause(calls)
	a.solving, a.stop = context.WithCancelCause(a.calls)
	return a
}

func (a *attempt) threads() int { return max(1, a.Config.Run.MaxThreadCount) }

func (a *attempt) drop() { a.hangUp(errDropped) }

// fence drops the attempt, unless it is its own last call that ended the lease.
func (a *attempt) fence() {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.ending {
		a.drop()
	}
}

func (a *attempt) run() {
	log := a.runner.Logger.With("dataset", a.Dataset, "epoch", a.Epoch)
	log.Info("claimed", "model", a.Model, "mode", a.Mode, "threads", a.threads())
	a.logf("attempt %d on worker %s: mode %s, threads %d", a.Epoch, a.runner.ID, a.Mode, a.threads())
	outcome, err := a.solve()
	what := "checked"
	if a.calls.Err() == nil && !fenced(err) && (err != nil || a.Solve && outcome.Instance != nil || outcome.Interrupted) {
		if panicked, ok := errors.AsType[*engine.PanicError](err); ok {
			log.Error("the model panicked", "stack", string(panicked.Stack))
		}
		what, err = a.end(outcome, err)
	}
	if err = cmp.Or(err, context.Cause(a.calls)); err != nil {
		log.Warn("dropped", "reason", lease.Redact(err.Error()))
		return
	}
	log.Info(what, "spent", a.progress().Usage.Spent.Round(time.Millisecond))
}

func (a *attempt) solve() (Outcome, error) {
	m, err := a.runner.Catalog.Find(a.Model)
	if err != nil {
		return Outcome{}, err
	}
	session := Session{CheckOnly: !a.Solve, Interval: a.runner.ReportInterval, Checked: a.checked, Improved: a.improved, Stopped: a.stopped}
	request, err := a.fetch(lease.BodyRequest)
	if err == nil && a.Mode == lease.ModeWarm {
		session.Warm, err = a.fetchPlan()
	}
	if a.solving.Err() != nil {
		return Outcome{Interrupted: true}, nil
	}
	if err != nil {
		return Outcome{}, err
	}

	session.Meter = engine.NewMeter(engine.Usage{Spent: a.Used.Spent, Moves: a.Used.Moves, Steps: a.Used.Steps})
	a.mu.Lock()
	a.meter = session.Meter
	a.mu.Unlock()
	if err := engine.Contain(func() (err error) { session.Document, err = format.ReadRequest(m, request); return err }); err != nil {
		return Outcome{}, fmt.Errorf("this worker cannot read the request, and may be too old for it: %w", err)
	}
	session.Document.Config = a.Config
	return session.Run(a.solving)
}

// stopped stops the clock, so that time spent waiting for the database does not count against the solve.
func (a *attempt) stopped(used engine.Usage) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.meter, a.usage = nil, a.usageOf(used)
}

func (a *attempt) fetch(kind lease.Body) (body []byte, err error) {
	err = a.runner.retry(a.solving, "fetch", func(ctx context.Context) error {
		body, err = a.runner.channel.Fetch(ctx, a.Ref, kind)
		return err
	})
	return body, err
}

func (a *attempt) fetchPlan() (plan model.Plan, err error) {
	body, err := a.fetch(lease.BodyPlan)
	if err == nil {
		err = json.Unmarshal(body, &plan)
	}
	return plan, err
}

// send makes a call about the lease until it is answered, with the usage and log as of each try.
func (a *attempt) send(name string, call func(context.Context, lease.Progress) error) error {
	return a.runner.retry(a.calls, name, func(ctx context.Context) error {
		progress := a.progress()
		err := call(ctx, progress)
		if err == nil {
			a.delivered(progress)
		}
		return err
	})
}

func (a *attempt) checked(check lease.Check) error {
	if check.Score == nil {
		a.logf("the input is invalid")
	} else if a.Mode != lease.ModeWarm {
		a.logf("the input scores %s, with %d warnings", check.Score, len(check.Issues))
	}
	if check.Score == nil || !a.Solve {
		a.beginEnding()
	}
	return a.send("phase", func(ctx context.Context, progress lease.Progress) error {
		return a.runner.channel.Phase(ctx, lease.Phase{Progress: progress, Check: check})
	})
}

// improved reports a plan. It logs one each time that the time spent has doubled, so that a long solve has a short log.
func (a *attempt) improved(solution lease.Solution) error {
	if usage := a.progress().Usage; usage.Spent >= a.logNext {
		a.logNext = 2 * usage.Spent
		a.logf("best %s after %s and %d moves", solution.Score, usage.Spent.Round(time.Millisecond), usage.Moves)
	}
	return a.send("report", func(ctx context.Context, progress lease.Progress) error {
		_, err := a.runner.channel.Report(ctx, lease.Report{Progress: progress, Solution: solution})
		return err
	})
}

// end gives the lease up in the way that suits how the solve ended, and says which that was.
func (a *attempt) end(outcome Outcome, failure error) (what string, err error) {
	channel, cause := a.runner.channel, context.Cause(a.solving)
	what, call, end, why := "completed", channel.Complete, lease.End{}, "it reached a limit, or had nothing more to gain"
	if outcome.Interrupted {
		why = cause.Error()
	}
	switch {
	case failure != nil:
		what, call, end.Message = "failed", channel.Fail, describe(failure)
		why = end.Message
	case outcome.Interrupted && errors.Is(cause, errDrained):
		what, call, end.Reason = "released", channel.Release, lease.ReasonDrained
	case outcome.Interrupted && errors.Is(cause, errShutdown):
		what, call, end.Reason = "released", channel.Release, lease.ReasonShutdown
	}
	usage, best := a.progress().Usage, "no plan"
	if outcome.Best != nil {
		best = outcome.Best.Score.String()
	}
	a.logf("%s with %s after %s and %d moves, %d a second: %s", what, best, usage.Spent.Round(time.Millisecond), usage.Moves, usage.Speed, why)
	a.beginEnding()
	return what, a.send(what, func(ctx context.Context, progress lease.Progress) error {
		end.Progress = progress
		return call(ctx, end)
	})
}

func (a *attempt) beginEnding() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.ending = true
}

// describe keeps what kind of failure it was, even when its details must be withheld.
func describe(failure error) string {
	kind, details, found := strings.Cut(failure.Error(), ": ")
	if !found {
		return lease.Redact(kind)
	}
	return lease.Redact(lease.Redact(kind) + ": " + lease.Redact(details))
}
