package sheet

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"satisfactory/internal/format"
)

// dialect is how one sheet writes its numbers and dates.
type dialect struct {
	decimalComma bool
	epoch        time.Time
}

// cellReader turns the cells of one column into JSON.
type cellReader struct {
	dialect
	dates dateColumn
	// unit is that of a duration that is a bare number, or 0.
	unit time.Duration
}

// read gives the JSON for a cell that is trimmed and not empty.
func (c *cellReader) read(cell string, field *format.Field) (string, error) {
	text, err := cellText(cell)
	if err != nil {
		return "", err
	}
	if strings.HasSuffix(strings.ToLower(field.Name), "percent") {
		text = trim(strings.TrimSuffix(text, "%"))
	}
	if i := slices.IndexFunc(field.Enum, func(name string) bool { return fold(name) == fold(text) }); i >= 0 && !slices.Contains(field.Enum, text) {
		text = field.Enum[i]
	}
	return c.value(text, field.Shape)
}

func (c *cellReader) value(text string, shape *format.Shape) (string, error) {
	switch shape.Kind {
	case format.String, format.Ref:
		return jsonString(text, nil)
	case format.Bool:
		return boolean(text)
	case format.Integer:
		return c.integer(text)
	case format.Number:
		return c.number(text)
	case format.Date:
		return jsonString(c.date(text))
	case format.DateTime:
		return jsonString(c.dateTime(text))
	case format.Duration, format.Limit:
		return jsonString(c.duration(text))
	case format.Point:
		return c.point(text)
	case format.Amount:
		return c.amount(text)
	case format.List:
		return c.list(text, shape)
	case format.Map:
		return c.entries(text, shape)
	}
	if !json.Valid([]byte(text)) {
		return "", fmt.Errorf("expected JSON, not %s", quoted(text))
	}
	return text, nil
}

var (
	yeses = []string{"true", "yes", "y", "1", "x", "✓", "✔", "ja", "wahr", "oui", "vrai", "sí", "si", "verdadero", "vero", "waar"}
	noes  = []string{"false", "no", "n", "0", "nein", "falsch", "non", "faux", "falso", "nee", "onwaar"}
)

func boolean(text string) (string, error) {
	switch word := strings.ToLower(text); {
	case slices.Contains(yeses, word):
		return "true", nil
	case slices.Contains(noes, word):
		return "false", nil
	}
	return "", fmt.Errorf("expected yes or no, not %s", quoted(text))
}

func isPair(shape *format.Shape) bool { return shape.Kind == format.List && shape.Len > 0 }

func (c *cellReader) list(text string, shape *format.Shape) (string, error) {
	pieces, err := c.items(text, shape)
	if isPair(shape) {
		if pieces, err = split(text, pairMark); err == nil && (len(pieces) != shape.Len || slices.Contains(pieces, "")) {
			err = fmt.Errorf("expected %d items with > between them, as in Late>Early, not %s", shape.Len, quoted(text))
		}
	}
	if err != nil {
		return "", err
	}
	return jsonList(pieces, func(piece string) (string, error) {
		if isPair(shape) || !isPair(shape.Elem) {
			piece = unquoteItem(piece)
		}
		return c.value(piece, shape.Elem)
	})
}

// items cuts a list or a map up. A decimal comma, in a file that has them, cuts nothing.
func (c *cellReader) items(text string, shape *format.Shape) ([]string, error) {
	marks := listMarks
	if kind := shape.Elem.Kind; c.decimalComma && (kind == format.Number || kind == format.Duration) {
		text, marks = strings.ReplaceAll(text, ", ", ";"), strings.TrimPrefix(marks, ",")
	}
	pieces, err := split(text, marks)
	return slices.DeleteFunc(pieces, func(piece string) bool { return piece == "" }), err
}

func (c *cellReader) entries(text string, shape *format.Shape) (string, error) {
	pieces, err := c.items(text, shape)
	if err != nil {
		return "", err
	}
	for i, piece := range pieces {
		halves, err := split(piece, keyMark)
		if err != nil || len(halves) != 2 || slices.Contains(halves, "") {
			return "", fmt.Errorf("expected a name, = and a value, as in Night=3, not %s", quoted(piece))
		}
		value, err := c.value(unquoteItem(halves[1]), shape.Elem)
		if err != nil {
			return "", err
		}
		key, err := jsonString(unquoteItem(halves[0]), nil)
		if err != nil {
			return "", err
		}
		pieces[i] = key + ":" + value
	}
	return "{" + strings.Join(pieces, ",") + "}", nil
}

func jsonList(pieces []string, read func(string) (string, error)) (list string, err error) {
	for i, piece := range pieces {
		if pieces[i], err = read(piece); err != nil {
			return "", err
		}
	}
	return "[" + strings.Join(pieces, ",") + "]", nil
}

func jsonString(text string, err error) (string, error) {
	if err != nil {
		return "", err
	}
	value, err := jsontext.AppendQuote(make([]byte, 0, len(text)+2), text)
	if err != nil {
		return "", fmt.Errorf("%s is not UTF-8 text", quoted(text))
	}
	return string(value), nil
}
