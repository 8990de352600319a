// Package client talks to a satisfactory server. It retries what is safe to retry, follows event streams across lost
// connections, and gives every refusal as a *protocol.Error. It imports nothing internal.
package client

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"satisfactory/protocol"
)

// Client is safe for concurrent use.
type Client struct {
	base          string
	http          *http.Client
	apiKey, token string
	attempts      int
	firstPause    time.Duration
	onPause       func(Pause)
	models        atomic.Pointer[[]protocol.ModelInfo]
}

// Option changes how a Client works.
type Option func(*Client)

// WithAPIKey gives the key, sk_…, that opens a tenant's datasets.
func WithAPIKey(key string) Option { return func(c *Client) { c.apiKey = strings.TrimSpace(key) } }

// WithToken gives the OpenID Connect token that opens the administration routes.
func WithToken(token string) Option { return func(c *Client) { c.token = strings.TrimSpace(token) } }

// WithTransport sends requests through transport, for a private authority or a proxy.
func WithTransport(transport http.RoundTripper) Option {
	return func(c *Client) { c.http.Transport = transport }
}

// WithRetries sets how often a request is tried in all, and the first pause, which then doubles. The default is 6
// times from 100 ms. A server's Retry-After is honoured whatever the pause.
func WithRetries(attempts int, firstPause time.Duration) Option {
	return func(c *Client) { c.attempts, c.firstPause = max(1, attempts), max(time.Millisecond, firstPause) }
}

// Pause is a wait before a request is tried again.
type Pause struct {
	Length time.Duration
	// Cause is the failure that came before it.
	Cause error
	// Asked says that the server asked for a wait, with Retry-After.
	Asked bool
}

// WithOnPause has tell called as each pause begins, on the goroutine that will wait.
func WithOnPause(tell func(Pause)) Option { return func(c *Client) { c.onPause = tell } }

// New makes a client for the server at baseURL, such as "https://sat.example.com".
func New(baseURL string, options ...Option) (*Client, error) {
	parsed, err := url.Parse(strings.TrimSpace(baseURL))
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return nil, protocol.Errorf(protocol.CodeBadRequest, "the server's URL must look like http://127.0.0.1:8080 or https://sat.example.com")
	}
	c := &Client{base: strings.TrimRight(parsed.String(), "/"), attempts: 6, firstPause: 100 * time.Millisecond}
	// A redirect would carry the API key to wherever it leads.
	c.http = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	for _, option := range options {
		option(c)
	}
	return c, nil
}

// AboutMe says who the server takes the caller to be.
func (c *Client) AboutMe(ctx context.Context) (protocol.Identity, error) {
	return get[protocol.Identity](ctx, c, at("/api/aboutme"), nil)
}

// Models lists the server's models.
func (c *Client) Models(ctx context.Context) ([]protocol.ModelInfo, error) {
	models, err := get[[]protocol.ModelInfo](ctx, c, at("/api/models"), nil)
	if err == nil {
		c.models.Store(&models)
	}
	return models, err
}

// modelInfo asks the server only for a model that it has not seen.
func (c *Client) modelInfo(ctx context.Context, name string) (protocol.ModelInfo, error) {
	for asked := false; ; asked = true {
		var names []string
		if known := c.models.Load(); known != nil {
			for _, info := range *known {
				if names = append(names, info.Name); info.Name == name {
					return info, nil
				}
			}
		}
		if asked {
			return protocol.ModelInfo{}, protocol.Errorf(protocol.CodeNotFound, "the server has no model named %q. It has: %s", name, strings.Join(names, ", "))
		}
		if _, err := c.Models(ctx); err != nil {
			return protocol.ModelInfo{}, err
		}
	}
}

// List gives one page of the caller's datasets, of every model unless the filter names one.
func (c *Client) List(ctx context.Context, filter protocol.Filter) (protocol.Page, error) {
	query := filterQuery(filter)
	if filter.Model != "" {
		query.Set("model", filter.Model)
	}
	return get[protocol.Page](ctx, c, at("/api/datasets"), query)
}

// Find returns the dataset that ref means: a whole id, the newest with that name, or the start of exactly one id.
func (c *Client) Find(ctx context.Context, ref string) (protocol.Metadata, error) {
	if ref == "" {
		return protocol.Metadata{}, protocol.Errorf(protocol.CodeBadRequest, "give a dataset's id or name")
	}
	page, err := get[protocol.Page](ctx, c, at("/api/datasets"), url.Values{"ref": {ref}})
	if err != nil {
		return protocol.Metadata{}, err
	}
	if len(page.Content) == 0 {
		return protocol.Metadata{}, protocol.Errorf(protocol.CodeNotFound, "no dataset has the id or name %q", ref)
	}
	return page.Content[0], nil
}

// Queue says how many of the caller's datasets wait, and for how long.
func (c *Client) Queue(ctx context.Context) (protocol.Queue, error) {
	return get[protocol.Queue](ctx, c, at("/api/queue"), nil)
}

func filterQuery(filter protocol.Filter) url.Values {
	query := url.Values{"tag": filter.Tags}
	for _, status := range filter.Statuses {
		query.Add("status", string(status))
	}
	if filter.Page != 0 {
		query.Set("page", fmt.Sprint(filter.Page))
	}
	if filter.Size != 0 {
		query.Set("size", fmt.Sprint(filter.Size))
	}
	if filter.IncludeExpired {
		query.Set("includeExpired", "true")
	}
	return query
}
