package engine

import (
	"sync/atomic"
	"time"

	"satisfactory/model"
)

// Usage is how much of its limits a solve has used, over all of its attempts.
type Usage struct {
	Spent        time.Duration
	Moves, Steps int64
}

// Meter counts Usage. Any goroutine may read it.
type Meter struct {
	origin       time.Time // when the solve would have begun, had it never been interrupted
	moves, steps atomic.Int64
}

// NewMeter starts the clock, going on from what earlier attempts used. Make it before set-up, which counts.
func NewMeter(used Usage) *Meter {
	m := &Meter{origin: time.Now().Add(-used.Spent)}
	m.moves.Store(used.Moves)
	m.steps.Store(used.Steps)
	return m
}

// Usage is what is used by now.
func (m *Meter) Usage() Usage {
	return Usage{Spent: time.Since(m.origin), Moves: m.moves.Load(), Steps: m.steps.Load()}
}

func (m *Meter) add(effort model.Effort) Usage {
	return Usage{Spent: time.Since(m.origin), Moves: m.moves.Add(effort.Moves), Steps: m.steps.Add(effort.Steps)}
}
