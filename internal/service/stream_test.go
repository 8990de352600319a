package service_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"satisfactory/internal/app"
	"satisfactory/internal/models/toy"
	"satisfactory/internal/service"
	"satisfactory/protocol"

	. "satisfactory/internal/expect"
)

func (s *scene) watch(id string, watch service.Watch) *service.Stream {
	stream := Must(s.Events(s.t.Context(), ref(id), watch))
	s.t.Cleanup(stream.Close)
	return stream
}

func (s *scene) events(id, after string) *service.Stream {
	return s.watch(id, service.Watch{After: after})
}

func (s *scene) next(stream *service.Stream) service.Frame { return Must(stream.Next(s.t.Context())) }

// rest reads a stream to its end, and gives the frames' ids and their data.
func (s *scene) rest(stream *service.Stream) (ids, data string) {
	for {
		frame, err := stream.Next(s.t.Context())
		if errors.Is(err, io.EOF) {
			return strings.TrimSpace(ids), data
		}
		Check(err)
		ids, data = ids+" "+frame.ID, data+string(frame.Data)+"\n"
	}
}

// elsewhere is another process on the same database.
func (s *scene) elsewhere() *scene { return sceneOn(s.t, s.app.Options) }

func TestAStreamResumesAnywhereWithNothingMissedOrRepeated(t *testing.T) {
	s := newScene(t)
	other := s.elsewhere()
	// These labels are longer than a notification may be.
	tags := make([]string, 100)
	for i := range tags {
		tags[i] = fmt.Sprintf("%0255d", i)
	}
	id := s.submit(toy.New(3), protocol.Submission{Tags: tags})
	fresh, whole, feed := other.events(id, ""), other.events(id, "0"), s.Feed(tenant)
	defer feed.Close()
	onlyActive := other.watch(id, service.Watch{Statuses: []protocol.Status{protocol.StatusActive}})
	held := s.claim(worker("w1"))
	for _, placed := range []int{1, 2, 2, 3} {
		Must(s.report(held, placed))
	}
	late := other.events(id, "4")
	Check(s.complete(held))
	Must(s.Relabel(t.Context(), ref(id), protocol.MetadataChange{Name: new("afterwards")}))

	for stream, want := range map[*service.Stream]string{
		fresh: "2 3 4 5 6 7", late: "5 6 7", onlyActive: "4 5 6 7", s.events(id, "6"): "7", s.events(id, ""): "8",
	} {
		ids, _ := s.rest(stream)
		Equal(t, "ids", ids, want)
	}
	_, live := s.rest(whole)
	_, replayed := s.rest(s.events(id, "0"))
	Equal(t, "live frames are replayed ones", live == replayed, true)
	Contains(t, "the fifth frame", strings.Split(live, "\n")[4], `"score":"0hard/2medium/0soft","seq":5`)
	for seq := 3; seq <= 8; seq++ {
		Equal(t, "the feed's frame", s.next(feed).ID, fmt.Sprint(id, ":", seq))
	}
	Equal(t, "over past the final frame", s.events(id, "7").Over(), true)
	for _, after := range []string{"x", "-1", "ds_other:1"} {
		Refused(t, after, Err(s.Events(t.Context(), ref(id), service.Watch{After: after})), protocol.CodeBadRequest)
	}
}

func TestAStreamFollowsALineage(t *testing.T) {
	s := newScene(t)
	parent := s.submitAs(tenant)
	Must(s.report(s.claim(worker("w1")), 1))
	live := s.watch(parent, service.Watch{Lineage: true})
	child := Must(s.FromPatch(t.Context(), ref(parent), nil, protocol.Submission{})).ID
	Must(s.Terminate(t.Context(), ref(child), false))
	short := strings.NewReplacer(parent, "p", child, "c")
	for stream, want := range map[*service.Stream]string{
		live: "p:4 p:5 c:1 c:2 c:3",
		s.watch(parent, service.Watch{Lineage: true}):                       "p:5 c:1 c:2 c:3",
		s.watch(parent, service.Watch{Lineage: true, After: parent + ":5"}): "c:1 c:2 c:3",
		s.watch(parent, service.Watch{Lineage: true, After: child + ":2"}):  "c:3",
		s.watch(parent, service.Watch{Lineage: true, After: child + ":3"}):  "",
		s.events(parent, "4"): "5",
	} {
		ids, _ := s.rest(stream)
		Equal(t, "ids", short.Replace(ids), want)
	}
}

func TestStreamsShareTheirQueriesAndASlowOneHoldsUpNobody(t *testing.T) {
	t.Parallel()
	s := sceneOn(t, app.Options{})
	id, server := s.submitAs(tenant), s.elsewhere()
	held := s.claim(worker("w1"))
	streams := make([]*service.Stream, 500)
	for i := range streams {
		streams[i] = server.events(id, "3")
	}
	before := server.app.Pool.Stat().AcquireCount()
	for placed := range 3 {
		Must(s.report(held, placed))
		for _, stream := range streams[1:] {
			Equal(t, "score", s.next(stream).Metadata.Score.Medium, int64(placed))
		}
	}
	if queries := server.app.Pool.Stat().AcquireCount() - before; queries > 100 {
		t.Errorf("three events cost %d queries", queries)
	}
	Equal(t, "the slow reader's first", s.next(streams[0]).ID, "4")
}

func TestPollingCoversLostNotices(t *testing.T) {
	s := newScene(t)
	id, mute := s.submitAs(tenant), s.elsewhere()
	stream := s.events(id, "2")
	mute.Bus().Close()
	mute.claim(worker("w1"))
	Equal(t, "the worker", s.next(stream).Metadata.WorkerID, "w1")
}
