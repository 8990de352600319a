package sheet

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"satisfactory/model"
)

// A spreadsheet counts days from one of these.
var (
	epoch1900 = time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	epoch1904 = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
)

// A count of days below firstSerial, which is in 1927, is a length of time rather than a date.
const firstSerial, lastSerial, secondsPerDay = 10_000, 2_958_465, 86_400

func serialTime(days float64, epoch time.Time) time.Time {
	return time.Unix(epoch.Unix()+int64(math.Round(days*secondsPerDay)), 0).UTC()
}

func (c *cellReader) date(text string) (string, error) {
	day, clock, err := c.day(text)
	if err != nil {
		return "", err
	}
	if seconds, ok := clockSeconds(clock); clock != "" && (!ok || seconds > 0) {
		return "", fmt.Errorf("expected a date with no time of day, not %s", quoted(text))
	}
	return day.Format(time.DateOnly), nil
}

func (c *cellReader) dateTime(text string) (string, error) {
	var iso model.DateTime
	if len(text) > len(time.DateOnly) && text[4] == '-' && iso.UnmarshalText([]byte(text)) == nil {
		c.dates.noteISO(text, iso.Time())
		return iso.String(), nil
	}
	if _, ok := clockSeconds(text); ok {
		return "", fmt.Errorf("%s has no date. Write both in one cell, as in 2027-02-01 06:00", quoted(text))
	}
	day, clock, err := c.day(text)
	if err != nil {
		return "", err
	}
	if clock == "" {
		return "", fmt.Errorf("%s has no time of day. Write both in one cell, as in %s 06:00", quoted(text), text)
	}
	offset := ""
	if at := strings.IndexAny(clock, "+-Z"); at >= 0 {
		clock, offset = clock[:at], clock[at:]
	}
	if !strings.Contains(clock, ":") {
		clock = strings.NewReplacer(".", ":", "h", ":").Replace(clock)
	}
	seconds, ok := clockSeconds(clock)
	wall := model.WallTime(day.Add(time.Duration(min(seconds, secondsPerDay)) * time.Second))
	if !ok || seconds > secondsPerDay || iso.UnmarshalText([]byte(wall.String()+offset)) != nil {
		return "", fmt.Errorf("expected a date and time such as 2027-02-01 06:00, not %s", quoted(text))
	}
	return iso.String(), nil
}

// day reads the date that text starts with, and gives what follows it.
func (c *cellReader) day(text string) (day time.Time, rest string, err error) {
	// Only from 1954 to 2119, so that a year or a head count in the wrong column is no date.
	if days, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64); err == nil && days >= 20_000 && days < 80_000 {
		at := serialTime(days, c.epoch)
		return at.Truncate(24 * time.Hour), at.Format(time.TimeOnly), nil
	}
	words, rest := dateWords(text)
	year, month, dayOfMonth := smallNumber(words[2]), smallNumber(words[1]), smallNumber(words[0])
	switch shortYear := len(words[2]) == 2; {
	case len(words[0]) == 4 && dayOfMonth >= 0:
		year, month, dayOfMonth = dayOfMonth, max(month, monthNamed(words[1])), year
	case year < 0 || !shortYear && len(words[2]) != 4:
		month = -1
	case monthNamed(words[1]) > 0:
		month = monthNamed(words[1])
	case monthNamed(words[0]) > 0:
		month, dayOfMonth = monthNamed(words[0]), month
	case shortYear && c.dates.order == "" && strings.HasPrefix(text, words[0]+"-"):
		return day, "", fmt.Errorf("%s may start or end with its year. Write the year in full", quoted(text))
	case min(month, dayOfMonth) > 0 && c.dates.orderOf(text, dayOfMonth, month) == MonthFirst:
		month, dayOfMonth = dayOfMonth, month
	}
	if len(words[0]) != 4 && len(words[2]) == 2 {
		year += 2000
	}
	if min(month, dayOfMonth) < 0 {
		return day, "", fmt.Errorf("expected a date such as 2027-02-01, not %s", quoted(text))
	}
	day = time.Date(year, time.Month(month), dayOfMonth, 0, 0, 0, 0, time.UTC)
	if int(day.Month()) != month || day.Day() != dayOfMonth || day.Year() != year {
		return day, "", fmt.Errorf("%s is not in the calendar, which has no day %d in month %d", quoted(text), dayOfMonth, month)
	}
	if len(words[0]) == 4 {
		c.dates.noteISO(text, day)
	}
	return day, rest, nil
}

// dateWords cuts the three parts of a date from the front of text, past the name of a weekday.
func dateWords(text string) (words [3]string, rest string) {
	rest = text
	if name, after := cutWhile(text, unicode.IsLetter); isShortFor(name, "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday") >= 0 {
		rest = after
	}
	for i := range words {
		rest = strings.TrimLeft(rest, " ,./-")
		if words[i], rest = cutWhile(rest, unicode.IsDigit); words[i] == "" {
			words[i], rest = cutWhile(rest, unicode.IsLetter)
		}
	}
	return words, strings.TrimLeft(rest, " ,Tt")
}

// monthNamed gives the number of a month's English name, or -1.
func monthNamed(word string) int {
	if i := isShortFor(word, "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november", "december"); i >= 0 {
		return i + 1
	}
	return -1
}

func isShortFor(word string, names ...string) int {
	return slices.IndexFunc(names, func(name string) bool {
		return len(word) >= 3 && len(word) <= len(name) && strings.EqualFold(word, name[:len(word)])
	})
}
