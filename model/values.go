package model

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"math/big"
	"strconv"
	"time"

	"satisfactory/protocol"
)

// Duration is a length of time in whole seconds. It is read from ISO 8601 or from a number of seconds, and is never
// negative.
type Duration int64

func (d Duration) String() string { return protocol.FormatDuration(int64(d), 0) }

// MarshalText writes the duration in ISO 8601.
func (d Duration) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalJSON reads ISO 8601 or a number of seconds.
func (d *Duration) UnmarshalJSON(value []byte) error {
	iso := "PT" + string(value) + "S"
	if value[0] == '"' {
		iso = string(value[1 : len(value)-1])
	} else if seconds, err := strconv.ParseFloat(string(value), 64); err == nil && bytes.ContainsAny(value, ".eE") {
		iso = "PT" + strconv.FormatFloat(seconds, 'f', 3, 64) + "S"
	}
	seconds, err := protocol.ParseDuration(iso, time.Second)
	*d = Duration(seconds)
	return err
}

// Point is [latitude, longitude], or [x, y] on a plane.
type Point [2]float64

// Amount is a load or a capacity: one integer, or a list with one for each dimension. It is nil when absent.
type Amount []int64

// MarshalJSON writes a single dimension as a number.
func (a Amount) MarshalJSON() ([]byte, error) {
	if len(a) == 1 {
		return strconv.AppendInt(nil, a[0], 10), nil
	}
	return json.Marshal([]int64(a))
}

// UnmarshalJSON reads an integer or a list of them.
func (a *Amount) UnmarshalJSON(value []byte) error {
	*a = nil
	for item := range bytes.SplitSeq(bytes.TrimSuffix(bytes.TrimPrefix(value, []byte("[")), []byte("]")), []byte(",")) {
		n, err := ParseInteger(string(bytes.TrimSpace(item)))
		if err != nil {
			return errors.New("expected a whole number of at most 64 bits, or a list of them")
		}
		*a = append(*a, n)
	}
	return nil
}

// ParseInteger reads a JSON number that is whole, however it is written: 20, 20.0 or 2e1.
func ParseInteger(number string) (int64, error) {
	if n, err := strconv.ParseInt(number, 10, 64); err == nil {
		return n, nil
	}
	if size, err := strconv.ParseFloat(number, 64); err == nil && len(number) < 64 && math.Abs(size) < 1e19 {
		if exact, _, err := big.ParseFloat(number, 10, 256, big.ToNearestEven); err == nil {
			if n, accuracy := exact.Int64(); accuracy == big.Exact && exact.IsInt() {
				return n, nil
			}
		}
	}
	return 0, errors.New("expected a whole number of at most 64 bits")
}

// Ref names another item of the input. It is read from the name, or from a whole object that has a name or an id.
// The empty Ref is written as null.
type Ref string

// MarshalJSON writes the name, or null.
func (r Ref) MarshalJSON() ([]byte, error) {
	if r == "" {
		return []byte("null"), nil
	}
	return json.Marshal(string(r))
}

// UnmarshalJSON reads a name, or an object that has one.
func (r *Ref) UnmarshalJSON(value []byte) error {
	var object struct{ ID, Name string }
	switch {
	case value[0] == '"':
		return json.Unmarshal(value, (*string)(r))
	case json.Unmarshal(value, &object) != nil || object.ID == "" && object.Name == "":
		return errors.New("expected a name in quotes")
	case object.ID != "":
		*r = Ref(object.ID)
	default:
		*r = Ref(object.Name)
	}
	return nil
}

// MatrixRow is one row of a travel matrix, in seconds. NaN, which is written null, means that there is no road.
type MatrixRow []float64

// MarshalJSON writes the row as a list.
func (r MatrixRow) MarshalJSON() ([]byte, error) {
	text := append(make([]byte, 0, 6*len(r)+2), '[')
	for i, seconds := range r {
		if i > 0 {
			text = append(text, ',')
		}
		if math.IsNaN(seconds) {
			text = append(text, "null"...)
		} else {
			text = strconv.AppendFloat(text, seconds, 'f', -1, 64)
		}
	}
	return append(text, ']'), nil
}

// UnmarshalJSON reads a list of numbers and nulls.
func (r *MatrixRow) UnmarshalJSON(value []byte) error {
	fault := errors.New("expected a list of seconds, with null where there is no road")
	if value[0] != '[' {
		return fault
	}
	*r = make(MatrixRow, 0, bytes.Count(value, []byte(","))+1)
	for item := range bytes.SplitSeq(value[1:len(value)-1], []byte(",")) {
		seconds, err := math.NaN(), error(nil)
		if item = bytes.TrimSpace(item); string(item) != "null" {
			seconds, err = strconv.ParseFloat(string(item), 64)
		}
		if err != nil {
			return fault
		}
		*r = append(*r, seconds)
	}
	return nil
}
