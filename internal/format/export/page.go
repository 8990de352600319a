package export

import (
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"satisfactory/internal/tui/show"
	"satisfactory/model"
)

var (
	//go:embed page.html
	pageText string
	//go:embed page.css
	pageStyle template.CSS

	pageTemplate = sync.OnceValue(func() *template.Template { return template.Must(template.New("page").Parse(pageText)) })
)

// page is what the template shows, in its order.
type page struct {
	Style                     template.CSS
	Title, Dates, Score, Open string
	// Broken names the hard rules that the plan breaks.
	Broken string
	Grids  []grid
	Legend []legendEntry
	// Map, Timeline and Routes are there if the plan has places.
	Map      *drawing
	Timeline *timeline
	Routes   []routePage
	// Tables are the rest of the model's own, and Summary stands beside them.
	Tables, Summary []table
}

// table is a model.Table with each cell's looks settled.
type table struct {
	Title string
	Head  []cell
	Rows  [][]cell
}

type cell struct {
	Text, Class string
	// Bar, if there is one, is drawn in place of the text.
	Bar *bar
}

// bar shows a value against its goal, both in percent of the largest in their columns.
type bar struct{ Value, Goal float64 }

func writePage(w io.Writer, p Plan) error {
	p = p.analysed()
	tracks, tables := p.tracks(), p.narrowed(p.tables())
	view := page{Style: pageStyle, Title: p.title(), Dates: datesOf(tracks), Score: p.Analysis.Score.String()}
	switch {
	case len(tables) > 0 && tables[0].Grid:
		var key model.Table
		if len(tables) > 1 && len(tables[1].Columns) == 2 {
			key = tables[1]
			tables = slices.Delete(tables, 1, 2)
		}
		view.Grids, view.Legend = gridsOf(tables[0], key)
		tables = tables[1:]
	case len(tables) > 0 && len(pointsOf(tracks)) > 0:
		if view.Routes = routePages(tracks, tables[0]); len(view.Routes) > 0 {
			tables = tables[1:]
		}
		if p.For == "" || len(view.Routes) == 0 {
			view.Map, view.Timeline = draw(tracks, 0, false), timelineOf(tracks, 0)
		} else {
			tables = nil // the route's own page says it all
		}
	}
	if p.For == "" {
		figures := model.Table{Title: "Figures", Columns: show.Headings("Figure", "Value>")}
		for _, figure := range p.Named() {
			figures.Rows = append(figures.Rows, figure[:])
		}
		tables, view.Summary = append(tables, p.unassigned()), tablesOf(p.costs(), figures)
		view.Open, view.Broken = p.faults()
	}
	view.Tables = tablesOf(tables...)
	return pageTemplate().Execute(w, view)
}

func (p Plan) faults() (open, broken string) {
	if n := len(p.Analysis.Unassigned); n > 0 {
		open = show.Count(n, p.Items())
	}
	var names []string
	for _, c := range p.Costs() {
		if c.Score.Hard < 0 {
			names = append(names, c.Name)
		}
	}
	return open, strings.Join(names, ", ")
}

// narrowed keeps only For's rows in the tables that start with the same column as the plan's own.
func (p Plan) narrowed(tables []model.Table) []model.Table {
	for i, t := range tables {
		if p.For != "" && t.Columns[0] == tables[0].Columns[0] {
			tables[i].Rows = slices.DeleteFunc(t.Rows, func(row []string) bool { return row[0] != p.For })
		}
	}
	return tables
}

// datesOf gives the days on which the tracks' entries start.
func datesOf(tracks []model.Track) string {
	var starts []time.Time
	for _, track := range tracks {
		for _, entry := range track.Entries {
			if !entry.Start.IsZero() {
				starts = append(starts, entry.Start)
			}
		}
	}
	if len(starts) == 0 {
		return ""
	}
	const day = "Monday 2 January 2006"
	first, last := slices.MinFunc(starts, time.Time.Compare).Format(day), slices.MaxFunc(starts, time.Time.Compare).Format(day)
	return strings.Join(slices.Compact([]string{first, last}), " to ")
}

func classOf(column model.Column) string {
	switch {
	case column.Numeric:
		return "number"
	case column.Shaded:
		return "shaded"
	}
	return ""
}

// tablesOf leaves out those that are empty.
func tablesOf(from ...model.Table) (tables []table) {
	for _, t := range from {
		if len(t.Rows) > 0 {
			tables = append(tables, tableOf(t))
		}
	}
	return tables
}

func tableOf(from model.Table) table {
	t := table{Title: from.Title, Rows: make([][]cell, len(from.Rows))}
	for i, column := range from.Columns {
		t.Head = append(t.Head, cell{Text: column.Name, Class: classOf(column)})
		for j, row := range from.Rows {
			t.Rows[j] = append(t.Rows[j], cell{Text: row[i], Class: classOf(column)})
		}
		if column.Goal && i > 0 {
			t.Head = append(t.Head, cell{})
			for j, b := range bars(from.Rows, i) {
				t.Rows[j] = append(t.Rows[j], cell{Bar: &b})
			}
		}
	}
	return t
}

func bars(rows [][]string, goal int) []bar {
	all, most := make([]bar, len(rows)), 1.0
	for i, row := range rows {
		// An empty cell is 0.
		all[i].Value, _ = strconv.ParseFloat(row[goal-1], 64)
		all[i].Goal, _ = strconv.ParseFloat(row[goal], 64)
		most = max(most, all[i].Value, all[i].Goal)
	}
	for i, b := range all {
		all[i] = bar{Value: rounded(99 * b.Value / most), Goal: rounded(99 * b.Goal / most)}
	}
	return all
}
