package tui

import (
	"context"
	"fmt"
	"slices"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

// Dashboard shows the queue, the workers and the datasets until it is left. where names what it is connected to.
func (t Terminal) Dashboard(ctx context.Context, me protocol.Identity, where string) error {
	return t.run(ctx, func(f *frame) page {
		d := &dashboard{frame: f, me: me, where: where, ledger: newLedger(), filter: textinput.New(), stale: make(chan struct{}, 1), uncharted: make(chan protocol.Metadata, 1)}
		d.filter.Prompt = "/"
		d.filter.SetStyles(textinput.Styles{})
		go d.followEvents()
		go d.followSystem()
		go d.fetchCurves()
		return d
	})
}

type dashboard struct {
	*frame
	where string
	// stale asks for the queue and the workers at once, and uncharted for a dataset's earlier scores.
	stale     chan struct{}
	uncharted chan protocol.Metadata

	me    protocol.Identity
	queue protocol.Queue
	// workers is nil for a caller who may not see them.
	workers []protocol.Worker
	ledger  *ledger
	// lost is why the events have stopped, and failing why the rest has.
	lost, failing error

	filter textinput.Model
	// onWorkers says which list the keys move in. chosen is the id of the dataset under the cursor, once it has moved.
	onWorkers   bool
	worker      int
	chosen      string
	top, height int
}

func (d *dashboard) typing() bool { return d.filter.Focused() }

func (d *dashboard) keys() []binding {
	if d.typing() {
		return []binding{{"enter", "keep", ""}, {"esc", "clear", ""}, {"", "words match a name, id, status, tag, model or worker", ""}}
	}
	keys := []binding{
		{"q", "quit", "quit; solves carry on"},
		{"↑↓", "", "move (or j, k); pgup, pgdown, home and end go further"},
		{"enter", "watch", "open the dataset's live view"},
		{"/", "filter", "filter by name, id, status, tag, model or worker; esc clears it"},
		{"s", "stop", "end the solve and keep its best plan; asks first"},
	}
	if d.workers == nil {
		return keys
	}
	drain, pause := "drain", "pause"
	if len(d.workers) > 0 && d.workers[d.worker].Draining {
		drain = "undrain"
	}
	if d.me.QueuePaused {
		pause = "resume"
	}
	return append(keys,
		binding{"tab", "workers", "move between the datasets and the workers"},
		binding{"d", drain, "drain or undrain the chosen worker; asks first"},
		binding{"p", pause, "pause or resume this tenant's queue; asks first"})
}

func (d *dashboard) press(key tea.KeyPressMsg) {
	name := key.String()
	if d.typing() && name != "esc" {
		d.edit(key)
		return
	}
	rows := d.ledger.matching(d.filter.Value())
	cursor := d.cursor(rows)
	switch name {
	case "q":
		d.leave(nil)
	case "/":
		d.onWorkers = false
		d.filter.Focus()
	case "esc":
		d.filter.Reset()
		d.filter.Blur()
	case "tab", "shift+tab":
		d.onWorkers = !d.onWorkers && len(d.workers) > 0
	case "d":
		d.askToDrain()
	case "p":
		d.askToPause()
	case "enter", "s":
		if len(rows) > 0 && !d.onWorkers && name == "s" {
			d.askToStop(rows[cursor].Metadata)
		} else if len(rows) > 0 && !d.onWorkers {
			d.open(rows[cursor].Metadata)
		}
	default:
		d.move(name, rows, cursor)
	}
}

func (d *dashboard) edit(key tea.KeyPressMsg) {
	if key.String() == "enter" {
		d.filter.Blur()
		return
	}
	before := d.filter.Value()
	if d.filter, _ = d.filter.Update(key); d.filter.Value() != before {
		d.chosen = ""
		d.search()
	}
}

// cursor is the chosen dataset's place. It follows the dataset, so that a key acts on what was pointed at.
func (d *dashboard) cursor(rows []*entry) int {
	return max(0, slices.IndexFunc(rows, func(e *entry) bool { return e.ID == d.chosen }))
}

func (d *dashboard) move(key string, rows []*entry, cursor int) {
	if d.onWorkers {
		d.worker = within(moved(d.worker, key, len(d.workers), len(d.workers)), len(d.workers)-1)
		return
	}
	if len(rows) == 0 {
		return
	}
	cursor = within(moved(cursor, key, d.height, len(rows)), len(rows)-1)
	if d.chosen = rows[cursor].ID; cursor >= len(rows)-d.height {
		d.fetchOlder()
	}
}

func (d *dashboard) open(m protocol.Metadata) {
	d.chosen = m.ID
	d.page = newWatch(d.frame, m, func() {
		d.page = d
		d.ticking.Store(false)
	}, func(err error) {
		if err != nil {
			d.outcome = show.Bad.Render(show.Clean(err.Error()))
		}
	})
}

func (d *dashboard) askToDrain() {
	switch {
	case len(d.workers) == 0:
		d.outcome = "There is no worker that you may drain."
		return
	case !d.onWorkers && len(d.workers) > 1:
		d.onWorkers, d.outcome = true, "Choose a worker with ↑↓, and press d again."
		return
	}
	worker := d.workers[d.worker]
	id, order, text, done := show.Clean(worker.ID), d.Client.Drain, "Drain %s? It hands back its solves and takes no more.", " is told to drain."
	if worker.Draining {
		order, text, done = d.Client.Undrain, "Undrain %s, so that it takes work again?", " takes work again."
	}
	d.question = &question{fmt.Sprintf(text, id), func(ctx context.Context) (string, error) {
		defer d.refresh()
		_, err := order(ctx, worker.ID)
		return id + done, err
	}}
}

func (d *dashboard) askToPause() {
	tenant, order, text, done := d.me.TenantID, d.Client.PauseQueue, "Pause the queue of %s? Running solves carry on.", "The queue is paused."
	if d.me.QueuePaused {
		order, text, done = d.Client.ResumeQueue, "Resume the queue of %s?", "The queue is resumed."
	}
	d.question = &question{fmt.Sprintf(text, show.Clean(d.me.TenantName)), func(ctx context.Context) (string, error) {
		defer d.refresh()
		return done, order(ctx, tenant)
	}}
}
