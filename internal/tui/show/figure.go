package show

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"satisfactory/protocol"
)

// Span writes a length of time with its two largest units.
func Span(d time.Duration) string {
	const day = 24 * time.Hour
	switch whole := d.Round(time.Second); {
	case d < 9950*time.Millisecond:
		return strings.TrimSuffix(fmt.Sprintf("%.1f", max(0, d.Seconds())), ".0") + "s"
	case whole < time.Minute:
		return fmt.Sprintf("%ds", whole/time.Second)
	case whole < time.Hour:
		return fmt.Sprintf("%dm%02ds", whole/time.Minute, whole%time.Minute/time.Second)
	case whole < 2*day:
		return fmt.Sprintf("%dh%02dm", whole/time.Hour, whole%time.Hour/time.Minute)
	default:
		return fmt.Sprintf("%dd%02dh", whole/day, whole%day/time.Hour)
	}
}

// Age writes how long ago something was, with one unit.
func Age(then time.Time) string {
	switch age := time.Since(then); {
	case age < time.Minute:
		return fmt.Sprintf("%ds", max(0, age/time.Second))
	case age < time.Hour:
		return fmt.Sprintf("%dm", age/time.Minute)
	case age < 48*time.Hour:
		return fmt.Sprintf("%dh", age/time.Hour)
	default:
		return fmt.Sprintf("%dd", age/(24*time.Hour))
	}
}

// About writes a large count roughly, as 4.1M.
func About(n int64) string {
	value, prefix := humanize.ComputeSI(float64(n))
	return humanize.FtoaWithDigits(value, 1) + prefix
}

// Count writes a number of things, given their plural.
func Count(n int, plural string) string {
	if n == 1 {
		return "1 " + strings.TrimSuffix(plural, "s")
	}
	return humanize.Comma(int64(n)) + " " + plural
}

// Figure writes a KPI in the unit that its key ends with.
func Figure(key string, value json.Number) string {
	whole, err := value.Int64()
	switch {
	case strings.HasSuffix(key, "Percentage"):
		return Clean(value.String()) + "%"
	case err != nil:
		return Clean(value.String())
	case strings.HasSuffix(key, "Seconds") && whole >= 3600:
		return fmt.Sprintf("%sh%02dm", humanize.Comma(whole/3600), whole%3600/60)
	case strings.HasSuffix(key, "Seconds"):
		return Span(time.Duration(whole) * time.Second)
	}
	return humanize.Comma(whole)
}

// Score writes a score in full, marked by its worst level.
func Score(score *protocol.Score) string {
	switch {
	case score == nil:
		return "-"
	case score.Hard < 0:
		return Bad.Render(score.String())
	case score.Medium < 0:
		return Warn.Render(score.String())
	}
	return score.String()
}

// Points writes the levels of a score, or of a change in one, that are not 0: "+100 medium, -35 soft".
func Points(score protocol.Score) string {
	var parts []string
	for _, level := range []protocol.Level{protocol.Hard, protocol.Medium, protocol.Soft} {
		switch value := valueOn(level, score); {
		case value > 0:
			parts = append(parts, Good.Render("+"+humanize.Comma(value)+" "+string(level)))
		case value < 0 && level == protocol.Hard:
			parts = append(parts, Bad.Render(humanize.Comma(value)+" "+string(level)))
		case value < 0 && level == protocol.Medium:
			parts = append(parts, Warn.Render(humanize.Comma(value)+" "+string(level)))
		case value < 0:
			parts = append(parts, humanize.Comma(value)+" "+string(level))
		}
	}
	if parts == nil {
		return "0"
	}
	return strings.Join(parts, ", ")
}

func valueOn(level protocol.Level, score protocol.Score) int64 {
	switch level {
	case protocol.Hard:
		return score.Hard
	case protocol.Medium:
		return score.Medium
	default:
		return score.Soft
	}
}
