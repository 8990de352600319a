package rota

import (
	"math/bits"
	"slices"

	"satisfactory/model"
)

// MinutesPerDay is the length of a day without a clock change.
const MinutesPerDay = 24 * 60

// Period is a kind of stretch of days over which a Limit counts.
type Period int

// The periods.
const (
	Week Period = iota
	Month
	Schedule
)

// Calendar numbers the days. Day 0 is a Monday, at least a day before the first shift, and there is a day to spare
// after the last, so that a day's neighbours need no test.
type Calendar struct {
	// Origin is day 0, in days since 1970.
	Origin int
	Days   int
	// First and Last bound the schedule. A run of days that begins by Settled is never too short.
	First, Last, Settled int
	// Midnights holds the minute at which each day starts, and at which the last ends.
	Midnights []int64
	// Periods holds the periods of each kind, and PeriodOf says which of them each day is in.
	Periods  [3][]Days
	PeriodOf [3][]int32
}

// Days is a stretch of days, both ends included.
type Days struct{ First, Last int }

// Count is how many days there are.
func (d Days) Count() int { return d.Last - d.First + 1 }

// Among gives those of some sorted days that lie in the stretch.
func (d Days) Among(days []int) []int {
	from, _ := slices.BinarySearch(days, d.First)
	to, _ := slices.BinarySearch(days, d.Last+1)
	return days[from:to]
}

// NewCalendar covers the days from earliest to latest, around a schedule. All are in days since 1970.
func NewCalendar(earliest, latest int, schedule Days, midnight func(model.Date) int64) Calendar {
	const monday = 4 // 5 January 1970
	origin := earliest - 1 - ((earliest-1-monday)%7+7)%7
	c := Calendar{Origin: origin, Days: latest - origin + 2, First: schedule.First - origin, Last: schedule.Last - origin}
	c.Settled = c.First
	c.Periods[Schedule], c.PeriodOf[Schedule] = []Days{{c.First, c.Last}}, make([]int32, c.Days)
	for day := range c.Days {
		c.Midnights = append(c.Midnights, midnight(c.Date(day)))
		for period, begins := range [...]bool{Week: day%7 == 0, Month: day == 0 || c.Date(day).Time().Day() == 1} {
			if begins {
				c.Periods[period] = append(c.Periods[period], Days{First: day})
			}
			current := len(c.Periods[period]) - 1
			c.Periods[period][current].Last = day
			c.PeriodOf[period] = append(c.PeriodOf[period], int32(current))
		}
	}
	c.Midnights = append(c.Midnights, midnight(c.Date(c.Days)))
	return c
}

// Date is the date of a day.
func (c *Calendar) Date(day int) model.Date { return model.DateOf(c.Origin + day) }

// IsWeekend reports whether a day is a Saturday or a Sunday.
func IsWeekend(day int) bool { return day%7 >= 5 }

// MinutesOn is how much of a shift falls on a day.
func (c *Calendar) MinutesOn(s *Shift, day int) int64 {
	return s.Shared(Span{c.Midnights[day] + s.Skew, c.Midnights[day+1] + s.Skew})
}

// Owed is the least time that a limit asks of a person in one of its periods: nothing if the schedule cuts the period,
// and less for each day of leave.
func (c *Calendar) Owed(person *Person, limit *Limit, period int) int64 {
	days := c.Periods[limit.Period][period]
	if limit.MinTime == 0 || days.First < c.First || days.Last > c.Last {
		return 0
	}
	return Scale(limit.MinTime, int64(days.Count()-len(days.Among(person.Leave))), int64(days.Count()))
}

// Scale is floor(value × part / whole) for a part of at most the whole, without overflow.
func Scale(value, part, whole int64) int64 {
	high, low := bits.Mul64(uint64(value), uint64(part))
	scaled, _ := bits.Div64(high, low, uint64(whole))
	return int64(scaled)
}
