package api_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"satisfactory/client"
	"satisfactory/internal/app"
	"satisfactory/internal/app/apptest"
	"satisfactory/internal/models"
	"satisfactory/internal/models/toy"
	"satisfactory/internal/runner"
	"satisfactory/protocol"
)

const loads = "/api/models/toy/v1/loads"

// scene is a server on loopback, with the toy model and the real ones, and a read-write key.
type scene struct {
	*testing.T
	app       *app.App
	address   string
	key       string
	client    *client.Client
	transport http.RoundTripper
	// stop ends the server as SIGTERM would, and waits for it.
	stop func()
}

func newScene(t *testing.T) *scene {
	t.Parallel()
	s := &scene{T: t, address: "127.0.0.1:0", transport: &http.Transport{}}
	s.app = apptest.Open(t, app.Options{Catalog: append(models.Builtin(), toy.Model)})
	s.key = apptest.Key(t, s.app)
	s.serve()
	s.connect(s.transport)
	return s
}

// serve starts a server on the scene's address.
func (s *scene) serve() {
	listener, err := net.Listen("tcp", s.address)
	s.check(err)
	s.address = listener.Addr().String()
	ctx, cancel := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := s.app.API("test").Serve(ctx, listener, nil); err != nil {
			s.Error(err)
		}
	})
	s.stop = func() { cancel(); serving.Wait() }
	s.Cleanup(s.stop)
	s.Cleanup(s.transport.(*http.Transport).CloseIdleConnections)
}

func (s *scene) connect(transport http.RoundTripper) {
	var err error
	s.client, err = client.New("http://"+s.address, client.WithAPIKey(s.key), client.WithTransport(transport), client.WithRetries(6, 5*time.Millisecond))
	s.check(err)
}

func (s *scene) work() {
	apptest.Worker(s, s.app, runner.Options{Slots: 4, ReportInterval: 250 * time.Millisecond})
}

func (s *scene) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// must gives a call's result, and fails the test on its error.
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func (s *scene) submit(input *toy.Input) (protocol.Metadata, client.Dataset) {
	s.Helper()
	metadata := must(s.client.Model("toy").Submit(s.Context(), input.Request(), protocol.Submission{}))(s)
	return metadata, s.client.Dataset(metadata)
}

// open sends "METHOD /path" with the key and with headers given as "Name: value".
func (s *scene) open(line string, body io.Reader, headers ...string) *http.Response {
	s.Helper()
	method, path, _ := strings.Cut(line, " ")
	request := must(http.NewRequestWithContext(s.Context(), method, "http://"+s.address+path, body))(s)
	request.Header.Set("X-API-KEY", s.key)
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		request.Header.Set(name, value)
	}
	return must(s.transport.RoundTrip(request))(s)
}

// ask is open with the whole answer read.
func (s *scene) ask(line, body string, headers ...string) (int, []byte) {
	s.Helper()
	response := s.open(line, strings.NewReader(body), headers...)
	defer response.Body.Close()
	return response.StatusCode, must(io.ReadAll(response.Body))(s)
}

func decode[T any](t testing.TB, text []byte) (value T) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&value); err != nil {
		t.Fatalf("%v in %.300s", err, text)
	}
	return value
}

func codeOf(err error) protocol.Code {
	if refusal, ok := errors.AsType[*protocol.Error](err); ok {
		return refusal.Code
	}
	return ""
}

// roundTrip makes a function an http.RoundTripper.
type roundTrip func(*http.Request) (*http.Response, error)

func (f roundTrip) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }
