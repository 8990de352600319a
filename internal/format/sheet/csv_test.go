package sheet

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"satisfactory/internal/format"
	"satisfactory/protocol"
)

type files map[string]string

var ward = files{
	"employees.csv": "name,skills,ftePercent\nZoë Cole,\"Nurse, Senior\",80\nBen,Nurse,\n",
	"shifts.csv":    "id,start,end,employee,pinned\n007,2027-05-03T06:00:00,2027-05-03T14:00:00,Zoë Cole,yes\n008,2027-05-14T06:00:00,2027-05-14T14:00:00,,\n",
}

const wardJSON = `{"employees":[{"name":"Zoë Cole","skills":["Nurse","Senior"],"ftePercent":80},{"name":"Ben","skills":["Nurse"]}],"shifts":[` +
	`{"id":"007","start":"2027-05-03T06:00:00","end":"2027-05-03T14:00:00","employee":"Zoë Cole","pinned":true},` +
	`{"id":"008","start":"2027-05-14T06:00:00","end":"2027-05-14T14:00:00"}]}`

var round = files{
	"vehicles.csv": "id,homeLocation,departureTime\nvan,\"48.85, 2.35\",2027-05-14 07:30\n",
	"visits.csv":   "id,location,serviceDuration\n1,\"48.875, 2.31\",20m\n",
}

// with replaces or adds files, given as a name and a text in turn. An empty text removes the file.
func (f files) with(changes ...string) files {
	changed := maps.Clone(f)
	for change := range slices.Chunk(changes, 2) {
		if changed[change[0]] = change[1]; change[1] == "" {
			delete(changed, change[0])
		}
	}
	return changed
}

func (f files) read(options Options) (*format.Document, error) {
	folder := fstest.MapFS{}
	for name, text := range f {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return ReadFolder(catalog, folder, options)
}

// outcome is the input's JSON, and then every issue on a line of its own.
func outcome(d *format.Document, err error) string {
	var lines []string
	var issues []protocol.Issue
	if refusal, ok := errors.AsType[*protocol.Error](err); ok {
		issues = refusal.Details
	} else {
		lines = []string{string(must(format.Marshal(must(d, err).Input)))}
		_, issues = d.Compile()
	}
	for _, issue := range issues {
		lines = append(lines, strings.ToLower(string(issue.Severity))+" "+issue.String())
	}
	return strings.Join(lines, "\n")
}

func TestFilesAsPeopleSaveThemGiveTheCleanResult(t *testing.T) {
	shifts := func(text string) files { return ward.with("shifts.csv", text) }
	clean := ward["shifts.csv"]
	replaced := func(pairs ...string) files { return shifts(strings.NewReplacer(pairs...).Replace(clean)) }
	for name, folder := range map[string]files{
		"clean":                   ward,
		"a byte-order mark":       shifts("\ufeff" + clean),
		"UTF-16 with tabs":        shifts(must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t")))),
		"CRLF":                    replaced("\n", "\r\n"),
		"CR":                      replaced("\n", "\r"),
		"semicolons, a title":     shifts("Ward 3, May, draft\nsep=;\n" + strings.ReplaceAll(clean, ",", ";")),
		"empty rows and columns":  shifts("\n,,\n," + strings.ReplaceAll(clean, "\n", ",,\n\n ,,,\n,")),
		"other case, spaces":      replaced("id,start", " ID , Start ", "pinned", "PINNED", ",Zoë Cole,yes", ",  Zoe\u0308 Cole\u00a0, TRUE "),
		"day first":               replaced("2027-05-03T", "03.05.2027 ", "2027-05-14T", "14.05.2027 "),
		"month first":             replaced("2027-05-03T", "5/3/2027 ", "2027-05-14T", "5/14/2027 "),
		"the header twice":        replaced("008", "id,start,end,employee,pinned\n008"),
		"decimal commas":          ward.with("employees.csv", "Name;Skills;FTE_percent\nZoë Cole;Nurse, Senior;80,0\nBen;Nurse;\n"),
		"the workbook's own name": {"ward - Employees.CSV": ward["employees.csv"], "ward - Shifts.csv": clean, "._ward - Shifts.csv": "\x00", "notes.txt": "x"},
	} {
		if got := outcome(folder.read(Options{})); got != wardJSON {
			t.Errorf("%s:\n got %s\nwant %s", name, got, wardJSON)
		}
	}
	want := outcome(round.read(Options{}))
	if got := outcome(round.with("visits.csv", "Id;Latitude;Lng;Service duration (min)\n1;48,875;2,31;20\n").read(Options{})); got != want || strings.Contains(want, "\n") {
		t.Errorf("a location in two columns:\n got %s\nwant %s", got, want)
	}
}

func TestDayAndMonthAreNeverGuessed(t *testing.T) {
	unsettled := ward.with("shifts.csv", "id,start,end\na,05/05/2027 6:00,05/05/2027 7:00\nb,03/05/2027 6:00,2027-12-01 7:00\n")
	want := `error shifts.csv, row 3, column B (start): "03/05/2027 6:00" could have the day or the month first, and no date in this column settles which. Add --date-order dmy or --date-order mdy`
	if got := outcome(unsettled.read(Options{})); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
	for order, start := range map[DateOrder]string{DayFirst: "2027-05-03T06", MonthFirst: "2027-03-05T06"} {
		if got := outcome(unsettled.read(Options{DateOrder: order})); !strings.Contains(got, start) {
			t.Errorf("with %s, got %s; want %s", order, got, start)
		}
	}
}

func TestAFaultNamesItsSheetRowAndColumn(t *testing.T) {
	const header, day = "id,start,end,employee\n", ",2027-05-14 06:00,2027-05-14 14:00,"
	matrix := func(text string) files { return round.with("settings.csv", "type,matrix\n", "durations.csv", text) }
	for _, c := range []struct {
		folder files
		// issues are the starts of all that are given.
		issues []string
	}{
		{ward.with("shifts.csv", "Week 19\n\n"+header+"\"two\nlines\""+day+"\nb"+day+"Benn\nb"+day), []string{
			`error shifts.csv, row 5, column D (employee): nobody is named "Benn". Did you mean "Ben"?`,
			`error shifts.csv, row 6, column A (id): "b" is also the id of shifts.csv, row 5`}},
		{ward.with("shifts.csv", header+"a,soon,2027-05-14 14:00\n"+day+"\nc"+day+"Eve"), []string{
			`error shifts.csv, row 2, column B (start): expected a date`,
			`error shifts.csv, row 3, column A (id): this field is required`,
			`error shifts.csv, row 4, column D (employee): nobody is named "Eve"`}},
		{ward.with("shifts.csv", header+"a,14/05/2027 6:00,2027-05-14 7:00\nb,05/14/2027 6:00,2027-05-14 7:00"), []string{
			`error shifts.csv, row 3, column B (start): "14/05/2027 6:00" in this column has the day first`}},
		{ward.with("shifts.csv", "id,stort,end\n"), []string{`error shifts.csv, row 1, column B (stort): there is no such column. Did you mean "start"?`}},
		{ward.with("shifts.csv", "id,start,end,Colour\na"+day+"red"), []string{`warning shifts.csv, row 1, column D (Colour): there is no such column, so it is ignored`}},
		{ward.with("shifts.csv", "id,start\n"), []string{`error shifts.csv, row 1: there is no column end`}},
		{ward.with("shifts.csv", "a"+day), []string{`error shifts.csv, row 1: expected a row that names the columns`}},
		{ward.with("shifts.csv", header), []string{`error shifts.csv: there are no shifts`}},
		{ward.with("shifts.csv", ""), []string{`error there is no sheet or CSV file named shifts`}},
		{ward.with("shifts.csv", header+"a"+day+"Cole, Zoë"), []string{`error shifts.csv, row 2, column E: "Zoë" is beyond the last column`}},
		{ward.with("shifts.csv", header+"a"+day+"\"Ben\nb"+day), []string{`error shifts.csv, row 2: column D has a quote that is out of place`}},
		{ward.with("shifts.csv", header+"a"+day+"Zo\xeb"), []string{`error shifts.csv: this is not UTF-8 text. Save it again as "CSV UTF-8"`}},
		{ward.with("shifts.csv", "id,start,end,ID\na"+day+"b"), []string{`error shifts.csv, row 1, column D (ID): column A holds the id too`}},
		{ward.with("request.csv", "employee,shift\nBen,007"), []string{`error request.csv: there is no such sheet. Did you mean "requests"?`}},
		{ward.with("notes.csv", "call Ben"), []string{`warning notes.csv: this is ignored`}},
		{ward.with("requests.csv", "shift,employee\n007,Ben\n008,Zoë Cole\n009,Ben\n007,Bem"), []string{
			`error requests.csv, row 4, column A (shift): no shift has the id "009"`,
			`error requests.csv, row 5, column B (employee): the sheet employees has no "Bem". Did you mean "Ben"?`}},
		{ward.with("contracts.csv", "name\nfull", "limits.csv", "contract,period\nfull,fortnight"), []string{`error limits.csv, row 2, column B (period): expected WEEK, MONTH or SCHEDULE`}},
		{ward.with("settings.csv", "Name,Value\nTime zone,Paris\nopenShift,3\nauthor,me"), []string{
			`error settings.csv, row 2, column B (Time zone): "Paris" is not an IANA time zone`,
			`error settings.csv, row 3, column A (openShift): there is no such setting. Did you mean "openShiftWeight"?`}},
		{ward.with("settings.csv", "open shift weight,-3"), []string{`error settings.csv, row 1, column B (open shift weight): expected a weight from 0 up`}},
		{round.with("visits.csv", "id,lat,lon\n1,148.8,2.3"), []string{`error visits.csv, row 2, column B and C (location): [148.8, 2.3] is not on Earth`}},
		{round.with("visits.csv", "id,lat\n1,48.8"), []string{`error visits.csv, row 1: location needs a column for its latitude and one for its longitude`}},
		{matrix(";48.85, 2.35;48.875, 2.31\n48.85, 2.35;;60,5\n48.875, 2.31;-7;0"), []string{`error durations.csv, row 3, column B: -7 is below zero`}},
		{matrix(";48.85, 2.35;48.875, 2.31\n48.85, 2.35;0;\n48.875, 2.31;7;0"), []string{`error durations.csv, row 2, column C: expected seconds, or none`}},
		{matrix(";48.85, 2.35;48.875, 2.31\n48.875, 2.31;7;0"), []string{`error durations.csv, row 2, column A: expected what heads column B`}},
		{ward.with("employees.csv", ward["employees.csv"]+"Total,,80"), []string{`error employees.csv, row 4, column A (name): this looks like a row of totals`}},
		{ward.with("settings.csv", "value,name\nParis,timeZone\n3,"), []string{
			`error settings.csv, row 2, column A (timeZone): "Paris" is not`, `error settings.csv, row 3, column B: the value "3" has no name`}},
		{ward.with("shifts.csv", header+"a,2027-03-05 06:00,2027-03-05 07:00\nb,14/05/2027 06:00,2027-05-14 07:00"), []string{
			`warning shifts.csv, row 3, column B (start): "14/05/2027 06:00" is text, while the dates up to the 12th`}},
		{ward.with("employees.csv", "Here you are:\n```csv\n"+ward["employees.csv"]+"```\nAnything else?"), []string{
			`error employees.csv, row 2: this line is Markdown`, `error employees.csv, row 6: this line is Markdown`}},
		{ward.with("employees.csv", ward["employees.csv"]+",~~~,"), []string{`error employees.csv, row 4: this line is Markdown`}},
		{ward.with("employees.csv", "| name |\n|:---|\n| Ben |"), []string{`error employees.csv, row 2: this line is Markdown`}},
		{ward.with("settings.csv", "timeZone,UTC\n```"), []string{`error settings.csv, row 2: this line is Markdown`}},
		{files{"a.csv": "b"}, []string{`error this is no model's input`}},
	} {
		got := slices.DeleteFunc(strings.Split(outcome(c.folder.read(Options{})), "\n"), func(line string) bool { return line[0] == '{' })
		if !slices.EqualFunc(got, c.issues, strings.HasPrefix) {
			t.Errorf("got\n  %s\nwant\n  %s", strings.Join(got, "\n  "), strings.Join(c.issues, "\n  "))
		}
	}
}

func FuzzFolder(f *testing.F) {
	f.Add(round["visits.csv"], "name,value\ntype,matrix", "from / to;1, 2\n1, 2;0")
	f.Fuzz(func(t *testing.T, visits, settings, durations string) {
		got := outcome(round.with("visits.csv", visits, "settings.csv", settings, "durations.csv", durations).read(Options{}))
		if got == "" || strings.Contains(got, "valid JSON") {
			t.Errorf("got %q", got)
		}
	})
}
