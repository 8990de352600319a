package export

import (
	"bytes"
	"encoding/csv"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-ical"
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/geojson"
	"github.com/xuri/excelize/v2"
	"golang.org/x/net/html"

	"satisfactory/internal/format"
	"satisfactory/internal/format/sheet"
	"satisfactory/internal/models"
	"satisfactory/internal/models/toy"
	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

// Berlin's clocks go forward in the first night, and back in the second.
const nights = `{"modelInput": {"timeZone": "Europe/Berlin",
	"employees": [{"name": "=1+1"}, {"name": "<b>Ben</b>"}, {"name": "Cy\r\nEND:VEVENT"}],
	"shifts": [
		{"id": "spring", "start": "2027-03-27T22:00", "end": "2027-03-28T08:00", "type": "Night", "location": "<i>, 1;", "employee": "=1+1"},
		{"id": "autumn", "start": "2027-10-30T22:00", "end": "2027-10-31T08:00", "type": "Night", "employee": "Cy\r\nEND:VEVENT"},
		{"id": "@day", "start": "2027-03-29T08:00", "end": "2027-03-29T16:00", "type": "<u>", "employee": "<b>Ben</b>"},
		{"id": "open", "start": "2027-03-30T08:00", "end": "2027-03-30T16:00", "requiredSkill": "<s>"}]},
	"config": {"model": {"overrides": {"openShiftWeight": 7}}}}`

// The van is at its first stop for two hours, in which the clocks go forward.
const round = `{"timeZone": "Europe/Berlin",
	"vehicles": [{"id": "<b>van", "homeLocation": [52.5, 13.4], "departureTime": "2027-03-28T01:00", "capacity": 5, "visits": ["a", "b"]}],
	"visits": [
		{"id": "a", "name": "=1+1", "location": [52.5, 13.4], "serviceDuration": "PT2H"},
		{"id": "b", "name": "</title><i>", "location": [52.6, -13.5]},
		{"id": "heavy", "location": [52.4, 13.3], "demand": 9}]}`

var catalog = append(models.Builtin(), toy.Catalog...)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func planOf(d *format.Document) Plan {
	instance, issues := d.Compile()
	given := must(instance, format.Refusal(issues)).Problem.Given()
	return Plan{
		Plan:     show.Plan{Instance: instance, Input: d.Input, Decisions: given, KPIs: instance.Problem.KPIs(given)},
		Metadata: protocol.Metadata{Name: "<em>week\nX:1"}, Config: d.Config,
	}
}

func write(request, name, forName string) ([]byte, error) {
	p := planOf(must(format.ReadFile(catalog, "", []byte(request))))
	p.For = forName
	f, _ := Find(name)
	return f.Write(p)
}

func equal[T comparable](t *testing.T, what string, got, want []T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s:\n got %#v\nwant %#v", what, got, want)
	}
}

func events(request, forName string) (lines []string) {
	calendar := must(ical.NewDecoder(bytes.NewReader(must(write(request, "ics", forName)))).Decode())
	must(0, ical.NewEncoder(io.Discard).Encode(calendar)) // which checks that all that is required is there
	elsewhere := time.FixedZone("", -5*3600)
	for _, event := range calendar.Events() {
		start, end := must(event.DateTimeStart(elsewhere)), must(event.DateTimeEnd(elsewhere))
		lines = append(lines, strings.Join([]string{
			must(event.Props.Text(ical.PropSummary)), start.UTC().Format("2 Jan 15:04"), end.Sub(start).String(), must(event.Props.Text(ical.PropLocation)),
		}, "|"))
	}
	return lines
}

func TestACalendarIsRightAcrossClockChanges(t *testing.T) {
	equal(t, "everyone", events(nights, ""), []string{
		"=1+1: Night|27 Mar 21:00|9h0m0s|<i>, 1;", "<b>Ben</b>: <u>|29 Mar 06:00|8h0m0s|", "Cy\nEND:VEVENT: Night|30 Oct 20:00|11h0m0s|",
	})
	equal(t, "one person", events(nights, "=1+1"), []string{"Night|27 Mar 21:00|9h0m0s|<i>, 1;"})
	equal(t, "in no zone, on the reader's own clock", events(strings.Replace(nights, "Europe/Berlin", "", 1), "=1+1"), []string{"Night|28 Mar 03:00|10h0m0s|<i>, 1;"})
	equal(t, "a van", events(round, "<b>van")[:1], []string{"=1+1|28 Mar 00:00|2h0m0s|52.5, 13.4"})
}

func TestAMapHasEachRouteStopAndDepot(t *testing.T) {
	features := must(geojson.UnmarshalFeatureCollection(must(write(round, "geojson", "")))).Features
	var kinds []string
	for _, f := range features {
		kinds = append(kinds, f.Properties.MustString("kind")+" "+f.Properties.MustString("name", ""))
	}
	equal(t, "features", kinds, []string{"route ", "stop =1+1", "stop </title><i>", "depot ", "unassigned heavy"})
	equal(t, "the route", features[0].Geometry.(orb.LineString), orb.LineString{{13.4, 52.5}, {13.4, 52.5}, {-13.5, 52.6}, {13.4, 52.5}})
	first := features[1].Properties
	equal(t, "the first stop", []string{first.MustString("start"), first.MustString("end")}, []string{"2027-03-28T01:00:00+01:00", "2027-03-28T04:00:00+02:00"})
}

func column(request string, index int) (cells []string) {
	for _, record := range must(csv.NewReader(bytes.NewReader(must(write(request, "csv", "")))).ReadAll()) {
		cells = append(cells, record[index])
	}
	return cells
}

func TestNoCSVCellIsAFormula(t *testing.T) {
	equal(t, "shifts", column(nights, 0), []string{"shift", "spring", "'@day", "open", "autumn"})
	equal(t, "people", column(nights, 1), []string{"employee", "'=1+1", "<b>Ben</b>", "", "Cy\nEND:VEVENT"})
	equal(t, "a negative number stays one", column(round, 5), []string{"longitude", "13.4", "-13.5", "13.3"})
}

func TestAPageShowsNamesAsTextAndNeedsNoNetwork(t *testing.T) {
	for request, wanted := range map[string][]string{
		nights: {"<em>week", "<b>Ben</b>", "=1+1", "Night, 22:00-08:00", "1 shift unassigned", "Fair share", "Score by constraint"},
		round:  {"<b>van", "</title><i>", "Timeline", "1 visit unassigned", "Score by constraint"},
	} {
		var text strings.Builder
		for node := range must(html.Parse(bytes.NewReader(must(write(request, "html", ""))))).Descendants() {
			if node.Type == html.TextNode {
				text.WriteString(node.Data)
			} else if slices.Contains([]string{"em", "i", "u", "s", "script", "link", "img"}, node.Data) {
				t.Errorf("the page has an element %s", node.Data)
			}
		}
		for _, want := range wanted {
			if !strings.Contains(text.String(), want) {
				t.Errorf("the page does not show %q", want)
			}
		}
	}
	if page := string(must(write(nights, "html", "=1+1"))); strings.Contains(page, "Ben") || !strings.Contains(page, "<th>=1+1</th>") {
		t.Errorf("one person's page should have that person alone:\n%s", page)
	}
}

func TestAWorkbookCanBeEditedAndReadAgain(t *testing.T) {
	file := must(excelize.OpenReader(bytes.NewReader(must(write(nights, "xlsx", "")))))
	equal(t, "the first sheets", file.GetSheetList()[:3], []string{"Roster", "employees", "shifts"})
	for _, name := range []string{"Roster", "employees"} {
		equal(t, name, []string{must(file.GetCellValue(name, "A2")), must(file.GetCellFormula(name, "A2"))}, []string{"=1+1", ""})
	}
	header := must(file.GetRows("shifts"))[0]
	for name, value := range map[string]string{"employee": "<b>Ben</b>", "pinned": "yes"} {
		must(0, file.SetCellValue("shifts", must(excelize.CoordinatesToCellName(slices.Index(header, name)+1, 2)), value))
	}
	d := must(sheet.ReadWorkbook(catalog, must(file.WriteToBuffer()).Bytes(), sheet.Options{}))
	_, issues := d.Compile()
	if len(issues) != 1 || issues[0].Code != "RequiredSkillUnknown" || d.Config.Model.Overrides["openShiftWeight"] != 7 {
		t.Errorf("got the issues %v and the settings %v", issues, d.Config)
	}
	equal(t, "the changed shift", planOf(d).Records().Rows[0], []string{"spring", "<b>Ben</b>", "2027-03-27T22:00:00", "2027-03-28T08:00:00", "9", "Night", "<i>, 1;", "", "pinned"})
}

func TestWhatAPlanLacksIsRefused(t *testing.T) {
	jobs := string(toy.New(2).Request())
	for _, c := range [][4]string{
		{nights, "geojson", "", "no places"},
		{nights, "ics", "=1+2", `Did you mean "=1+1"?`},
		{nights, "csv", "=1+1", "only ics, html and geojson"},
		{jobs, "ics", "", "no times"},
	} {
		if _, err := write(c[0], c[1], c[2]); !protocol.HasCode(err, protocol.CodeBadRequest) || !strings.Contains(err.Error(), c[3]) {
			t.Errorf("%s for %q gives %v; want %s", c[1], c[2], err, c[3])
		}
	}
}

func TestAModelWithNoViewerStillHasTablesAndAPage(t *testing.T) {
	jobs := string(toy.New(2).Request())
	if ids := column(jobs, 2); len(ids) != 3 || ids[0] != "jobs" || !bytes.Contains(must(write(jobs, "html", "")), []byte("<td>"+ids[2]+"</td>")) {
		t.Errorf("got the column %q, or a page without it", ids)
	}
	if d := must(sheet.ReadWorkbook(catalog, must(write(jobs, "xlsx", "")), sheet.Options{})); len(d.Input.(*toy.Input).Jobs) != 2 {
		t.Errorf("got %s back", d.RawInput)
	}
}
