package tui

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

func (d *dashboard) body(width, height int) []string {
	title := show.Strong.Render("satisfactory") + "  " + show.Clean(d.me.TenantName) + show.Dim.Render(" on "+show.Clean(d.where))
	lines := []string{show.Spread(title, show.Good.Render("● live"), width), d.queueLine()}
	if lost := cmp.Or(d.lost, d.failing); lost != nil {
		lines = []string{show.Spread(title, show.Bad.Render("○ offline"), width), lostLine(lost)}
	}
	if d.workers != nil {
		lines = append(lines, d.workerLines(width, max(1, height/5))...)
	}
	return append(lines, d.datasetLines(width, height-len(lines))...)
}

func (d *dashboard) queueLine() string {
	line := fmt.Sprintf("%s solving, %s waiting", show.Strong.Render(fmt.Sprint(d.queue.Solving)), show.Strong.Render(fmt.Sprint(d.queue.Depth)))
	if d.queue.Depth > 0 {
		line += ", the oldest for " + show.Span(time.Duration(d.queue.OldestWait).Round(time.Second))
	}
	if d.me.QueuePaused {
		line += "  " + show.Warn.Bold(true).Render("The queue is paused.")
	}
	return line
}

func pointer(here bool) string {
	if here {
		return show.Accent.Bold(true).Render("▸ ")
	}
	return "  "
}

func (d *dashboard) workerLines(width, most int) []string {
	const barWidth = 8
	busy, slots, nameWidth := 0, 0, 0
	for _, w := range d.workers {
		if nameWidth = max(nameWidth, ansi.StringWidth(show.Clean(w.ID))); w.Alive {
			busy, slots = busy+w.BusySlots, slots+w.Slots
		}
	}
	heading := fmt.Sprintf("Workers  %s", show.Dim.Render(fmt.Sprintf("%d, slots busy %d/%d", len(d.workers), busy, slots)))
	if len(d.workers) == 0 {
		return []string{rule("Workers", width), show.Dim.Render("  None. Start one with: sat work")}
	}
	lines, top := []string{rule(heading, width)}, max(0, d.worker-most+1)
	for i, w := range d.workers[top:min(len(d.workers), top+most)] {
		cells := max(1, min(barWidth, w.Slots))
		full := min(cells, (w.BusySlots*cells+w.Slots-1)/max(1, w.Slots))
		var held []string
		for _, id := range w.Datasets {
			if e := d.ledger.entries[id]; e != nil {
				id = show.Label(e.Metadata)
			}
			held = append(held, show.Clean(id))
		}
		lines = append(lines, pointer(d.onWorkers && top+i == d.worker)+show.Pad(show.Clean(w.ID), min(nameWidth, width/3))+"  "+
			show.Pad(show.WorkerState(w), 9)+show.Pad(show.Accent.Render(strings.Repeat("■", full))+show.Dim.Render(strings.Repeat("□", cells-full)), barWidth)+
			show.Pad(fmt.Sprintf(" %d/%d", w.BusySlots, w.Slots), 8)+show.Dim.Render(strings.Join(held, ", ")))
	}
	return lines
}

func (d *dashboard) datasetLines(width, height int) []string {
	rows := d.ledger.matching(d.filter.Value())
	cursor := d.cursor(rows)
	d.height = max(1, height-2)
	d.top = within(max(min(d.top, cursor), cursor-d.height+1), len(rows)-d.height)
	count := fmt.Sprint(len(rows))
	if d.ledger.more {
		count += "+"
	}
	heading := "Datasets  " + show.Dim.Render(count)
	if d.typing() || d.filter.Value() != "" {
		heading += "  " + strings.TrimSpace(d.filter.View())
	}
	lines := []string{rule(heading, width)}
	switch {
	case len(rows) > 0:
	case d.filter.Value() != "":
		return append(lines, show.Dim.Render("  Nothing matches. Esc clears the filter."))
	case d.ledger.pages > 0:
		return append(lines, show.Dim.Render("  None yet. Try: sat demo PARIS | sat submit - --name paris"))
	default:
		return lines
	}
	visible := rows[d.top:min(len(rows), d.top+d.height)]
	columns := datasetColumns(visible, width-2)
	lines = append(lines, "  "+show.Accent.Render(columns.line(func(c column) string { return c.heading })))
	for i, e := range visible {
		d.chart(e)
		here := !d.onWorkers && d.top+i == cursor
		lines = append(lines, pointer(here)+columns.line(func(c column) string {
			if here && c.heading == "Name" {
				return show.Strong.Render(c.cell(e))
			}
			return c.cell(e)
		}))
	}
	return lines
}

// chart asks for a dataset's earlier scores if the fetcher is free. Its answer redraws, which asks for the next.
func (d *dashboard) chart(e *entry) {
	if !e.charted {
		select {
		case d.uncharted <- e.Metadata:
			e.charted = true
		default:
		}
	}
}

type column struct {
	heading string
	width   int
	cell    func(*entry) string
}

type columns []column

func (cs columns) line(text func(column) string) string {
	cells := make([]string, len(cs))
	for i, c := range cs {
		cells[i] = show.Pad(text(c), c.width)
	}
	return strings.Join(cells, "  ")
}

// datasetColumns have widths that hold still as the rows change. The later ones go when there is no room.
func datasetColumns(visible []*entry, width int) columns {
	const sparkWidth, shortestName, longestName = 10, 14, 32
	scoreWidth, idWidth := len("0hard/-200medium/-36030soft"), 0
	for _, e := range visible {
		scoreWidth, idWidth = max(scoreWidth, ansi.StringWidth(show.Score(e.Score))), max(idWidth, len(e.ID))
	}
	all := columns{
		{"Name", shortestName, func(e *entry) string { return show.Label(e.Metadata) }},
		{"Status", len("superseded"), func(e *entry) string { return show.Badge(e.Metadata, status(e.Metadata)) }},
		{"Score", scoreWidth, func(e *entry) string { return show.Score(e.Score) }},
		{"Progress", sparkWidth, func(e *entry) string { return e.curve.Sparkline(sparkWidth, time.Duration(e.Spent)) }},
		{"Age", 3, func(e *entry) string { return show.Age(e.SubmitDateTime) }},
		{"ID", idWidth, func(e *entry) string { return show.Dim.Render(show.Clean(e.ID)) }},
		{"Model", 19, func(e *entry) string { return show.Dim.Render(show.Clean(e.Model)) }},
		{"Tags", 16, func(e *entry) string { return show.Dim.Render(show.Clean(strings.Join(e.Tags, ","))) }},
	}
	fit, used := 1, shortestName
	for ; fit < len(all) && used+2+all[fit].width <= width; fit++ {
		used += 2 + all[fit].width
	}
	all[0].width = min(longestName, shortestName+max(0, width-used))
	return all[:fit]
}

func status(m protocol.Metadata) string {
	if m.WaitingFor == protocol.WaitTenantLimit {
		return "at limit"
	}
	return show.State(m)
}
