package tui

import (
	"context"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"satisfactory/internal/nap"
	"satisfactory/internal/tui/show"
	"satisfactory/model"
	"satisfactory/protocol"
)

// Watch shows a solve, and the children that supersede it, until it is final. It stays after that if asked to, or if
// a key was pressed. It returns the latest metadata.
func (t Terminal) Watch(ctx context.Context, m protocol.Metadata, stay bool) (protocol.Metadata, error) {
	var w *watch
	err := t.run(ctx, func(f *frame) page {
		w = newWatch(f, m, func() { f.leave(nil) }, func(err error) {
			if err != nil || !stay && !f.touched {
				f.leave(err)
			}
		})
		return w
	})
	return w.m, err
}

// The tabs of a watch.
const (
	tabOverview = iota
	tabPlan
	tabScore
	tabLog
	tabCount
)

type watch struct {
	*frame
	close func()
	// wanted holds the dataset whose plan is due to be fetched.
	wanted chan protocol.Metadata

	m     protocol.Metadata
	clock Stopwatch
	curve show.Curve
	limit time.Duration
	// news is the latest change of hands, and turns are all of them.
	news  string
	turns []string
	log   []string
	lost  error
	// waited says that the dataset has waited long enough for the reason to matter.
	waited bool
	// snapshot is nil before there is a plan, and trouble says why if that is a refusal.
	snapshot *snapshot
	trouble  error

	tab int
	// top is the first line shown on each tab. On the overview it is the first person, or the chosen route from 1.
	top        [tabCount]int
	firstDay   int
	pageHeight int
	// laidOut holds the lines of the plan and score tabs.
	laidOut [tabCount]layout
}

// snapshot is a plan as it was at one fetch.
type snapshot struct {
	show.Plan
	tracks []model.Track
}

// newWatch follows m until the watch is closed, and then calls closed. ended is called when there is no more to follow.
func newWatch(f *frame, m protocol.Metadata, closed func(), ended func(error)) *watch {
	ctx, cancel := context.WithCancel(f.ctx)
	w := &watch{frame: f, wanted: make(chan protocol.Metadata, 1), close: func() { cancel(); closed() }}
	w.top[tabLog] = following
	w.set(m)
	w.want()
	post := func(change func()) {
		f.post(func() {
			if ctx.Err() == nil {
				change()
			}
		})
	}
	go w.fetchPlans(ctx, post)
	go func() {
		_, err := Follower{
			Lineage:    true,
			Event:      func(before, now protocol.Metadata, old bool) { post(func() { w.event(before, now, old) }) },
			Pulse:      func(now protocol.Metadata) { post(func() { w.set(now); w.want(); w.waited = true }) },
			Connection: func(lost error) { post(func() { w.lost = lost }) },
		}.Follow(ctx, f.Client, m)
		post(func() { ended(err) })
	}()
	return w
}

func (w *watch) event(before, now protocol.Metadata, old bool) {
	if now.ID != w.m.ID {
		w.curve, w.clock, w.limit, w.m = nil, Stopwatch{}, 0, now
	}
	w.curve = w.curve.Add(now)
	if turn := show.Turn(before, now); turn != "" {
		w.turns = append(w.turns, show.Dim.Render("at "+show.Span(time.Duration(now.Spent))+" ")+turn)
		first := now.Attempt == 1 || w.news == "" && !show.TakesOver(before, now)
		if routine := first && now.WorkerID != "" && before.ID == now.ID; !routine {
			w.news = turn
		}
	}
	if !old {
		w.set(now)
		w.want()
	}
}

func (w *watch) set(m protocol.Metadata) {
	w.m = m
	w.clock.Set(m)
	w.ticking.Store(!m.Final)
}

// want asks for the present state to be fetched, in place of any earlier state.
func (w *watch) want() {
	select {
	case <-w.wanted:
	default:
	}
	w.wanted <- w.m
}

// fetchPlans keeps the log, the limit and the plan up to date. It rests for longer than it works, so that watching a
// large problem takes little from solving it.
func (w *watch) fetchPlans(ctx context.Context, post func(func())) {
	var shown protocol.Metadata
	for {
		var m protocol.Metadata
		select {
		case m = <-w.wanted:
		case <-ctx.Done():
			return
		}
		began, dataset := time.Now(), w.Client.Dataset(m)
		if m.Score != nil && (m.ID != shown.ID || m.Seq != shown.Seq) {
			plan, err := w.fetchPlan(ctx, m)
			if err == nil {
				shown = m
			}
			post(func() {
				if w.trouble = err; plan != nil {
					w.snapshot = plan
				}
			})
		}
		if config, err := dataset.Config(ctx); err == nil {
			post(func() { w.limit = time.Duration(config.Run.Termination.SpentLimit) })
		}
		if logs, err := dataset.Logs(ctx); err == nil && logs.Details != "" {
			post(func() { w.log = logLines(logs) })
		}
		nap.For(ctx, max(time.Second/10, 3*time.Since(began)))
	}
}

// logLines shortens each line's timestamp to the local time of day.
func logLines(logs protocol.Logs) []string {
	lines := strings.Split(show.CleanLines(strings.TrimSpace(logs.Details)), "\n")
	for i, line := range lines {
		stamp, rest, _ := strings.Cut(line, " ")
		if at, err := time.Parse(time.RFC3339, stamp); err == nil {
			lines[i] = at.Local().Format(time.TimeOnly) + " " + rest
		}
	}
	return lines
}

func (w *watch) fetchPlan(ctx context.Context, m protocol.Metadata) (*snapshot, error) {
	result, plan, err := FetchPlan(ctx, w.Client, w.Catalog, m, true)
	if err != nil || result.ModelOutput == nil {
		return nil, err
	}
	return &snapshot{Plan: plan, tracks: plan.Tracks()}, nil
}

func (w *watch) typing() bool { return false }

func (w *watch) keys() []binding {
	keys := []binding{
		{"q", "leave", "leave this view (or esc); the solve carries on"},
		{"tab", "view", "the next view; 1 to 4 go straight to one"},
		{"↑↓", "scroll", "scroll (or j, k); on a map, pick out one route"},
		{"←→", "", "earlier and later days of a roster"},
		{"pgup pgdown", "", "scroll by a page; home and end go all the way"},
	}
	if w.tab == tabOverview && w.snapshot != nil {
		if show.Mappable(w.snapshot.tracks) {
			keys[2].word = "route"
		} else {
			keys[3].word = "days"
		}
	}
	if !w.m.Final {
		keys = append(keys, binding{"s", "stop", "end the solve and keep its best plan; asks first"})
	}
	return keys
}

func (w *watch) press(key tea.KeyPressMsg) {
	const week = 7
	switch name := key.String(); name {
	case "q", "esc":
		w.close()
	case "tab":
		w.tab = (w.tab + 1) % tabCount
	case "shift+tab":
		w.tab = (w.tab + tabCount - 1) % tabCount
	case "1", "2", "3", "4":
		w.tab = int(name[0] - '1')
	case "left", "h":
		w.firstDay = max(0, w.firstDay-week)
	case "right", "l":
		w.firstDay += week
	case "s":
		w.askToStop(w.m)
	default:
		if w.tab == tabLog {
			w.top[tabLog] = min(w.top[tabLog], len(w.logTab(w.width))-w.pageHeight)
		}
		w.top[w.tab] = max(0, moved(w.top[w.tab], name, w.pageHeight, following))
	}
}

func (f *frame) askToStop(m protocol.Metadata) {
	if m.Final {
		f.outcome = show.Label(m) + " has ended already."
		return
	}
	f.question = &question{"Stop " + show.Label(m) + " and keep its best plan?", func(ctx context.Context) (string, error) {
		_, err := f.Client.Dataset(m).Stop(ctx, false)
		return "Stopped " + show.Label(m) + ".", err
	}}
}
