// Package tenanttest sets up a shared installation for a test: a server and a sign-in provider, both on loopback.
package tenanttest

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"satisfactory/client"
	"satisfactory/internal/app"
	"satisfactory/internal/app/apptest"
	"satisfactory/internal/expect"
	"satisfactory/internal/models/toy"
	"satisfactory/protocol"
)

// MetricsToken opens a Scene's /metrics.
const MetricsToken = "the-scrapers-token"

// Scene is one server of an installation.
type Scene struct {
	*app.App
	SignIn *Provider
	URL    string
	// Operator is signed in as "operator".
	Operator *client.Client
	t        *testing.T
}

// New starts a server, with no jobs and no worker. Unless options name one, it has a new database.
func New(t *testing.T, options app.Options) *Scene {
	s := &Scene{SignIn: NewProvider(t), t: t}
	options.Provider.Issuer, options.Provider.Audience, options.MetricsToken = s.SignIn.Issuer, Audience, MetricsToken
	s.App = apptest.Open(t, options)
	handler := s.API("test")
	server := httptest.NewServer(handler)
	t.Cleanup(func() { handler.EndStreams(); server.Close() })
	s.URL = server.URL
	s.Operator = s.As("operator")
	return s
}

// Another starts a second server on the same database.
func (s *Scene) Another() *Scene { return New(s.t, s.Options) }

// StartJobs works River's jobs until stop is called or the test ends.
func (s *Scene) StartJobs() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { expect.Check(s.RunJobsAndWebhooks(ctx)) })
	stop = func() { cancel(); running.Wait() }
	s.t.Cleanup(stop)
	return stop
}

// Connect makes a client that tries each request once.
func (s *Scene) Connect(option client.Option) *client.Client {
	return expect.Must(client.New(s.URL, option, client.WithRetries(1, 0)))
}

// As signs a subject in.
func (s *Scene) As(subject string) *client.Client {
	return s.Connect(client.WithToken(s.SignIn.Token(subject)))
}

// Tenant is a tenant as its people and its programs see it.
type Tenant struct {
	// Tenant is signed in as the first admin, whose subject is the tenant's name and "-admin".
	client.Tenant
	ID  string
	Key protocol.Key
	// Datasets has the read-write Key.
	Datasets *client.Client
}

// NewTenant makes a tenant with an admin and a key.
func (s *Scene) NewTenant(name string, limits protocol.LimitsChange) Tenant {
	made := expect.Must(s.Operator.CreateTenant(s.t.Context(), protocol.NewTenant{Name: name, FirstAdminSubject: name + "-admin", Limits: limits}))
	tenant := Tenant{Tenant: s.As(name + "-admin").Tenant(name), ID: made.ID}
	tenant.Key = expect.Must(tenant.CreateKey(s.t.Context(), protocol.NewKey{}))
	tenant.Datasets = s.Connect(client.WithAPIKey(tenant.Key.Key))
	return tenant
}

// Submit queues a problem.
func (t Tenant) Submit(input *toy.Input, submission protocol.Submission) (protocol.Metadata, error) {
	return t.Datasets.Model("toy").Submit(context.Background(), input.Request(), submission)
}

// End makes a dataset that is final, as SOLVING_INCOMPLETE, with no worker.
func (t Tenant) End(submission protocol.Submission) protocol.Metadata {
	queued := expect.Must(t.Submit(toy.New(1), submission))
	return expect.Must(t.Datasets.Dataset(queued).Terminate(context.Background(), true)).Metadata
}

// Ask sends a request with one header, "Name: value" or "". It does not read the body of a stream.
func (s *Scene) Ask(method, path, body, header string) (status int, answer string) {
	request := expect.Must(http.NewRequestWithContext(s.t.Context(), method, s.URL+path, strings.NewReader(body)))
	if name, value, ok := strings.Cut(header, ": "); ok {
		request.Header.Set(name, value)
	}
	response, err := http.DefaultClient.Do(request)
	expect.Check(err)
	defer response.Body.Close()
	if response.Header.Get("Content-Type") == "text/event-stream" {
		return response.StatusCode, ""
	}
	return response.StatusCode, string(expect.Must(io.ReadAll(response.Body)))
}

// Metrics scrapes the server.
func (s *Scene) Metrics() string {
	_, text := s.Ask(http.MethodGet, "/metrics", "", "Authorization: Bearer "+MetricsToken)
	return text
}

// SQL runs a statement, to set the scene or to move its clock.
func (s *Scene) SQL(statement string, args ...any) {
	expect.Must(s.Pool.Exec(s.t.Context(), statement, args...))
}

// Count counts rows.
func (s *Scene) Count(from string, args ...any) (n int) {
	expect.Check(s.Pool.QueryRow(s.t.Context(), "SELECT count(*) FROM "+from, args...).Scan(&n))
	return n
}

// Until waits for something that gives no signal, for far longer than it should take.
func (s *Scene) Until(what string, done func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatal("gave up waiting until " + what)
		}
	}
}

// Context is the test's.
func (s *Scene) Context() context.Context { return s.t.Context() }
