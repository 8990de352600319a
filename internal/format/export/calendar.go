package export

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
	"unicode"

	ics "github.com/arran4/golang-ical"

	"satisfactory/model"
)

// writeCalendar has an event for each shift worked or visit made.
func writeCalendar(w io.Writer, p Plan) error {
	calendar := ics.NewCalendar()
	calendar.SetProductId("-//satisfactory//sat//EN")
	calendar.SetXWRCalName(calendarText(p.title()))
	stamp := *cmp.Or(p.Metadata.CompleteDateTime, &p.Metadata.SubmitDateTime)
	for _, track := range p.tracks() {
		for _, entry := range track.Entries {
			if track.Name == "" || entry.Start.IsZero() {
				continue
			}
			// The same work has the same UID in a later plan, so that importing that updates it. The day is part of
			// it, because an id such as mon-early comes again each week.
			uid := sha256.Sum256(fmt.Appendf(nil, "%q %q %s", track.Name, entry.ID, entry.Start.Format(time.DateOnly)))
			event := calendar.AddEvent(fmt.Sprintf("%x@satisfactory", uid[:16]))
			event.SetDtStampTime(stamp)
			event.SetProperty(ics.ComponentPropertyDtStart, calendarTime(entry.Start, track))
			if entry.End.After(entry.Start) {
				event.SetProperty(ics.ComponentPropertyDtEnd, calendarTime(entry.End, track))
			}
			summary := entry.Title
			if p.For == "" {
				summary = track.Name + ": " + summary
			}
			event.SetSummary(calendarText(summary))
			event.SetDescription(calendarText(entry.ID))
			if entry.Place != "" {
				event.SetLocation(calendarText(entry.Place))
			}
			if at := entry.Point; at != nil && !track.Planar {
				event.SetGeo(strconv.FormatFloat(at[0], 'f', -1, 64), strconv.FormatFloat(at[1], 'f', -1, 64))
			}
		}
	}
	return calendar.SerializeTo(w, ics.WithNewLineWindows)
}

// calendarTime writes an instant in UTC, which no clock change can make ambiguous. A time in no zone stays in none.
func calendarTime(t time.Time, track model.Track) string {
	if track.Floating {
		return t.Format("20060102T150405")
	}
	return t.UTC().Format("20060102T150405Z")
}

// calendarText makes every line break one that the library escapes, and drops what iCalendar cannot hold.
func calendarText(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\r' || r == '\n' || r == '\u0085' || r == '\u2028' || r == '\u2029':
			return '\n'
		case unicode.IsControl(r) && r != '\t':
			return -1
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

func (p Plan) title() string {
	name := cmp.Or(p.Metadata.Name, p.Metadata.ID, p.Instance.Model.Name)
	if p.For != "" {
		return name + ": " + p.For
	}
	return name
}
