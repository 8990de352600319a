package export

import (
	"io"
	"strconv"

	"satisfactory/internal/format/sheet"
	"satisfactory/internal/tui/show"
	"satisfactory/model"
)

// tables lays the plan out. The first is the plan itself.
func (p Plan) tables() []model.Table {
	if viewer := p.Viewer(); viewer != nil {
		return viewer.Tables(p.Decisions)
	}
	return []model.Table{p.Records()}
}

// analysed makes sure that the plan has its analysis.
func (p Plan) analysed() Plan {
	if p.Analysis.Constraints == nil {
		p.Analysis = p.Instance.Analyze(p.Decisions, false)
	}
	return p
}

func (p Plan) unassigned() model.Table {
	table := model.Table{Title: "Unassigned " + p.Items(), Columns: show.Headings("Id", "Why")}
	for _, item := range p.Analysis.Unassigned {
		table.Rows = append(table.Rows, []string{item.ID, item.Text})
	}
	return table
}

func (p Plan) costs() model.Table {
	table := model.Table{Title: "Score by constraint", Columns: show.Headings("Constraint", "Level", "Weight>", "Matches>", "Score>")}
	for _, c := range p.Costs() {
		points := c.Score.Hard + c.Score.Medium + c.Score.Soft // a constraint scores on one level
		table.Rows = append(table.Rows, []string{c.Name, string(c.Level), strconv.FormatInt(c.Weight, 10), strconv.Itoa(c.MatchCount), strconv.FormatInt(points, 10)})
	}
	return table
}

func viewSheet(table model.Table) sheet.Sheet {
	s := sheet.Sheet{Name: table.Title, View: true}
	for _, column := range table.Columns {
		kind := sheet.Text
		if column.Numeric {
			kind = sheet.Number
		}
		s.Columns = append(s.Columns, sheet.Column{Name: column.Name, Kind: kind, Shaded: column.Shaded})
	}
	s.Rows = func(yield func([]sheet.Cell) bool) {
		var cells []sheet.Cell
		for _, row := range table.Rows {
			cells = cells[:0]
			for i, text := range row {
				cells = append(cells, sheet.Cell{Text: text, Kind: s.Columns[i].Kind})
			}
			if !yield(cells) {
				return
			}
		}
	}
	return s
}

func writeCSV(w io.Writer, p Plan) error { return sheet.WriteCSV(w, viewSheet(p.Records())) }

// Sheets gives the input's sheets with the plan filled in, which can be edited and submitted again.
func (p Plan) Sheets() []sheet.Sheet {
	return sheet.Sheets(p.Instance.Model, p.Instance.Problem.Output(p.Decisions), p.Config)
}

// writeWorkbook puts the plan first, then the input's sheets, and last the other views.
func writeWorkbook(w io.Writer, p Plan) error {
	p = p.analysed()
	var sheets []sheet.Sheet
	for i, table := range append(p.tables(), p.unassigned(), p.costs()) {
		if i == 0 {
			sheets = append([]sheet.Sheet{viewSheet(table)}, p.Sheets()...)
		} else if len(table.Rows) > 0 {
			sheets = append(sheets, viewSheet(table))
		}
	}
	return sheet.WriteWorkbook(w, sheets)
}
