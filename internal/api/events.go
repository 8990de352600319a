package api

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"satisfactory/internal/service"
)

// keepAlive is the longest silence on a stream, short enough for proxies not to take it for dead.
const keepAlive = 15 * time.Second

func (m modelRoutes) addEvents() {
	type following struct {
		ByID
		After       string   `query:"after" doc:"Resume after the frame with this id."`
		LastEventID string   `header:"Last-Event-ID" doc:"The same, and it wins over after."`
		Status      []string `query:"status,explode" doc:"Only frames of these statuses, and the final one."`
		Follow      string   `query:"follow" enum:"lineage" doc:"Carry on into the child that supersedes the dataset."`
	}
	route := m.route(Reader, http.MethodGet, "/{e}/{id}/events", "events", "Follow a dataset to its end")
	addStream(m.API, route, func(ctx context.Context, in *following) (*service.Stream, error) {
		return m.Service.Events(ctx, m.ref(ctx, in.ID), service.Watch{
			After: cmp.Or(in.LastEventID, in.After), Statuses: statuses(in.Status), Lineage: in.Follow != "",
		})
	})
}

// addStream adds a route that answers with server-sent events.
func addStream[I any](a *API, route Route, open func(context.Context, *I) (*service.Stream, error)) {
	route.Stream = true
	register(a, route, func(ctx context.Context, in *I) (*huma.StreamResponse, error) {
		if a.streaming.Err() != nil {
			// An EventSource gives up for good on any status but 200, so it is told by an empty stream to come again.
			return &huma.StreamResponse{Body: func(huma.Context) { _ = requestOf(ctx).beginStream() }}, nil
		}
		stream, err := open(ctx, in)
		return &huma.StreamResponse{Body: func(huma.Context) { a.sendStream(ctx, stream) }}, err
	})
}

func (r *request) beginStream() error {
	r.Header().Set("Content-Type", "text/event-stream")
	r.Header().Set("X-Accel-Buffering", "no") // nginx would hold frames back
	r.WriteHeader(http.StatusOK)
	return r.send([]byte("retry: 1000\n"))
}

// send writes a frame's parts and flushes them. An error in writing stays, and comes back from the flush.
func (r *request) send(parts ...[]byte) error {
	for _, part := range parts {
		_, _ = r.Write(part)
	}
	return http.NewResponseController(r).Flush()
}

func (a *API) sendStream(ctx context.Context, stream *service.Stream) {
	defer stream.Close()
	r := requestOf(ctx)
	if stream.Over() {
		r.WriteHeader(http.StatusNoContent)
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(a.streaming, cancel)()
	for err := r.beginStream(); err == nil && ctx.Err() == nil; {
		err = r.sendFor(ctx, stream)
	}
}

// sendFor sends a stream's frames until the next comment is due. One deadline serves for all of them, because when
// thousands of streams get the same frame, setting timers takes as long as writing it.
func (r *request) sendFor(ctx context.Context, stream *service.Stream) error {
	r.setDeadlines(time.Time{}, time.Now().Add(keepAlive+writeTimeout))
	ctx, cancel := context.WithTimeout(ctx, keepAlive)
	defer cancel()
	for {
		frame, err := stream.Next(ctx)
		switch {
		case err == nil:
			if err := r.send([]byte("id: "+frame.ID+"\ndata: "), frame.Data, []byte("\n\n")); err != nil {
				return err
			}
			continue
		case ctx.Err() != nil:
			return r.send([]byte(": still here\n\n"))
		case !errors.Is(err, io.EOF):
			r.failure = err // the client resumes where it was
		}
		return err
	}
}
