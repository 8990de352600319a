package roster

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"satisfactory/internal/models/roster/rota"
)

// hours writes minutes as people say them: "8 h", "7 h 30 min", "45 min".
func hours(minutes int64) string {
	switch {
	case minutes%60 == 0:
		return fmt.Sprintf("%d h", minutes/60)
	case minutes < 60:
		return fmt.Sprintf("%d min", minutes)
	default:
		return fmt.Sprintf("%d h %d min", minutes/60, minutes%60)
	}
}

// several writes a count with its noun: "1 day", "2 days", "3 people".
func several[N int | int64](n N, noun string) string {
	switch {
	case n == 1:
	case noun == "person":
		noun = "people"
	default:
		noun += "s"
	}
	return strconv.FormatInt(int64(n), 10) + " " + noun
}

func (p *problem) dayName(day int) string { return p.Date(day).Time().Format("Mon 2 Jan") }

func (p *problem) daysName(days rota.Days) string {
	if days.Count() == 1 {
		return "on " + p.dayName(days.First)
	}
	return "from " + p.dayName(days.First) + " to " + p.dayName(days.Last)
}

func (p *problem) periodName(kind rota.Period, period int) string {
	first := p.Periods[kind][period].First
	switch kind {
	case rota.Week:
		return "in the week of " + p.dayName(first)
	case rota.Month:
		return "in " + p.Date(first).Time().Format("January 2006")
	default:
		return "in the schedule"
	}
}

// typesName is "Night " or "Late or Night ", to go before "shifts". It is empty for all types.
func (p *problem) typesName(types rota.TypeSet) string {
	if len(types) == 0 {
		return ""
	}
	names := make([]string, len(types))
	for i, shiftType := range types {
		names[i] = p.Types[shiftType]
	}
	return strings.Join(names, " or ") + " "
}

// groupName is "hours", "Night hours" or "weekend hours".
func (p *problem) groupName(group *rota.Group) string {
	if group.Weekend {
		return "weekend " + p.typesName(group.Types) + "hours"
	}
	return p.typesName(group.Types) + "hours"
}

// rulesName is what a person's rules are called in a sentence.
func (p *problem) rulesName(person int) string {
	if name := p.People[person].Contract.Name; name != "" {
		return "contract " + name
	}
	return "the default contract"
}

// times gives a shift's start and end in the input's own zone.
func (p *problem) times(shift int32) (start, end time.Time) {
	in := &p.input.Shifts[shift]
	return p.clock.Time(p.Shifts[shift].Start*60, in.Start), p.clock.Time(p.Shifts[shift].End*60, in.End)
}

// shiftName is a shift's id with its hours: "mon-early (Mon 1 Feb 06:00–14:00)".
func (p *problem) shiftName(shift int32) string {
	start, end := p.times(shift)
	return fmt.Sprintf("%s (%s–%s)", p.id(shift), start.Format("Mon 2 Jan 15:04"), end.Format("15:04"))
}

// idAndPin names a shift where a reader would ask why it was not given to someone else.
func (p *problem) idAndPin(shift int32) string {
	if p.Shifts[shift].Pinned {
		return "the pinned shift " + p.id(shift)
	}
	return p.id(shift)
}
