package tui

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

// ledger holds the datasets that a dashboard has seen: pages of the listing, answers to searches, and events.
type ledger struct {
	entries map[string]*entry
	// sorted is nil when it is out of date.
	sorted []*entry
	// pages of the listing have been fetched. more says that there are others, and fetching that one is on its way.
	pages          int
	more, fetching bool
	// searches counts the filters typed, so that only the last is sent.
	searches int
}

type entry struct {
	protocol.Metadata
	curve show.Curve
	// charted says that the scores from before the dashboard saw it have been asked for.
	charted bool
	// words is what a filter is matched against.
	words string
}

func newLedger() *ledger { return &ledger{entries: map[string]*entry{}} }

func (l *ledger) note(datasets ...protocol.Metadata) {
	for _, m := range datasets {
		e := l.entries[m.ID]
		if e == nil {
			e = &entry{charted: m.Score == nil}
			l.entries[m.ID] = e
		}
		if m.Seq >= e.Seq {
			e.Metadata, e.curve, l.sorted = m, e.curve.Add(m), nil
			e.words = strings.ToLower(strings.Join(append([]string{m.Name, m.ID, m.Model, m.WorkerID, show.State(m), string(m.SolverStatus)}, m.Tags...), " "))
		}
	}
}

// all gives the datasets that a worker has, and then the rest, each newest first. It forgets those that a busy system
// has pushed far beyond the pages that were asked for.
func (l *ledger) all() []*entry {
	const spare = 2000
	if l.sorted != nil {
		return l.sorted
	}
	rank := func(e *entry) int {
		if !e.Final && e.WorkerID != "" {
			return 0
		}
		return 1
	}
	l.sorted = slices.SortedFunc(maps.Values(l.entries), func(a, b *entry) int {
		return cmp.Or(rank(a)-rank(b), b.SubmitDateTime.Compare(a.SubmitDateTime), strings.Compare(a.ID, b.ID))
	})
	if kept := spare + l.pages*protocol.MaxPageSize; len(l.sorted) > 2*kept {
		for _, e := range l.sorted[kept:] {
			delete(l.entries, e.ID)
		}
		l.sorted, l.more = l.sorted[:kept], true
	}
	return l.sorted
}

// matching gives the datasets that hold every word of a filter.
func (l *ledger) matching(filter string) []*entry {
	words := strings.Fields(strings.ToLower(filter))
	if len(words) == 0 {
		return l.all()
	}
	return slices.DeleteFunc(slices.Clone(l.all()), func(e *entry) bool {
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(e.words, word) })
	})
}
