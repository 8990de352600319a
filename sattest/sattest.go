// Package sattest is a stand-in satisfactory server for an application's tests. It is the real API, with the real
// validation, scoring and events, but it keeps datasets in memory, and a script takes the place of the workers. It needs
// no database. It has one tenant with no limits, accepts any profile and takes nothing from it, and has no
// administration.
package sattest

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"satisfactory/client"
	"satisfactory/internal/api"
	"satisfactory/internal/format"
	"satisfactory/internal/models"
	"satisfactory/internal/service"
	"satisfactory/model"
	"satisfactory/protocol"
)

// The credentials of every Server.
const (
	APIKey        = "sk_sattest"
	WebhookSecret = "whsec_sattest"
)

// Server listens on loopback. It is safe for concurrent use.
type Server struct {
	// URL is what an application is given as the server's address.
	URL string

	http    *httptest.Server
	api     *api.API
	service *service.Service
	store   *memory
	// life ends at Close, and with it the workers.
	life    context.Context
	end     context.CancelFunc
	workers sync.WaitGroup

	mu       sync.Mutex
	scripts  [][]Step
	refusals []*protocol.Error
}

// New starts a server that lasts until the test ends. It has the built-in models, and more.
func New(tb testing.TB, more ...*model.Model) *Server {
	s := Start(more...)
	tb.Cleanup(s.Close)
	return s
}

// Start is New for where there is no test at hand. Close the server. It panics on a model that is wrongly declared.
func Start(more ...*model.Model) *Server {
	catalog, err := format.Extend(models.Builtin(), more...)
	if err != nil {
		panic(err)
	}
	s := &Server{}
	s.life, s.end = context.WithCancel(context.Background())
	s.store = &memory{datasets: map[string]*dataset{}, changed: s.changed}
	s.service = service.NewOn(s.store, service.Options{Catalog: catalog})
	s.api = api.New(api.Options{Service: s.service, Catalog: catalog, Version: "sattest"})
	s.http = httptest.NewServer(http.HandlerFunc(s.serve))
	s.URL = s.http.URL
	return s
}

// Close ends streams and scripts, and stops listening.
func (s *Server) Close() {
	s.api.EndStreams()
	s.http.Close()
	s.end()
	s.workers.Wait()
	s.service.Close()
}

// Client has the key, and pauses for only a millisecond before its first retry.
func (s *Server) Client() *client.Client {
	c, _ := client.New(s.URL, client.WithAPIKey(APIKey), client.WithRetries(6, time.Millisecond)) // the URL is well formed
	return c
}

// Refuse answers the next requests with these errors, one each, whatever they ask for.
func (s *Server) Refuse(refusals ...*protocol.Error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refusals = append(s.refusals, refusals...)
}

// CutConnections drops every open connection, as a restart of the server would.
func (s *Server) CutConnections() { s.http.CloseClientConnections() }

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	refusal, scripted := next(s, &s.refusals)
	switch path := r.URL.Path; {
	case scripted:
	case strings.HasPrefix(path, "/api/platform/"):
		refusal = protocol.Errorf(protocol.CodeUnavailable, "sattest has no administration")
	case strings.HasPrefix(path, "/api/") && r.Header.Get("X-API-KEY") != APIKey:
		refusal = protocol.Errorf(protocol.CodeUnauthorized, "send sattest.APIKey in the header X-API-KEY")
	default:
		identity := protocol.Identity{TenantID: service.DefaultTenant, Role: string(protocol.KeyReadWrite)}
		api.As(s.api, api.Caller{Identity: identity}).ServeHTTP(w, r)
		return
	}
	if refusal.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(refusal.RetryAfter/time.Second))) // rounded down, to keep tests quick
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(refusal.GetStatus())
	_ = json.NewEncoder(w).Encode(refusal) // it fails only when the client has left
}

// next takes the first of one of the server's lists.
func next[T any](s *Server, list *[]T) (first T, found bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if found = len(*list) > 0; found {
		first, *list = (*list)[0], (*list)[1:]
	}
	return first, found
}
