package client

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"

	"satisfactory/protocol"
)

// Dataset is the routes of one dataset.
type Dataset struct {
	client *Client
	route  route
}

// Dataset names one of the model's datasets. It makes no request.
func (m Model) Dataset(id string) Dataset {
	return Dataset{client: m.client, route: route(m.entity).then(id)}
}

// Dataset names the dataset that metadata describes. It makes no request.
func (c *Client) Dataset(metadata protocol.Metadata) Dataset {
	return c.Model(metadata.Model).Dataset(metadata.ID)
}

// Result gives the best plan so far.
func (d Dataset) Result(ctx context.Context) (protocol.Result, error) {
	return get[protocol.Result](ctx, d.client, d.route, nil)
}

// Export gives the best plan so far as a file. The format is an extension without its dot, such as "json" or "xlsx".
// A calendar can be narrowed to one person or vehicle with forName.
func (d Dataset) Export(ctx context.Context, format, forName string) ([]byte, error) {
	query := url.Values{"format": {format}}
	if forName != "" {
		query.Set("for", forName)
	}
	return d.client.fetch(ctx, request{method: http.MethodGet, route: d.route, query: query})
}

// Metadata says where the dataset stands.
func (d Dataset) Metadata(ctx context.Context) (protocol.Metadata, error) {
	return get[protocol.Metadata](ctx, d.client, d.route.then("metadata"), nil)
}

// Change renames or retags the dataset.
func (d Dataset) Change(ctx context.Context, change protocol.MetadataChange) (protocol.Metadata, error) {
	return send[protocol.Metadata](ctx, d.client, http.MethodPatch, d.route.then("metadata"), change)
}

// Input gives the model input as it was sent.
func (d Dataset) Input(ctx context.Context) (json.RawMessage, error) {
	return d.client.fetch(ctx, request{method: http.MethodGet, route: d.route.then("input")})
}

// Request gives the whole request as it was sent.
func (d Dataset) Request(ctx context.Context) (json.RawMessage, error) {
	return d.client.fetch(ctx, request{method: http.MethodGet, route: d.route.then("model-request")})
}

// Config gives the settings as they were resolved.
func (d Dataset) Config(ctx context.Context) (protocol.Config, error) {
	return get[protocol.Config](ctx, d.client, d.route.then("config"), nil)
}

// Validation gives every issue that a worker found.
func (d Dataset) Validation(ctx context.Context) (protocol.ValidationResult, error) {
	return get[protocol.ValidationResult](ctx, d.client, d.route.then("validation-result"), nil)
}

// Logs gives what workers wrote about the dataset.
func (d Dataset) Logs(ctx context.Context) (protocol.Logs, error) {
	return get[protocol.Logs](ctx, d.client, d.route.then("logs"), nil)
}

// Solve queues a dataset that was submitted with protocol.OperationNone.
func (d Dataset) Solve(ctx context.Context) (protocol.Metadata, error) {
	return call[protocol.Metadata](ctx, d.client, request{method: http.MethodPost, route: d.route})
}

// Terminate ends the solve and gives its best plan. It waits for the worker's last report unless it is forced.
func (d Dataset) Terminate(ctx context.Context, force bool) (protocol.Result, error) {
	return call[protocol.Result](ctx, d.client, request{method: http.MethodDelete, route: d.route, query: forceQuery(force)})
}

// Stop is Terminate for a caller who does not want the plan, which takes a while to fetch if it is large.
func (d Dataset) Stop(ctx context.Context, force bool) (protocol.Metadata, error) {
	query := forceQuery(force)
	query.Set("brief", "true")
	result, err := call[protocol.Result](ctx, d.client, request{method: http.MethodDelete, route: d.route, query: query})
	return result.Metadata, err
}

// Purge hides a final dataset's bodies. They are erased after 7 days, or at once if it is forced.
func (d Dataset) Purge(ctx context.Context, force bool) error {
	_, err := d.client.fetch(ctx, request{method: http.MethodDelete, route: d.route.then("purge"), query: forceQuery(force)})
	return err
}

func forceQuery(force bool) url.Values { return url.Values{"force": {strconv.FormatBool(force)}} }

// Restore undoes a Purge whose bodies are not erased yet.
func (d Dataset) Restore(ctx context.Context) error {
	_, err := d.client.fetch(ctx, request{method: http.MethodPut, route: d.route})
	return err
}

// FromInput makes a child that starts again from the dataset's input, with other settings.
func (d Dataset) FromInput(ctx context.Context, config protocol.Config, options protocol.Submission) (protocol.Metadata, error) {
	return d.child(ctx, "from-input", protocol.Change{Config: config}, options)
}

// FromPatch replans: it makes a child from the best plan and a change, in which as little as possible moves.
func (d Dataset) FromPatch(ctx context.Context, change protocol.Change, options protocol.Submission) (protocol.Metadata, error) {
	return d.child(ctx, "from-patch", change, options)
}

func (d Dataset) child(ctx context.Context, how string, change protocol.Change, options protocol.Submission) (protocol.Metadata, error) {
	body, err := json.Marshal(change)
	if err != nil {
		return protocol.Metadata{}, err
	}
	return d.client.create(ctx, d.route.then(how), body, options)
}

// Analyze gives the best plan's score by constraint. To justify is to list every match.
func (d Dataset) Analyze(ctx context.Context, justify bool) (protocol.Analysis, error) {
	return get[protocol.Analysis](ctx, d.client, d.route.then("score-analysis"), justifyQuery(justify))
}

// Recommend gives the best ways to place the shift or visit with that id, best first. With most 0, the server chooses
// how many.
func (d Dataset) Recommend(ctx context.Context, id string, most int) ([]protocol.Recommendation, error) {
	query := url.Values{"for": {id}}
	if most != 0 {
		query.Set("size", strconv.Itoa(most))
	}
	return get[[]protocol.Recommendation](ctx, d.client, d.route.then("recommendations"), query)
}

// Diff says what changed from the plan of the dataset with id from, or of the parent if that is "", to this one's.
func (d Dataset) Diff(ctx context.Context, from string) (protocol.Diff, error) {
	return get[protocol.Diff](ctx, d.client, d.route.then("diff"), url.Values{"with": {from}})
}
