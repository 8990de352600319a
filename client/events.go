package client

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"satisfactory/protocol"
)

// silenceLimit is three of the server's keep-alive comments. After it, the connection is taken to be lost.
const silenceLimit = 45 * time.Second

// EventOptions narrow or extend a stream of events.
type EventOptions struct {
	// After resumes after the event with that seq. Without it, the stream opens with the present state.
	After *int64
	// Statuses drops the events of other statuses, but for the final one.
	Statuses []protocol.Status
	// FollowLineage carries on into the child that supersedes the dataset.
	FollowLineage bool
	// OnConnection, if set, is told why each time the connection is lost, and nil each time it is made.
	OnConnection func(lost error)
}

// Events gives the dataset's metadata at each of its events, up to the final one. It reconnects for as long as ctx
// lasts, with nothing missed or repeated. An error is the last thing that it gives.
func (d Dataset) Events(ctx context.Context, options EventOptions) iter.Seq2[protocol.Metadata, error] {
	query := filterQuery(protocol.Filter{Statuses: options.Statuses})
	if options.After != nil {
		query.Set("after", strconv.FormatInt(*options.After, 10))
	}
	if options.FollowLineage {
		query.Set("follow", "lineage")
	}
	last := func(m protocol.Metadata) bool { return m.Final && (!options.FollowLineage || m.SupersededBy == "") }
	return d.client.follow(ctx, d.route.then("events"), query, last, options.OnConnection)
}

// Events gives the metadata of all the caller's datasets as they change, until ctx ends. What happens while the
// connection is lost is not made up for: list the datasets again when onConnection, which may be nil, is given nil.
func (c *Client) Events(ctx context.Context, onConnection func(lost error)) iter.Seq2[protocol.Metadata, error] {
	return c.follow(ctx, at("/api/events"), nil, func(protocol.Metadata) bool { return false }, onConnection)
}

// Wait returns the dataset's metadata once it is final, whichever final status that is.
func (d Dataset) Wait(ctx context.Context) (protocol.Metadata, error) {
	var latest protocol.Metadata
	for metadata, err := range d.Events(ctx, EventOptions{Statuses: []protocol.Status{protocol.StatusCompleted}}) {
		if err != nil {
			return latest, err
		}
		latest = metadata
	}
	return latest, nil
}

func (c *Client) follow(ctx context.Context, r route, query url.Values, last func(protocol.Metadata) bool, onConnection func(error)) iter.Seq2[protocol.Metadata, error] {
	if onConnection == nil {
		onConnection = func(error) {}
	}
	return func(yield func(protocol.Metadata, error) bool) {
		req := request{method: http.MethodGet, query: query, header: http.Header{"Accept": {"text/event-stream"}}}
		path, err := r(ctx)
		for attempt := 1; err == nil; attempt++ {
			lost := c.listen(ctx, path, req, func() { attempt = 1; onConnection(nil) }, func(m protocol.Metadata) bool {
				return yield(m, nil) && !last(m)
			})
			switch {
			case lost == nil:
				return
			case ctx.Err() != nil:
				err = ctx.Err()
			case !worthRetrying(lost, true):
				err = lost
			default:
				onConnection(lost)
				err = c.pause(ctx, attempt, lost)
			}
		}
		yield(protocol.Metadata{}, err)
	}
}

// listen reads one connection's frames while more is wanted, and notes in req where to resume. It returns nil when
// there is no need to connect again.
func (c *Client) listen(ctx context.Context, path string, req request, connected func(), more func(protocol.Metadata) bool) error {
	ctx, hangUp := context.WithCancelCause(ctx)
	defer hangUp(nil)
	silence := time.AfterFunc(silenceLimit, func() { hangUp(errors.New("the server has gone silent")) })
	defer silence.Stop()
	response, err := c.open(ctx, path, req)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusNoContent {
		return nil
	}
	connected()

	var id string
	var data []byte
	for lines := bufio.NewReader(response.Body); ; silence.Reset(silenceLimit) {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return errors.New("the server ended the stream")
		} else if err != nil {
			return errors.Join(context.Cause(ctx), err)
		}
		line = bytes.TrimRight(line, "\r\n")
		switch field, value, _ := bytes.Cut(line, []byte(":")); {
		case string(field) == "id":
			id = string(bytes.TrimSpace(value))
		case string(field) == "data":
			data = append(data, value...)
		case len(line) == 0 && len(data) > 0:
			var metadata protocol.Metadata
			if err := json.Unmarshal(data, &metadata); err != nil {
				return fmt.Errorf("an event cannot be read: %w", err)
			}
			req.header.Set("Last-Event-ID", id)
			data = data[:0]
			silence.Stop() // the time that the caller takes is not the server's silence
			if !more(metadata) {
				return nil
			}
		}
	}
}
