package sheet

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"satisfactory/protocol"
)

// formatted is a number under a number format, and formula is one that was saved without its result.
type (
	formatted struct {
		value float64
		code  string
	}
	formula string
)

func check(err error) { must(0, err) }

// book makes a workbook as a spreadsheet program would, with its texts shared.
func book(sheets map[string][][]any) *excelize.File {
	file := excelize.NewFile()
	for name, rows := range sheets {
		must(file.NewSheet(name))
		for i, cells := range rows {
			for j, value := range cells {
				at := fmt.Sprint(columnName(j), i+1)
				switch value := value.(type) {
				case formatted:
					check(file.SetCellValue(name, at, value.value))
					check(file.SetCellStyle(name, at, at, must(file.NewStyle(&excelize.Style{CustomNumFmt: &value.code}))))
				case formula:
					check(file.SetCellFormula(name, at, string(value)))
				default:
					check(file.SetCellValue(name, at, value))
				}
			}
		}
	}
	return file
}

func readBook(file *excelize.File) string {
	return outcome(ReadWorkbook(catalog, must(file.WriteToBuffer()).Bytes(), Options{}))
}

func TestAWorkbooksOwnValuesMeanWhatTheyShow(t *testing.T) {
	const may3, shift1904 = 46510, 1462
	for _, epoch := range []float64{0, shift1904} {
		at := func(days float64) formatted { return formatted{may3 + days - epoch, `[$-409]m/d/yy\ h:mm\ AM/PM;@`} }
		file := book(map[string][][]any{
			"Employees ": {{"Staff"}, {}, {nil, "Name", "Skills", "FTE percent"}, {nil, " Zoë Cole", "Nurse\nSenior", formatted{0.8, "0%"}}, {nil, "Ben", "Nurse"}},
			"SHIFTS": {
				{"id", "start", "end", "employee", "pinned"},
				{formatted{7, "000"}, at(0.25), at(14.0 / 24), "Zoë Cole", true},
				{"008", "2027-05-14 06:00", at(11 + 14.0/24)},
			},
		})
		check(file.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: new(epoch > 0)}))
		check(file.MergeCell("Employees ", "A1", "D1"))
		if got := readBook(file); got != wardJSON {
			t.Errorf("got %s\nwant %s", got, wardJSON)
		}
	}
}

func TestTimeValuesMergedCellsAndFormulas(t *testing.T) {
	visits := func(rows ...[]any) *excelize.File {
		return book(map[string][][]any{
			"vehicles": {{"id", "latitude", "longitude", "departureTime"}, {1, 48.85, "2,35", "2027-05-14 07:30"}},
			"visits":   append([][]any{{"id", "location", "serviceDuration", "demand"}}, rows...),
		})
	}
	file := visits([]any{1, "48.8, 2.3", formatted{20.0 / 1440, "h:mm"}, "3"}, []any{2, nil, formatted{46.0 / 24, "[h]:mm:ss"}, 110.00000000000001})
	check(file.MergeCell("visits", "B2", "B3"))
	got := readBook(file)
	for _, want := range []string{
		`{"id":"1","homeLocation":[48.85,2.35]`,
		`{"id":"1","location":[48.8,2.3],"demand":3,"serviceDuration":"PT20M"`, `{"id":"2","location":[48.8,2.3],"demand":110,"serviceDuration":"PT46H"`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("got %s\nwant it to hold %s", got, want)
		}
	}
	want := `error sheet visits, row 2, column C (serviceDuration): "20" has no unit. Write 20m for minutes, 20h for hours or 20s for seconds, or end the column's name with (min)
error sheet visits, row 2, column D (demand): the formula here was saved without its result. Open the workbook in a spreadsheet program and save it again`
	if got := readBook(visits([]any{1, "48.8, 2.3", 20, formula("1+1")})); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestWhatIsNoWorkbookOrInflatesTooFarIsRefused(t *testing.T) {
	var padded bytes.Buffer
	archive := zip.NewWriter(&padded)
	must(archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", Method: zip.Deflate, UncompressedSize64: protocol.MaxRequestBytes + 1}))
	check(archive.Close())

	// A text that is shared is kept once, however many cells have it.
	repeated := [][]any{{"name"}}
	for range protocol.MaxRequestBytes/32_000/100 + 1 {
		repeated = append(repeated, nil)
		for range 100 {
			repeated[len(repeated)-1] = append(repeated[len(repeated)-1], "x")
		}
	}
	file := book(map[string][][]any{"employees": repeated})
	file.SharedStrings.SI[1].T.Val = strings.Repeat("x", 32_000)

	for want, data := range map[string][]byte{
		"error the limit is 256 MiB":                   padded.Bytes(),
		"error sheet employees, row 85: the limit is ": must(file.WriteToBuffer()).Bytes(),
		"error this is not an .xlsx workbook":          []byte("id,start\n"),
	} {
		if got := outcome(ReadWorkbook(catalog, data, Options{})); !strings.HasPrefix(got, want) {
			t.Errorf("got %.300s\nwant %s", got, want)
		}
	}
}

func TestATextTooLongForACellIsNotCutShort(t *testing.T) {
	long := Sheet{Name: "s", Columns: []Column{{Name: "a"}}, Rows: func(yield func([]Cell) bool) { yield([]Cell{{Text: strings.Repeat("é", 32_768)}}) }}
	if err := WriteWorkbook(io.Discard, []Sheet{long}); err == nil || !strings.HasPrefix(err.Error(), "sheet s, row 2, column A would have more") {
		t.Errorf("got %v", err)
	}
}

func FuzzWorksheet(f *testing.F) {
	f.Add([]byte(`<sheetData><row r="2"><c r="B2" t="s"><v>0</v></c><c s="0"><v>1.5</v></c></row></sheetData><mergeCell ref="B2:B3"/>`))
	w := &workbook{file: excelize.NewFile(), epoch: epoch1900, strings: []string{"a"}, formats: map[int]numberFormat{1: {temporal: true}, 2: {percent: true}}}
	f.Fuzz(func(t *testing.T, data []byte) {
		last := -1
		for next, err := range w.rows(data) {
			if err == nil && (next.number <= last || next.cell(len(next.cells)-1) == "") {
				t.Fatalf("row %d, %q, follows row %d", next.number, next.cells, last)
			}
			last = next.number
		}
	})
}

func BenchmarkReadWorkbook(b *testing.B) {
	shifts := Sheet{Name: "shifts", Rows: func(yield func([]Cell) bool) {
		for i := range 100_000 {
			day := fmt.Sprintf("2027-%02d-%02d", 1+i%12, 1+i%28)
			if !yield([]Cell{{Text: fmt.Sprint("s", i)}, {day + "T06:00:00", DateTime}, {day + "T14:00:00", DateTime}, {Text: "Ward 1"}, {Text: "Nurse"}, {Text: "Early"}, {"2", Number}, {"3", Number}}) {
				return
			}
		}
	}}
	for name := range strings.FieldsSeq("id start end location requiredSkill type minEmployees preferredEmployees") {
		shifts.Columns = append(shifts.Columns, Column{Name: name})
	}
	employees := Sheet{Name: "employees", Columns: []Column{{Name: "name"}}, Rows: func(yield func([]Cell) bool) { yield([]Cell{{Text: "Ada"}}) }}
	var file bytes.Buffer
	check(WriteWorkbook(&file, []Sheet{employees, shifts}))
	b.ReportAllocs()
	for b.Loop() {
		must(ReadWorkbook(catalog, file.Bytes(), Options{}))
	}
}
