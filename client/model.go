package client

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"

	"satisfactory/protocol"
)

// Model is the routes of one of the server's models.
type Model struct {
	client *Client
	name   string
}

// Model names a model, such as "employee-scheduling". It makes no request.
func (c *Client) Model(name string) Model { return Model{client: c, name: name} }

func (m Model) base(ctx context.Context) (string, error) {
	info, err := m.client.modelInfo(ctx, m.name)
	return "/api/models/" + url.PathEscape(info.Name) + "/" + url.PathEscape(info.Version), err
}

func (m Model) entity(ctx context.Context) (string, error) {
	base, err := m.base(ctx)
	if err != nil {
		return "", err
	}
	info, err := m.client.modelInfo(ctx, m.name)
	return base + "/" + url.PathEscape(info.Entity), err
}

// Submit queues a request, which is the JSON of a protocol.Request. However often it is retried, it makes one dataset.
func (m Model) Submit(ctx context.Context, request []byte, options protocol.Submission) (protocol.Metadata, error) {
	return m.client.create(ctx, m.entity, request, options)
}

// create posts a request that makes a dataset, under an idempotency key.
func (c *Client) create(ctx context.Context, r route, body []byte, options protocol.Submission) (protocol.Metadata, error) {
	query := url.Values{"tag": options.Tags}
	for name, value := range map[string]string{
		"name": options.Name, "configurationId": options.ConfigurationID, "operation": string(options.Operation), "select": string(options.Select),
	} {
		if value != "" {
			query.Set(name, value)
		}
	}
	if options.Priority != nil {
		query.Set("priority", strconv.Itoa(*options.Priority))
	}
	header := http.Header{"Idempotency-Key": {cmp.Or(options.IdempotencyKey, rand.Text())}}
	return call[protocol.Metadata](ctx, c, request{method: http.MethodPost, route: r, query: query, header: header, body: body, repeatable: true})
}

// List gives one page of the model's datasets.
func (m Model) List(ctx context.Context, filter protocol.Filter) (protocol.Page, error) {
	return get[protocol.Page](ctx, m.client, m.entity, filterQuery(filter))
}

// Analyze scores the plan in a request and stores nothing. To justify is to list every match.
func (m Model) Analyze(ctx context.Context, body []byte, justify bool) (protocol.Analysis, error) {
	return call[protocol.Analysis](ctx, m.client, request{
		method: http.MethodPost, route: route(m.entity).then("score-analysis"), query: justifyQuery(justify), body: body, repeatable: true,
	})
}

func justifyQuery(justify bool) url.Values {
	return url.Values{"includeJustifications": {strconv.FormatBool(justify)}}
}

// Describe gives the model's schemas, constraints, KPIs and patch paths.
func (m Model) Describe(ctx context.Context) (protocol.Descriptor, error) {
	return get[protocol.Descriptor](ctx, m.client, route(m.base).then("model"), nil)
}

// Demos lists the model's example problems.
func (m Model) Demos(ctx context.Context) ([]protocol.DemoInfo, error) {
	return get[[]protocol.DemoInfo](ctx, m.client, route(m.base).then("demo-data"), nil)
}

// Demo gives an example problem as a request, ready for Submit.
func (m Model) Demo(ctx context.Context, id string) (json.RawMessage, error) {
	return m.client.fetch(ctx, request{method: http.MethodGet, route: route(m.base).then("demo-data", id)})
}

// DemoInput gives an example problem's bare input.
func (m Model) DemoInput(ctx context.Context, id string) (json.RawMessage, error) {
	return m.client.fetch(ctx, request{method: http.MethodGet, route: route(m.base).then("demo-data", id, "input")})
}

// IssueTypes lists what validation can find.
func (m Model) IssueTypes(ctx context.Context) ([]protocol.IssueType, error) {
	return get[[]protocol.IssueType](ctx, m.client, route(m.entity).then("validation-issue-types"), nil)
}

// IssueType describes one thing that validation can find.
func (m Model) IssueType(ctx context.Context, code string) (protocol.IssueType, error) {
	return get[protocol.IssueType](ctx, m.client, route(m.entity).then("validation-issue-types", code), nil)
}
