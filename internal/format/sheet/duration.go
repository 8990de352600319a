package sheet

import (
	"fmt"
	"math/big"
	"strings"
	"time"
	"unicode"

	"satisfactory/protocol"
)

var unitOfWord = map[string]time.Duration{
	"w": 7 * 24 * time.Hour, "week": 7 * 24 * time.Hour, "weeks": 7 * 24 * time.Hour,
	"d": 24 * time.Hour, "day": 24 * time.Hour, "days": 24 * time.Hour,
	"h": time.Hour, "hr": time.Hour, "hrs": time.Hour, "hour": time.Hour, "hours": time.Hour,
	"m": time.Minute, "min": time.Minute, "mins": time.Minute, "minute": time.Minute, "minutes": time.Minute,
	"s": time.Second, "sec": time.Second, "secs": time.Second, "second": time.Second, "seconds": time.Second,
}

// duration reads a length of time, and gives it in ISO 8601. A bare number needs the unit from its column's name:
// JSON would take it for seconds, and a person for minutes or hours.
func (c *cellReader) duration(text string) (string, error) {
	if iso := strings.ToUpper(strings.ReplaceAll(text, ",", ".")); strings.HasPrefix(iso, "P") {
		if _, err := protocol.ParseDuration(iso, time.Second); err != nil {
			return "", fmt.Errorf("%w, not %s", err, quoted(text))
		}
		return iso, nil
	}
	if seconds, ok := clockSeconds(text); ok {
		return protocol.FormatDuration(seconds, 0), nil
	}
	seconds, unit := new(big.Rat), time.Duration(0)
	for rest := strings.ToLower(text); rest != ""; {
		var number, word string
		number, rest = cutWhile(rest, func(r rune) bool { return r >= '0' && r <= '9' || r == '.' || r == ',' })
		word, rest = cutWhile(strings.TrimLeft(rest, " "), unicode.IsLetter)
		rest = strings.TrimLeft(rest, " ,")
		plain, err := c.number(number)
		switch {
		case err != nil || word != "" && unitOfWord[word] == 0 || word == "" && rest != "":
			return "", fmt.Errorf("expected a duration such as 20m, 7h30m or 0:20, not %s", quoted(text))
		case word != "":
			unit = unitOfWord[word]
		case unit == time.Hour: // as in 7h30
			unit = time.Minute
		case unit == 0 && (c.unit > 0 || plain == "0"):
			unit = c.unit
		default:
			return "", fmt.Errorf("%s has no unit. Write %sm for minutes, %[2]sh for hours or %[2]ss for seconds, or end the column's name with (min)", quoted(text), number)
		}
		count, _ := new(big.Rat).SetString(plain)
		if isDigits(number) {
			count.SetString(strings.TrimLeft(number, "0") + "/1") // exact, where a float is not
		}
		if plain != "0" {
			seconds.Add(seconds, count.Mul(count, big.NewRat(int64(unit), int64(time.Second))))
		}
	}
	return "PT" + strings.TrimSuffix(strings.TrimRight(seconds.FloatString(9), "0"), ".") + "S", nil
}

func cutWhile(text string, holds func(rune) bool) (head, rest string) {
	rest = strings.TrimLeftFunc(text, holds)
	return text[:len(text)-len(rest)], rest
}

// clockSeconds reads h:mm or h:mm:ss, with any number of hours, or with AM or PM.
func clockSeconds(text string) (seconds int64, ok bool) {
	text = strings.ToUpper(text)
	text, morning := strings.CutSuffix(text, "AM")
	text, afternoon := strings.CutSuffix(text, "PM")
	parts := strings.Split(trim(text), ":")
	if len(parts) == 1 && (morning || afternoon) {
		parts = append(parts, "00")
	}
	if len(parts) == 2 {
		parts = append(parts, "00")
	}
	if len(parts) != 3 || len(parts[1]) != 2 {
		return 0, false
	}
	parts[2], _, _ = strings.Cut(parts[2], ".")
	hour, minute, second := smallNumber(parts[0]), smallNumber(parts[1]), smallNumber(parts[2])
	if min(hour, minute, second) < 0 || max(minute, second) > 59 || (morning || afternoon) && hour > 12 {
		return 0, false
	}
	if morning || afternoon {
		hour %= 12
	}
	if afternoon {
		hour += 12
	}
	return int64(hour)*3600 + int64(minute*60+second), true
}

// smallNumber reads a few digits, or gives -1.
func smallNumber(digits string) int {
	if !isDigits(digits) || len(digits) > 9 {
		return -1
	}
	n := 0
	for _, digit := range digits {
		n = 10*n + int(digit-'0')
	}
	return n
}

// durationText shortens ISO 8601 in hours, minutes and seconds to 7h30m.
func durationText(iso string) string { return strings.ToLower(strings.TrimPrefix(iso, "PT")) }
