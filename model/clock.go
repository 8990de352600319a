package model

import (
	"time"
	_ "time/tzdata" // so that a machine with no zone files reads the same instants
)

// The issue codes that a Clock gives.
const (
	CodeUnknownTimeZone = "UnknownTimeZone"
	CodeMixedOffsets    = "MixedOffsets"
)

// Clock turns an input's date-times into instants, in seconds since 1970, and back. A date-time without an offset is
// wall-clock time in the input's zone, or in a zone without clock changes if it has none.
type Clock struct {
	zone *time.Location // nil without a timeZone
	// first is the first date-time that Check saw, and mixed says that one of the other kind was reported.
	first DateTime
	mixed bool
}

// NewClock makes the clock of an input's timeZone, which may be empty. An unknown zone is an error at "timeZone".
func NewClock(timeZone string, issues *Issues) *Clock {
	if timeZone == "" {
		return &Clock{}
	}
	zone, err := time.LoadLocation(timeZone)
	if err != nil || timeZone == "Local" {
		issues.Errorf(CodeUnknownTimeZone, "timeZone", `%q is not an IANA time zone such as "Europe/Berlin"`, timeZone)
		zone = time.UTC
	}
	return &Clock{zone: zone}
}

// Check notes an error the first time that, with no timeZone, date-times with and without an offset are mixed.
// Compile calls it for every date-time of the input.
func (c *Clock) Check(t DateTime, issues *Issues, path func() string) {
	switch {
	case t.IsZero() || c.mixed:
	case c.first.IsZero():
		c.first = t
	case c.zone == nil && t.hasOffset != c.first.hasOffset:
		c.mixed = true
		issues.Errorf(CodeMixedOffsets, path(), "only one of %s and %s has an offset. Give every time an offset, or none, or set timeZone", t, c.first)
	}
}

// Floating reports whether the checked date-times belong to no zone at all.
func (c *Clock) Floating() bool { return c.zone == nil && !c.first.hasOffset }

// Instant is when t is. A wall-clock time that a clock change skips or repeats takes the offset before the change.
func (c *Clock) Instant(t DateTime) int64 {
	if t.hasOffset || c.zone == nil {
		return t.wall - int64(t.offset)
	}
	before, after := c.offsetAt(t.wall-secondsPerDay), c.offsetAt(t.wall+secondsPerDay)
	if before != after && c.offsetAt(t.wall-before) != before && c.offsetAt(t.wall-after) == after {
		return t.wall - after
	}
	return t.wall - before
}

func (c *Clock) offsetAt(instant int64) int64 {
	_, offset := time.Unix(instant, 0).In(c.zone).Zone()
	return int64(offset)
}

// Time is an instant in the input's zone, or with none in the offset of like.
func (c *Clock) Time(instant int64, like DateTime) time.Time {
	if c.zone == nil {
		return time.Unix(instant, 0).In(fixedZone(like.offset))
	}
	return time.Unix(instant, 0).In(c.zone)
}

// Date is the calendar day of t: in the input's zone, or with none in t's own offset.
func (c *Clock) Date(t DateTime) Date {
	wall := t.wall
	if t.hasOffset && c.zone != nil {
		wall = WallTime(c.Time(c.Instant(t), t)).wall
	}
	return DateOf(int((wall - (wall%secondsPerDay+secondsPerDay)%secondsPerDay) / secondsPerDay))
}

// Midnight is the instant at which a day starts: in the input's zone, or with none in the offset of like.
func (c *Clock) Midnight(day Date, like DateTime) int64 {
	wall := int64(day.day) * secondsPerDay
	if c.zone == nil {
		return wall - int64(like.offset)
	}
	return c.Instant(DateTime{wall: wall})
}

// Write gives an instant in the manner of like: with an offset if like has one, and otherwise as wall-clock time,
// but with an offset in an hour that a clock change repeats.
func (c *Clock) Write(instant int64, like DateTime) DateTime {
	t := c.Time(instant, like)
	if like.hasOffset {
		return OffsetTime(t)
	}
	wall := WallTime(t)
	if c.zone != nil {
		before, after := c.offsetAt(instant-secondsPerDay), c.offsetAt(instant+secondsPerDay)
		if before > after && c.offsetAt(wall.wall-before) == before && c.offsetAt(wall.wall-after) == after {
			return OffsetTime(t)
		}
	}
	return wall
}
