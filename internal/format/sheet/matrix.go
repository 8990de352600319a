package sheet

import (
	"slices"
	"strings"

	"satisfactory/internal/format"
)

// The corner of a matrix, and its word for a leg that cannot be driven.
const matrixCorner, noRoad = "from / to", "none"

var noRoadWords = []string{noRoad, "null", "no road", "-", "x"}

// matrixSheet is a travel matrix: a header of where to, and then rows that start with where from.
type matrixSheet struct {
	title  string
	header int
	// first is the column of the first value, and rows holds the number of each row of values.
	first int
	rows  []int
	// labels holds the JSON of each heading, and values that of the rows, with commas between them.
	labels []string
	values []byte
}

func (r *reader) readMatrix(p *part, from source) {
	s := &matrixSheet{title: from.title}
	r.matrices[p] = s
	c := &cellReader{}
	label := func(cell string) (string, error) {
		if p.labels == nil {
			return cell, nil
		}
		return c.point(cell)
	}
	d, rows := r.rows(from, func(cell string) bool {
		_, _, number := plainNumber(cell)
		_, err := c.point(cell)
		return number || err == nil
	})
	c.dialect = d
	var title row
	for next := range rows {
		if s.header > 0 {
			r.readMatrixRow(s, next, c, label)
			continue
		}
		s.first = 1 + slices.IndexFunc(next.cells[1:], func(cell string) bool { _, err := label(cell); return cell != "" && err == nil })
		if s.first == 0 {
			if len(next.cells) > 1 && title.number == 0 {
				title = row{number: next.number}
			}
			continue
		}
		s.header = next.number
		for at := s.first; at < len(next.cells); at++ {
			heading, err := label(next.cells[at])
			if s.labels = append(s.labels, heading); err != nil {
				r.haltf(format.CodeWrongValue, cellPlace(s.title, s.header, at, ""), "%v", err)
			}
		}
	}
	if s.header == 0 && title.number > 0 {
		r.haltf(format.CodeMissingField, rowPlace(s.title, title.number), "expected a location such as 48.85, 2.35 above each column and before each row")
	}
}

func (r *reader) readMatrixRow(s *matrixSheet, from row, c *cellReader, label func(string) (string, error)) {
	index := len(s.rows)
	fault := func(at int, message string, args ...any) {
		r.haltf(format.CodeWrongValue, cellPlace(s.title, from.number, at, ""), message, args...)
	}
	s.rows = append(s.rows, from.number)
	switch heading, err := label(from.cell(s.first - 1)); {
	case err != nil:
		fault(s.first-1, "%v", err)
		return
	case index >= len(s.labels):
		fault(s.first-1, "there are more rows than the %d columns", len(s.labels))
		return
	case heading != s.labels[index]:
		fault(s.first-1, "expected what heads column %s: the rows must be in the order of the columns", columnName(s.first+index))
		return
	case len(from.cells) > s.first+len(s.labels):
		fault(s.first+len(s.labels), "this column has no heading")
	}
	if index > 0 {
		s.values = append(s.values, ',')
	}
	s.values = append(s.values, '[')
	for to := range s.labels {
		cell := from.cell(s.first + to)
		var err error
		switch {
		case isDigits(cell) && cell[0] != '0':
		case cell == "" && to == index:
			cell = "0"
		case cell == "":
			fault(s.first+to, "expected seconds, or %s where there is no road", noRoad)
		case slices.Contains(noRoadWords, strings.ToLower(cell)):
			cell = "null"
		default:
			cell, err = c.seconds(cell)
		}
		if err != nil {
			fault(s.first+to, "%v", err)
		}
		s.values = append(append(s.values, cell...), ',')
	}
	s.values[len(s.values)-1] = ']'
}

// seconds reads a number of seconds, or a time value.
func (c *cellReader) seconds(text string) (string, error) {
	if seconds, ok := clockSeconds(text); ok {
		return numberText(float64(seconds)), nil
	}
	return c.number(text)
}
