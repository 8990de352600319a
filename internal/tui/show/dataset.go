package show

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"satisfactory/protocol"
)

// State is a dataset's status in a word or two.
func State(m protocol.Metadata) string {
	switch {
	case m.SupersededBy != "":
		return "superseded"
	case m.SolverStatus == protocol.StatusCompleted:
		return "completed"
	case m.SolverStatus == protocol.StatusIncomplete:
		return "incomplete"
	case m.SolverStatus == protocol.StatusFailed:
		return "failed"
	case m.SolverStatus == protocol.StatusInvalid:
		return "invalid"
	case m.Final:
		return "scored"
	case m.WorkerID == "":
		return "queued"
	case m.SolverStatus == protocol.StatusActive:
		return "solving"
	}
	return "starting"
}

// Badge is text in the colour of a dataset's state.
func Badge(m protocol.Metadata, text string) string {
	switch State(m) {
	case "completed", "scored":
		return Good.Render(text)
	case "failed", "invalid":
		return Bad.Render(text)
	case "queued", "incomplete":
		return Warn.Render(text)
	case "superseded":
		return Dim.Render(text)
	}
	return Accent.Render(text)
}

// Waiting says why a dataset waits and what to type about it, or "" if it does not wait.
func Waiting(m protocol.Metadata) string {
	switch m.WaitingFor {
	case protocol.WaitWorker:
		return fmt.Sprintf("no worker for %s has a free slot. Start one with: sat work", Clean(m.Model))
	case protocol.WaitTenantLimit:
		return "the tenant is at its limit of solves at once. See them with: sat list --status solving"
	case protocol.WaitPaused:
		return "the queue is paused. Resume it with: sat queue resume"
	}
	return ""
}

// TakesOver reports whether a worker has just claimed what another left half done. A dataset that was only scored at
// first is scheduled anew for its solve, so that claim is its second and yet takes nothing over.
func TakesOver(before, now protocol.Metadata) bool {
	return now.WorkerID != "" && now.Attempt > max(1, before.Attempt) && now.SolverStatus != protocol.StatusScheduled
}

// Turn says what happened between two events, other than a better score, or "" if nothing that a user would note.
func Turn(before, now protocol.Metadata) string {
	switch {
	case before.ID != "" && before.ID != now.ID:
		return "the replan " + Clean(now.ID) + " takes over"
	case now.SupersededBy != "":
		return "superseded by " + Clean(now.SupersededBy)
	case now.Final && now.FailureMessage != "":
		return "failed: " + Clean(now.FailureMessage)
	case now.Final:
		return ""
	case TakesOver(before, now):
		return fmt.Sprintf("%s takes over (attempt %d)", Clean(now.WorkerID), now.Attempt)
	case now.WorkerID != "" && now.Attempt > before.Attempt:
		return "claimed by " + Clean(now.WorkerID)
	case now.WorkerID == "" && before.WorkerID != "":
		return Clean(before.WorkerID) + " lost or gave up its lease; queued again, the best plan is kept"
	}
	return ""
}

// Event is one line for one event.
func Event(before, now protocol.Metadata) string {
	line := fmt.Sprintf("%s %3d %6s  %-18s  %s", Clean(now.ID), now.Seq, Span(time.Duration(now.Spent)), Clean(string(now.SolverStatus)), Score(now.Score))
	if turn := Turn(before, now); turn != "" {
		line += "  " + turn
	}
	return line
}

// Label is a dataset's name, or without one its id.
func Label(m protocol.Metadata) string { return Clean(cmp.Or(m.Name, m.ID)) }

// Progress says how far a solve is, with a bar of that width if it has a time limit.
func Progress(spent, limit time.Duration, final bool, speed int64, bar int) string {
	text := Span(spent) + " spent"
	if limit > 0 && !final {
		full := int(float64(bar) * min(1, float64(spent)/float64(limit)))
		text = Accent.Render(strings.Repeat("━", full)) + Dim.Render(strings.Repeat("┄", bar-full)) + " " +
			Span(spent.Truncate(time.Second)) + ", " + Span(max(0, limit-spent.Truncate(time.Second))) + " left"
	}
	if speed > 0 {
		text += Dim.Render("  " + About(speed) + " moves/s")
	}
	return text
}

// Title is a dataset's name and id.
func Title(m protocol.Metadata) string {
	if m.Name == "" {
		return Strong.Render(Clean(m.ID))
	}
	if m.ID == "" {
		return Strong.Render(Clean(m.Name))
	}
	return Strong.Render(Clean(m.Name)) + " " + Dim.Render(Clean(m.ID))
}

// Standing is one line on where a dataset stands.
func Standing(m protocol.Metadata) string {
	line := Title(m) + "  " + Badge(m, State(m))
	switch {
	case m.SupersededBy != "":
		line += " by " + Clean(m.SupersededBy)
	case !m.Final && m.WorkerID != "":
		line += " on " + Clean(m.WorkerID)
	case m.Final && m.MoveCount > 0:
		line += fmt.Sprintf(" in %s, %s moves", Span(time.Duration(m.Spent)), About(m.MoveCount))
	}
	return line
}

// Datasets is a table of datasets. Where it is too wide, the columns that say least are left out.
func Datasets(datasets []protocol.Metadata, width int) string {
	columns := Headings("ID", "Name", "Status", "Score", "Age>", "Model", "Tags")
	rows := make([][]string, len(datasets))
	for i, m := range datasets {
		status := Clean(string(m.SolverStatus))
		if width > 0 {
			status = State(m)
		}
		if m.WaitingFor != "" {
			status += " (" + Clean(string(m.WaitingFor)) + ")"
		}
		rows[i] = []string{Clean(m.ID), Cut(Clean(cmp.Or(m.Name, "-")), width/3), Badge(m, status), Score(m.Score), Age(m.SubmitDateTime), Clean(m.Model), Clean(strings.Join(m.Tags, ","))}
	}
	const essential = 4
	for width > 0 && len(columns) > essential && tableWidth(columnWidths(columns, rows)) > width {
		columns = columns[:len(columns)-1]
		for i := range rows {
			rows[i] = rows[i][:len(columns)]
		}
	}
	return Columns(columns, rows, width)
}

// WorkerState is what a worker does, in a word.
func WorkerState(w protocol.Worker) string {
	switch {
	case !w.Alive:
		return Bad.Render("gone")
	case w.Draining && len(w.Datasets) > 0:
		return Warn.Render("draining")
	case w.Draining:
		return Warn.Render("drained")
	case w.BusySlots > 0:
		return Accent.Render("busy")
	}
	return Good.Render("idle")
}

// Workers is a table of workers.
func Workers(workers []protocol.Worker, width int) string {
	rows := make([][]string, len(workers))
	for i, w := range workers {
		rows[i] = []string{
			Clean(w.ID), WorkerState(w), fmt.Sprintf("%d/%d", w.BusySlots, w.Slots), Age(w.LastSeen),
			Clean(strings.Join(w.Models, ",")), Clean(strings.Join(w.Datasets, ",")),
		}
	}
	return Columns(Headings("Worker", "State", "Slots>", "Seen>", "Models", "Datasets"), rows, width)
}

// Statuses gives the statuses that a word stands for: one of State's, or a status in any case. It is nil for any other.
func Statuses(word string) []protocol.Status {
	switch word = strings.ToLower(word); word {
	case "queued":
		return []protocol.Status{protocol.StatusCreated, protocol.StatusScheduled}
	case "solving":
		return []protocol.Status{protocol.StatusValidated, protocol.StatusStarted, protocol.StatusActive}
	case "scored":
		return []protocol.Status{protocol.StatusComputed}
	}
	for _, status := range protocol.Statuses() {
		if name := strings.ToLower(string(status)); name == word || strings.HasSuffix(name, "_"+word) {
			return []protocol.Status{status}
		}
	}
	return nil
}

// Is reports whether a dataset is what one of Statuses' words says. A status alone does not tell: a dataset keeps the
// one that it had when it goes back to the queue.
func Is(m protocol.Metadata, word string) bool {
	switch word = strings.ToLower(word); word {
	case "queued", "scored":
		return State(m) == word
	case "solving":
		return !m.Final && m.WorkerID != ""
	}
	return slices.Contains(Statuses(word), m.SolverStatus)
}
