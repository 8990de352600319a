package sheet

import "iter"

// Sheet is a sheet to be written.
type Sheet struct {
	Name    string
	Columns []Column
	// Rows can be walked more than once. A row is good until the next.
	Rows iter.Seq[[]Cell]
	// View marks a sheet that is only for people to look at. Reading passes over it.
	View bool
}

// Column heads a column of a Sheet.
type Column struct {
	Name, Note string
	// Kind is what its empty cells are formatted for, and Choices are all that its cells may hold.
	Kind    Kind
	Choices []string
	// Shaded sets it apart from the others, as a weekend or as a result that is not read back.
	Shaded bool
}

// Cell is a value, as a CSV file has it.
type Cell struct {
	Text string
	Kind Kind
}

// Kind says how a workbook keeps a Cell.
type Kind int

// The kinds of cell.
const (
	Text Kind = iota
	// Figures is text that we made of numbers alone, such as a location. It can be no formula, whatever it starts with.
	Figures
	Number
	Date
	DateTime
)

func (s Sheet) withHeader() iter.Seq[[]Cell] {
	return func(yield func([]Cell) bool) {
		header := make([]Cell, len(s.Columns))
		for i, column := range s.Columns {
			header[i] = Cell{Text: column.Name}
		}
		if yield(header) {
			s.Rows(yield)
		}
	}
}
