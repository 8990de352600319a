package routing

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"satisfactory/model"
)

func plural[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

func pointText(point model.Point) string {
	return "[" + strconv.FormatFloat(point[0], 'f', -1, 64) + ", " + strconv.FormatFloat(point[1], 'f', -1, 64) + "]"
}

// amountText joins the dimensions with slashes.
func amountText(amount []int64) string {
	parts := make([]string, len(amount))
	for i, n := range amount {
		parts[i] = strconv.FormatInt(n, 10)
	}
	return strings.Join(parts, "/")
}

// lengthText gives a length of time in its two largest units.
func lengthText(seconds int64) string {
	large, small, largeUnit, smallUnit := seconds/60, seconds%60, "min", "s"
	if seconds >= 3600 {
		large, small, largeUnit, smallUnit = seconds/3600, seconds/60%60, "h", "min"
	}
	switch {
	case large == 0:
		return fmt.Sprintf("%d %s", small, smallUnit)
	case small == 0:
		return fmt.Sprintf("%d %s", large, largeUnit)
	}
	return fmt.Sprintf("%d %s %d %s", large, largeUnit, small, smallUnit)
}

// lastInstant is about the last that a year of four digits can write.
const lastInstant = 253402300799 - 24*3600

// timeOfDay gives an instant on a vehicle's clock, with the days that have passed since it left: "08:15", "01:30+1".
func (p *problem) timeOfDay(v *vehicle, instant int64) string {
	if instant > lastInstant {
		return "never"
	}
	t := p.clock.Time(instant, v.DepartureTime)
	text := t.Format("15:04")
	if days := p.clock.Date(model.OffsetTime(t)).Day() - p.clock.Date(v.DepartureTime).Day(); days != 0 {
		text += fmt.Sprintf("%+d", days)
	}
	return text
}

// moment is an instant in a vehicle's zone, or zero if it cannot be written.
func (p *problem) moment(v *vehicle, instant int64) time.Time {
	if instant > lastInstant {
		return time.Time{}
	}
	return p.clock.Time(instant, v.DepartureTime)
}

// label names a visit in a sentence.
func (v *visit) label() string {
	if v.Name == "" || v.Name == v.ID {
		return "visit " + v.ID
	}
	return fmt.Sprintf("%s (visit %s)", v.Name, v.ID)
}
