package tui

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"satisfactory/internal/nap"
	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

// followEvents keeps the ledger live. Events are handed over in batches, so that a busy system costs a few redraws a
// second and no more.
func (d *dashboard) followEvents() {
	const room = 4096
	events := make(chan protocol.Metadata, room)
	go func() {
		defer close(events)
		for m, err := range d.Client.Events(d.ctx, d.connected) {
			if err != nil {
				if d.ctx.Err() == nil {
					d.post(func() { d.leave(err) })
				}
				return
			}
			events <- m
		}
	}()
	for m := range events {
		batch := []protocol.Metadata{m}
		for range len(events) {
			batch = append(batch, <-events)
		}
		d.post(func() { d.ledger.note(batch...) })
		d.refresh()
		nap.For(d.ctx, time.Second/10)
	}
}

// connected lists the datasets each time the stream opens, since it does not make up for what it missed.
func (d *dashboard) connected(lost error) {
	d.post(func() { d.lost = lost })
	if lost == nil {
		d.refresh()
		go d.fetchNewest()
	}
}

func (d *dashboard) fetchNewest() {
	page, err := d.Client.List(d.ctx, protocol.Filter{Size: protocol.MaxPageSize})
	for ; err != nil; page, err = d.Client.List(d.ctx, protocol.Filter{Size: protocol.MaxPageSize}) {
		if d.post(func() { d.failing = err }); !nap.For(d.ctx, time.Second) {
			return
		}
	}
	d.post(func() {
		if d.ledger.pages > 0 { // what was on show may have ended unseen
			d.ledger = newLedger()
		}
		d.ledger.pages, d.ledger.more = 1, page.HasMore
		d.ledger.note(page.Content...)
		d.search()
	})
	if page.HasMore {
		d.fetch(protocol.Filter{Statuses: show.Statuses("solving")})
	}
}

// fetch adds a page of datasets to the ledger. A failure shows soon enough through followSystem.
func (d *dashboard) fetch(filter protocol.Filter) {
	filter.Size = protocol.MaxPageSize
	if page, err := d.Client.List(d.ctx, filter); err == nil {
		d.post(func() { d.ledger.note(page.Content...) })
	}
}

func (d *dashboard) fetchOlder() {
	l := d.ledger
	if !l.more || l.fetching {
		return
	}
	l.fetching = true
	go func(next int) {
		page, err := d.Client.List(d.ctx, protocol.Filter{Page: next, Size: protocol.MaxPageSize})
		d.post(func() {
			if l.fetching = false; err == nil {
				l.pages, l.more = next+1, page.HasMore
				l.note(page.Content...)
			}
		})
	}(l.pages)
}

// search asks the server, once typing pauses, for what the filter may mean among the datasets that are not here yet.
func (d *dashboard) search() {
	d.ledger.searches++
	l, nth, text := d.ledger, d.ledger.searches, strings.TrimSpace(d.filter.Value())
	if text == "" || !l.more {
		return
	}
	ask := func() {
		if m, err := d.Client.Find(d.ctx, text); err == nil {
			d.post(func() { d.ledger.note(m) })
		}
		for word := range strings.FieldsSeq(text) {
			if statuses := show.Statuses(word); statuses != nil {
				d.fetch(protocol.Filter{Statuses: statuses})
			} else {
				d.fetch(protocol.Filter{Tags: []string{word}})
			}
		}
	}
	time.AfterFunc(time.Second/5, func() {
		d.post(func() {
			if l.searches == nth {
				go ask()
			}
		})
	})
}

func (d *dashboard) refresh() {
	select {
	case d.stale <- struct{}{}:
	default:
	}
}

// followSystem keeps the queue and the workers up to date: soon after an event, and every two seconds without one,
// because a worker that comes or goes makes none.
func (d *dashboard) followSystem() {
	for operator := true; d.ctx.Err() == nil; nap.For(d.ctx, time.Second/4) {
		ctx, cancel := context.WithTimeout(d.ctx, 5*time.Second)
		me, err := d.Client.AboutMe(ctx)
		queue, queueErr := d.Client.Queue(ctx)
		var workers []protocol.Worker
		if err = cmp.Or(err, queueErr); err == nil && operator {
			var refusal error
			workers, refusal = d.Client.Workers(ctx)
			refused, ok := errors.AsType[*protocol.Error](refusal)
			if operator = !ok || refused.RetryAfter > 0 || refused.Code == protocol.CodeInternal; operator {
				err, workers = refusal, slices.DeleteFunc(append([]protocol.Worker{}, workers...), longGone)
			}
		}
		cancel()
		d.post(func() {
			if d.failing = err; err == nil {
				d.me, d.queue = me, queue
				d.setWorkers(workers)
			}
		})
		select {
		case <-d.stale:
		case <-time.After(2 * time.Second):
		case <-d.ctx.Done():
		}
	}
}

func longGone(w protocol.Worker) bool { return !w.Alive && time.Since(w.LastSeen) > 5*time.Minute }

// setWorkers keeps the cursor on the same worker.
func (d *dashboard) setWorkers(workers []protocol.Worker) {
	if len(d.workers) > 0 {
		id := d.workers[d.worker].ID
		d.worker = max(0, slices.IndexFunc(workers, func(w protocol.Worker) bool { return w.ID == id }))
	}
	d.workers, d.onWorkers = workers, d.onWorkers && len(workers) > 0
}

// fetchCurves replays, one at a time, the journals of the datasets that come into view.
func (d *dashboard) fetchCurves() {
	for {
		select {
		case <-d.ctx.Done():
			return
		case m := <-d.uncharted:
			var curve show.Curve
			ctx, cancel := context.WithTimeout(d.ctx, 5*time.Second)
			_ = replay(ctx, d.Client, m, nil, func(event protocol.Metadata) bool { // a row does without its sparkline
				curve = curve.Add(event)
				return event.Seq < m.Seq
			})
			cancel()
			d.post(func() {
				if e := d.ledger.entries[m.ID]; e != nil {
					e.curve = curve.Add(e.Metadata)
				}
			})
		}
	}
}
