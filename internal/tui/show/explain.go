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
			lines = append(lines, Hang(dimmed(fmt.Sprintf("  %*s  ", widest, points[i])), Clean(match.Text), width))
		}
		if rest := len(c.Matches) - len(matches); rest > 0 {
			lines = append(lines, Dim.Render(fmt.Sprintf("  %*s  and %d more", widest, "", rest)))
		}
		blocks = append(blocks, strings.Join(lines, "\n"))
	}
	return Paragraphs(blocks...)
}

const moment = "Mon 2 Jan 15:04"

// Track lists what one person or vehicle has, with the ids that other commands take.
func Track(track model.Track, width int) string {
	if len(track.Entries) == 0 {
		return "Nothing is assigned."
	}
	rows := make([][]string, len(track.Entries))
	for i, entry := range track.Entries {
		rows[i] = []string{Clean(entry.ID), when(entry), Clean(entry.Title), Clean(entry.Place)}
	}
	columns := Headings("ID", "When", "What", "Where")
	for i := len(columns) - 1; i > 0; i-- {
		if !slices.ContainsFunc(rows, func(row []string) bool { return row[i] != "" }) {
			columns = slices.Delete(columns, i, i+1)
			for r := range rows {
				rows[r] = slices.Delete(rows[r], i, i+1)
			}
		}
	}
	return Columns(columns, rows, width)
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
