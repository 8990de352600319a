package model

import (
	"slices"
	"strings"

	"satisfactory/protocol"
)

// Catalog is the models that one program knows.
type Catalog []*Model

// Find returns the model of that name, or an error that lists the known ones.
func (c Catalog) Find(name string) (*Model, error) {
	if i := slices.IndexFunc(c, func(m *Model) bool { return m.Name == name }); i >= 0 {
		return c[i], nil
	}
	return nil, protocol.Errorf(protocol.CodeNotFound, "no model is named %q. There are: %s", name, strings.Join(c.Names(), ", "))
}

// Names lists the models' names.
func (c Catalog) Names() []string {
	names := make([]string, len(c))
	for i, m := range c {
		names[i] = m.Name
	}
	return names
}

// Instance is a valid input under one set of weights, ready to be scored and solved.
type Instance struct {
	Model   *Model
	Weights Weights
	Problem Problem
}

// Compile checks an input. The instance is nil if one of the issues is an error.
func (m *Model) Compile(input Input, overrides map[string]int64) (*Instance, []protocol.Issue) {
	var issues Issues
	weights := m.Weights(overrides)
	problem := input.Compile(weights, &issues)
	if issues.HasErrors() {
		return nil, issues.List()
	}
	return &Instance{Model: m, Weights: weights, Problem: problem}, issues.List()
}

// Score is what the plain scorer makes of a plan.
func (in *Instance) Score(plan Plan) Score { return in.tally(plan).Score() }

func (in *Instance) tally(plan Plan) *Tally {
	tally := NewTally(in.Model.Constraints, in.Weights)
	in.Problem.Score(plan, tally)
	return tally
}

// Analyze scores a plan constraint by constraint and, to justify, match by match.
func (in *Instance) Analyze(plan Plan, justify bool) protocol.Analysis {
	tally := NewTally(in.Model.Constraints, in.Weights)
	if justify {
		tally.Explaining()
	}
	in.Problem.Score(plan, tally)
	analysis := protocol.Analysis{Score: tally.Score(), Constraints: tally.Constraints(), Unassigned: []protocol.Unassigned{}}
	if adviser, ok := in.Problem.(Adviser); ok {
		analysis.Unassigned = append(analysis.Unassigned, adviser.Unassigned(plan)...)
		return analysis
	}
	_, items := in.Problem.Names()
	for _, item := range plan.Unplaced(len(items)) {
		analysis.Unassigned = append(analysis.Unassigned, protocol.Unassigned{ID: items[item], Text: items[item] + " has no place", Causes: []protocol.Cause{}})
	}
	return analysis
}
