package api_test

import (
	"net/http"
	"strings"
	"testing"

	"satisfactory/internal/app/apptest"
	"satisfactory/internal/format/sheet"
	"satisfactory/internal/models"
	"satisfactory/protocol"
)

func TestAPlanIsExportedOnceThereIsOne(t *testing.T) {
	const request = `{"modelInput": {"timeZone": "Europe/Berlin", "employees": [{"name": "Zoë"}],
		"shifts": [{"id": "night", "start": "2027-03-27T22:00", "end": "2027-03-28T08:00"}]},
		"config": {"run": {"termination": {"moveCountLimit": 100}}, "model": {"overrides": {"openShiftWeight": 7}}}}`
	s := newScene(t)
	m := must(s.client.Model("employee-scheduling").Submit(s.Context(), []byte(request), protocol.Submission{Name: "week \"5\"\r\nX: ë"}))(s)
	dataset := s.client.Dataset(m)
	if _, err := dataset.Export(s.Context(), "csv", ""); codeOf(err) != protocol.CodeConflict {
		t.Errorf("with no plan yet, got %v", err)
	}
	s.work()
	apptest.Await(s, s.app, m.ID, apptest.Final)

	for _, c := range [][3]string{{"csv", "", "night,Zoë,"}, {"html", "", "<th>Zoë</th>"}, {"ics", "Zoë", "DTEND:20270328T060000Z"}, {"json", "", `"employee":"Zoë"`}} {
		if file := string(must(dataset.Export(s.Context(), c[0], c[1]))(s)); !strings.Contains(file, c[2]) {
			t.Errorf("the %s lacks %s:\n%s", c[0], c[2], file)
		}
	}
	again := must(sheet.ReadWorkbook(models.Builtin(), must(dataset.Export(s.Context(), "xlsx", ""))(s), sheet.Options{}))(s)
	if !strings.Contains(string(again.RawInput), `"employee":"Zoë"`) || again.Config.Model.Overrides["openShiftWeight"] != 7 {
		t.Errorf("the workbook holds %s and %v", again.RawInput, again.Config)
	}

	route := "GET /api/models/employee-scheduling/v1/schedules/" + m.ID
	response := s.open(route+"?format=ics", nil)
	defer response.Body.Close()
	const want = "text/calendar; charset=utf-8 attachment; filename*=utf-8''week%20%225%22%0D%0AX%3A%20%C3%AB.ics"
	if got := response.Header.Get("Content-Type") + " " + response.Header.Get("Content-Disposition"); got != want {
		t.Errorf("got the headers %s", got)
	}
	for _, query := range []string{"?format=pdf", "?format=geojson", "?format=ics&for=Ben", "?for=Ben"} {
		if status, body := s.ask(route+query, ""); status != http.StatusBadRequest {
			t.Errorf("%s gives %d %s", query, status, body)
		}
	}
}
