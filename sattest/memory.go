package sattest

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"satisfactory/internal/journal"
	"satisfactory/internal/lease"
	"satisfactory/internal/queue"
	"satisfactory/internal/service"
	"satisfactory/protocol"
)

// memory is a service.Store for one tenant. The journal decides, as it does in Postgres; this only keeps and finds.
type memory struct {
	// changed is called with the lock held, so in the order of the changes.
	changed func(journal.Change)

	mu       sync.Mutex
	datasets map[string]*dataset
	newest   []*dataset // first
}

type dataset struct {
	journal.State
	birth  service.Birth
	events []journal.Event
	blobs  map[lease.Body]journal.Blob
}

func (m *memory) lock() (unlock func()) {
	m.mu.Lock()
	return m.mu.Unlock
}

// get gives an empty dataset for an id that has none.
func (m *memory) get(id string) *dataset {
	if d := m.datasets[id]; d != nil {
		return d
	}
	return &dataset{}
}

// apply stores the blob only if an event refers to it.
func (m *memory) apply(d *dataset, command journal.Command, blob journal.Blob) (journal.State, error) {
	change, err := journal.Apply(d.State, command, time.Now())
	if err != nil || len(change.Events) == 0 {
		return d.State, err
	}
	d.State, d.events = change.After, append(d.events, change.Events...)
	for _, event := range change.Events {
		if event.Body != "" {
			d.blobs[event.Body] = blob
		}
	}
	m.changed(change)
	return d.State, nil
}

func (m *memory) work(id string, command journal.Command, body []byte) (journal.State, error) {
	defer m.lock()()
	return m.apply(m.get(id), command, journal.Pack(body))
}

func (m *memory) Insert(_ context.Context, birth service.Birth) (journal.State, error) {
	defer m.lock()()
	if m.keyed(birth.Key).ID != "" {
		return journal.State{}, service.ErrKeyTaken
	}
	id, d := birth.Command.Origin.ID, &dataset{birth: birth, blobs: map[lease.Body]journal.Blob{}}
	if birth.Supersedes != "" {
		if _, err := m.apply(m.get(birth.Supersedes), journal.Terminate{Reason: lease.ReasonSuperseded, Force: true, Child: id}, nil); err != nil {
			return journal.State{}, err
		}
	}
	m.datasets[id], m.newest = d, slices.Insert(m.newest, 0, d)
	return m.apply(d, birth.Command, birth.Request)
}

func (m *memory) Change(_ context.Context, ref service.Ref, choose func(time.Time) journal.Command) (journal.State, error) {
	defer m.lock()()
	d := m.get(ref.ID)
	if err := ref.Reaches(d.State); err != nil {
		return journal.State{}, err
	}
	return m.apply(d, choose(time.Now()), nil)
}

// Terminate is always forced, since a script has no last report to wait for.
func (m *memory) Terminate(ctx context.Context, ref service.Ref, _ bool) (journal.State, error) {
	return m.Change(ctx, ref, func(time.Time) journal.Command { return journal.Terminate{Reason: lease.ReasonTerminated, Force: true} })
}

func (m *memory) keyed(key string) *dataset {
	if i := slices.IndexFunc(m.newest, func(d *dataset) bool { return key != "" && d.birth.Key == key }); i >= 0 {
		return m.newest[i]
	}
	return &dataset{}
}

func (m *memory) Keyed(_ context.Context, _, key string) (string, []byte, error) {
	defer m.lock()()
	d := m.keyed(key)
	return d.ID, d.birth.Digest, nil
}

func (m *memory) Standings(_ context.Context, ids ...string) (found []queue.Standing, _ error) {
	defer m.lock()()
	for _, id := range ids {
		if d := m.datasets[id]; d != nil {
			found = append(found, queue.Standing{State: d.State, Wait: protocol.WaitWorker})
		}
	}
	return found, nil
}

func (m *memory) Bodies(_ context.Context, id string, _ ...lease.Body) (journal.State, map[lease.Body]journal.Blob, error) {
	defer m.lock()()
	d := m.get(id)
	return d.State, maps.Clone(d.blobs), nil
}

func (m *memory) Events(_ context.Context, after map[string]int64) (map[string][]journal.Event, error) {
	defer m.lock()()
	events := map[string][]journal.Event{}
	for id, seq := range after {
		if d := m.get(id); seq < d.Seq {
			events[id] = slices.Clone(d.events[seq:])
		}
	}
	return events, nil
}

// ids lists the datasets that are wanted, newest first.
func (m *memory) ids(wanted func(*dataset) bool) (ids []string) {
	defer m.lock()()
	for _, d := range m.newest {
		if wanted(d) {
			ids = append(ids, d.ID)
		}
	}
	return ids
}

func (m *memory) List(_ context.Context, search journal.Search) ([]string, error) {
	ids := m.ids(func(d *dataset) bool {
		return slices.Contains(search.Models, d.Model) && slices.Contains(search.Statuses, d.Status) && (search.IncludePurged || !d.Purged) &&
			!slices.ContainsFunc(search.Tags, func(tag string) bool { return !slices.Contains(d.Tags, tag) })
	})
	count := int64(len(ids))
	return ids[min(count, search.Offset):min(count, search.Offset+search.Limit)], nil
}

func (m *memory) Match(_ context.Context, _, ref string, limit int) ([]string, error) {
	exact := slices.Concat(m.ids(func(d *dataset) bool { return d.ID == ref }), m.ids(func(d *dataset) bool { return d.Name == ref }))
	if len(exact) > 0 {
		return exact[:1], nil
	}
	ids := m.ids(func(d *dataset) bool { return strings.HasPrefix(d.ID, ref) })
	slices.Sort(ids)
	return ids[:min(len(ids), limit)], nil
}

func (m *memory) Depth(context.Context, string) (protocol.Queue, error) {
	return protocol.Queue{Depth: int64(len(m.ids((*dataset).Waiting))), Solving: int64(len(m.ids((*dataset).Leased)))}, nil
}

func (*memory) Tenant(context.Context, string) (queue.Tenant, error) {
	return queue.Tenant{ID: service.DefaultTenant, Name: service.DefaultTenant, Wait: protocol.WaitWorker}, nil
}

func (*memory) Profile(context.Context, string, string, string) (protocol.Config, error) {
	return protocol.Config{}, nil
}

func (*memory) Waits(context.Context, []string) (map[string]protocol.Wait, error) { return nil, nil }
func (*memory) Log(context.Context, string) (string, error)                       { return "", nil }
func (*memory) Ping(context.Context) error                                        { return nil }
