package sheet

import (
	"bytes"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// merge is a cell that is merged with those below it. Its text is that of each row that it spans.
type merge struct {
	column, top, bottom int
	text                string
}

// merges holds those that are yet to come, from the top, and those that have begun, by their column.
type merges struct {
	ahead []merge
	begun map[int]merge
}

func mergesOf(data []byte) *merges {
	m := &merges{begun: map[int]merge{}}
	s := newScanner(data[max(0, bytes.LastIndex(data, []byte("sheetData"))):])
	for opened, closed := s.next(); opened || closed; opened, closed = s.next() {
		if from, to, ok := strings.Cut(string(s.ref), ":"); ok && opened && s.is("mergeCell") {
			column, top, err := excelize.CellNameToCoordinates(from)
			if _, bottom, _ := excelize.CellNameToCoordinates(to); err == nil && bottom > top {
				m.ahead = append(m.ahead, merge{column: column - 1, top: top, bottom: bottom})
			}
		}
	}
	slices.SortFunc(m.ahead, func(a, b merge) int { return a.top - b.top })
	return m
}

func (m *merges) fill(r *row) {
	for ; len(m.ahead) > 0 && m.ahead[0].top <= r.number; m.ahead = m.ahead[1:] {
		if first := m.ahead[0]; first.top == r.number && r.cell(first.column) != "" {
			first.text = r.cell(first.column)
			m.begun[first.column] = first
		}
	}
	for column, begun := range m.begun {
		if begun.bottom < r.number {
			delete(m.begun, column)
		} else {
			r.set(column, begun.text)
		}
	}
}
