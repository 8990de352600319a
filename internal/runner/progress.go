package runner

import (
	"fmt"
	"slices"
	"time"

	"satisfactory/internal/engine"
	"satisfactory/internal/lease"
)

// logf adds a line to the dataset's log. It goes with every call until one is answered.
func (a *attempt) logf(pattern string, args ...any) {
	a.mu.Lock()
	defer a.mu.Unlock()
	text := time.Now().UTC().Format("2006-01-02T15:04:05.000Z ") + lease.Redact(fmt.Sprintf(pattern, args...))
	a.unsent = append(a.unsent, lease.Line{N: a.lines, Text: text})
	a.lines++
}

func (a *attempt) progress() lease.Progress {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.meter != nil {
		a.usage = a.usageOf(a.meter.Usage())
	}
	return lease.Progress{Ref: a.Ref, Usage: a.usage, Log: slices.Clone(a.unsent)}
}

func (a *attempt) usageOf(used engine.Usage) lease.Usage {
	usage := lease.Usage{Spent: used.Spent, Moves: used.Moves, Steps: used.Steps}
	if spent := used.Spent - a.Used.Spent; spent > 0 {
		usage.Speed = int64(float64(used.Moves-a.Used.Moves) / spent.Seconds())
	}
	return usage
}

func (a *attempt) delivered(progress lease.Progress) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.unsent = slices.DeleteFunc(a.unsent, func(line lease.Line) bool { return slices.Contains(progress.Log, line) })
}
