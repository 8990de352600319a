package api_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"strings"
	"testing"

	"satisfactory/internal/models/toy"
	"satisfactory/protocol"
)

func gzipped(text []byte) string {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write(text)
	_ = writer.Close()
	return packed.String()
}

func TestAWrongRequestNamesItsFaultAndStoresNothing(t *testing.T) {
	s := newScene(t)
	parent, _ := s.submit(toy.New(2))
	one, good := loads+"/"+parent.ID, string(toy.New(2).Request())
	for _, c := range []struct {
		line, body, header string
		status             int
		says               string
	}{
		{"GET /nowhere", "", "", 404, "no route"},
		{"PATCH " + loads, "", "", 404, "no route"},
		{"GET /api/models/toys/v1/loads", "", "", 404, "no route"},
		{"GET " + loads, "", "X-API-KEY: ", 401, "X-API-KEY"},
		{"POST " + loads, "", "", 400, "nothing here"},
		{"POST " + loads, `{"modelInput": {"bins": 2, "job": []}}`, "", 400, `job: there is no such field. Did you mean "jobs"?`},
		{"POST " + loads, `{"bins": 2, "jobs": []}`, "", 400, "modelInput: this field is required"},
		{"POST " + loads, `{"modelInput": ` + strings.Repeat("[", 100_000), "", 400, "depth"},
		{"POST " + loads, `{"metadata": ` + strings.Repeat("[", 99) + strings.Repeat("]", 99) + "}", "", 400, "at most 64 deep"},
		{"POST " + loads + "?priority=11&operation=LATER", good, "", 400, "query.priority"},
		{"POST " + loads + "?priority=11&operation=LATER", good, "", 400, "query.operation"},
		{"POST " + loads + "?prioity=1", good, "", 400, "query.prioity"},
		{"POST " + loads + "?name=a%00b", good, "", 400, "NUL"},
		{"POST " + loads + "?name=%ff", good, "", 400, "UTF-8"},
		{"POST " + loads + "?name=50%", good, "", 400, "malformed"},
		{"POST " + loads + "?name=" + strings.Repeat("x", 256), good, "", 400, "255"},
		{"POST " + loads + "?tags=" + strings.Repeat("x,", 101), good, "", 400, "100 tags"},
		{"POST " + loads + "?configurationId=none", good, "", 400, "profile"},
		{"POST " + loads, good, "Content-Encoding: gzip", 400, "gzip"},
		{"POST " + loads, gzipped([]byte(good))[:40], "Content-Encoding: gzip", 400, "gzip"},
		{"POST " + loads, good, "Content-Encoding: br", 400, "gzip"},
		{"POST " + loads, strings.Repeat(gzipped(make([]byte, 1<<20)), 257), "Content-Encoding: gzip", 413, "256 MiB"},
		{"GET " + loads + "?size=201", "", "", 400, "query.size"},
		{"GET " + loads + "?page=99999999999999", "", "", 400, "page"},
		{"GET " + loads + "?status=DONE", "", "", 400, "SOLVING_COMPLETED"},
		{"GET " + loads + "/ds_none", "", "", 404, "ds_none"},
		{"GET " + loads + "/%00", "", "", 400, "NUL"},
		{"GET /api/models/vehicle-routing/v1/route-plans/" + parent.ID, "", "", 404, parent.ID},
		{"GET " + one + "/events?after=soon", "", "", 400, "soon"},
		{"GET " + one + "/diff", "", "", 400, "no parent"},
		{"GET " + one + "/recommendations", "", "", 400, "query.for"},
		{"DELETE " + one + "/purge", "", "", 409, ""},
		{"PATCH " + one + "/metadata", `{"nam": "x"}`, "", 400, "nam"},
		{"PATCH " + one + "/metadata", `{"name": "\u0000"}`, "", 400, "NUL"},
		{"PATCH " + one + "/metadata", `{"name"`, "", 400, ""},
		{"POST " + one + "/from-patch", `{"patch": [{"op": "remove", "path": "/jobs/[id=j9]"}]}`, "", 400, "patch[0]"},
		{"POST " + one + "/from-patch", `[` + strings.Repeat(`{"op":"add","path":"/bins","value":1},`, 10_000) + `{}]`, "", 400, "10000"},
		{"POST " + loads + "/score-analysis", `{"modelInput": {"bins": 1, "jobs": [{"id": "j", "bin": 2}]}}`, "", 400, "jobs[0]"},
	} {
		status, body := s.ask(c.line, c.body, strings.FieldsFunc(c.header, func(r rune) bool { return r == '\n' })...)
		refusal := decode[protocol.Error](t, body)
		if status != c.status || refusal.GetStatus() != status || refusal.ID == "" || refusal.Details == nil || !strings.Contains(refusal.Error(), c.says) {
			t.Errorf("%.80s answers %d %.300s, want %d and %q", c.line, status, body, c.status, c.says)
		}
	}
	if page := must(s.client.List(t.Context(), protocol.Filter{}))(t); len(page.Content) != 1 {
		t.Errorf("%d datasets are stored", len(page.Content))
	}
}

func TestABodyPastTheLimitIsRefusedUnread(t *testing.T) {
	s := newScene(t)
	request := must(http.NewRequestWithContext(t.Context(), http.MethodPost, "http://"+s.address+loads, nil))(t)
	never, writer := io.Pipe()
	defer writer.Close()
	request.Body, request.ContentLength = never, protocol.MaxRequestBytes+1
	request.Header.Set("X-API-KEY", s.key)
	response, err := s.transport.RoundTrip(request)
	s.check(err)
	defer response.Body.Close()
	if response.StatusCode != http.StatusRequestEntityTooLarge {
		t.Errorf("the answer is %s", response.Status)
	}
}

func TestABodyIsTakenHoweverItIsSent(t *testing.T) {
	s := newScene(t)
	request := toy.New(20_000).Request()
	for name, send := range map[string]func() *http.Response{
		"as curl sends it": func() *http.Response {
			return s.open("POST "+loads+"?tags=a,b&tags=c", bytes.NewReader(request), "Content-Type: application/x-www-form-urlencoded")
		},
		"in chunks": func() *http.Response {
			return s.open("POST "+loads+"?tags=a&tags=b&tags=c", io.MultiReader(bytes.NewReader(request)))
		},
		"gzipped": func() *http.Response {
			return s.open("POST "+loads+"?tag=a&tag=b&tag=c", strings.NewReader(gzipped(request)), "Content-Encoding: gzip")
		},
	} {
		response := send()
		metadata := decode[protocol.Metadata](t, must(io.ReadAll(response.Body))(t))
		response.Body.Close()
		stored := must(s.client.Dataset(metadata).Request(t.Context()))(t)
		if response.StatusCode != http.StatusAccepted || !bytes.Equal(stored, request) || strings.Join(metadata.Tags, " ") != "a b c" {
			t.Errorf("%s: %s, tags %q, %d bytes stored", name, response.Status, metadata.Tags, len(stored))
		}
	}
}

func TestAFaultOfTheServerTellsTheCallerNothing(t *testing.T) {
	s := newScene(t)
	s.work()
	metadata, dataset := s.submit(toy.New(1).With(toy.PanicInOutput))
	must(dataset.Wait(t.Context()))(t)
	status, body := s.ask("GET "+loads+"/"+metadata.ID, "")
	if refusal := decode[protocol.Error](t, body); status != 500 || !strings.Contains(refusal.Message, refusal.ID) || strings.Contains(refusal.Message, "panic") {
		t.Errorf("the answer is %d %s", status, body)
	}
}
