package format

import (
	"bytes"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"satisfactory/model"
)

// expected says what a value of each kind looks like.
var expected = map[Kind]string{
	Object:   "expected an object in braces",
	Map:      "expected an object in braces",
	List:     "expected a list in square brackets",
	String:   "expected text in quotes",
	Bool:     "expected true or false",
	Integer:  "expected a whole number of at most 64 bits",
	Number:   "expected a number",
	Date:     `expected a date such as "2027-02-03"`,
	DateTime: `expected a date and time such as "2027-02-01T06:00:00"`,
	Limit:    `expected a duration longer than zero, such as "PT30S"`,
	Point:    "expected two numbers, such as [48.85, 2.35]",
}

// knownLeaf is leaf, but for a text that has been read before.
func (r *reader) knownLeaf(v reflect.Value, shape *Shape, rules *Field, text jsontext.Value) error {
	const mostKnown = 4096
	if shape.Kind != Date && shape.Kind != DateTime && shape.Kind != Duration {
		return r.leaf(v, shape, rules, text)
	}
	known := r.known[shape.Kind]
	if value, ok := known[string(text)]; ok {
		v.Set(value)
		return nil
	}
	err := r.leaf(v, shape, rules, text)
	if err == nil && len(known) < mostKnown {
		if known == nil {
			known = map[string]reflect.Value{}
		}
		known[string(text)], r.known[shape.Kind] = reflect.ValueOf(v.Interface()), known
	}
	return err
}

// leaf sets v from the text of a whole JSON value.
func (r *reader) leaf(v reflect.Value, shape *Shape, rules *Field, text jsontext.Value) error {
	switch quoted := text[0] == '"'; {
	case quoted && (shape.Kind == String || shape.Kind == Ref):
		return setString(v, rules, string(r.unquote(text)))
	case quoted && (shape.Kind == Date || shape.Kind == DateTime):
		return v.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText(r.unquote(text))
	case quoted && shape.Kind == Limit:
		if v.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText(r.unquote(text)) == nil && v.Int() > 0 {
			return nil
		}
	case shape.Kind == Bool && (text[0] == 't' || text[0] == 'f'):
		v.SetBool(text[0] == 't')
		return nil
	case shape.Kind == Integer:
		if n, err := model.ParseInteger(string(text)); err == nil && !v.OverflowInt(n) {
			v.SetInt(n)
			return checkSign(rules, n > 0)
		}
	case shape.Kind == Number:
		if n, err := strconv.ParseFloat(string(text), 64); err == nil {
			v.SetFloat(n)
			return checkSign(rules, n > 0)
		}
	case shape.Kind == Point:
		var pair model.MatrixRow
		if pair.UnmarshalJSON(text) == nil && len(pair) == 2 && !slices.ContainsFunc(pair, math.IsNaN) {
			v.Index(0).SetFloat(pair[0])
			v.Index(1).SetFloat(pair[1])
			return nil
		}
	default:
		if own, ok := v.Addr().Interface().(json.Unmarshaler); ok {
			return own.UnmarshalJSON(text)
		}
	}
	return errors.New(expected[shape.Kind])
}

func setString(v reflect.Value, rules *Field, text string) error {
	switch {
	case strings.ContainsRune(text, 0):
		return errors.New("expected text with no NUL character")
	case len(rules.Enum) > 0 && !slices.Contains(rules.Enum, text):
		return errors.New("expected " + listed(rules.Enum, "or"))
	}
	v.SetString(text)
	return nil
}

func checkSign(rules *Field, positive bool) error {
	if rules.Positive && !positive {
		return errors.New("expected a number above 0")
	}
	return nil
}

// unquote gives the text of a JSON string that the decoder has checked. It is good until the next read.
func (r *reader) unquote(quoted jsontext.Value) []byte {
	if bytes.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	r.scratch, _ = jsontext.AppendUnquote(r.scratch[:0], quoted)
	return r.scratch
}

func isAbsent(text jsontext.Value) bool {
	return text[0] == 'n' || string(text) == `""` || text[0] == '[' && len(bytes.TrimSpace(text[1:len(text)-1])) == 0
}

// nestsDeeper reports whether a valid JSON value nests more than most deep.
func nestsDeeper(text []byte, most int) bool {
	if bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) <= most {
		return false
	}
	dec := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true))
	for dec.StackDepth() <= most {
		if _, err := dec.ReadToken(); err != nil {
			return false
		}
	}
	return true
}

// notUTF8 reports whether text starts with a byte that UTF-8 text does not hold there.
func notUTF8(text []byte) bool {
	first, size := utf8.DecodeRune(text)
	return first == 0 || first == utf8.RuneError && size == 1
}

// excerpt is the start of a value, on one line.
func excerpt(text []byte) string {
	const most = 40
	short := []rune(strings.Join(strings.Fields(string(text[:min(len(text), 8*most)])), " "))
	if len(short) > most {
		return string(short[:most]) + "…"
	}
	return string(short)
}

// listed writes "a, b and c".
func listed(names []string, conjunction string) string {
	if last := len(names) - 1; last > 0 {
		return fmt.Sprintf("%s %s %s", strings.Join(names[:last], ", "), conjunction, names[last])
	}
	return strings.Join(names, "")
}
