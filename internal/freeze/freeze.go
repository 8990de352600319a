// Package freeze says what a freeze time takes in, for any model whose input has one.
package freeze

import (
	"reflect"
	"time"

	"satisfactory/internal/format"
	"satisfactory/model"
)

// Field is the name of the freeze time in an input.
const Field = "freezeTime"

// Of is an input's freeze time, which is zero if it has none.
func Of(m *model.Model, input model.Input) (at model.DateTime) {
	if field := format.InputShape(m).Field(Field); field != nil {
		at, _ = reflect.TypeAssert[model.DateTime](reflect.ValueOf(input).Elem().Field(field.Index))
	}
	return at
}

// Instant is when a date-time is, in a plan whose times are in zone.
func Instant(at model.DateTime, zone *time.Location) time.Time {
	t := at.Time()
	if at.HasOffset() {
		return t
	}
	return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), 0, zone)
}

// Start is the first time in any of the tracks, or zero.
func Start(tracks []model.Track) (start time.Time) {
	note := func(t time.Time) {
		if !t.IsZero() && (start.IsZero() || t.Before(start)) {
			start = t
		}
	}
	for _, track := range tracks {
		note(track.Start)
		for _, entry := range track.Entries {
			note(entry.Start)
		}
	}
	return start
}

// LosesPast reports whether moving the freeze time from before, which may be zero, to after would freeze a stretch of
// the plan given, when what was worked or driven in that stretch is the plan best.
func LosesPast(problem model.Problem, best, given model.Plan, before, after model.DateTime) bool {
	if after.IsZero() || best.Equal(given) {
		return false
	}
	var start time.Time
	if viewer, ok := problem.(model.Viewer); ok {
		start = Start(viewer.Tracks(best))
	}
	at := Instant(after, start.Location())
	return at.After(start) && (before.IsZero() || at.After(Instant(before, start.Location())))
}
