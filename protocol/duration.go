package protocol

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Duration is a time.Duration that is written in ISO 8601, such as "PT1M30S".
type Duration time.Duration

var isoDuration = regexp.MustCompile(strings.ReplaceAll(`(?i)^P(?:#W)?(?:#D)?(?:T(?:#H)?(?:#M)?(?:#S)?)?$`, "#", `(\d{1,19}(?:\.\d{1,12})?)`))

// ParseDuration reads an ISO 8601 duration in weeks, days, hours, minutes and seconds, and returns it as the nearest
// whole number of unit. Years and months have no fixed length and are refused.
func ParseDuration(text string, unit time.Duration) (int64, error) {
	parts := isoDuration.FindStringSubmatch(text)
	if parts == nil || strings.ContainsAny(text[len(text)-1:], "PpTt") {
		return 0, errors.New(`expected a duration such as "PT20M", "PT7.5H" or "P2D"`)
	}
	total := big.NewRat(1, 2)
	for i, size := range []time.Duration{7 * 24 * time.Hour, 24 * time.Hour, time.Hour, time.Minute, time.Second} {
		if parts[i+1] != "" {
			part, _ := new(big.Rat).SetString(parts[i+1])
			total.Add(total, part.Mul(part, big.NewRat(int64(size), int64(unit))))
		}
	}
	whole := new(big.Int).Quo(total.Num(), total.Denom())
	if !whole.IsInt64() {
		return 0, errors.New("the duration is too long to count in 64 bits")
	}
	return whole.Int64(), nil
}

// FormatDuration writes a length of time that is not negative in ISO 8601.
func FormatDuration(seconds int64, fraction time.Duration) string {
	text := "PT"
	if hours := seconds / 3600; hours > 0 {
		text += strconv.FormatInt(hours, 10) + "H"
	}
	if minutes := seconds / 60 % 60; minutes > 0 {
		text += strconv.FormatInt(minutes, 10) + "M"
	}
	if rest := time.Duration(seconds%60)*time.Second + fraction; rest > 0 || text == "PT" {
		text += strconv.FormatFloat(float64(rest)/float64(time.Second), 'f', -1, 64) + "S"
	}
	return text
}

func (d Duration) String() string {
	return FormatDuration(int64(time.Duration(d)/time.Second), time.Duration(d)%time.Second)
}

// MarshalText writes the duration in ISO 8601.
func (d Duration) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads ISO 8601.
func (d *Duration) UnmarshalText(text []byte) error {
	nanoseconds, err := ParseDuration(string(text), time.Nanosecond)
	if err != nil {
		return fmt.Errorf("%w, not %.40q", err, text)
	}
	*d = Duration(nanoseconds)
	return nil
}
