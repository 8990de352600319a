package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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
	return r.sendFrame("retry: 1000\n")
}

func (r *request) sendFrame(format string, args ...any) error {
	r.setDeadlines(time.Time{}, time.Now().Add(writeTimeout))
	if _, err := fmt.Fprintf(r, format, args...); err != nil {
		return err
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
	for err := r.beginStream(); err == nil; {
		patient, stop := context.WithTimeout(ctx, keepAlive)
		frame, failure := stream.Next(patient)
		stop()
		switch {
		case failure == nil:
			err = r.sendFrame("id: %s\ndata: %s\n\n", frame.ID, frame.Data)
		case ctx.Err() != nil || errors.Is(failure, io.EOF):
			return
		case errors.Is(failure, context.DeadlineExceeded):
			err = r.sendFrame(": still here\n\n")
		default:
			r.failure = failure // the client resumes where it was
			return
		}
	}
}
