package sattest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"satisfactory/internal/format"
	"satisfactory/internal/journal"
	"satisfactory/internal/runner"
	"satisfactory/protocol"
)

// Step is one thing that happens while a dataset is solved.
type Step struct{ run func(*worker) error }

// Script says what happens to the next dataset that is to be solved. Each call scripts one more. The steps run in order
// once the input is found valid, and then the dataset ends: completed if it has a plan, and otherwise incomplete. A
// dataset with no script gets Solve.
func (s *Server) Script(steps ...Step) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.scripts = append(s.scripts, steps)
}

// briefSearch is the moves of a Solve: enough to place what can be placed in a small problem.
const briefSearch = 2000

// Solve reports the plan of a brief search by the real solver, which is the same every time.
func Solve() Step {
	return Step{func(w *worker) error {
		document := *w.document
		document.Config.Run = protocol.RunConfig{
			MaxThreadCount: 1, Seed: cmp.Or(document.Config.Run.Seed, new(int64(1))), Termination: protocol.Termination{MoveCountLimit: briefSearch},
		}
		outcome, err := runner.Session{Document: &document}.Run(w.life)
		if err != nil || outcome.Best == nil {
			return err
		}
		return w.report(outcome.Best.Plan)
	}}
}

// Plan reports the plan that output holds. That is the dataset's input with the decisions filled in, as a modelOutput
// is. The real scorer gives its score, and as on a real server a later plan counts only if it is better.
func Plan(output []byte) Step {
	return Step{func(w *worker) error {
		document, err := format.ReadFile(w.service.Catalog, w.state.Model, output)
		if err != nil {
			return fmt.Errorf("sattest.Plan: %w", err)
		}
		planned, issues := document.Compile()
		if planned == nil {
			return fmt.Errorf("sattest.Plan: %w", format.Refusal(issues))
		}
		rows, items := planned.Problem.Names()
		if ownRows, ownItems := w.instance.Problem.Names(); !slices.Equal(rows, ownRows) || !slices.Equal(items, ownItems) {
			return errors.New("sattest.Plan: the output must list the same ids as the dataset's input, in the same order")
		}
		return w.report(planned.Problem.Given())
	}}
}

// Hold keeps the dataset solving until release is closed. With nil, it lasts until it is terminated or superseded.
func Hold(release <-chan struct{}) Step {
	return Step{func(w *worker) error {
		select {
		case <-release:
		case <-w.life.Done():
		}
		return w.life.Err()
	}}
}

// LoseWorker lets the lease expire, and another worker carry on. The third time fails the dataset.
func LoseWorker() Step {
	return Step{func(w *worker) error {
		if _, err := w.store.work(w.state.ID, journal.Expire{Epoch: w.state.Epoch}, nil); err != nil {
			return err
		}
		return w.claim()
	}}
}

// Fail ends the dataset as SOLVING_FAILED, with the plan that it has.
func Fail(message string) Step {
	return Step{func(*worker) error { return errors.New(message) }}
}
