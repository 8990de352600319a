package export

import (
	"html/template"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"satisfactory/model"
)

// tints is how many backgrounds page.css has for codes.
const tints = 8

// grid is as many days of a roster as fit across a page.
type grid struct {
	Corner string
	Days   []day
	// Rows are written here and not by the template, which would take seconds over a year of a thousand people.
	Rows  []template.HTML
	Class string
}

type day struct{ Weekday, Date, Class string }

type legendEntry struct{ Code, Meaning, Class string }

// tinter gives each code its own background, in the order that they are met.
type tinter map[string]string

// class goes by what a cell starts with, so that E, E@2 and E+L look alike. A mark such as × has no tint.
func (t tinter) class(text string) string {
	code := text[:strings.IndexAny(text+"@", "@+")]
	if first, _ := utf8.DecodeRuneInString(code); !unicode.IsLetter(first) && !unicode.IsDigit(first) {
		return ""
	}
	if t[code] == "" {
		t[code] = "t" + strconv.Itoa(len(t)%tints)
	}
	return t[code]
}

func gridsOf(from, key model.Table) (grids []grid, legend []legendEntry) {
	tint := tinter{}
	for _, row := range key.Rows {
		legend = append(legend, legendEntry{Code: row[0], Meaning: row[1], Class: tint.class(row[0])})
	}
	across := daysAcross(from)
	for first := 1; first < len(from.Columns); first += across {
		columns := from.Columns[first:min(first+across, len(from.Columns))]
		g := grid{Corner: from.Columns[0].Name}
		if len(from.Rows) <= roomyRows {
			g.Class = "roomy"
		}
		for _, column := range columns {
			weekday, date, _ := strings.Cut(column.Name, " ")
			g.Days = append(g.Days, day{Weekday: weekday, Date: date, Class: classOf(column)})
		}
		for _, row := range from.Rows {
			var markup strings.Builder
			markup.WriteString("<th>" + template.HTMLEscapeString(row[0]) + "</th>")
			for i, column := range columns {
				markup.WriteString("<td")
				if class := strings.TrimSpace(classOf(column) + " " + tint.class(row[first+i])); class != "" {
					markup.WriteString(` class="` + class + `"`)
				}
				markup.WriteString(">" + template.HTMLEscapeString(row[first+i]) + "</td>")
			}
			g.Rows = append(g.Rows, template.HTML(markup.String()))
		}
		grids = append(grids, g)
	}
	return grids, legend
}

// roomyRows is the most people whose rows can be tall and still fit on one page.
const roomyRows = 22

// daysAcross is how many days go on a page: a month if the codes are short, and otherwise whole weeks.
func daysAcross(from model.Table) int {
	const month, week, pageCharacters = 31, 7, 160
	widest := 1
	for _, row := range from.Rows {
		for _, text := range row[1:] {
			widest = max(widest, utf8.RuneCountInString(text))
		}
	}
	fit := min(month, pageCharacters/(widest+1))
	if days := len(from.Columns) - 1; days <= fit {
		return max(1, days)
	}
	return max(week, fit/week*week)
}
