package show

import (
	"strings"

	"satisfactory/protocol"
)

// Diff says what moved between two plans, and what that did to the score and the KPIs. The plan is the later one.
func (p Plan) Diff(diff protocol.Diff, width int) string {
	var moved, constraints, figures [][]string
	labels := p.labels()
	for _, move := range diff.Moves {
		from, to := holders(move.From), holders(move.To)
		if move.Added {
			from = dimmed("(new)")
		}
		if move.Removed {
			to = dimmed("(removed)")
		}
		moved = append(moved, []string{Clean(move.ID), labels[move.ID], from, to})
	}
	for _, c := range diff.Constraints {
		constraints = append(constraints, []string{Clean(c.Name), Points(c.ScoreChange)})
	}
	for _, kpi := range diff.KPIs {
		figures = append(figures, []string{FigureName(kpi.FigureInfo), Figure(kpi.Key, kpi.From), Figure(kpi.Key, kpi.To)})
	}
	blocks := []string{"Nothing changed hands."}
	if moved != nil {
		blocks[0] = Strong.Render(Count(len(moved), p.Items())+" moved") + "\n" + Columns(Headings("ID", "When", "From", "To"), moved, width)
	}
	if len(diff.Reordered) > 0 {
		blocks = append(blocks, Hang("In another order: ", Clean(strings.Join(diff.Reordered, ", ")), width))
	}
	if constraints != nil {
		blocks = append(blocks, Columns(Headings("Constraint", "Change>"), append(constraints, []string{Strong.Render("In all"), Points(diff.ScoreChange)}), width))
	}
	if figures != nil {
		blocks = append(blocks, Columns(Headings("KPI", "Before>", "After>"), figures, width))
	}
	return Paragraphs(blocks...)
}

func holders(names []string) string {
	if len(names) == 0 {
		return dimmed("-")
	}
	return Clean(strings.Join(names, ", "))
}

// labels says when each item is, since an id alone seldom does.
func (p Plan) labels() map[string]string {
	labels := map[string]string{}
	for _, track := range p.Tracks() {
		for _, entry := range track.Entries {
			if !entry.Start.IsZero() {
				labels[entry.ID] = entry.Start.Format(moment)
			}
		}
	}
	return labels
}
