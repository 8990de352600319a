package sheet

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"satisfactory/protocol"
)

func rowPlace(title string, row int) string {
	if row == 0 {
		return title
	}
	return title + ", row " + strconv.Itoa(row)
}

// cellPlace is a cell as its user sees it: sheet shifts, row 14, column E (employee). Columns count from 0.
func cellPlace(title string, row, column int, label string) string {
	place := rowPlace(title, row)
	if column >= 0 {
		place += ", column " + columnName(column)
	}
	if label != "" {
		shown := quoted(label)
		place += " (" + shown[1:len(shown)-1] + ")"
	}
	return place
}

func columnName(column int) string {
	name, err := excelize.ColumnNumberToName(column + 1)
	if err != nil {
		return strconv.Itoa(column + 1)
	}
	return name
}

// inSheetOrder sorts issues by sheet, row and column. Those with no place come last.
func inSheetOrder(issues []protocol.Issue) []protocol.Issue {
	key := func(issue protocol.Issue) string {
		if issue.Path == "" {
			return string(utf8.MaxRune)
		}
		title, rest, _ := strings.Cut(issue.Path, ", row ")
		row, rest := cutWhile(rest, unicode.IsDigit)
		column, _ := cutWhile(strings.TrimPrefix(rest, ", column "), unicode.IsUpper)
		return fmt.Sprintf("%s\x00%9s%5s", title, row, column)
	}
	slices.SortStableFunc(issues, func(a, b protocol.Issue) int { return strings.Compare(key(a), key(b)) })
	return issues
}

// place is where the sheet has, or would have, a slot of an item.
func (s *tableSheet) place(it *item, slot int) string {
	c, row := s.columns[slot], it.row
	if s.rowOf != nil {
		row = s.rowOf[slot]
	}
	switch {
	case c.at[0] >= 0:
		return cellPlace(s.title, row, c.at[0], c.label)
	case c.at[1] >= 0:
		return cellPlace(s.title, row, c.at[1], "") + " and " + columnName(c.at[2]) + " (" + s.table.cells[slot].label + ")"
	}
	return cellPlace(s.title, row, -1, s.table.cells[slot].label)
}

// locate finds the place of a path such as shifts[12].employee, or of the nearest thing around it, and its item.
func (r *reader) locate(path string) (place string, it *item) {
	t, it, field := r.settings, r.root, ""
	steps := strings.FieldsFunc(path, func(r rune) bool { return r == '.' || r == '[' || r == ']' })
	for ; len(steps) > 0; steps = steps[1:] {
		field = strings.TrimPrefix(field+"."+steps[0], ".")
		switch p, s := t.byPath[field], r.tables[t]; {
		case p == nil:
		case p.slot >= 0 && s == nil:
			return cellPlace("sheet "+t.name, 0, -1, p.label), it
		case p.slot >= 0:
			return s.place(it, p.slot), it
		case p.table != nil:
			i := indexAt(steps, 1)
			if i < 0 || i >= len(it.lists[p.table]) {
				if owned := r.tables[p.table]; owned != nil && it == r.root {
					place = owned.title
				}
				return place, it
			}
			t, it, field, steps = p.table, it.lists[p.table][i], "", steps[1:]
			place = rowPlace(r.tables[t].title, it.row)
		case p.parts == nil:
			return r.matrixPlace(p, indexAt(steps, 1), indexAt(steps, 2)), it
		}
	}
	if place == "" {
		place = path
	}
	return place, it
}

func indexAt(steps []string, i int) int {
	if i >= len(steps) {
		return -1
	}
	return smallNumber(steps[i])
}

// matrixPlace finds a row, a value or a label of a matrix. An index that is not given is -1.
func (r *reader) matrixPlace(p *part, i, j int) string {
	for matrix, s := range r.matrices {
		switch {
		case p == matrix.labels && i >= 0:
			return cellPlace(s.title, s.header, s.first+i, "")
		case p == matrix && j >= 0 && i < len(s.rows):
			return cellPlace(s.title, s.rows[i], s.first+j, "")
		case p == matrix && i >= 0 && i < len(s.rows):
			return rowPlace(s.title, s.rows[i])
		case p == matrix || p == matrix.labels:
			return s.title
		}
	}
	for _, matrix := range r.sheets {
		if p == matrix || p == matrix.labels {
			return "sheet " + matrix.label
		}
	}
	return p.path
}

// citation matches an item's path in a message, or a text in quotes, which is the user's and must stay as it is.
var citation = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\w+\[\d+\](?:\.\w+(?:\[\d+\])?)*`) })

// reword replaces the paths that a message cites by their places.
func (r *reader) reword(message string) string {
	return citation().ReplaceAllStringFunc(message, func(path string) string {
		if place, it := r.locate(path); path[0] != '"' && it != r.root {
			return place
		}
		return path
	})
}
