// Package format turns bytes into a model's input and back: one strict JSON reader that gives every fault with its
// path and line, JSON Schemas, and patches. All of it follows from the input's struct and its tags. It does no I/O.
package format

import (
	"encoding/json"
	"fmt"
	"iter"
	"reflect"
	"strconv"
	"strings"
	"sync"

	"satisfactory/model"
	"satisfactory/protocol"
)

// Kind is a kind of value that an input can hold.
type Kind int

// The kinds. Those from Date on are read whole, by their Go type.
const (
	Object Kind = iota
	List
	Map
	String
	Bool
	Integer
	Number
	Raw // any JSON, kept as it is
	Date
	DateTime
	Duration
	Limit // a protocol.Duration
	Point
	Amount
	Ref
	MatrixRow
)

var kindOfType = map[reflect.Type]Kind{
	reflect.TypeFor[json.RawMessage]():   Raw,
	reflect.TypeFor[model.Date]():        Date,
	reflect.TypeFor[model.DateTime]():    DateTime,
	reflect.TypeFor[model.Duration]():    Duration,
	reflect.TypeFor[protocol.Duration](): Limit,
	reflect.TypeFor[model.Point]():       Point,
	reflect.TypeFor[model.Amount]():      Amount,
	reflect.TypeFor[model.Ref]():         Ref,
	reflect.TypeFor[model.MatrixRow]():   MatrixRow,
}

// defaultListLimit bounds a list whose field sets no limit of its own.
const defaultListLimit = 1_000_000

// Shape describes a Go type as JSON. A pointer has the shape of what it points at.
type Shape struct {
	Kind Kind
	// Elem is the shape of what a List, Map, Point, Amount or MatrixRow holds.
	Elem *Shape
	// Len is the number of items in a List or Point of fixed length, and otherwise 0.
	Len int
	// Fields are an Object's, and Ignored the names that it accepts and drops.
	Fields  []*Field
	Ignored []string

	byName map[string]*Field
}

// Field is one field of an Object. model.Input says what the tags behind it mean.
type Field struct {
	Name, Doc, Default, Excludes string
	// Index is the field's index in the Go struct.
	Index                   int
	Shape                   *Shape
	Required, Key, ReadOnly bool
	Enum                    []string
	// Limit is the most items in a List. Positive refuses an Integer or a Number that is not above 0.
	Limit    int
	Positive bool
}

// Field finds an Object's field by name, or returns nil.
func (s *Shape) Field(name string) *Field { return s.byName[name] }

// Key is the field that identifies an Object in its list, or nil.
func (s *Shape) Key() *Field {
	for _, field := range s.Fields {
		if field.Key {
			return field
		}
	}
	return nil
}

// Names gives the names of an Object's fields.
func (s *Shape) Names() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, field := range s.Fields {
			if !yield(field.Name) {
				return
			}
		}
	}
}

var shapes sync.Map // reflect.Type to *Shape

// InputShape is the shape of a model's input.
func InputShape(m *model.Model) *Shape { return ShapeOf(reflect.TypeOf(m.NewInput())) }

// ShapeOf describes a type. It panics on one that model.Input does not allow, which is a fault in the model.
func ShapeOf(t reflect.Type) *Shape {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if known, ok := shapes.Load(t); ok {
		return known.(*Shape)
	}
	shape := &Shape{}
	switch t.Kind() {
	case reflect.Slice:
		shape.Kind = List
	case reflect.Array:
		shape.Kind, shape.Len = List, t.Len()
	case reflect.Map:
		shape.Kind = Map
	case reflect.String:
		shape.Kind = String
	case reflect.Bool:
		shape.Kind = Bool
	case reflect.Int, reflect.Int32, reflect.Int64:
		shape.Kind = Integer
	case reflect.Float64:
		shape.Kind = Number
	case reflect.Struct:
	default:
		panic(fmt.Sprintf("an input cannot hold a %s", t))
	}
	if kind, ok := kindOfType[t]; ok {
		shape.Kind = kind
	}
	switch shape.Kind {
	case Object:
		shape.describeFields(t)
	case List, Map, Point, Amount, MatrixRow:
		shape.Elem = ShapeOf(t.Elem())
	}
	shapes.Store(t, shape)
	return shape
}

func (s *Shape) describeFields(t reflect.Type) {
	const mostFields = 64 // the reader keeps the fields that it has seen in one word
	if t.NumField() > mostFields {
		panic(fmt.Sprintf("%s has more than %d fields", t, mostFields))
	}
	s.byName = map[string]*Field{}
	for i := range t.NumField() {
		tag := t.Field(i).Tag
		s.Ignored = append(s.Ignored, commaList(tag.Get("ignore"))...)
		name, _, _ := strings.Cut(tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		field := &Field{
			Name: name, Doc: tag.Get("doc"), Default: tag.Get("default"), Excludes: tag.Get("excludes"),
			Index: i, Shape: ShapeOf(t.Field(i).Type), Enum: commaList(tag.Get("enum")), Limit: defaultListLimit,
			Required: tag.Get("required") == "true", Key: tag.Get("key") == "true", ReadOnly: tag.Get("readOnly") == "true",
			Positive: tag.Get("exclusiveMinimum") == "0",
		}
		if limit, err := strconv.Atoi(tag.Get("limit")); err == nil {
			field.Limit = limit
		}
		s.Fields, s.byName[name] = append(s.Fields, field), field
	}
}

func commaList(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' })
}

// Settle follows a pointer, making what it points at if need be.
func Settle(v reflect.Value) reflect.Value {
	if v.Kind() != reflect.Pointer {
		return v
	}
	if v.IsNil() {
		v.Set(reflect.New(v.Type().Elem()))
	}
	return v.Elem()
}
