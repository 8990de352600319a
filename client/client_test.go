package client

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"satisfactory/protocol"
)

// script is a server that gives its answers in turn, and notes when each was asked for.
type script struct {
	answers []answer
	began   time.Time
	asked   []time.Duration
	resumed []string
}

type answer struct {
	status           int
	retryAfter, body string
	// stalls leaves the connection open and silent after the body.
	stalls bool
}

func (s *script) RoundTrip(r *http.Request) (*http.Response, error) {
	next := answer{body: `[{"name": "m", "version": "v1", "entity": "e"}]`}
	if r.URL.Path != "/api/models" {
		next, s.answers = s.answers[0], s.answers[1:]
		s.asked, s.resumed = append(s.asked, time.Since(s.began)), append(s.resumed, r.Header.Get("Last-Event-ID"))
	}
	if next.status < 0 {
		return nil, errors.New("the connection was cut")
	}
	body := io.Reader(strings.NewReader(next.body))
	if next.stalls {
		silent, end := io.Pipe()
		context.AfterFunc(r.Context(), func() { end.CloseWithError(r.Context().Err()) })
		body = io.MultiReader(body, silent)
	}
	header := http.Header{"Retry-After": {next.retryAfter}, "Location": {"http://elsewhere.invalid/"}}
	return &http.Response{StatusCode: cmp.Or(next.status, http.StatusOK), Header: header, Body: io.NopCloser(body)}, nil
}

func scripted(answers ...answer) (*script, Dataset) {
	s := &script{answers: answers, began: time.Now()}
	c, _ := New("http://sat.invalid", WithTransport(s), WithRetries(3, 100*time.Millisecond))
	return s, c.Model("m").Dataset("ds_1")
}

func TestWhatIsRetried(t *testing.T) {
	cut, ok := answer{status: -1}, answer{body: `{}`}
	limited := answer{status: 429, retryAfter: "7", body: `{"code": "rate-limited"}`}
	for name, c := range map[string]struct {
		post    bool
		answers []answer
		fails   bool
	}{
		"a read after a cut and a gateway's error": {false, []answer{cut, {status: 502, body: "<html>"}, ok}, false},
		"a read, until the attempts are used up":   {false, []answer{cut, cut, cut}, true},
		"no refusal":                               {false, []answer{{status: 404, body: `{"code": "not-found"}`}}, true},
		"no lasting unavailability":                {false, []answer{{status: 503, body: `{"code": "unavailable"}`}}, true},
		"no redirect, which would leak the key":    {false, []answer{{status: 307}}, true},
		"no post that may have been carried out":   {true, []answer{cut}, true},
		"any post that was turned away":            {true, []answer{limited, ok}, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			s, dataset := scripted(c.answers...)
			call := dataset.Metadata
			if c.post {
				call = dataset.Solve
			}
			if _, err := call(t.Context()); (err != nil) != c.fails || len(s.answers) > 0 {
				t.Errorf("%s: %v, with %d answers left", name, err, len(s.answers))
			}
			if c.answers[0] == limited && s.asked[1] != 7*time.Second {
				t.Errorf("%s: asked again after %s", name, s.asked[1])
			}
		})
	}
}

func TestEachPauseIsTold(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &script{answers: []answer{{status: 502}, {status: 429, retryAfter: "7", body: `{"code": "rate-limited"}`}, {body: `{}`}}}
		var told []Pause
		c, _ := New("http://sat.invalid", WithTransport(s), WithOnPause(func(p Pause) { told = append(told, p) }))
		if _, err := c.Queue(t.Context()); err != nil || len(told) != 2 {
			t.Fatalf("%v, after the pauses %v", err, told)
		}
		if told[0].Asked || !told[1].Asked || told[1].Length != 7*time.Second || !protocol.HasCode(told[1].Cause, protocol.CodeRateLimited) {
			t.Errorf("the pauses are %v", told)
		}
	})
}

func TestEventsResumeAfterTheLastWholeFrame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, dataset := scripted(
			answer{body: "retry: 1000\nid: 1\ndata: {\"seq\": 1}\n\nid: 2\ndata: {\"se"},
			answer{status: -1}, answer{status: 502}, answer{status: -1},
			answer{body: ": still here\r\n\r\nid: 2\r\ndata: {\"seq\": 2}\r\n\r\n", stalls: true},
			answer{body: "id: 3\ndata: {\"seq\": 3, \"final\": true}\n\n", stalls: true},
		)
		var seqs []int64
		for event, err := range dataset.Events(t.Context(), EventOptions{}) {
			if seqs = append(seqs, event.Seq); err != nil {
				t.Fatal(err)
			}
		}
		if !slices.Equal(seqs, []int64{1, 2, 3}) || !slices.Equal(s.resumed, []string{"", "1", "1", "1", "1", "2"}) || s.asked[5]-s.asked[4] < silenceLimit {
			t.Errorf("had %v, resuming after %q at %v", seqs, s.resumed, s.asked)
		}
	})
}

func TestWaitingEndsOnARefusal(t *testing.T) {
	_, dataset := scripted(answer{status: 401, body: `{"code": "unauthorized"}`})
	if _, err := dataset.Wait(t.Context()); !protocol.HasCode(err, protocol.CodeUnauthorized) {
		t.Errorf("the error is %v", err)
	}
}
