package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"satisfactory/internal/format"
	"satisfactory/model"
	"satisfactory/protocol"
)

// ReadFolder reads a request from a folder that has a CSV file for each sheet. A fault in them is a *protocol.Error.
func ReadFolder(catalog model.Catalog, folder fs.FS, options Options) (*format.Document, error) {
	entries, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, err
	}
	var sources []source
	var size int64
	for _, entry := range entries {
		name, extension := entry.Name(), path.Ext(entry.Name())
		if entry.IsDir() || strings.ContainsAny(name[:1], ".~") || !slices.Contains([]string{".csv", ".tsv"}, strings.ToLower(extension)) {
			continue
		}
		info, err := fs.Stat(folder, name)
		if err != nil {
			return nil, err
		}
		if size += info.Size(); size > protocol.MaxRequestBytes {
			return nil, refuse(format.CodeLimitExceeded, name, "%s", tooLarge)
		}
		data, err := fs.ReadFile(folder, name)
		if err != nil {
			return nil, err
		}
		sources = append(sources, source{name: strings.TrimSuffix(name, extension), title: name, ragged: true, open: csvFile(data).open})
	}
	dropWorkbookName(sources)
	return read(catalog, sources, options)
}

// dropWorkbookName copes with the names that spreadsheet programs give to the sheets they save, as in ward-shifts.csv.
func dropWorkbookName(sources []source) {
	if len(sources) == 0 {
		return
	}
	prefix := sources[0].name[:strings.LastIndex(sources[0].name, "-")+1]
	if !slices.ContainsFunc(sources, func(s source) bool { return !strings.HasPrefix(s.name, prefix) }) {
		for i := range sources {
			sources[i].name = sources[i].name[len(prefix):]
		}
	}
}

type csvFile []byte

func (data csvFile) open(expected func(string) bool) (dialect, iter.Seq2[row, error]) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return dialect{}, func(yield func(row, error) bool) {
			yield(row{}, errors.New(`this is not UTF-8 text. Save it again as "CSV UTF-8", or with the character set Unicode (UTF-8)`))
		}
	}
	if !bytes.Contains(text, []byte("\n")) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	// The separator is the one that brings out the most of the expected cells.
	separator, most := ',', 0
	for _, candidate := range ",;\t" {
		rows, count := 0, 0
		for next := range csvRows(text, candidate) {
			for _, cell := range next.cells {
				if !strings.ContainsAny(cell, "\t") && expected(cell) {
					count++
				}
			}
			if rows++; rows == headerRows {
				break
			}
		}
		if count > most {
			separator, most = candidate, count
		}
	}
	return dialect{decimalComma: separator == ';', epoch: epoch1900}, csvRows(text, separator)
}

// csvRows numbers rows as a spreadsheet would: an empty line is a row, and a line break in quotes starts none.
func csvRows(text []byte, separator rune) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		records := csv.NewReader(bytes.NewReader(text))
		records.Comma, records.FieldsPerRecord, records.ReuseRecord, records.TrimLeadingSpace = separator, -1, true, separator != '\t'
		breaks := 0
		for {
			cells, err := records.Read()
			if broken, ok := errors.AsType[*csv.ParseError](err); ok {
				yield(row{number: broken.StartLine - breaks}, fmt.Errorf(
					"column %s has a quote that is out of place or not closed. Put the whole value in quotes, and double those inside it", columnName(len(cells))))
			}
			if err != nil {
				return
			}
			line, _ := records.FieldPos(0)
			next := row{number: line - breaks}
			for i, cell := range cells {
				breaks += strings.Count(cell, "\n")
				if cells[i] = trim(cell); cells[i] != "" {
					next.cells = cells[:i+1]
				}
				if strings.HasPrefix(cells[i], "'") && looksLikeFormula(cells[i]) {
					cells[i] = cells[i][1:]
				}
			}
			if len(next.cells) > 0 && !yield(next, nil) {
				return
			}
		}
	}
}

// looksLikeFormula reports whether a spreadsheet program might run a text, or would once its apostrophes are gone.
func looksLikeFormula(text string) bool {
	return strings.IndexAny(strings.TrimLeft(text, "' \t\r\n"), "=+-@") == 0
}

// WriteCSV writes one sheet. A text that looks like a formula gets an apostrophe before it, which reading takes off.
// The byte-order mark, without which Excel garbles accents, is left out where there are none, for other programs' sake.
func WriteCSV(w io.Writer, s Sheet) error {
	var text bytes.Buffer
	records := csv.NewWriter(&text)
	var record []string
	for cells := range s.withHeader() {
		record = record[:0]
		for _, cell := range cells {
			if cell.Kind == Text && looksLikeFormula(cell.Text) {
				cell.Text = "'" + cell.Text
			}
			record = append(record, cell.Text)
		}
		if err := records.Write(record); err != nil {
			return err
		}
	}
	records.Flush()
	if bytes.ContainsFunc(text.Bytes(), func(r rune) bool { return r >= utf8.RuneSelf }) {
		if _, err := io.WriteString(w, "\ufeff"); err != nil {
			return err
		}
	}
	_, err := text.WriteTo(w)
	return err
}
