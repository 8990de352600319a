package tui

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"satisfactory/internal/tui/show"
)

// following is the scroll position that stays at the end.
const following = math.MaxInt32

// layout is a tab's text, as it was made for one plan at one width.
type layout struct {
	of    *snapshot
	width int
	busy  bool
	lines []string
}

func (w *watch) body(width, height int) []string {
	state := show.State(w.m)
	if !w.m.Final && w.m.WorkerID != "" {
		state += " on " + show.Cut(show.Clean(w.m.WorkerID), width/3)
	}
	lines := []string{show.Spread(show.Title(w.m), show.Badge(w.m, "● "+state), width), w.progress(width)}
	if notice := w.notice(); notice != "" {
		lines = append(lines, strings.Split(show.Hang("", notice, width), "\n")...)
		lines = lines[:min(len(lines), 4)]
	}
	w.pageHeight = height - len(lines) - 1
	var page []string
	var position string
	if w.tab == tabOverview {
		page = w.overview(width, w.pageHeight)
	} else {
		page, position = w.scrolled(width)
	}
	return slices.Concat(lines, []string{w.tabs(position, width)}, page)
}

func (w *watch) progress(width int) string {
	return show.Spread(show.Progress(w.clock.Spent(), w.limit, w.m.Final, w.m.MovesPerSecond, width/5), show.Strong.Render(show.Score(w.m.Score)), width)
}

// notice is what the user most needs to know beyond the status.
func (w *watch) notice() string {
	var notes []string
	if w.lost != nil {
		return show.Cut(lostLine(w.lost), w.width)
	}
	if w.news != "" {
		notes = append(notes, w.news)
	}
	if waiting := show.Waiting(w.m); waiting != "" && w.waited {
		notes = append(notes, "waiting: "+waiting)
	}
	if v := w.m.ValidationResult; v != nil && len(v.Errors) > 0 {
		notes = append(notes, show.Clean(v.Errors[0]))
	}
	if notes == nil {
		return ""
	}
	return show.Warn.Render("! " + strings.Join(notes, "; "))
}

func (w *watch) tabs(position string, width int) string {
	var line string
	for tab, name := range []string{"Overview", "Plan", "Score", "Log"} {
		if label := fmt.Sprint(tab+1, " ", name); tab == w.tab {
			line += show.Accent.Bold(true).Render("[" + label + "]")
		} else {
			line += show.Dim.Render(" " + label + " ")
		}
	}
	return rule(line, width-len([]rune(position))) + show.Dim.Render(position)
}

// scrolled gives the part of a text tab that is in view, and says which part that is.
func (w *watch) scrolled(width int) (page []string, position string) {
	lines := w.logTab(width)
	if w.tab != tabLog {
		lines = w.layOut(w.tab, width)
	}
	last := max(0, len(lines)-w.pageHeight)
	top := within(w.top[w.tab], last)
	if w.top[w.tab] = top; w.tab == tabLog && top == last {
		w.top[w.tab] = following
	}
	page = lines[top:min(len(lines), top+w.pageHeight)]
	if last > 0 {
		position = fmt.Sprintf(" %d–%d of %d", top+1, top+len(page), len(lines))
	}
	return page, position
}

func (w *watch) logTab(width int) []string {
	var lines []string
	for _, line := range slices.Concat(w.turns, []string{""}, w.log) {
		lines = append(lines, strings.Split(show.Hang("", line, width), "\n")...)
	}
	return lines
}

// layOut gives a tab's latest text. Newer text is made aside, since a large plan takes longer than a key may.
func (w *watch) layOut(tab, width int) []string {
	const mostMatches = 20
	made, plan := &w.laidOut[tab], w.snapshot
	if plan == nil {
		return []string{w.noPlan()}
	}
	if !made.busy && (made.of != plan || made.width != width) {
		made.busy = true
		go func() {
			var text string
			if tab == tabPlan {
				text = plan.Tables(width)
			} else {
				text = show.Paragraphs(plan.Verdict(width), plan.Unassigned(0, width), plan.Matches(mostMatches, width))
			}
			w.post(func() { *made = layout{of: plan, width: width, lines: strings.Split(text, "\n")} })
		}()
	}
	return made.lines
}

func (w *watch) noPlan() string {
	switch {
	case w.trouble != nil:
		return show.Warn.Render(show.Clean(w.trouble.Error()))
	case w.m.Final && w.m.Score == nil:
		return show.Dim.Render("It ended without a plan.")
	case w.m.Score == nil:
		return show.Dim.Render("No plan yet.")
	}
	return ""
}

// overview has the figures on the left, the plan on the right, and the end of the log below.
func (w *watch) overview(width, height int) []string {
	const narrow = 70
	log := w.log[max(0, len(w.log)-max(1, height/10)):]
	if len(log) > 0 {
		height -= len(log) + 1
	}
	var lines []string
	if side := min(42, max(31, width/3)); width < narrow {
		lines = w.picture(width, height)
	} else {
		lines = beside(fill(w.figures(side, height), height), side, w.picture(width-side-3, height))
	}
	if len(log) == 0 {
		return lines
	}
	lines = append(fill(lines, height), rule("", width))
	for _, line := range log {
		lines = append(lines, show.Dim.Render(line))
	}
	return lines
}

// figures is the curve, the score by constraint and the KPIs. The curve takes the room that the others leave.
func (w *watch) figures(width, height int) []string {
	const lowestChart, highestChart = 4, 16
	if w.snapshot == nil {
		return nil
	}
	var kpis, costs []string
	for _, kpi := range w.snapshot.Named() {
		kpis = append(kpis, show.Spread(kpi[0], kpi[1], width))
	}
	for _, c := range w.snapshot.Costs() {
		costs = append(costs, show.Spread(show.Clean(c.Name), show.Points(c.Score), width))
	}
	if room := max(1, height-lowestChart-len(kpis)-2); len(costs) > room {
		costs = append(costs[:room-1], show.Dim.Render(fmt.Sprintf("and %d more under Score", len(costs)-room+1)))
	}
	end := w.limit
	if w.m.Final {
		end = 0
	}
	chart := w.curve.Chart(width, min(highestChart, max(lowestChart, height-len(costs)-len(kpis)-2)), w.clock.Spent(), end)
	return slices.Concat(chart, []string{rule("Costs", width)}, costs, []string{rule("KPIs", width)}, kpis)
}

func (w *watch) picture(width, height int) []string {
	top := &w.top[tabOverview]
	switch {
	case w.snapshot == nil:
		return []string{w.noPlan()}
	case show.Mappable(w.snapshot.tracks):
		return show.Map(w.snapshot.tracks, top, width, height)
	}
	if grid := show.Grid(w.snapshot.tracks, top, &w.firstDay, width, height); grid != nil {
		return grid
	}
	lines := w.layOut(tabPlan, width)
	*top = within(*top, len(lines)-height)
	return fill(lines[*top:], height)
}
