package engine

import (
	"math"
	"time"

	"satisfactory/model"
	"satisfactory/protocol"
)

const (
	// growth is how much longer each cycle is than the last. It is under twenty, so that whenever a solve is stopped,
	// a cycle of more than a twentieth of its time has cooled. The short cycles cost a sixteenth of the whole.
	growth = 16
	// A cycle shorter than these is a handful of batches, too few to cool in.
	shortestTime  = 4 * time.Millisecond
	shortestCount = 1000
	// stallShare is the longest cycle as a share of a limit on improvement. A search improves on its best near the
	// end of a cycle, so this leaves room for the next one to get there.
	stallShare = 0.7
	// endlessCycle is the longest cycle of a solve that has no limit.
	endlessCycle = time.Minute
)

// cooling divides what is left of a solve into cycles. It measures them in moves or steps when there is a limit on
// those, so that the clock has no say in the result, and otherwise in time.
type cooling struct {
	measure  func(Usage) float64
	searches int64
	from     Usage // the usage when construction ended

	longest       float64
	begin, length float64 // of the present cycle
	cycle         int
}

func newCooling(limits protocol.Termination, used Usage, searches int64) *cooling {
	c := &cooling{searches: searches, from: used}
	limits = withWindow(limits)
	patience := min(orNever(limits.UnimprovedSpentLimit), orNever(limits.SlidingWindowDuration))
	shortest, end := float64(shortestCount), 1.0
	switch counted := limits.MoveCountLimit > 0 || limits.StepCountLimit > 0; {
	case counted && math.IsInf(patience, 1):
		// The measure is the share that is used of whichever count is nearer its limit.
		moves, steps := orNever(limits.MoveCountLimit), orNever(limits.StepCountLimit)
		c.measure = func(u Usage) float64 { return max(float64(u.Moves)/moves, float64(stepsOf(u))/steps) }
		shortest /= min(moves, steps)
	default:
		c.measure = func(u Usage) float64 { return float64(u.Spent) }
		shortest, end = float64(shortestTime), orNever(limits.SpentLimit)
	}

	c.begin = c.measure(used)
	left := end - c.begin
	c.longest = min(left, stallShare*patience)
	if math.IsInf(c.longest, 1) {
		c.longest = float64(endlessCycle)
	}
	c.longest = max(c.longest, shortest/growth)
	// The growing cycles and a whole number of the longest fill what is left exactly, so that the solve ends cold.
	lead, first := 0.0, 1.0
	for c.longest*first/growth >= shortest {
		first /= growth
		lead += first
	}
	if !math.IsInf(left, 1) && left > 0 {
		c.longest = left / (lead + max(1, math.Ceil(left/c.longest-lead)))
	}
	c.length = c.longest * first
	return c
}

func orNever[N ~int64](limit N) float64 {
	if limit == 0 {
		return math.Inf(1)
	}
	return float64(limit)
}

// advance sets the pace for the next batch.
func (c *cooling) advance(used Usage, pace *model.Pace) {
	now := c.measure(used)
	if now >= c.begin+c.length {
		c.cycle++
		for now >= c.begin+c.length {
			c.begin, c.length = c.begin+c.length, min(c.length*growth, c.longest)
		}
	}
	pace.Cycle, pace.Progress = c.cycle, (now-c.begin)/c.length
	if gone := now - c.measure(c.from); gone > 0 {
		perSearch := float64(used.Moves-c.from.Moves) / float64(c.searches)
		pace.CycleMoves = int64(min(math.Round(perSearch/gone*c.length), math.MaxInt64/2))
	}
}
