package show

import (
	"bytes"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"satisfactory/model"
)

const gutter = "  "

// Table lays out a table of plain text, which it cleans, under its title. A grid that is too wide is cut into several.
func Table(table model.Table, width int) string {
	rows := make([][]string, len(table.Rows))
	for i, row := range table.Rows {
		rows[i] = make([]string, len(table.Columns))
		for j, cell := range row[:min(len(row), len(table.Columns))] {
			if rows[i][j] = Clean(cell); table.Grid && j > 0 && cell == "" && !table.Columns[j].Numeric {
				rows[i][j] = dimmed("·")
			}
		}
	}
	var parts []string
	if table.Grid {
		for _, span := range gridSpans(columnWidths(table.Columns, rows), width) {
			part := make([][]string, len(rows))
			for i, row := range rows {
				part[i] = slices.Concat(row[:1], row[span[0]:span[1]])
			}
			parts = append(parts, Columns(slices.Concat(table.Columns[:1], table.Columns[span[0]:span[1]]), part, width))
		}
	} else {
		parts = []string{Columns(table.Columns, rows, width)}
	}
	if table.Title == "" {
		return Paragraphs(parts...)
	}
	return Strong.Render(Clean(table.Title)) + "\n" + Paragraphs(parts...)
}

// gridSpans divides the columns after the first into runs that fit, of whole weeks where a week fits.
func gridSpans(widths []int, width int) [][2]int {
	const week = 7
	var spans [][2]int
	for from := 1; ; {
		to, used := from, min(widths[0], max(width/3, 1))
		for ; to < len(widths) && (to == from || width <= 0 || used+len(gutter)+widths[to] <= width); to++ {
			used += len(gutter) + widths[to]
		}
		if to == len(widths) {
			return append(spans, [2]int{from, to})
		}
		if to-from > week {
			to -= (to - from) % week
		}
		spans, from = append(spans, [2]int{from, to}), to
	}
}

// Headings makes columns from their names. A name that ends in ">" is aligned to the right.
func Headings(names ...string) []model.Column {
	columns := make([]model.Column, len(names))
	for i, name := range names {
		columns[i].Name, columns[i].Numeric = strings.CutSuffix(name, ">")
	}
	return columns
}

// Columns aligns rows of cells, which are clean already and may be coloured, under their headings. Where they are too
// wide, the widest columns of text are cut.
func Columns(columns []model.Column, rows [][]string, width int) string {
	natural := columnWidths(columns, rows)
	widths := shrink(slices.Clone(natural), columns, width)
	header := make([]string, len(columns))
	for i, column := range columns {
		style := Accent
		if column.Shaded {
			style = Dim
		}
		header[i] = style.Render(Cut(Clean(column.Name), widths[i]))
	}
	var text []byte
	for _, row := range append([][]string{header}, rows...) {
		for i, cell := range row {
			if widths[i] < natural[i] {
				cell = Cut(cell, widths[i])
			}
			padding := strings.Repeat(" ", max(0, widths[i]-ansi.StringWidth(cell)))
			if columns[i].Numeric {
				cell, padding = padding, cell
			}
			text = append(append(append(text, cell...), padding...), gutter...)
		}
		text = append(bytes.TrimRight(text, " "), '\n')
	}
	return string(text[:len(text)-1])
}

func columnWidths(columns []model.Column, rows [][]string) []int {
	widths := make([]int, len(columns))
	for i, column := range columns {
		widths[i] = ansi.StringWidth(Clean(column.Name))
	}
	for _, row := range rows {
		for i, cell := range row {
			if len(cell) > widths[i] {
				widths[i] = max(widths[i], ansi.StringWidth(cell))
			}
		}
	}
	return widths
}

func tableWidth(widths []int) int {
	total := len(gutter) * (len(widths) - 1)
	for _, w := range widths {
		total += w
	}
	return total
}

// shrink takes cells from the widest columns of text until the table fits, or none is worth cutting.
func shrink(widths []int, columns []model.Column, width int) []int {
	const narrowest = 8
	for total := tableWidth(widths); width > 0 && total > width; total-- {
		widest := -1
		for i, w := range widths {
			if !columns[i].Numeric && w > narrowest && (widest < 0 || w > widths[widest]) {
				widest = i
			}
		}
		if widest < 0 {
			break
		}
		widths[widest]--
	}
	return widths
}
