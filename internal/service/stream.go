package service

import (
	"context"
	"io"
	"slices"
	"strconv"
	"strings"

	"satisfactory/internal/journal"
	"satisfactory/internal/queue"
	"satisfactory/protocol"
)

// Frame is a dataset's metadata as it was at one event. Streams share it: do not change it.
type Frame struct {
	// ID is the seq or, when following a lineage or a tenant, DATASET:SEQ.
	ID       string
	Metadata *protocol.Metadata
	// Data is Metadata as JSON.
	Data []byte
}

// Watch says which of a dataset's frames to stream.
type Watch struct {
	// After is the ID of the last frame that the reader has. Without it, the stream opens with the present state.
	After string
	// Statuses, if any, filter all but final frames.
	Statuses []protocol.Status
	// Lineage carries on into the child that superseded the dataset.
	Lineage bool
}

// Stream gives frames to one reader at a time. Close it.
type Stream struct {
	service *Service
	watch   Watch
	tenant  string
	feed    bool

	// seq is the last frame passed. What follows it is in backlog, and then at.
	seq     int64
	backlog []Frame
	at      *link
	leave   func()
	// child is the dataset to go on with, and over says that there is nothing more.
	child string
	over  bool
}

// Events opens a stream of one dataset's frames, with nothing missed or repeated after watch.After.
func (s *Service) Events(ctx context.Context, ref Ref, watch Watch) (*Stream, error) {
	if err := checkStatuses(watch.Statuses); err != nil {
		return nil, err
	}
	standing, err := s.standing(ctx, ref)
	if err != nil {
		return nil, err
	}
	stream := &Stream{service: s, watch: watch, tenant: standing.Tenant, leave: func() {}}
	after := standing.Seq
	if watch.After == "" {
		stream.backlog = []Frame{newFrame(standing.Present())}
	} else if standing, after, err = s.resumePoint(ctx, standing, watch); err != nil {
		return nil, err
	}
	switch {
	case !standing.Final() || after < standing.FinalSeq:
		err = stream.follow(ctx, standing, after)
	case watch.After != "":
		stream.finish(standing.SupersededBy)
	}
	if err != nil {
		return nil, err
	}
	if watch.After == "" {
		stream.seq = after - 1
	}
	return stream, nil
}

// resumePoint finds the dataset and the seq that an ID names, down the line of those that superseded the first.
func (s *Service) resumePoint(ctx context.Context, standing queue.Standing, watch Watch) (queue.Standing, int64, error) {
	id, seq, named := strings.Cut(watch.After, ":")
	if !named {
		id, seq = standing.ID, watch.After
	}
	after, err := strconv.ParseInt(seq, 10, 64)
	if err != nil || after < 0 {
		return standing, 0, badRequest("%.64q is not the id of a frame, such as 12 or %s:12", watch.After, standing.ID)
	}
	for standing.ID != id {
		if !watch.Lineage || standing.SupersededBy == "" {
			return standing, 0, badRequest("%.64q is not the id of a frame of this stream", watch.After)
		}
		if standing, err = s.standing(ctx, Ref{Tenant: standing.Tenant, ID: standing.SupersededBy}); err != nil {
			return standing, 0, err
		}
	}
	if after > standing.Seq && !standing.Final() {
		return standing, 0, badRequest("%s has had only %d events, so there is nothing to resume after %d", id, standing.Seq, after)
	}
	return standing, after, nil
}

// Feed opens a stream of the frames of all of a tenant's datasets, from now on. It does not end and cannot be resumed.
func (s *Service) Feed(tenant string) *Stream {
	stream := &Stream{service: s, feed: true}
	stream.at, stream.leave = s.streams.followTenant(tenant)
	return stream
}

// follow joins the live frames of a dataset, and fills the gap between after and those from the journal.
func (st *Stream) follow(ctx context.Context, standing queue.Standing, after int64) error {
	at, joined, leave := st.service.streams.follow(standing.State)
	if after < joined {
		events, err := st.service.store.Events(ctx, map[string]int64{standing.ID: 0})
		var states []journal.State
		if err == nil {
			states, err = history(journal.State{}, events[standing.ID])
		}
		if err != nil {
			leave()
			return classify(err)
		}
		for _, state := range states[after:] {
			wait := protocol.WaitWorker
			if state.Seq == standing.Seq {
				wait = standing.Wait
			}
			st.backlog = append(st.backlog, newFrame(state.Metadata(wait)))
		}
	}
	st.at, st.leave, st.seq = at, leave, after
	return nil
}

func (st *Stream) finish(child string) {
	st.leave()
	if st.backlog = nil; st.watch.Lineage {
		st.child = child
	}
	st.over = st.child == ""
}

// Over reports whether the stream has given its last frame. It is true from the start of one resumed past that.
func (st *Stream) Over() bool { return st.over }

// Close lets go of the stream.
func (st *Stream) Close() { st.leave() }

// Next waits for the next frame, and gives io.EOF after the final one. When ctx ends it gives ctx's error and loses
// nothing, so it may be called again.
func (st *Stream) Next(ctx context.Context) (Frame, error) {
	for !st.over {
		frame, err := st.take(ctx)
		if err != nil {
			return Frame{}, err
		}
		metadata := frame.Metadata
		if st.feed || st.watch.Lineage {
			frame.ID = metadata.ID + ":" + frame.ID
		}
		if st.feed {
			return frame, nil
		}
		if metadata.Seq <= st.seq {
			continue
		}
		if st.seq = metadata.Seq; metadata.Final {
			st.finish(metadata.SupersededBy)
		}
		if metadata.Final || len(st.watch.Statuses) == 0 || slices.Contains(st.watch.Statuses, metadata.SolverStatus) {
			return frame, nil
		}
	}
	return Frame{}, io.EOF
}

func (st *Stream) take(ctx context.Context) (frame Frame, err error) {
	if st.child != "" {
		child, err := st.service.standing(ctx, Ref{Tenant: st.tenant, ID: st.child})
		if err == nil {
			err = st.follow(ctx, child, 0)
		}
		if err != nil {
			return frame, err
		}
		st.child = ""
	}
	if len(st.backlog) > 0 {
		frame, st.backlog = st.backlog[0], st.backlog[1:]
		return frame, nil
	}
	select {
	case <-st.at.ready:
		frame, st.at = st.at.frame, st.at.next
		return frame, nil
	case <-ctx.Done():
		return frame, ctx.Err()
	case <-st.service.life.Done():
		return frame, errClosed()
	}
}
