package sheet

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"

	"satisfactory/internal/format"
	"satisfactory/model"
)

var kindOf = map[format.Kind]Kind{
	format.Integer: Number, format.Number: Number, format.Date: Date, format.DateTime: DateTime, format.Point: Figures, format.Amount: Figures,
}

func cellOf(v reflect.Value, shape *format.Shape) Cell {
	cell := Cell{Text: textOf(v, shape), Kind: kindOf[shape.Kind]}
	if cell.Kind == Text { // no number or date is fragile
		cell.Text = protect(cell.Text)
	}
	if shape.Kind == format.Amount && v.Len() == 1 {
		cell.Kind = Number
	}
	return cell
}

// textOf writes a value the way that cellReader reads it.
func textOf(v reflect.Value, shape *format.Shape) string {
	if v = reflect.Indirect(v); !v.IsValid() {
		return ""
	}
	var items []string
	switch shape.Kind {
	case format.String, format.Ref:
		return v.String()
	case format.Bool:
		if v.Bool() {
			return "yes"
		}
		return "no"
	case format.Integer:
		return strconv.FormatInt(v.Int(), 10)
	case format.Number:
		return numberText(v.Float())
	case format.Date, format.DateTime:
		if v.IsZero() {
			return ""
		}
		return v.Interface().(fmt.Stringer).String()
	case format.Duration, format.Limit:
		return durationText(fmt.Sprint(v))
	case format.Point:
		return pointText(model.Point{v.Index(0).Float(), v.Index(1).Float()})
	case format.List, format.Amount:
		for i := range v.Len() {
			item := textOf(v.Index(i), shape.Elem)
			if isPair(shape) || !isPair(shape.Elem) {
				item = quoteItem(item)
			}
			items = append(items, item)
		}
		if isPair(shape) {
			return strings.Join(items, pairMark)
		}
	case format.Map:
		for key, value := range v.Seq2() {
			items = append(items, quoteItem(key.String())+keyMark+quoteItem(textOf(value, shape.Elem)))
		}
		slices.Sort(items)
	default:
		// Whatever has a Shape can be written as JSON.
		text, _ := jsonv2.Marshal(v.Interface(), jsonv2.Deterministic(true))
		return string(text)
	}
	return strings.Join(items, ", ")
}

func pointText(p model.Point) string { return numberText(p[0]) + ", " + numberText(p[1]) }

// exampleOf shows how to type a value whose form is not plain, or gives "".
func exampleOf(shape *format.Shape) string {
	switch shape.Kind {
	case format.Date:
		return "2027-02-01"
	case format.DateTime:
		return "2027-02-01 06:00"
	case format.Duration, format.Limit:
		return "1h30m"
	case format.Point:
		return "48.85, 2.35"
	case format.Map:
		if shape.Elem.Kind == format.Duration {
			return "A=12h, B=46h"
		}
		return "A=1, B=2"
	case format.List:
		switch {
		case isPair(shape.Elem):
			return "A>B, B>C"
		case shape.Elem.Kind == format.Date:
			return "2027-02-01, 2027-02-08"
		case shape.Elem.Kind == format.String || shape.Elem.Kind == format.Ref:
			return "A, B"
		}
	}
	return ""
}
