package cli

import (
	"cmp"
	"strings"
	"time"

	"satisfactory/internal/freeze"
	"satisfactory/internal/tui/show"
	"satisfactory/model"
)

// period is when a plan runs. Its times, the present included, are in the plan's own zone. A plan that has no zone is
// taken to be on this machine's clock, and its times are held as UTC.
type period struct {
	// start is zero for a plan with no times. end is the midnight after its last moment.
	start, end, now time.Time
	floating        bool
}

func periodOf(plan show.Plan, now time.Time) period {
	tracks := plan.Tracks()
	p := period{start: freeze.Start(tracks), floating: true}
	var last time.Time
	note := func(end time.Time) {
		if end.After(last) {
			last = end
		}
	}
	for _, track := range tracks {
		p.floating = track.Floating
		note(track.End)
		for _, entry := range track.Entries {
			note(entry.End)
		}
	}
	p.end = midnight(last.Add(-time.Second)).AddDate(0, 0, 1)
	if p.now = now.In(p.start.Location()).Truncate(time.Minute); p.floating {
		p.now = model.WallTime(now).Time().Truncate(time.Minute)
	}
	return p
}

func midnight(t time.Time) time.Time { return onDay(t, 0, 0, t.Location()) }

func onDay(day time.Time, hour, minute int, zone *time.Location) time.Time {
	return time.Date(day.Year(), day.Month(), day.Day(), hour, minute, 0, 0, zone)
}

func (p period) String() string {
	return p.start.Format(time.DateOnly) + " to " + p.end.Add(-time.Second).Format(time.DateOnly)
}

func (p period) underWay() bool {
	return !p.start.IsZero() && !p.now.Before(p.start) && p.now.Before(p.end)
}

// holds reports whether the plan touches a day, or has no times to tell by.
func (p period) holds(date model.Date) bool {
	day := onDay(date.Time(), 0, 0, p.start.Location())
	return p.start.IsZero() || !day.Before(midnight(p.start)) && day.Before(p.end)
}

// write gives a time in the manner that the input can take.
func (p period) write(t time.Time) model.DateTime {
	if p.floating {
		return model.WallTime(t)
	}
	return model.OffsetTime(t)
}

// freeze gives the freeze time that the flag, or else the present, calls for, and the sentence that tells of it. It is
// zero when the plan is to be left as it is. before is the freeze time that the plan has.
func (p period) freeze(flag string, away []model.Date, before model.DateTime) (model.DateTime, string, error) {
	const layout = "Mon 2 Jan 2006 15:04"
	if flag != "" && flag != "none" {
		at, err := p.parse(flag)
		return p.write(at), "Frozen at " + at.Format(layout) + ": what starts before that stays as it is.", err
	}
	if flag == "none" || !p.underWay() {
		return model.DateTime{}, "", nil
	}
	at := p.now
	for _, date := range away {
		if day := onDay(date.Time(), 0, 0, at.Location()); day.Before(at) {
			at = day
		}
	}
	if at.Equal(p.now) && !before.IsZero() && freeze.Instant(before, at.Location()).After(at) {
		return model.DateTime{}, "", nil
	}
	return p.write(at), "The plan is under way, so it is frozen at " + at.Format(layout) + ": what starts before that stays as it is. --freeze sets another time.", nil
}

func (p period) parse(flag string) (time.Time, error) {
	var full model.DateTime
	zone := p.start.Location()
	clock, clockErr := time.Parse("15:04", flag)
	switch date := parseDate(flag); {
	case strings.EqualFold(flag, "now"):
		return p.now, nil
	case !date.IsZero():
		return onDay(date.Time(), 0, 0, zone), nil
	case full.UnmarshalText([]byte(flag)) == nil:
		if full.HasOffset() && p.floating {
			return time.Time{}, invalidf("--freeze %s: the plan's times have no offset, so leave it out", flag)
		}
		return freeze.Instant(full, zone), nil
	case clockErr != nil:
		return time.Time{}, invalidf("--freeze %s: expected a time such as 2027-02-03T12:00, 2027-02-03, 12:00, now or none", flag)
	case p.underWay():
		return onDay(p.now, clock.Hour(), clock.Minute(), zone), nil
	case !p.start.IsZero() && midnight(p.start).AddDate(0, 0, 1).Equal(p.end):
		return onDay(p.start, clock.Hour(), clock.Minute(), zone), nil
	}
	return time.Time{}, invalidf("--freeze %s: on which day? Write it as in %sT%s", flag, cmp.Or(p.start, p.now).Format(time.DateOnly), clock.Format("15:04"))
}
