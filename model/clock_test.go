package model

import (
	"math"
	"testing"
	"time"
)

func at(t *testing.T, text string) DateTime {
	t.Helper()
	var parsed DateTime
	if err := parsed.UnmarshalText([]byte(text)); err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return parsed
}

func TestAWallTimeThatAClockChangeSkipsOrRepeatsTakesTheOffsetBefore(t *testing.T) {
	for _, c := range []struct{ zone, wall, utc string }{
		{"Europe/Berlin", "2027-03-28T01:59:00", "2027-03-28T00:59:00Z"},
		{"Europe/Berlin", "2027-03-28T02:30:00", "2027-03-28T01:30:00Z"},
		{"Europe/Berlin", "2027-03-28T03:00:00", "2027-03-28T01:00:00Z"},
		{"Europe/Berlin", "2027-10-31T02:30:00", "2027-10-31T00:30:00Z"},
		{"Europe/Berlin", "2027-10-31T03:00:00", "2027-10-31T02:00:00Z"},
		{"America/New_York", "2027-03-14 02:30", "2027-03-14T07:30:00Z"},
		{"America/New_York", "2027-11-07T01:30:00.250", "2027-11-07T05:30:00Z"},
		{"America/Santiago", "2027-09-05T00:00:00", "2027-09-05T04:00:00Z"},
		{"Europe/Berlin", "2027-10-31T02:30:00+01:00", "2027-10-31T01:30:00Z"},
		{"", "2027-03-28T02:30:00", "2027-03-28T02:30:00Z"},
	} {
		got := time.Unix(NewClock(c.zone, new(Issues)).Instant(at(t, c.wall)), 0).UTC().Format(time.RFC3339)
		if got != c.utc {
			t.Errorf("%s in %s is %s, want %s", c.wall, c.zone, got, c.utc)
		}
	}
}

func TestEveryInstantIsWrittenSoThatItReadsBack(t *testing.T) {
	clock, like := NewClock("Europe/Berlin", new(Issues)), at(t, "2027-01-01T00:00")
	for day, wantOffsets := range map[string]int{"2027-03-27T12:00": 0, "2027-10-30T12:00": 4} {
		offsets := 0
		for half := range int64(48) {
			instant := clock.Instant(at(t, day)) + half*1800
			written := clock.Write(instant, like)
			if clock.Instant(at(t, written.String())) != instant {
				t.Errorf("%s does not read back", written)
			}
			if written.HasOffset() {
				offsets++
			}
		}
		if offsets != wantOffsets {
			t.Errorf("%d half hours after %s have an offset, want %d", offsets, day, wantOffsets)
		}
	}
}

func TestTheCalendarDayIsTheZonesOrElseTheOffsets(t *testing.T) {
	late := at(t, "2027-02-01T23:30:00-05:00")
	for zone, want := range map[string]string{"": "2027-02-01", "Europe/Berlin": "2027-02-02"} {
		if got := NewClock(zone, new(Issues)).Date(late).String(); got != want {
			t.Errorf("in %q the day is %s, want %s", zone, got, want)
		}
	}
}

func TestMixingOffsetsNeedsAZone(t *testing.T) {
	for zone, want := range map[string]string{"": CodeMixedOffsets, "Europe/Berlin": "", "Europe/Berln": CodeUnknownTimeZone} {
		var issues Issues
		clock, got := NewClock(zone, &issues), ""
		for _, text := range []string{"2027-02-01T06:00", "2027-02-01T07:00Z", "2027-02-01T08:00Z"} {
			clock.Check(at(t, text), &issues, func() string { return text })
		}
		for _, issue := range issues.List() {
			got += issue.Code
		}
		if got != want {
			t.Errorf("zone %q gives %q, want %q", zone, got, want)
		}
	}
}

func TestABoundNoticesEveryOverflow(t *testing.T) {
	var b Bound
	b.Add(math.MaxInt64, math.MaxInt64, 0)
	b.Add(1<<31, 1<<31)
	b.Add(1<<62 - 1)
	if sum, fits := b.Value(); !fits || sum != math.MaxInt64 {
		t.Fatalf("the largest sum is %d, %t", sum, fits)
	}
	b.Add(1)
	var product Bound
	product.Add(1<<32, 1<<32, 3)
	for _, over := range []Bound{b, product} {
		if _, fits := over.Value(); fits {
			t.Error("an overflow fits")
		}
	}
}
