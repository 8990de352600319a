package sheet

import (
	"fmt"
	"iter"
	"strings"

	"satisfactory/internal/format"
	"satisfactory/model"
	"satisfactory/protocol"
)

// The codes of the issues that only spreadsheets have.
const (
	CodeBrokenFile    = "BrokenSpreadsheet"
	CodeUnknownSheet  = "UnknownSheet"
	CodeAmbiguousDate = "AmbiguousDate"
)

// Options settle what a spreadsheet itself leaves open.
type Options struct {
	// Model names the model. Without it, the names of the sheets tell.
	Model     string
	DateOrder DateOrder
}

// source is a sheet of a workbook, or a CSV file.
type source struct {
	// name is matched against the layout, and title is how a message refers to it.
	name, title string
	// open starts reading. A CSV file uses expected, which tells the cells that its first rows should have, to find
	// its separator. The rows are those that are not empty, and an error ends them.
	open func(expected func(cell string) bool) (dialect, iter.Seq2[row, error])
	// ragged says that a cell beyond the last column is a sign of a separator that should have been quoted.
	ragged bool
}

// row holds trimmed cells, which are good until the next row is read.
type row struct {
	number int
	cells  []string
}

func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// isMarkdown reports whether the row is only a mark that came along when a table was copied from a chat or a README.
func (r row) isMarkdown() bool {
	last := len(r.cells) - 1
	return isMarkdown(r.cell(last)) && strings.Join(r.cells[:last], "") == ""
}

// reader gathers one request from its sheets.
type reader struct {
	*layout
	order    DateOrder
	issues   model.Issues
	root     *item
	tables   map[*table]*tableSheet
	matrices map[*part]*matrixSheet
	// faulted holds the places that have an error, and halted says that too much is amiss to validate the rest.
	faulted map[string]bool
	halted  bool
	// size counts the cells and their text, which can be far more than the file: a workbook keeps a repeated text once.
	size int
}

func read(catalog model.Catalog, sources []source, options Options) (*format.Document, error) {
	m, err := recognise(catalog, options.Model, sources)
	if err != nil {
		return nil, err
	}
	r := &reader{
		layout: layoutOf(m), order: options.DateOrder,
		tables: map[*table]*tableSheet{}, matrices: map[*part]*matrixSheet{}, faulted: map[string]bool{},
	}
	r.root = &item{values: make([]string, len(r.settings.cells))}
	found := r.matchSheets(sources)
	if s, ok := found[settingsSheet]; ok {
		r.readSettings(s)
	}
	for _, p := range r.sheets {
		switch s, ok := found[p.label]; {
		case ok && p.matrix:
			r.readMatrix(p, s)
		case ok:
			r.readTable(p.table, s)
		case p.Required && p.table != nil && p.table.owner == r.settings && p.path == p.Name:
			r.haltf(format.CodeMissingField, "", "there is no sheet or CSV file named %s", p.label)
		}
	}
	if r.halted {
		return nil, format.Refusal(inSheetOrder(r.issues.List()))
	}
	return r.document(m)
}

func (r *reader) errorf(code, place, message string, args ...any) {
	r.faulted[place] = true
	r.issues.Errorf(code, place, message, args...)
}

func (r *reader) haltf(code, place, message string, args ...any) {
	r.halted = true
	r.errorf(code, place, message, args...)
}

// rows opens a source, and reports what ends its rows early.
func (r *reader) rows(s source, expected func(string) bool) (dialect, iter.Seq[row]) {
	d, rows := s.open(expected)
	return d, func(yield func(row) bool) {
		if r.size > protocol.MaxRequestBytes {
			return
		}
		for next, err := range rows {
			for _, cell := range next.cells {
				r.size += len(cell) + 1
			}
			switch {
			case err != nil:
				r.haltf(CodeBrokenFile, rowPlace(s.title, next.number), "%v", err)
				return
			case r.size > protocol.MaxRequestBytes:
				r.haltf(format.CodeLimitExceeded, rowPlace(s.title, next.number), "%s", tooLarge)
				return
			case next.isMarkdown():
				r.haltf(CodeBrokenFile, rowPlace(s.title, next.number), "this line is Markdown. Keep only the header and the rows, with no fence, bars or words around them")
			case !yield(next):
				return
			}
		}
	}
}

var tooLarge = fmt.Sprintf("the limit is %d MiB once unpacked, and this is more", protocol.MaxRequestBytes>>20)

func refuse(code, place, message string, args ...any) error {
	var issues model.Issues
	issues.Errorf(code, place, message, args...)
	return format.Refusal(issues.List())
}
