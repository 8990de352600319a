package api_test

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers/gorillamux"

	"satisfactory/internal/api"
	"satisfactory/internal/models"
	"satisfactory/protocol"
)

// TestEveryAnswerKeepsToTheOpenAPIDocument takes each real model through every dataset route with the client, and has
// an independent validator check the document and each request and answer.
func TestEveryAnswerKeepsToTheOpenAPIDocument(t *testing.T) {
	s := newScene(t)
	s.work()
	_, text := s.ask("GET /openapi.json", "", "X-API-KEY: ")
	document := must(openapi3.NewLoader().LoadFromData(text))(t)
	s.check(document.Validate(t.Context()))
	router := must(gorillamux.NewRouter(document))(t)
	options := &openapi3filter.Options{AuthenticationFunc: openapi3filter.NoopAuthenticationFunc, SkipSettingDefaults: true, IncludeResponseStatus: true}

	var mu sync.Mutex
	var called []string
	s.connect(roundTrip(func(request *http.Request) (*http.Response, error) {
		mu.Lock()
		defer mu.Unlock()
		called = append(called, request.Method+" "+request.URL.Path)
		route, params, err := router.FindRoute(request)
		if err != nil {
			return nil, err
		}
		asked := &openapi3filter.RequestValidationInput{Request: request, Route: route, PathParams: params, Options: options}
		if err := openapi3filter.ValidateRequest(t.Context(), asked); err != nil {
			t.Errorf("the request %s %s: %.1000v", request.Method, request.URL, err)
		}
		response, err := s.transport.RoundTrip(request)
		if err != nil || response.Header.Get("Content-Type") == "text/event-stream" {
			return response, err
		}
		body := must(io.ReadAll(response.Body))(t)
		answered := &openapi3filter.ResponseValidationInput{RequestValidationInput: asked, Status: response.StatusCode, Header: response.Header, Options: options}
		if err := openapi3filter.ValidateResponse(t.Context(), answered.SetBodyBytes(body)); err != nil {
			t.Errorf("the answer to %s %s: %.1000v", request.Method, request.URL, err)
		}
		response.Body = io.NopCloser(bytes.NewReader(body))
		return response, nil
	}))
	for _, m := range models.Builtin() {
		useEveryRoute(s, m.Name)
	}

	for _, route := range s.app.API("").Routes() {
		pattern := regexp.MustCompile("(?m)^" + route.Method + " " + regexp.MustCompile(`\{\w+\}`).ReplaceAllString(route.Path, "[^/\n]+") + "$")
		if keyed := route.Access == api.Reader || route.Access == api.Writer; keyed && route.Tag != "toy" && !pattern.MatchString(strings.Join(called, "\n")) {
			t.Errorf("the client never called %s %s", route.Method, route.Path)
		}
	}
}

func useEveryRoute(s *scene, name string) {
	ctx, c, m := s.Context(), s.client, s.client.Model(name)
	want := func(ok bool, what string) {
		s.Helper()
		if !ok {
			s.Errorf("%s: expected %s", name, what)
		}
	}
	want(must(c.AboutMe(ctx))(s).Role == "read-write", "a read-write key")
	descriptor := must(m.Describe(ctx))(s)
	code := must(m.IssueTypes(ctx))(s)[0].Code
	want(must(m.IssueType(ctx, code))(s).Code == code, "the issue type that was asked for")
	demo := must(m.Demos(ctx))(s)[0].ID
	request := decode[protocol.Request](s, must(m.Demo(ctx, demo))(s))
	want(bytes.Equal(request.ModelInput, must(m.DemoInput(ctx, demo))(s)), "the demo's input")
	request.Config.Run.Termination.MoveCountLimit = 2000
	body := must(json.Marshal(request))(s)

	parent := must(m.Submit(ctx, body, protocol.Submission{Name: name, Tags: []string{"a, b"}, Operation: protocol.OperationNone, Priority: new(0)}))(s)
	d := c.Dataset(parent)
	scored := must(d.Wait(ctx))(s)
	want(scored.SolverStatus == protocol.StatusComputed && scored.Priority == 0 && scored.Tags[0] == "a, b", "a scored dataset as it was labelled")
	want(must(m.Analyze(ctx, body, true))(s).Score == *scored.Score, "the input's score")
	must(d.Solve(ctx))(s)
	solved := must(d.Wait(ctx))(s)
	result := must(d.Result(ctx))(s)
	want(solved.Score.Better(*scored.Score) && len(result.KPIs) == len(descriptor.KPIs), "a better plan and its KPIs")
	want(must(d.Analyze(ctx, true))(s).Score == *solved.Score, "the analysis to add up")
	want(must(m.Analyze(ctx, must(json.Marshal(protocol.Request{ModelInput: result.ModelOutput}))(s), false))(s).Score == *solved.Score, "the output to score the same")
	want(bytes.Equal(must(d.Input(ctx))(s), request.ModelInput) && bytes.Equal(must(d.Request(ctx))(s), body), "the bodies as sent")
	want(must(d.Config(ctx))(s).Run.Termination.MoveCountLimit == 2000, "the limit as sent")
	want(must(d.Validation(ctx))(s).Status == protocol.ValidityOK && must(d.Logs(ctx))(s).Details != "", "a clean validation and a log")
	want(must(d.Change(ctx, protocol.MetadataChange{Tags: &[]string{}}))(s).Name == name, "the name to stay")
	want(len(must(d.Metadata(ctx))(s).Tags) == 0, "the tags to be gone")

	model := must(s.app.Catalog.Find(name))(s)
	instance, _ := model.Compile(model.Demos[0].Input(), nil)
	_, items := instance.Problem.Names()
	best := must(d.Recommend(ctx, items[0], 3))(s)
	child := must(d.FromPatch(ctx, protocol.Change{Patch: best[0].Patch}, protocol.Submission{Operation: protocol.OperationNone}))(s)
	want(must(c.Dataset(child).Wait(ctx))(s).ParentID == parent.ID, "a child")
	diff := must(c.Dataset(child).Diff(ctx, parent.ID))(s)
	want(diff.ScoreChange == best[0].ScoreChange, "the recommendation to keep its promise")

	feed, cancel := context.WithCancel(ctx)
	defer cancel()
	var again protocol.Metadata
	for event, err := range c.Events(feed, func(error) { again = must(d.FromInput(ctx, protocol.Config{}, protocol.Submission{}))(s) }) {
		if s.check(err); event.ID == again.ID {
			break
		}
	}
	want(must(c.Dataset(again).Terminate(ctx, false))(s).Metadata.Final, "a terminate to wait")
	want(must(c.Find(ctx, parent.ID[:12]))(s).ID == parent.ID, "a prefix to find it")
	want(len(must(m.List(ctx, protocol.Filter{}))(s).Content) == 3 && must(c.List(ctx, protocol.Filter{Size: 2}))(s).HasMore, "three datasets")
	want(must(c.Queue(ctx))(s).Depth == 0, "an empty queue")

	s.check(d.Purge(ctx, false))
	_, err := d.Result(ctx)
	want(codeOf(err) == protocol.CodeGone, "a purged plan to be gone")
	s.check(d.Restore(ctx))
	want(bytes.Equal(must(d.Result(ctx))(s).ModelOutput, result.ModelOutput), "the plan to be back")
}
