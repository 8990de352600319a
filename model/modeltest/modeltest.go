// Package modeltest checks that a model keeps the promises of package model, on its demos and on any other input.
// It needs no database.
package modeltest

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"

	"satisfactory/internal/engine"
	"satisfactory/internal/format"
	"satisfactory/model"
	"satisfactory/protocol"
)

// Run checks a model on each of its demos, trying that many moves in each search. Choose enough for a few hundred
// batches.
func Run(t *testing.T, m *model.Model, moves int64) {
	t.Helper()
	if len(m.Demos) == 0 {
		t.Fatal("the model has no demo to check it on")
	}
	for _, demo := range m.Demos {
		t.Run(demo.ID, func(t *testing.T) {
			if err := Check(m, demo.Input(), moves); err != nil {
				t.Error(err)
			}
		})
	}
}

// Check checks a model on one valid input. Each line of its error starts with the promise that is broken: reading,
// audit, explanation, output, determinism, warm start or stopping.
func Check(m *model.Model, input model.Input, moves int64) error {
	c := checker{model: m, input: input, moves: moves}
	var faults []error
	for _, check := range []struct {
		name string
		run  func() error
		// needed says that the later checks build on this one.
		needed bool
	}{
		{"reading", c.reading, true}, {"audit", c.audit, true}, {"explanation", c.explanation, false}, {"output", c.output, false},
		{"determinism", c.determinism, false}, {"warm start", c.warmStart, false}, {"stopping", c.stopping, false},
	} {
		if err := engine.Contain(check.run); err != nil {
			if faults = append(faults, fmt.Errorf("%s: %w", check.name, err)); check.needed {
				break
			}
		}
	}
	return errors.Join(faults...)
}

type checker struct {
	model *model.Model
	input model.Input
	moves int64
	// reading sets instance, and audit sets best.
	instance *model.Instance
	best     engine.Best
}

// reread writes an input, reads it again and compiles it.
func (c *checker) reread(input model.Input) (*model.Instance, error) {
	text, err := format.Marshal(input)
	if err != nil {
		return nil, err
	}
	read, err := format.ReadInput(c.model, text)
	if err != nil {
		return nil, err
	}
	before, _ := format.Marshal(read)
	instance, issues := c.model.Compile(read, nil)
	if after, _ := format.Marshal(read); !bytes.Equal(before, after) {
		return nil, errors.New("compiling changed the input")
	}
	return instance, format.Refusal(issues)
}

func (c *checker) reading() (err error) {
	if _, err := format.Extend(nil, c.model); err != nil {
		return err
	}
	c.model.Compile(c.model.NewInput(), nil) // an input with nothing in it must not make it panic
	if c.instance, err = c.reread(c.input); err != nil {
		return err
	}
	if c.input.Patience() <= 0 {
		return errors.New("the input's Patience is not above 0")
	}
	return sameKeys("input metrics", c.instance.Problem.Metrics(), c.model.InputMetrics)
}

func sameKeys(what string, figures protocol.Figures, declared []protocol.FigureInfo) error {
	missing := slices.ContainsFunc(declared, func(info protocol.FigureInfo) bool { return figures[info.Key] == "" })
	if missing || len(figures) != len(declared) {
		return fmt.Errorf("the %s are %v, but the model declares %v", what, slices.Sorted(maps.Keys(figures)), declared)
	}
	return nil
}

// explanation checks that matches add up, and that each says something.
func (c *checker) explanation() error {
	for _, plan := range []model.Plan{c.instance.Problem.Given(), c.best.Plan} {
		analysis := c.instance.Analyze(plan, true)
		if plain := c.instance.Score(plan); analysis.Score != plain {
			return fmt.Errorf("the score is %s when explained and %s when not", analysis.Score, plain)
		}
		for _, constraint := range analysis.Constraints {
			if slices.ContainsFunc(constraint.Matches, func(m protocol.Match) bool { return m.Text == "" }) {
				return fmt.Errorf("a match of %s has no text", constraint.Key)
			}
		}
	}
	return sameKeys("KPIs", c.instance.Problem.KPIs(c.best.Plan), c.model.KPIs)
}

// output checks that the output is an input that holds the plan and scores the same.
func (c *checker) output() error {
	again, err := c.reread(c.instance.Problem.Output(c.best.Plan))
	if err != nil {
		return err
	}
	if moved := model.Diff(c.instance, c.best.Plan, again, again.Problem.Given()); len(moved.Moves) > 0 || moved.ScoreChange != (model.Score{}) {
		return fmt.Errorf("read again, %d items have moved and the score has changed by %s", len(moved.Moves), moved.ScoreChange)
	}
	return nil
}
