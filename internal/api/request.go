package api

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"net/http"
	"regexp"
	"runtime/debug"
	"time"
)

const (
	// requestTimeout bounds everything but a stream: the upload, the wait for its turn, the work and the answer.
	requestTimeout = 5 * time.Minute
	// writeTimeout is how long a client may leave a frame, or the news of a timeout, unread.
	writeTimeout = 30 * time.Second
)

// request is what the API knows about one request while it runs. It is also the request's http.ResponseWriter.
type request struct {
	http.ResponseWriter
	http   *http.Request
	id     string
	route  string // the path's pattern, which holds nothing of the caller's
	caller Caller
	upload []byte
	status int
	// failure is the cause of a 5xx, for the log and never for the caller.
	failure error
}

type requestKey struct{}

func requestOf(ctx context.Context) *request { return ctx.Value(requestKey{}).(*request) }

func (r *request) WriteHeader(status int) {
	r.status = status
	r.ResponseWriter.WriteHeader(status)
}

// Unwrap lets an http.ResponseController reach the connection.
func (r *request) Unwrap() http.ResponseWriter { return r.ResponseWriter }

// setDeadlines bounds the connection's reads and writes. The in-process transport has no connection, and needs none.
func (r *request) setDeadlines(read, write time.Time) {
	connection := http.NewResponseController(r)
	_, _ = connection.SetReadDeadline(read), connection.SetWriteDeadline(write)
}

func (r *request) liftDeadlines() { r.setDeadlines(time.Time{}, time.Time{}) }

// plainID is a request id that is safe to take from a proxy and repeat in the log.
var plainID = regexp.MustCompile(`^[\w.-]{8,64}$`)

// ServeHTTP gives the request an id and deadlines, runs its route, and logs it.
func (a *API) ServeHTTP(w http.ResponseWriter, incoming *http.Request) {
	began := time.Now()
	r := &request{ResponseWriter: w, id: incoming.Header.Get("X-Request-Id")}
	if !plainID.MatchString(r.id) {
		r.id = rand.Text()
	}
	r.http = incoming.WithContext(context.WithValue(incoming.Context(), requestKey{}, r))
	// Every body is JSON, whatever curl calls it.
	r.http.Header.Set("Content-Type", "application/json")
	r.setDeadlines(began.Add(requestTimeout), began.Add(requestTimeout+writeTimeout))
	w.Header().Set("X-Request-Id", r.id)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")

	defer func() {
		if value := recover(); value != nil {
			a.recovered(r, fmt.Sprint(value))
		}
		a.logRequest(r, time.Since(began))
		a.observe(r, time.Since(began))
	}()
	a.mux.ServeHTTP(r, r.http)
}

// recovered answers for a route that panicked. Once the answer has begun, a panic is huma failing to write to a
// client that has left.
func (a *API) recovered(r *request, cause string) {
	if r.status == 0 {
		r.writeError(fmt.Errorf("panic: %s\n%s", cause, debug.Stack()))
	}
}

func (a *API) logRequest(r *request, took time.Duration) {
	level := slog.LevelInfo
	fields := []slog.Attr{
		slog.String("id", r.id), slog.String("method", r.http.Method), slog.String("route", r.route),
		slog.Int("status", r.status), slog.Duration("took", took), slog.String("tenant", r.caller.TenantID),
	}
	switch {
	case r.failure != nil:
		level, fields = slog.LevelError, append(fields, slog.String("error", r.failure.Error()))
	case r.route == "/healthz" || r.route == "/readyz":
		level = slog.LevelDebug
	}
	a.Log.LogAttrs(r.http.Context(), level, "request", fields...)
}
