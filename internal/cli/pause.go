package cli

import (
	"satisfactory/client"
	"satisfactory/internal/tui/show"
)

// paused says why a request waits, and for how long, if the server asked for that. The client's own pauses are short.
func (s *sat) paused(p client.Pause) {
	if !p.Asked {
		return
	}
	say := s.err.print
	if aside := s.aside.Load(); aside != nil {
		say = *aside
	}
	say("Waiting " + show.Span(p.Length) + " to try again: " + show.Clean(p.Cause.Error()))
}

// hush keeps those words off a full screen, until undo is called.
func (s *sat) hush() (undo func()) {
	before := s.aside.Swap(new(func(string) {}))
	return func() { s.aside.Store(before) }
}
