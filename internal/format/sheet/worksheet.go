package sheet

import (
	"bytes"
	"errors"
	"html"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/xml"
	"github.com/xuri/excelize/v2"
)

// scanner walks the XML of a worksheet, or of the shared strings, an element at a time.
type scanner struct {
	*xml.Lexer
	// name is the element that was opened or closed, without its prefix.
	name []byte
	// ref, kind and style are the attributes r (or ref), t and s of the last element that was opened.
	ref, kind, style []byte
	// text gathers what the elements v and t hold, apart from guides to pronunciation.
	text             []byte
	gathering, aside bool
}

func newScanner(data []byte) *scanner {
	return &scanner{Lexer: xml.NewLexer(parse.NewInputBytes(data))}
}

func localName(name []byte) []byte { return name[bytes.IndexByte(name, ':')+1:] }

// next moves on to where an element opens, closes or does both. At the end of the XML it does neither.
func (s *scanner) next() (opened, closed bool) {
	for {
		switch token, data := s.Next(); token {
		case xml.ErrorToken:
			return false, false
		case xml.StartTagToken:
			s.name, s.ref, s.kind, s.style = localName(s.Text()), nil, nil, nil
		case xml.AttributeToken:
			switch value := bytes.Trim(s.AttrVal(), `"'`); string(s.Text()) {
			case "r", "ref":
				s.ref = value
			case "t":
				s.kind = value
			case "s":
				s.style = value
			}
		case xml.StartTagCloseToken:
			s.aside = s.aside || s.is("rPh")
			s.gathering = !s.aside && (s.is("v") || s.is("t"))
			return true, false
		case xml.StartTagCloseVoidToken:
			return true, true
		case xml.EndTagToken:
			s.name, s.gathering = localName(s.Text()), false
			s.aside = s.aside && !s.is("rPh")
			return false, true
		case xml.TextToken:
			if s.gathering {
				s.text = append(s.text, data...)
			}
		case xml.CDATAToken:
			if s.gathering {
				s.text = append(s.text, html.EscapeString(string(s.Text()))...)
			}
		}
	}
}

func (s *scanner) is(name string) bool { return string(s.name) == name }

// codePoint is how a workbook writes a character that XML cannot hold.
var codePoint = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`) })

// take gives the gathered text, trimmed, and starts afresh.
func (s *scanner) take() string {
	text := html.UnescapeString(string(s.text))
	if s.text = s.text[:0]; strings.Contains(text, "_x") {
		text = codePoint().ReplaceAllStringFunc(text, func(code string) string {
			n, _ := strconv.ParseUint(code[2:6], 16, 16)
			return string(rune(n))
		})
	}
	return trim(text)
}

func sharedStrings(data []byte) (shared []string) {
	s := newScanner(data)
	for opened, closed := s.next(); opened || closed; opened, closed = s.next() {
		if closed && s.is("si") {
			shared = append(shared, s.take())
		}
	}
	return shared
}

var errDamaged = errors.New("the sheet is damaged here. Open the workbook in a spreadsheet program and save it again")

func (w *workbook) rows(data []byte) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		s, merges := newScanner(data), mergesOf(data)
		var current row
		column := 0
		for opened, closed := s.next(); opened || closed; opened, closed = s.next() {
			switch {
			case opened && s.is("row"):
				current, column = row{number: max(current.number+1, smallNumber(string(s.ref))), cells: current.cells[:0]}, 0
			case opened && s.is("c"):
				if column++; s.ref != nil {
					column = columnOf(s.ref)
				}
				text, ok := "", true
				if !closed {
					text, ok = w.cell(s)
				}
				if !ok || column < 1 || column > excelize.MaxColumns {
					yield(current, errDamaged)
					return
				}
				current.set(column-1, text)
			case closed && s.is("row") && len(current.cells) > 0:
				if merges.fill(&current); !yield(current, nil) {
					return
				}
			case closed && s.is("sheetData"):
				return
			}
		}
		yield(current, errDamaged)
	}
}

// columnOf reads the letters of a reference such as AB12, and counts from 1.
func columnOf(ref []byte) (column int) {
	for _, letter := range ref[:min(len(ref), 4)] {
		if letter >= 'A' && letter <= 'Z' {
			column = 26*column + int(letter-'A') + 1
		}
	}
	return column
}

func (r *row) set(column int, text string) {
	if text == "" {
		return
	}
	for len(r.cells) <= column {
		r.cells = append(r.cells, "")
	}
	r.cells[column] = text
}

// cell reads the rest of a cell that has been opened.
func (w *workbook) cell(s *scanner) (text string, ok bool) {
	kind, style, formula, valued := s.kind, max(0, smallNumber(string(s.style))), false, false
	for opened, closed := s.next(); !closed || !s.is("c"); opened, closed = s.next() {
		if !opened && !closed {
			return "", false
		}
		formula, valued = formula || s.is("f"), valued || s.is("v")
	}
	switch text = s.take(); {
	case text == "" && formula && (!valued || string(kind) != "str"):
		return uncalculated, true
	case text == "":
	case string(kind) == "s":
		i := smallNumber(text)
		if i < 0 || i >= len(w.strings) {
			return "", false
		}
		text = w.strings[i]
	case string(kind) == "b":
		text = strings.ToUpper(strconv.FormatBool(text == "1"))
	case string(kind) == "d":
		text = strings.TrimSuffix(text, "Z") // a cell's time is in no zone, whatever its writer says
	case string(kind) == "n" || kind == nil:
		text = w.format(style).show(text, w.epoch)
	}
	return text, true
}
