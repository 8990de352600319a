package api_test

import (
	"errors"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"satisfactory/client"
	"satisfactory/internal/app/apptest"
	"satisfactory/internal/models/toy"
	"satisfactory/protocol"
)

func TestAStreamResumesFromTheJournal(t *testing.T) {
	s := newScene(t)
	s.work()
	metadata, dataset := s.submit(toy.New(3))
	last := strconv.FormatInt(must(dataset.Wait(t.Context()))(t).Seq, 10)
	events := "GET " + loads + "/" + metadata.ID + "/events"
	ids := func(line string, headers ...string) (int, string) {
		status, body := s.ask(line, "", headers...)
		return status, strings.ReplaceAll(strings.Join(regexp.MustCompile(`(?m)^id: .*$`).FindAllString(string(body), -1), " "), "id: ", "")
	}
	_, all := ids(events + "?after=0")
	if !strings.HasPrefix(all, "1 2 3 4 ") || !strings.HasSuffix(all, " "+last) {
		t.Fatalf("the frames are %s", all)
	}
	for _, c := range []struct {
		query, header string
		status        int
		want          string
	}{
		{"", "A: b", 200, last},
		{"?after=0", "Last-Event-ID: 2", 200, strings.TrimPrefix(all, "1 2 ")},
		{"?after=0&status=DATASET_CREATED", "A: b", 200, "1 " + last},
		{"", "Last-Event-ID: " + last, 204, ""},
		{"?follow=lineage", "A: b", 200, metadata.ID + ":" + last},
	} {
		if status, got := ids(events+c.query, c.header); status != c.status || got != c.want {
			t.Errorf("%s with %s: %d %q, want %d %q", c.query, c.header, status, got, c.status, c.want)
		}
	}
}

func TestTheClientMissesNothingWhileTheServerRestarts(t *testing.T) {
	s := newScene(t)
	metadata, dataset := s.submit(toy.New(3))
	connections, seq := 0, int64(0)
	options := client.EventOptions{After: new(int64(0)), OnConnection: func(lost error) {
		if lost == nil {
			connections++
		} else if connections == 1 && s.stop == nil {
			// The whole solve happens while there is no server.
			s.work()
			apptest.Await(t, s.app, metadata.ID, apptest.Final)
			s.serve()
		}
	}}
	var last protocol.Metadata
	for event, err := range dataset.Events(t.Context(), options) {
		if seq++; err != nil || event.Seq != seq {
			t.Fatalf("event %d came as %d (%v)", seq, event.Seq, err)
		}
		if last = event; seq == 1 {
			s.stop()
			s.stop = nil
		}
	}
	if last.SolverStatus != protocol.StatusCompleted || connections != 2 {
		t.Errorf("ended as %s, on connection %d", last.SolverStatus, connections)
	}
}

func TestTheClientFollowsALineage(t *testing.T) {
	s := newScene(t)
	s.work()
	parent, dataset := s.submit(toy.Endless(3))
	var child, last protocol.Metadata
	for event, err := range dataset.Events(t.Context(), client.EventOptions{FollowLineage: true}) {
		if s.check(err); child.ID == "" && apptest.Solving(event) {
			ending := protocol.Change{Patch: []protocol.PatchOperation{{Op: "remove", Path: "/endless"}}}
			child = must(dataset.FromPatch(t.Context(), ending, protocol.Submission{}))(t)
		}
		if last = event; event.ID == parent.ID && event.Final && event.SupersededBy != child.ID {
			t.Errorf("the parent ended as %+v", event)
		}
	}
	if last.ID != child.ID || last.SolverStatus != protocol.StatusCompleted {
		t.Errorf("the last event is %+v", last)
	}
}

func TestASubmitWhoseAnswerIsLostMakesOneDataset(t *testing.T) {
	s := newScene(t)
	posts := 0
	s.connect(roundTrip(func(request *http.Request) (*http.Response, error) {
		response, err := s.transport.RoundTrip(request)
		if request.Method != http.MethodPost || err != nil {
			return response, err
		}
		if posts++; posts < 3 {
			response.Body.Close()
			return nil, errors.New("the connection was cut")
		}
		return response, nil
	}))
	metadata, _ := s.submit(toy.New(1))
	if page := must(s.client.List(t.Context(), protocol.Filter{}))(t); posts != 3 || len(page.Content) != 1 || page.Content[0].ID != metadata.ID {
		t.Errorf("%d posts made %+v", posts, page.Content)
	}
}

func TestTheInProcessClientStreamsAndNeedsNoKey(t *testing.T) {
	s := newScene(t)
	s.client = must(s.app.Client(t.Context(), ""))(t)
	_, dataset := s.submit(toy.Endless(2))
	s.work()
	for event, err := range dataset.Events(t.Context(), client.EventOptions{}) {
		if s.check(err); apptest.Solving(event) {
			break
		}
	}
	if result := must(dataset.Terminate(t.Context(), false))(t); result.Metadata.SolverStatus != protocol.StatusCompleted || result.ModelOutput == nil {
		t.Errorf("the result is %+v", result)
	}
	if _, err := s.app.Client(t.Context(), "nobody"); codeOf(err) != protocol.CodeNotFound {
		t.Errorf("an unknown tenant gives %v", err)
	}
}
