package show

import (
	"strconv"

	"satisfactory/model"
)

// Records has a row for each item. With no Viewer, that says only where it is placed.
func (p Plan) Records() model.Table {
	if viewer := p.Viewer(); viewer != nil {
		return viewer.Records(p.Decisions)
	}
	rows, _ := p.Instance.Problem.Names()
	table := model.Table{Title: "Plan", Columns: []model.Column{{Name: p.ListOf(rows, "rows")}, {Name: "position", Numeric: true}, {Name: p.Items()}}}
	for row, track := range p.Holdings() {
		for i, entry := range track.Entries {
			position := ""
			if row < len(p.Decisions) {
				position = strconv.Itoa(i + 1)
			}
			table.Rows = append(table.Rows, []string{track.Name, position, entry.ID})
		}
	}
	return table
}

// Holdings says who has what. They are the Tracks or, with no Viewer, the same with nothing but names and ids.
func (p Plan) Holdings() []model.Track {
	if p.Instance == nil || p.Viewer() != nil {
		return p.Tracks()
	}
	rows, items := p.Instance.Problem.Names()
	track := func(name string, held []int32) model.Track {
		t := model.Track{Name: name}
		for _, item := range held {
			t.Entries = append(t.Entries, model.Entry{ID: items[item]})
		}
		return t
	}
	var tracks []model.Track
	for row, held := range p.Decisions {
		tracks = append(tracks, track(rows[row], held))
	}
	return append(tracks, track("", p.Decisions.Unplaced(len(items))))
}
