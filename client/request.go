package client

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"satisfactory/protocol"
)

// route gives a path on the server. A model's paths are known only once the server has listed its models.
type route func(context.Context) (string, error)

// at is a fixed path, followed by steps that are escaped.
func at(path string, steps ...string) route {
	return route(func(context.Context) (string, error) { return path, nil }).then(steps...)
}

func (r route) then(steps ...string) route {
	return func(ctx context.Context) (string, error) {
		path, err := r(ctx)
		for _, step := range steps {
			if step == "" || step == "." || step == ".." {
				return "", protocol.Errorf(protocol.CodeBadRequest, "%q is not an id", step)
			}
			path += "/" + url.PathEscape(step)
		}
		return path, err
	}
}

type request struct {
	method string
	route  route
	query  url.Values
	header http.Header
	body   []byte
	// repeatable says that a POST does no harm when it arrives twice. The other methods never do.
	repeatable bool
}

func get[T any](ctx context.Context, c *Client, r route, query url.Values) (T, error) {
	return call[T](ctx, c, request{method: http.MethodGet, route: r, query: query})
}

// send makes a request with a JSON body.
func send[T, B any](ctx context.Context, c *Client, method string, r route, body B) (T, error) {
	text, err := json.Marshal(body)
	if err != nil {
		return *new(T), err
	}
	return call[T](ctx, c, request{method: method, route: r, body: text})
}

// call makes a request and decodes its answer, if it has one.
func call[T any](ctx context.Context, c *Client, req request) (T, error) {
	var answer T
	body, err := c.fetch(ctx, req)
	if err != nil || len(body) == 0 {
		return answer, err
	}
	if err := json.Unmarshal(body, &answer); err != nil {
		return answer, fmt.Errorf("the answer is not from a satisfactory server: %w", err)
	}
	return answer, nil
}

// fetch makes a request, again if that is safe and may help, and gives the answer's body.
func (c *Client) fetch(ctx context.Context, req request) ([]byte, error) {
	path, err := req.route(ctx)
	if err != nil {
		return nil, err
	}
	for attempt := 1; ; attempt++ {
		body, err := c.fetchOnce(ctx, path, req)
		if err == nil || attempt == c.attempts || !worthRetrying(err, req.method != http.MethodPost || req.repeatable) {
			return body, err
		}
		if err := c.pause(ctx, attempt, err); err != nil {
			return nil, err
		}
	}
}

func (c *Client) fetchOnce(ctx context.Context, path string, req request) ([]byte, error) {
	response, err := c.open(ctx, path, req)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	return io.ReadAll(response.Body)
}

// open makes a request once, and gives a successful answer with its body unread.
func (c *Client) open(ctx context.Context, path string, req request) (*http.Response, error) {
	target := c.base + path
	if query := req.query.Encode(); query != "" {
		target += "?" + query
	}
	outgoing, err := http.NewRequestWithContext(ctx, req.method, target, bytes.NewReader(req.body))
	if err != nil {
		return nil, err
	}
	if req.header != nil {
		outgoing.Header = req.header.Clone()
	}
	if req.body != nil {
		outgoing.Header.Set("Content-Type", "application/json")
	}
	if c.apiKey != "" {
		outgoing.Header.Set("X-API-KEY", c.apiKey)
	}
	if c.token != "" {
		outgoing.Header.Set("Authorization", "Bearer "+c.token)
	}
	response, err := c.http.Do(outgoing)
	if err != nil || response.StatusCode < http.StatusMultipleChoices {
		return response, err
	}
	defer response.Body.Close()
	return nil, refusal(response)
}

// soon is the RetryAfter of a refusal that is worth trying again after the usual pause.
const soon = time.Millisecond

// refusal reads an answer that is not a success. It may come from a proxy rather than from the server.
func refusal(response *http.Response) *protocol.Error {
	const longest = 16 << 20
	refused := new(protocol.Error)
	if json.NewDecoder(io.LimitReader(response.Body, longest)).Decode(refused) != nil || refused.Code == "" {
		refused = protocol.Errorf(protocol.CodeFor(response.StatusCode), "the server answered %s", response.Status)
		if refused.Code == protocol.CodeUnavailable {
			refused.RetryAfter = soon // a gateway between two servers
		}
	}
	after := response.Header.Get("Retry-After")
	if seconds, err := strconv.Atoi(after); err == nil {
		refused.RetryAfter = max(soon, time.Duration(seconds)*time.Second)
	} else if when, err := http.ParseTime(after); err == nil {
		refused.RetryAfter = max(soon, time.Until(when))
	}
	return refused
}

// worthRetrying says whether the same request may succeed later. After any failure but a 429 it may have been carried
// out already, so it must be repeatable.
func worthRetrying(err error, repeatable bool) bool {
	if refused, ok := errors.AsType[*protocol.Error](err); ok {
		return refused.Code == protocol.CodeRateLimited || repeatable && refused.Code == protocol.CodeUnavailable && refused.RetryAfter > 0
	}
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return repeatable && !untrusted
}

// pause waits before the attempt after this one: twice as long each time, with jitter, or as long as the server asked.
func (c *Client) pause(ctx context.Context, attempt int, failure error) error {
	const mostDoublings = 5
	wait := c.firstPause << min(attempt-1, mostDoublings)
	p := Pause{Length: wait/2 + rand.N(wait/2), Cause: failure}
	if refused, ok := errors.AsType[*protocol.Error](failure); ok {
		p.Length, p.Asked = max(p.Length, refused.RetryAfter), refused.RetryAfter > soon
	}
	if c.onPause != nil && ctx.Err() == nil {
		c.onPause(p)
	}
	select {
	case <-time.After(p.Length):
		return nil
	case <-ctx.Done():
		if errors.Is(failure, ctx.Err()) {
			return failure
		}
		return errors.Join(ctx.Err(), failure)
	}
}
