package model

import (
	"fmt"
	"maps"

	"satisfactory/protocol"
)

// Weights holds the weight of each of a Model's Constraints, by index. 0 turns a constraint off.
type Weights []int64

// Weights applies overrides to the model's defaults.
func (m *Model) Weights(overrides map[string]int64) Weights {
	weights := make(Weights, len(m.Constraints))
	for i, constraint := range m.Constraints {
		weight, given := overrides[constraint.Override()]
		if !given {
			weight = constraint.DefaultWeight
		}
		weights[i] = weight
	}
	return weights
}

// Inheritable gives overrides without the weights that count change from one dataset's own input.
func (m *Model) Inheritable(overrides map[string]int64) map[string]int64 {
	overrides = maps.Clone(overrides)
	for _, constraint := range m.Constraints {
		if constraint.ReplanWeight != 0 {
			delete(overrides, constraint.Override())
		}
	}
	return overrides
}

// Reason says, in the user's own names, times and units, why a constraint costs something.
type Reason struct {
	IDs  []string
	Text string
}

// Because makes a Reason about the items with these ids.
func Because(ids []string, format string, args ...any) Reason {
	return Reason{IDs: ids, Text: fmt.Sprintf(format, args...)}
}

// Tally collects what a plain scorer finds.
type Tally struct {
	constraints []protocol.Constraint
	weights     Weights
	costs       []int64
	counts      []int
	matches     [][]protocol.Match // nil unless explaining
}

// NewTally makes an empty tally that keeps sums only.
func NewTally(constraints []protocol.Constraint, weights Weights) *Tally {
	return &Tally{constraints: constraints, weights: weights, costs: make([]int64, len(weights)), counts: make([]int, len(weights))}
}

// Explaining makes the tally keep each match and its reason too, and returns it.
func (t *Tally) Explaining() *Tally {
	t.matches = make([][]protocol.Match, len(t.weights))
	return t
}

// Add charges a cost, before weighting, to the constraint with that index. A reward is a negative cost, and a cost of
// 0 is no match. The reason is asked for only when someone will read it.
func (t *Tally) Add(constraint int, cost int64, why func() Reason) {
	if cost == 0 || t.weights[constraint] == 0 {
		return
	}
	t.costs[constraint] += cost
	t.counts[constraint]++
	if t.matches != nil {
		reason := why()
		match := protocol.Match{Score: t.weigh(constraint, cost), IDs: append([]string{}, reason.IDs...), Text: reason.Text}
		t.matches[constraint] = append(t.matches[constraint], match)
	}
}

func (t *Tally) weigh(constraint int, cost int64) Score {
	return t.constraints[constraint].Level.Score(-cost * t.weights[constraint])
}

// Cost is the sum charged to a constraint, before weighting.
func (t *Tally) Cost(constraint int) int64 { return t.costs[constraint] }

// Reset empties the tally.
func (t *Tally) Reset() {
	clear(t.costs)
	clear(t.counts)
	clear(t.matches)
}

// Score is the weighted sum of all costs.
func (t *Tally) Score() Score {
	var score Score
	for constraint, cost := range t.costs {
		score = score.Add(t.weigh(constraint, cost))
	}
	return score
}

// Constraints gives the tally constraint by constraint.
func (t *Tally) Constraints() []protocol.ConstraintAnalysis {
	analyses := make([]protocol.ConstraintAnalysis, len(t.constraints))
	for i, c := range t.constraints {
		analyses[i] = protocol.ConstraintAnalysis{
			Key: c.Key, Name: c.Name, Level: c.Level, Weight: t.weights[i], Score: t.weigh(i, t.costs[i]), MatchCount: t.counts[i],
		}
		if t.matches != nil {
			analyses[i].Matches = t.matches[i]
		}
	}
	return analyses
}
