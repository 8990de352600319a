package sheet

import (
	"archive/zip"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/klauspost/compress/flate"
	"github.com/xuri/excelize/v2"

	"satisfactory/model"
	"satisfactory/protocol"
)

const (
	longestSheetName = excelize.MaxSheetNameLength
	// exactDigits is how many digits of a number a spreadsheet keeps.
	exactDigits = 15
	// A column is as wide as its first rows need, within these bounds, in characters.
	measuredRows, narrowest, widest = 500, 3, 60
)

// look is what decides a cell's style.
type look struct {
	format               string
	header, shaded, view bool
}

var formatOf = map[Kind]string{Text: "@", Figures: "@", Date: "yyyy-mm-dd", DateTime: "yyyy-mm-dd hh:mm"}

type workbookWriter struct {
	*excelize.File
	styles map[look]int
	// err is the first error of a step that has no result of its own.
	err error
}

// WriteWorkbook writes sheets as an .xlsx file. No cell is a formula.
func WriteWorkbook(w io.Writer, sheets []Sheet) error {
	b := &workbookWriter{File: excelize.NewFile(), styles: map[look]int{}}
	defer b.Close()
	b.SetZipWriter(func(w io.Writer) excelize.ZipWriter {
		archive := zip.NewWriter(w) // its own deflate takes twice as long
		archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.DefaultCompression) })
		return archive
	})
	b.check(b.SetDocProps(&excelize.DocProperties{Creator: "satisfactory"}))
	for i, s := range sheets {
		if s.View {
			s.Name = viewName(s.Name, i, sheets)
		}
		if i == 0 {
			b.check(b.SetSheetName(b.GetSheetName(0), s.Name))
		}
		if err := b.write(s); err != nil {
			return err
		}
	}
	return b.Write(w)
}

func (b *workbookWriter) check(err error) { b.err = cmp.Or(b.err, err) }

// viewName makes a table's title a name that a sheet may have, and that no other has.
func viewName(title string, index int, sheets []Sheet) string {
	name := strings.Join(strings.FieldsFunc(title, func(r rune) bool { return r <= ' ' || strings.ContainsRune(`:\/?*[]'`, r) }), " ")
	name = fmt.Sprintf("%.*s", longestSheetName-4, name)
	for i, other := range sheets {
		if name == "" || name != title || strings.EqualFold(other.Name, name) && (i < index || !other.View) {
			return strings.TrimSpace(name + " " + strconv.Itoa(index+1))
		}
	}
	return name
}

func (b *workbookWriter) style(l look) int {
	if id, made := b.styles[l]; made {
		return id
	}
	style := &excelize.Style{Font: &excelize.Font{Family: "Calibri", Size: 11, Bold: l.header}, Alignment: &excelize.Alignment{Vertical: "top", WrapText: l.view}}
	if l.format != "" {
		style.CustomNumFmt = &l.format
	}
	if l.header || l.shaded {
		style.Fill = excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"DDE5F0"}}
	}
	if l.shaded {
		style.Fill.Color[0] = "EBEBEB"
	}
	if l.view {
		for _, side := range []string{"left", "right", "top", "bottom"} {
			style.Border = append(style.Border, excelize.Border{Type: side, Style: 1, Color: "BFBFBF"})
		}
	}
	id, err := b.NewStyle(style)
	b.check(err)
	b.styles[l] = id
	return id
}

func (b *workbookWriter) write(s Sheet) error {
	if _, err := b.NewSheet(s.Name); err != nil {
		return err
	}
	if s.View {
		b.markView(s)
	}
	b.guide(s)
	stream, err := b.NewStreamWriter(s.Name)
	if err != nil {
		return err
	}
	for i, width := range widths(s) {
		b.check(stream.SetColWidth(i+1, i+1, float64(width)+2))
		if column := s.Columns[i]; !s.View && column.Kind != Number {
			b.check(stream.SetColStyle(i+1, i+1, b.style(look{format: formatOf[column.Kind], shaded: column.Shaded})))
		}
	}
	b.check(stream.SetPanes(&excelize.Panes{Freeze: true, XSplit: 1, YSplit: 1, TopLeftCell: "B2", ActivePane: "bottomRight"}))
	var values []any
	number := 0
	for cells := range s.withHeader() {
		number, values = number+1, values[:0]
		for i, cell := range cells {
			if len(cell.Text) > excelize.TotalCellChars && len(utf16.Encode([]rune(cell.Text))) > excelize.TotalCellChars {
				return protocol.Errorf(protocol.CodeBadRequest, "%s would have more than the %d characters that a workbook's cell holds. Write CSV or JSON instead",
					cellPlace("sheet "+s.Name, number, i, ""), excelize.TotalCellChars)
			}
			if cell.Text == "" && !s.View {
				values = append(values, nil)
				continue
			}
			value, format := cellValue(cell)
			shaded := i < len(s.Columns) && s.Columns[i].Shaded
			values = append(values, excelize.Cell{Value: value, StyleID: b.style(look{format: format, header: number == 1, shaded: shaded, view: s.View})})
		}
		if err := stream.SetRow("A"+strconv.Itoa(number), values); err != nil {
			return fmt.Errorf("sheet %s: %w", s.Name, err)
		}
	}
	return cmp.Or(b.err, stream.Flush())
}

// cellValue gives a cell as a number where a spreadsheet keeps that exactly, and otherwise as text, with its format.
func cellValue(cell Cell) (value any, format string) {
	var at model.DateTime
	switch cell.Kind {
	case Number:
		digits := strings.TrimLeft(strings.Replace(cell.Text, ".", "", 1), "-0")
		if n, err := strconv.ParseFloat(cell.Text, 64); err == nil && len(digits) <= exactDigits && cell.Text != "-0" && !strings.Contains(digits, "e") {
			return n, ""
		}
	case Date:
		_ = at.UnmarshalText([]byte(cell.Text + "T00:00")) // on an error it stays zero, and the cell text
	case DateTime:
		_ = at.UnmarshalText([]byte(cell.Text))
	}
	if days := float64(at.Time().Unix()-epoch1900.Unix()) / secondsPerDay; !at.IsZero() && !at.HasOffset() && days >= firstSerial && days < lastSerial {
		if at.Time().Second() > 0 {
			return days, formatOf[DateTime] + ":ss"
		}
		return days, formatOf[cell.Kind]
	}
	if cell.Text == "" {
		return nil, ""
	}
	return cell.Text, formatOf[Text]
}

func widths(s Sheet) []int {
	widths, rows := slices.Repeat([]int{narrowest}, len(s.Columns)), 0
	for cells := range s.withHeader() {
		for i, cell := range cells[:min(len(cells), len(widths))] {
			widths[i] = min(widest, max(widths[i], utf8.RuneCountInString(cell.Text), len(formatOf[s.Columns[i].Kind])))
		}
		if rows++; rows == measuredRows {
			break
		}
	}
	return widths
}

// guide shows a column's note when its name is clicked, and offers its choices in each cell.
func (b *workbookWriter) guide(s Sheet) {
	const longestTitle, longestNote = 32, 255
	for i, column := range s.Columns {
		name := columnName(i)
		if column.Note != "" {
			hint := excelize.NewDataValidation(true)
			hint.Sqref = name + "1"
			hint.SetInput(fmt.Sprintf("%.*s", longestTitle, column.Name), fmt.Sprintf("%.*s", longestNote, column.Note))
			b.check(b.AddDataValidation(s.Name, hint))
		}
		list := excelize.NewDataValidation(true)
		list.Sqref = fmt.Sprintf("%s2:%[1]s%d", name, excelize.TotalRows)
		// Too many choices for a drop-down list are typed instead.
		if len(column.Choices) > 0 && list.SetDropList(column.Choices) == nil {
			b.check(b.AddDataValidation(s.Name, list))
		}
	}
}

// markView sets a view up for printing, and stops edits to it, which would have no effect.
func (b *workbookWriter) markView(s Sheet) {
	b.check(b.SetDefinedName(&excelize.DefinedName{Name: viewMark, Scope: s.Name, RefersTo: "'" + s.Name + "'!$A$1"}))
	b.check(b.SetDefinedName(&excelize.DefinedName{Name: "_xlnm.Print_Titles", Scope: s.Name, RefersTo: "'" + s.Name + "'!$A:$A,'" + s.Name + "'!$1:$1"}))
	b.check(b.SetPageLayout(s.Name, &excelize.PageLayoutOptions{Orientation: new("landscape")}))
	refusal := excelize.NewDataValidation(true)
	refusal.Sqref = fmt.Sprintf("A1:%s%d", columnName(max(0, len(s.Columns)-1)), excelize.TotalRows)
	b.check(refusal.SetRange(0, 0, excelize.DataValidationTypeTextLength, excelize.DataValidationOperatorBetween))
	refusal.SetError(excelize.DataValidationErrorStyleStop, "This sheet only shows the plan", "It is not read back. Make the change in the sheets that follow, and submit the workbook again.")
	b.check(b.AddDataValidation(s.Name, refusal))
}
