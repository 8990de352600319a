package engine

import (
	"cmp"
	"math"
	"time"

	"satisfactory/model"
	"satisfactory/protocol"
)

const (
	defaultWindow = protocol.Duration(30 * time.Second)
	defaultRatio  = 0.0001
	// movesPerStep tried moves count as one step, so that a step limit ends a search that accepts nothing any more.
	movesPerStep = 1000
)

// Limits completes a solve's limits: with none it is the input's patience, and half of a sliding window gets the
// other half's default.
func Limits(given protocol.Termination, input model.Input) protocol.Termination {
	if given == (protocol.Termination{}) {
		given.SpentLimit = protocol.Duration(input.Patience())
	}
	return withWindow(given)
}

func withWindow(limits protocol.Termination) protocol.Termination {
	if limits.SlidingWindowDuration > 0 || limits.MinimumImprovementRatio > 0 {
		limits.SlidingWindowDuration = cmp.Or(limits.SlidingWindowDuration, defaultWindow)
		limits.MinimumImprovementRatio = cmp.Or(limits.MinimumImprovementRatio, defaultRatio)
	}
	return limits
}

func stepsOf(used Usage) int64 { return used.Steps + used.Moves/movesPerStep }

func reached(limits protocol.Termination, used Usage) bool {
	return limits.SpentLimit > 0 && used.Spent >= time.Duration(limits.SpentLimit) ||
		limits.MoveCountLimit > 0 && used.Moves >= limits.MoveCountLimit ||
		limits.StepCountLimit > 0 && stepsOf(used) >= limits.StepCountLimit
}

// allowance is one search's share of the moves and steps that are left.
func allowance(limits protocol.Termination, used Usage, searches int64) (moves, steps int64) {
	share := func(limit, count int64) int64 {
		if limit == 0 {
			return math.MaxInt32
		}
		return min(max(1, (limit-count)/searches), math.MaxInt32)
	}
	return share(limits.MoveCountLimit, used.Moves), share(limits.StepCountLimit, stepsOf(used))
}

// stall applies the two limits on improvement to the best score as time goes by.
type stall struct {
	unimproved, window time.Duration
	ratio              float64

	seen       bool
	best       model.Score
	improvedAt time.Duration
	// The first window opens at opened, with the first plan or the latest gain on a harder level.
	opened    time.Duration
	firstGain float64 // negative until the first window is over
	// history holds the soft level at each improvement, from the last one before the present window on.
	history []sample
}

type sample struct {
	at   time.Duration
	soft int64
}

// samplesPerWindow bounds the history of a long window, at the price of blurring its start by that fraction.
const samplesPerWindow = 1000

func newStall(limits protocol.Termination) stall {
	limits = withWindow(limits)
	return stall{
		unimproved: time.Duration(limits.UnimprovedSpentLimit),
		window:     time.Duration(limits.SlidingWindowDuration),
		ratio:      limits.MinimumImprovementRatio,
	}
}

// observe takes the best score at a time, and says whether a limit is reached.
func (s *stall) observe(best model.Score, now time.Duration) bool {
	switch {
	case !s.seen || best.Hard != s.best.Hard || best.Medium != s.best.Medium:
		s.improvedAt, s.opened, s.firstGain = now, now, -1
		s.history = append(s.history[:0], sample{now, best.Soft})
	case best.Soft != s.best.Soft:
		s.improvedAt = now
		if last := len(s.history) - 1; last > 0 && now-s.history[last].at < s.window/samplesPerWindow {
			s.history[last].soft = best.Soft
		} else if s.window > 0 {
			s.history = append(s.history, sample{now, best.Soft})
		}
	}
	s.seen, s.best = true, best
	return s.unimproved > 0 && now-s.improvedAt >= s.unimproved || s.window > 0 && s.diminished(now)
}

func (s *stall) diminished(now time.Duration) bool {
	if now-s.opened < s.window {
		return false
	}
	if s.firstGain < 0 {
		s.firstGain = float64(s.best.Soft) - float64(s.history[0].soft)
	}
	for len(s.history) > 1 && s.history[1].at <= now-s.window {
		s.history = s.history[1:]
	}
	gain := float64(s.best.Soft) - float64(s.history[0].soft)
	return s.best.Soft == s.history[0].soft || gain < s.ratio*s.firstGain
}
