package show

import (
	"math"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"satisfactory/protocol"
)

// Sample is the best score at some time into a solve.
type Sample struct {
	At    time.Duration
	Score protocol.Score
}

// Curve is how a solve's score rose.
type Curve []Sample

// Add notes an event's score if it is a new one from the search. The input's own score would dwarf the rest.
func (c Curve) Add(m protocol.Metadata) Curve {
	searching := m.SolverStatus == protocol.StatusActive || m.SolverStatus == protocol.StatusCompleted
	if m.Score == nil || !searching || len(c) > 0 && c[len(c)-1].Score == *m.Score {
		return c
	}
	return append(c, Sample{At: time.Duration(m.Spent), Score: *m.Score})
}

// level chooses what to draw, since three levels make no one number: the soft score since the harder levels last
// changed or, while those are still changing, the hardest that does.
func (c Curve) level() (protocol.Level, Curve) {
	const enough = 3
	if len(c) > enough { // the first plan is only built, and so far below the rest that it would flatten them
		c = c[1:]
	}
	last, from := c[len(c)-1].Score, len(c)
	for from > 0 && c[from-1].Score.Hard == last.Hard && c[from-1].Score.Medium == last.Medium {
		from--
	}
	if from == 0 || len(c)-from >= enough {
		return protocol.Soft, c[from:]
	}
	if c[from-1].Score.Hard != last.Hard {
		return protocol.Hard, c
	}
	for from > 0 && c[from-1].Score.Hard == last.Hard {
		from--
	}
	return protocol.Medium, c[from:]
}

// heights gives, for each of n equal steps of time up to end, the score then: 0 is the lowest and 1 the highest. It is
// NaN before the first sample and after now.
func (c Curve) heights(n int, now, end time.Duration) []float64 {
	level, c := c.level()
	low, high := float64(valueOn(level, c[0].Score)), float64(valueOn(level, c[len(c)-1].Score))
	now = max(now, c[len(c)-1].At, 1)
	end = max(end, now)
	heights, next := make([]float64, n), 0
	for i := range heights {
		from, to := time.Duration(float64(end)*float64(i)/float64(n)), time.Duration(math.Ceil(float64(end)*float64(i+1)/float64(n)))
		// The first sample has a step to itself, so that a quick rise still shows.
		for first := next == 0; next < len(c) && c[next].At <= to && (!first || next == 0 || i == n-1); {
			next++
		}
		switch {
		case next == 0 || from > now:
			heights[i] = math.NaN()
		case high <= low:
			heights[i] = 1
		default:
			heights[i] = min(1, max(0, (float64(valueOn(level, c[next-1].Score))-low)/(high-low)))
		}
	}
	return heights
}

// Sparkline draws the curve up to now in one line of width cells.
func (c Curve) Sparkline(width int, now time.Duration) string {
	if len(c) == 0 {
		return strings.Repeat(" ", width)
	}
	bars, line := []rune("▁▂▃▄▅▆▇"), make([]rune, width)
	for i, height := range c.heights(width, now, now) {
		if line[i] = bars[0]; !math.IsNaN(height) {
			line[i] = bars[int(math.Round(height*float64(len(bars)-1)))]
		}
	}
	return Accent.Render(string(line))
}

// Chart draws the curve in height lines, the last of which names its range. Time runs to end, and has reached now.
func (c Curve) Chart(width, height int, now, end time.Duration) []string {
	if len(c) == 0 || height < 2 {
		return make([]string, height)
	}
	canvas := NewCanvas(width, height-1)
	across, down := canvas.Dots()
	lastY := -1
	for x, h := range c.heights(across, now, end) {
		if !math.IsNaN(h) {
			y := int(math.Round((1 - h) * float64(down-1)))
			if lastY < 0 {
				lastY = y
			}
			canvas.Line(x, lastY, x, y, 0)
			lastY = y
		}
	}
	level, c := c.level()
	scale := string(level) + " " + humanize.Comma(valueOn(level, c[0].Score)) + " → " + humanize.Comma(valueOn(level, c[len(c)-1].Score))
	return append(canvas.Lines(), Dim.Render(Cut(scale, width)))
}
