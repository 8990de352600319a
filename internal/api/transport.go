package api

import (
	"context"
	"io"
	"net/http"
	"sync"
)

// Transport calls the handler in this process, as caller, with answers streamed. The caller travels in the request's
// context, so nothing that arrives over a network can claim to be it.
func Transport(handler http.Handler, caller Caller) http.RoundTripper {
	return transport{handler: handler, caller: caller}
}

// As serves requests as caller, for a stand-in server that checks credentials by itself.
func As(handler http.Handler, caller Caller) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handler.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), callerKey{}, caller)))
	})
}

type transport struct {
	handler http.Handler
	caller  Caller
}

type callerKey struct{}

func inProcessCaller(ctx context.Context) (Caller, bool) {
	caller, ok := ctx.Value(callerKey{}).(Caller)
	return caller, ok
}

func (t transport) RoundTrip(outgoing *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancel(context.WithValue(outgoing.Context(), callerKey{}, t.caller))
	incoming := outgoing.Clone(ctx)
	if incoming.Body == nil {
		incoming.Body = http.NoBody
	}
	reader, writer := io.Pipe()
	answer := &pipedAnswer{PipeWriter: writer, header: http.Header{}, begun: make(chan *http.Response, 1)}
	context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	go func() {
		defer cancel()
		defer writer.Close()
		defer incoming.Body.Close()
		t.handler.ServeHTTP(answer, incoming)
		answer.WriteHeader(http.StatusOK)
	}()
	response := <-answer.begun
	if err := outgoing.Context().Err(); err != nil {
		return nil, err
	}
	response.Request, response.Body = outgoing, pipedBody{reader, cancel}
	return response, nil
}

// pipedAnswer is an http.ResponseWriter whose body is read as it is written.
type pipedAnswer struct {
	*io.PipeWriter
	header http.Header
	once   sync.Once
	begun  chan *http.Response
}

func (p *pipedAnswer) Header() http.Header { return p.header }
func (p *pipedAnswer) Flush()              { p.WriteHeader(http.StatusOK) }

func (p *pipedAnswer) WriteHeader(status int) {
	p.once.Do(func() {
		p.begun <- &http.Response{StatusCode: status, Status: http.StatusText(status), Header: p.header.Clone(), ContentLength: -1}
	})
}

func (p *pipedAnswer) Write(data []byte) (int, error) {
	p.WriteHeader(http.StatusOK)
	return p.PipeWriter.Write(data)
}

// pipedBody ends its request when it is closed, as a lost connection would.
type pipedBody struct {
	io.Reader
	cancel context.CancelFunc
}

func (b pipedBody) Close() error {
	b.cancel()
	return nil
}
