// Package api turns HTTP requests into calls of the service and their results into answers. It holds no rule about
// datasets and no state, so any number of servers can share a database.
package api

import (
	"context"
	"log/slog"
	"net/http"
	"runtime"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"satisfactory/internal/metrics"
	"satisfactory/internal/service"
	"satisfactory/internal/tenant"
	"satisfactory/internal/webhook"
	"satisfactory/model"
)

// Options is what an API is made from.
type Options struct {
	Service  *service.Service
	Tenants  *tenant.Store
	Webhooks *webhook.Hooks
	Catalog  model.Catalog
	Version  string
	// Log gets a line for each request. It never holds a key, a body or a query.
	Log *slog.Logger
	// Provider signs administrators in.
	Provider tenant.Provider
	// Metrics is served to the bearer of MetricsToken. Give both or neither.
	Metrics      *metrics.Metrics
	MetricsToken string
}

// API is the handler of every public route.
type API struct {
	Options
	mux     *http.ServeMux
	huma    huma.API
	routes  []Route
	uploads uploads
	signIn  tenant.SignIn
	// turns bounds how many whole problems are in memory for reading at once.
	turns turns
	// submitting does the same for large submits, which wait for nothing but a core.
	submitting turns
	// streaming lasts until EndStreams.
	streaming  context.Context
	endStreams context.CancelFunc
	openAPI    func() ([]byte, error)
}

// New makes the API.
func New(options Options) *API {
	a := &API{Options: options, mux: http.NewServeMux(), uploads: newUploads()}
	a.turns, a.submitting = make(turns, 2*runtime.GOMAXPROCS(0)), make(turns, runtime.GOMAXPROCS(0))
	if a.Log == nil {
		a.Log = slog.New(slog.DiscardHandler)
	}
	a.signIn.Provider = options.Provider
	a.streaming, a.endStreams = context.WithCancel(context.Background())
	a.huma = humago.New(router{a.mux, a.noSuchRoute}, humaConfig(options.Version))
	a.openAPI = sync.OnceValues(a.describe)

	a.addHealth()
	a.addGeneral()
	a.addWorkers()
	a.addPlatform()
	for _, m := range a.Catalog {
		routes := modelRoutes{API: a, model: m}
		routes.addDescriptions()
		routes.addDatasets()
		routes.addBodies()
		routes.addExplaining()
		routes.addEvents()
	}
	a.mux.HandleFunc("/", a.noSuchRoute)
	return a
}

// EndStreams ends every event stream, now and from now on, so that their clients resume on another server. Other
// requests carry on, and /readyz starts to fail.
func (a *API) EndStreams() { a.endStreams() }

type turns chan struct{}

// inTurn does work that loads a whole problem. More of it at once than there are cores would only take more memory.
func inTurn[T any](ctx context.Context, line turns, work func() (T, error)) (T, error) {
	select {
	case line <- struct{}{}:
		defer func() { <-line }()
		return work()
	case <-ctx.Done():
		return *new(T), ctx.Err()
	}
}

func (a *API) addHealth() {
	type health struct {
		Status string `json:"status"`
	}
	add(a, Route{Method: http.MethodGet, Path: "/healthz", ID: "health", Summary: "Whether the process is alive", Access: Anyone},
		func(context.Context, *none) (health, error) { return health{"ok"}, nil })
	add(a, Route{Method: http.MethodGet, Path: "/readyz", ID: "readiness", Summary: "Whether the server can take requests", Access: Anyone},
		func(ctx context.Context, _ *none) (health, error) {
			if a.streaming.Err() != nil {
				return health{}, unavailable("the server is shutting down")
			}
			if err := a.Service.Ping(ctx); err != nil {
				requestOf(ctx).failure = err
				return health{}, unavailable("the database does not answer")
			}
			return health{"ok"}, nil
		})
	addFile(a, Route{Method: http.MethodGet, Path: "/openapi.json", ID: "openAPI", Summary: "This document", Access: Anyone},
		func(context.Context, *none) (*file, error) { return jsonFile(a.openAPI()) })
}
