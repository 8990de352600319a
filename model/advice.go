package model

import (
	"slices"

	"satisfactory/protocol"
)

// Recommend gives the best ways to place the item with that id, at most most of them, best first. Those that would
// break a hard rule have the worst scores, and so come last.
func (in *Instance) Recommend(plan Plan, id string, most int) ([]protocol.Recommendation, error) {
	adviser, ok := in.Problem.(Adviser)
	if !ok {
		return nil, protocol.Errorf(protocol.CodeBadRequest, "the model %s gives no recommendations", in.Model.Name)
	}
	_, items := in.Problem.Names()
	item := slices.Index(items, id)
	if item < 0 {
		return nil, protocol.Errorf(protocol.CodeNotFound, "nothing in the plan has the id %.255q.%s", id, new(Issues).Suggest(id, slices.Values(items)))
	}
	options := adviser.Options(plan, item)
	change := func(o Option) Score { return o.After.Score().Sub(o.Before.Score()) }
	slices.SortStableFunc(options, func(a, b Option) int { return change(b).Compare(change(a)) })
	recommendations := []protocol.Recommendation{}
	for _, option := range options[:min(most, len(options))] {
		recommendations = append(recommendations, protocol.Recommendation{
			Description: option.Description, ScoreChange: change(option), Constraints: changes(option.Before, option.After), Patch: option.Patch,
		})
	}
	return recommendations, nil
}

// changes lists the constraints whose score differs between two tallies.
func changes(before, after *Tally) []protocol.ConstraintChange {
	changed := []protocol.ConstraintChange{}
	for i, c := range after.constraints {
		if change := after.weigh(i, after.costs[i]).Sub(before.weigh(i, before.costs[i])); change != (Score{}) {
			changed = append(changed, protocol.ConstraintChange{Key: c.Key, Name: c.Name, Level: c.Level, ScoreChange: change})
		}
	}
	return changed
}

// Diff says what changed from one plan to another of the same model. The two inputs may differ: rows and items are
// matched by name. What the first plan paid for change is left out, since it counts from a plan before both.
func Diff(from *Instance, fromPlan Plan, to *Instance, toPlan Plan) protocol.Diff {
	before, after := from.tally(fromPlan), to.tally(toPlan)
	for i, c := range before.constraints {
		if c.ReplanWeight != 0 {
			before.costs[i] = 0
		}
	}
	diff := protocol.Diff{
		ScoreChange: after.Score().Sub(before.Score()), Constraints: changes(before, after),
		Moves: []protocol.Move{}, Reordered: []string{}, KPIs: []protocol.FigureChange{},
	}
	was, is := nameAll(from.Problem, fromPlan), nameAll(to.Problem, toPlan)
	for _, id := range is.items {
		old, existed := was.holders[id]
		move := protocol.Move{ID: id, From: without(old, is.holders[id]), To: without(is.holders[id], old), Added: !existed}
		if len(move.From)+len(move.To) > 0 || move.Added {
			diff.Moves = append(diff.Moves, move)
		}
	}
	for _, id := range was.items {
		if _, kept := is.holders[id]; !kept {
			diff.Moves = append(diff.Moves, protocol.Move{ID: id, From: without(was.holders[id], nil), To: []string{}, Removed: true})
		}
	}
	for _, row := range is.rows {
		if !slices.Equal(was.keptIn(row, is), is.keptIn(row, was)) {
			diff.Reordered = append(diff.Reordered, row)
		}
	}
	oldKPIs, newKPIs := from.Problem.KPIs(fromPlan), to.Problem.KPIs(toPlan)
	for _, kpi := range to.Model.KPIs {
		if oldKPIs[kpi.Key] != newKPIs[kpi.Key] {
			diff.KPIs = append(diff.KPIs, protocol.FigureChange{FigureInfo: kpi, From: oldKPIs[kpi.Key], To: newKPIs[kpi.Key]})
		}
	}
	return diff
}

// namedPlan is a plan by names rather than indexes.
type namedPlan struct {
	rows, items []string
	holders     map[string][]string // for every item, the rows that have it
	held        map[string][]string // for each row, its items in order
}

func nameAll(problem Problem, plan Plan) namedPlan {
	named := namedPlan{holders: map[string][]string{}, held: map[string][]string{}}
	named.rows, named.items = problem.Names()
	for _, id := range named.items {
		named.holders[id] = nil
	}
	for row, items := range plan {
		for _, item := range items {
			name, id := named.rows[row], named.items[item]
			named.holders[id], named.held[name] = append(named.holders[id], name), append(named.held[name], id)
		}
	}
	return named
}

// keptIn gives a row's items, in order, that it also has in the other plan.
func (p namedPlan) keptIn(row string, other namedPlan) []string {
	return slices.DeleteFunc(slices.Clone(p.held[row]), func(id string) bool { return !slices.Contains(other.holders[id], row) })
}

func without(names, others []string) []string {
	return slices.DeleteFunc(append([]string{}, names...), func(name string) bool { return slices.Contains(others, name) })
}
