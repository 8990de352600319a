package service

import (
	"context"
	"encoding/json"
	"strconv"
	"strings"
	"sync"
	"time"

	"satisfactory/internal/journal"
	"satisfactory/internal/notify"
	"satisfactory/protocol"
)

// linger is how long a tenant's feed remembers a dataset that is not being solved, to drop a late notice about it.
const linger = 10 * time.Second

// link is a place in a chain of frames. Readers walk the chain at their own pace, and what all have passed is garbage.
type link struct {
	// ready is closed once frame and next are set.
	ready chan struct{}
	frame Frame
	next  *link
}

// chain is the end of a chain, which its readers keep alive.
type chain struct {
	tail        *link
	readers     int
	unsubscribe func()
}

func newChain() chain { return chain{tail: &link{ready: make(chan struct{})}} }

func (c *chain) append(frame Frame) {
	filled := c.tail
	c.tail = &link{ready: make(chan struct{})}
	filled.frame, filled.next = frame, c.tail
	close(filled.ready)
}

// topic is a dataset that someone here follows.
type topic struct {
	chain
	state journal.State
	// feedFrom is the first seq that its tenant's feed has not had.
	feedFrom int64
	touched  time.Time
}

// hub reads each new event once, folds it, and hands the frame to all of this process's streams.
type hub struct {
	service *Service
	run     sync.Once
	wake    chan struct{}

	mu     sync.Mutex
	topics map[string]*topic
	feeds  map[string]*chain // by tenant

	// noticed has a lock of its own because the bus writes it, under the bus's lock.
	noticedMu sync.Mutex
	noticed   map[string]int64 // a dataset's id to the first seq that a feed's notice named, or 0
}

func (h *hub) init(s *Service) {
	h.service, h.wake = s, make(chan struct{}, 1)
	h.topics, h.feeds, h.noticed = map[string]*topic{}, map[string]*chain{}, map[string]int64{}
}

func (h *hub) notice(id string, from int64) {
	h.noticedMu.Lock()
	defer h.noticedMu.Unlock()
	if earlier := h.noticed[id]; earlier == 0 || from != 0 && from < earlier {
		h.noticed[id] = from
	}
	notify.Nudge(h.wake)
}

// follow joins a dataset's chain, whose next frame is the one after the seq that it returns.
func (h *hub) follow(state journal.State) (at *link, seq int64, leave func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	t := h.topics[state.ID]
	if t == nil {
		t = &topic{chain: newChain(), state: state}
		h.topics[state.ID] = t
	}
	if t.readers == 0 {
		defer h.notice(state.ID, 0) // for what happened since the state was read
	}
	return t.tail, t.state.Seq, h.join(&t.chain, topicDataset+state.ID, func(string) { h.notice(state.ID, 0) })
}

// followTenant joins the chain of all of a tenant's datasets.
func (h *hub) followTenant(tenant string) (at *link, leave func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.feeds[tenant] == nil {
		h.feeds[tenant] = new(newChain())
	}
	feed := h.feeds[tenant]
	return feed.tail, h.join(feed, topicTenant+tenant, func(detail string) {
		id, seq, _ := strings.Cut(detail, " ")
		if from, err := strconv.ParseInt(seq, 10, 64); err == nil {
			h.notice(id, from)
		}
	})
}

func (h *hub) join(c *chain, subject string, hear func(string)) (leave func()) {
	h.run.Do(func() { h.service.start(h.keepReading) })
	if c.readers++; c.readers == 1 {
		c.unsubscribe = h.service.bus.Subscribe(subject, hear)
	}
	return sync.OnceFunc(func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		if c.readers--; c.readers == 0 {
			c.unsubscribe()
		}
	})
}

func (h *hub) keepReading() {
	s := h.service
	ticker := time.NewTicker(poll)
	defer ticker.Stop()
	for {
		all := false
		select {
		case <-h.wake:
		case <-ticker.C:
			all = true
		case <-s.life.Done():
			return
		}
		ctx, cancel := context.WithTimeout(s.life, s.LeaseTTL/4)
		if err := h.read(ctx, h.wanted(all)); err != nil {
			s.Logger.Debug("reading events for streams failed, and the next poll will try again", "error", err)
		}
		cancel()
	}
}

// wanted maps the datasets that have notices, or all, to the last seq that the hub has of each.
func (h *hub) wanted(all bool) map[string]int64 {
	h.noticedMu.Lock()
	noticed := h.noticed
	h.noticed = map[string]int64{}
	h.noticedMu.Unlock()

	h.mu.Lock()
	defer h.mu.Unlock()
	after := map[string]int64{}
	for id, from := range noticed {
		if h.topics[id] == nil && from > 0 {
			h.topics[id] = &topic{chain: newChain(), feedFrom: from}
		}
		if t := h.topics[id]; t != nil {
			after[id], t.touched = t.state.Seq, time.Now()
		}
	}
	if !all {
		return after
	}
	for tenant, feed := range h.feeds {
		if feed.readers == 0 {
			delete(h.feeds, tenant)
		}
	}
	for id, t := range h.topics {
		fed := t.state.Seq == 0 || h.feeds[t.state.Tenant] != nil
		if _, due := after[id]; due || t.readers > 0 || fed && (t.state.Leased() || time.Since(t.touched) < linger) {
			after[id] = t.state.Seq
		} else {
			delete(h.topics, id)
		}
	}
	return after
}

func (h *hub) read(ctx context.Context, after map[string]int64) error {
	if len(after) == 0 {
		return nil
	}
	events, err := h.service.store.Events(ctx, after)
	if err != nil {
		return err
	}
	// Only this goroutine changes or removes a topic's state, so it can be folded outside the lock.
	states, tenants := map[string][]journal.State{}, []string{}
	for id, news := range events {
		h.mu.Lock()
		state := h.topics[id].state
		h.mu.Unlock()
		if states[id], err = history(state, news); err != nil {
			return err
		}
		if last := states[id][len(news)-1]; last.Waiting() {
			tenants = append(tenants, last.Tenant)
		}
	}
	var waits map[string]protocol.Wait
	if len(tenants) > 0 {
		if waits, err = h.service.store.Waits(ctx, tenants); err != nil {
			return err
		}
	}

	h.mu.Lock()
	defer h.mu.Unlock()
	for id, passed := range states {
		t := h.topics[id]
		for _, t.state = range passed {
			feed := h.feeds[t.state.Tenant]
			feeding := feed != nil && t.state.Seq >= t.feedFrom
			if t.readers == 0 && !feeding {
				continue
			}
			frame := newFrame(t.state.Metadata(waitOr(waits[t.state.Tenant])))
			if t.append(frame); feeding {
				feed.append(frame)
			}
		}
	}
	return nil
}

// history gives the state after each event.
func history(state journal.State, events []journal.Event) (states []journal.State, err error) {
	for _, event := range events {
		if state, err = journal.Fold(state, event); err != nil {
			return nil, err
		}
		states = append(states, state)
	}
	return states, nil
}

// waitOr stands in for a reason to wait that is past, which the journal does not keep.
func waitOr(known protocol.Wait) protocol.Wait {
	if known == "" {
		return protocol.WaitWorker
	}
	return known
}

func newFrame(metadata protocol.Metadata) Frame {
	data, _ := json.Marshal(metadata) // it holds nothing that can fail
	return Frame{ID: strconv.FormatInt(metadata.Seq, 10), Metadata: &metadata, Data: data}
}
