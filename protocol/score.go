package protocol

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
)

// Level is one of the three parts of a Score.
type Level string

// The levels, most important first.
const (
	Hard   Level = "hard"
	Medium Level = "medium"
	Soft   Level = "soft"
)

// Score says how good a plan is. Levels are compared in order, higher is better, and a cost is negative.
// It is written "0hard/-200medium/-3603soft".
type Score struct{ Hard, Medium, Soft int64 }

// Compare is positive when s is better than other, negative when it is worse, and 0 when they are equal.
func (s Score) Compare(other Score) int {
	return cmp.Or(cmp.Compare(s.Hard, other.Hard), cmp.Compare(s.Medium, other.Medium), cmp.Compare(s.Soft, other.Soft))
}

// Better reports whether s is strictly better than other.
func (s Score) Better(other Score) bool { return s.Compare(other) > 0 }

// Add sums two scores level by level.
func (s Score) Add(other Score) Score {
	return Score{s.Hard + other.Hard, s.Medium + other.Medium, s.Soft + other.Soft}
}

// Sub is the change from other to s.
func (s Score) Sub(other Score) Score {
	return Score{s.Hard - other.Hard, s.Medium - other.Medium, s.Soft - other.Soft}
}

// Score is the score that holds value on this level and 0 on the others.
func (l Level) Score(value int64) Score {
	switch l {
	case Hard:
		return Score{Hard: value}
	case Medium:
		return Score{Medium: value}
	default:
		return Score{Soft: value}
	}
}

func (s Score) String() string {
	return fmt.Sprintf("%dhard/%dmedium/%dsoft", s.Hard, s.Medium, s.Soft)
}

// MarshalText writes the score as String does.
func (s Score) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

var scoreText = regexp.MustCompile(`^(-?\d+)hard/(-?\d+)medium/(-?\d+)soft$`)

// UnmarshalText reads what MarshalText writes.
func (s *Score) UnmarshalText(text []byte) error {
	parts := scoreText.FindStringSubmatch(string(text))
	if parts == nil {
		return fmt.Errorf("%q is not a score such as 0hard/0medium/-10soft", text)
	}
	for i, level := range []*int64{&s.Hard, &s.Medium, &s.Soft} {
		value, err := strconv.ParseInt(parts[i+1], 10, 64)
		if err != nil {
			return fmt.Errorf("score %q: %w", text, err)
		}
		*level = value
	}
	return nil
}
