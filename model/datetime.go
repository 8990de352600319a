package model

import (
	"errors"
	"time"
)

const secondsPerDay = 24 * 60 * 60

// Date is a calendar day, written 2027-02-03. The zero Date is absent.
type Date struct {
	day   int32
	given bool
}

// DateOf is the date that is day days after 1970-01-01.
func DateOf(day int) Date { return Date{day: int32(day), given: true} }

// Day counts the days since 1970-01-01.
func (d Date) Day() int { return int(d.day) }

// IsZero reports whether the date is absent.
func (d Date) IsZero() bool { return !d.given }

// Time is the date's midnight in UTC, for its weekday, its month and formatting.
func (d Date) Time() time.Time { return time.Unix(int64(d.day)*secondsPerDay, 0).UTC() }

func (d Date) String() string { return d.Time().Format(time.DateOnly) }

// MarshalText writes the date in ISO 8601.
func (d Date) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads ISO 8601.
func (d *Date) UnmarshalText(text []byte) error {
	midnight, err := time.Parse(time.DateOnly, string(text))
	if err != nil {
		return errors.New(`expected a date such as "2027-02-03"`)
	}
	*d = DateOf(int(midnight.Unix() / secondsPerDay))
	return nil
}

// DateTime is a date and a time of day to the second, with or without an offset from UTC. A Clock says which instant
// it is. The zero DateTime is absent, and is written as null.
type DateTime struct {
	wall             int64 // seconds since 1970 on a clock that never changes
	offset           int32 // seconds east of UTC
	given, hasOffset bool
}

// WallTime is what t's clock shows, with no offset.
func WallTime(t time.Time) DateTime {
	_, offset := t.Zone()
	return DateTime{wall: t.Unix() + int64(offset), given: true}
}

// OffsetTime is t with its offset.
func OffsetTime(t time.Time) DateTime {
	_, offset := t.Zone()
	return DateTime{wall: t.Unix() + int64(offset), offset: int32(offset), given: true, hasOffset: true}
}

// IsZero reports whether the date-time is absent.
func (t DateTime) IsZero() bool { return !t.given }

// HasOffset reports whether the date-time is an instant by itself.
func (t DateTime) HasOffset() bool { return t.hasOffset }

// Time is the date-time in its own offset, or in UTC if it has none.
func (t DateTime) Time() time.Time {
	return time.Unix(t.wall-int64(t.offset), 0).In(fixedZone(t.offset))
}

func fixedZone(offset int32) *time.Location {
	if offset == 0 {
		return time.UTC
	}
	return time.FixedZone("", int(offset))
}

const wallLayout = "2006-01-02T15:04:05"

func (t DateTime) String() string { return string(t.appendTo(make([]byte, 0, len(time.RFC3339)))) }

// appendTo goes by way of RFC 3339, which package time writes several times faster than any other layout.
func (t DateTime) appendTo(text []byte) []byte {
	if text = t.Time().AppendFormat(text, time.RFC3339); !t.hasOffset {
		return text[:len(text)-len("Z")]
	}
	return text
}

// MarshalJSON writes the date-time in ISO 8601, or null.
func (t DateTime) MarshalJSON() ([]byte, error) {
	if t.IsZero() {
		return []byte("null"), nil
	}
	return append(t.appendTo(append(make([]byte, 0, 32), '"')), '"'), nil
}

// UnmarshalText reads ISO 8601, with a T or a space, with or without seconds. Parts of a second are dropped.
func (t *DateTime) UnmarshalText(text []byte) error {
	iso := string(text)
	if len(iso) > len(time.DateOnly) && iso[len(time.DateOnly)] == ' ' {
		iso = iso[:len(time.DateOnly)] + "T" + iso[len(time.DateOnly)+1:]
	}
	for _, layout := range []string{wallLayout, "2006-01-02T15:04"} {
		if parsed, err := time.Parse(layout, iso); err == nil {
			*t = WallTime(parsed)
			return nil
		}
		for _, zone := range []string{"Z07:00", "Z0700", "Z07"} {
			if parsed, err := time.Parse(layout+zone, iso); err == nil {
				*t = OffsetTime(parsed)
				return nil
			}
		}
	}
	return errors.New(`expected a date and time such as "2027-02-01T06:00:00" or "2027-02-01T06:00:00+01:00"`)
}
