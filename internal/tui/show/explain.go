package show

import (
	"fmt"
	"slices"
	"strings"

	"satisfactory/model"
	"satisfactory/protocol"
)

// Matches lists, under each constraint, where it costs: the dearest first, and with most above 0 no more than that.
func (p Plan) Matches(most, width int) string {
	var blocks []string
	for _, c := range p.Costs() {
		matches := slices.Clone(c.Matches)
		slices.SortStableFunc(matches, func(a, b protocol.Match) int { return a.Score.Compare(b.Score) })
		if most > 0 {
			matches = matches[:min(most, len(matches))]
		}
		lines := []string{Strong.Render(Clean(c.Name)) + "  " + Points(c.Score) + Dim.Render(fmt.Sprintf("  %s, weight %d", Clean(c.Key), c.Weight))}
		points, widest := make([]string, len(matches)), 0
		for i, match := range matches {
			points[i] = fmt.Sprintf("%+d", valueOn(c.Level, match.Score))
			widest = max(widest, len(points[i]))
		}
		for i, match := range matches {
			lines = append(lines, Hang(Dim.Render(fmt.Sprintf("  %*s  ", widest, points[i])), Clean(match.Text), width))
		}
		if rest := len(c.Matches) - len(matches); rest > 0 {
			lines = append(lines, Dim.Render(fmt.Sprintf("  %*s  and %d more", widest, "", rest)))
		}
		blocks = append(blocks, strings.Join(lines, "\n"))
	}
	return Paragraphs(blocks...)
}

// Recommendations numbers the ways to place an item, with those that break a hard rule under their own heading.
func Recommendations(options []protocol.Recommendation, width int) string {
	var allowed, barred []string
	digits := len(fmt.Sprint(len(options)))
	for i, option := range options {
		lead := fmt.Sprintf("  %*d. ", digits, i+1)
		entry := Hang(lead, Clean(option.Description), width) + "\n" + Hang(strings.Repeat(" ", len(lead)), effects(option), width)
		if breaks(option) {
			barred = append(barred, entry)
		} else {
			allowed = append(allowed, entry)
		}
	}
	if len(options) == 0 {
		return "There is no way to move it: it is pinned or past, or there is nobody else."
	} else if allowed == nil {
		allowed = []string{"  Nobody, unless something else moves first."}
	}
	return Paragraphs(headed("Within the rules", allowed), headed("Would break a hard rule", barred))
}

func breaks(option protocol.Recommendation) bool {
	return slices.ContainsFunc(option.Constraints, func(c protocol.ConstraintChange) bool { return c.ScoreChange.Hard < 0 })
}

// effects gives an option's change in score by constraint. Beside a broken rule, the wishes are beside the point.
func effects(option protocol.Recommendation) string {
	var parts []string
	for _, c := range option.Constraints {
		if !breaks(option) || c.Level == protocol.Hard {
			parts = append(parts, Points(c.ScoreChange)+" "+Dim.Render(strings.ToLower(Clean(c.Name))))
		}
	}
	if parts == nil {
		return Dim.Render("no change in the score")
	}
	return strings.Join(parts, Dim.Render("; "))
}

func headed(heading string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return Strong.Render(heading) + "\n" + strings.Join(lines, "\n")
}

// Diff says what moved between two plans, and what that did to the score and the KPIs. The plan is the later one.
func (p Plan) Diff(diff protocol.Diff, width int) string {
	var moved, constraints, figures [][]string
	labels := p.labels()
	for _, move := range diff.Moves {
		from, to := holders(move.From), holders(move.To)
		if move.Added {
			from = Dim.Render("(new)")
		}
		if move.Removed {
			to = Dim.Render("(removed)")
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
		return Dim.Render("-")
	}
	return Clean(strings.Join(names, ", "))
}

const moment = "Mon 2 Jan 15:04"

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

// Track lists what one person or vehicle has, with the ids that other commands take.
func Track(track model.Track, width int) string {
	if len(track.Entries) == 0 {
		return "Nothing is assigned."
	}
	rows := make([][]string, len(track.Entries))
	for i, entry := range track.Entries {
		rows[i] = []string{Clean(entry.ID), when(entry), Clean(entry.Title), Clean(entry.Place)}
	}
	return Columns(Headings("ID", "When", "What", "Where"), rows, width)
}

func when(entry model.Entry) string {
	if entry.Start.IsZero() {
		return ""
	}
	return entry.Start.Format(moment) + entry.End.Format("–15:04")
}

// Holders says what an item is, and who has it.
func Holders(tracks []model.Track, id string, width int) string {
	var item model.Entry
	var names []string
	for _, track := range tracks {
		if i := slices.IndexFunc(track.Entries, func(e model.Entry) bool { return e.ID == id }); i >= 0 {
			if item = track.Entries[i]; track.Name != "" {
				names = append(names, track.Name)
			}
		}
	}
	facts := slices.DeleteFunc([]string{item.Title, item.Place, when(item)}, func(fact string) bool { return fact == "" || fact == id })
	holder := "Nobody has it."
	if names != nil {
		holder = "Now with " + Clean(strings.Join(names, ", ")) + "."
	}
	return Hang(Strong.Render(Clean(id))+"  ", Clean(strings.Join(facts, " · ")), width) + "\n" + Hang("", holder, width)
}
