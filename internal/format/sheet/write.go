package sheet

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"satisfactory/internal/format"
	"satisfactory/model"
	"satisfactory/protocol"
)

// Sheets lays out an input and its settings. Every sheet and column is there, used or not, so that it is a template
// too. The required sheets come first.
func Sheets(m *model.Model, input model.Input, config protocol.Config) []Sheet {
	l := layoutOf(m)
	var required, optional []Sheet
	for _, p := range l.sheets {
		switch root := reflect.ValueOf(input); {
		case p.matrix:
			optional = append(optional, l.matrixSheet(p, root))
		case p.Required:
			required = append(required, l.tableSheet(p.table, root))
		default:
			optional = append(optional, l.tableSheet(p.table, root))
		}
	}
	return append(append(required, optional...), l.settingsSheet(input, config))
}

// walk calls visit for each field below an object that is not itself one. A field of an absent object is not valid.
func walk(object *part, v reflect.Value, visit func(*part, reflect.Value)) {
	v = reflect.Indirect(v)
	for _, p := range object.parts {
		var field reflect.Value
		if v.Kind() == reflect.Map {
			if weight := v.MapIndex(reflect.ValueOf(p.Name)); weight.IsValid() {
				field = reflect.ValueOf(new(weight.Int()))
			}
		} else if v.IsValid() {
			field = v.Field(p.Index)
		}
		if p.Shape.Kind == format.Object {
			walk(p, field, visit)
		} else {
			visit(p, field)
		}
	}
}

// fieldCell gives the cell of a field, which is empty if the field is absent.
func fieldCell(p *part, v reflect.Value) Cell {
	if !v.IsValid() || v.IsZero() && (!p.Required || v.Kind() == reflect.Pointer) {
		return Cell{}
	}
	return cellOf(reflect.Indirect(v), p.Shape)
}

// items walks the items of a table, each with the cells that name its owners.
func (l *layout) items(t *table, root reflect.Value, visit func(owners []Cell, position int, item reflect.Value)) {
	within := func(object *part, v reflect.Value, owners []Cell) {
		var list reflect.Value
		walk(object, v, func(p *part, field reflect.Value) {
			if p.table == t {
				list = reflect.Indirect(field)
			}
		})
		for i := 0; list.IsValid() && i < list.Len(); i++ {
			visit(owners, i+1, reflect.Indirect(list.Index(i)))
		}
	}
	if t.owner == l.settings {
		within(l.input, root, nil)
		return
	}
	l.items(t.owner, root, func(owners []Cell, position int, owner reflect.Value) {
		name := Cell{Text: strconv.Itoa(position), Kind: Number}
		if key := t.owner.key; key != nil {
			name = cellOf(reflect.Indirect(owner.Field(key.Index)), key.Shape)
		}
		within(t.owner.item, owner, append(slices.Clip(owners), name))
	})
}

func (l *layout) tableSheet(t *table, root reflect.Value) Sheet {
	s := Sheet{Name: t.name}
	for _, owner := range t.owners() {
		s.Columns = append(s.Columns, Column{Name: t.ownerLabel(owner), Note: "The " + owner.noun + " that this belongs to, from the sheet " + owner.name + "."})
	}
	for _, p := range t.cells {
		column := Column{Name: p.label, Note: note(p), Kind: kindOf[p.Shape.Kind], Choices: p.Enum, Shaded: p.ReadOnly}
		if p.Shape.Kind == format.Bool {
			column.Choices = []string{"yes", "no"}
		}
		s.Columns = append(s.Columns, column)
	}
	s.Rows = func(yield func([]Cell) bool) {
		var cells []Cell
		wanted := true
		l.items(t, root, func(owners []Cell, _ int, item reflect.Value) {
			if !wanted {
				return
			}
			cells = append(cells[:0], owners...)
			walk(t.item, item, func(p *part, field reflect.Value) {
				if p.slot >= 0 {
					cells = append(cells, fieldCell(p, field))
				}
			})
			if !slices.ContainsFunc(cells, func(c Cell) bool { return c.Text != "" }) {
				spellOutZero(t, item, cells)
			}
			wanted = yield(cells)
		})
	}
	return s
}

// spellOutZero keeps an item with nothing given from being an empty row, by writing a no or a 0 that means the same.
func spellOutZero(t *table, item reflect.Value, cells []Cell) {
	written := false
	walk(t.item, item, func(p *part, field reflect.Value) {
		if !written && p.slot >= 0 && !p.Positive && (field.Kind() == reflect.Bool || field.CanInt() || field.CanFloat()) {
			cells[p.slot], written = cellOf(field, p.Shape), true
		}
	})
}

func note(p *part) string {
	text := p.Doc
	switch {
	case p.ReadOnly:
		text += " This is a result: changing it changes nothing."
	case p.Required:
		text += " Required."
	case p.Default != "" && p.Shape.Kind == format.Duration:
		text += " Default: " + durationText(p.Default) + "."
	case p.Default != "":
		text += " Default: " + p.Default + "."
	}
	if example := exampleOf(p.Shape); example != "" && !p.ReadOnly {
		text += " Example: " + example
	}
	return strings.TrimSpace(text)
}

func (l *layout) settingsSheet(input model.Input, config protocol.Config) Sheet {
	var rows [][]Cell
	add := func(p *part, field reflect.Value) {
		if p.slot >= 0 {
			rows = append(rows, []Cell{{Text: p.label}, fieldCell(p, field), {Text: note(p)}})
		}
	}
	walk(l.input, reflect.ValueOf(input), add)
	walk(l.config, reflect.ValueOf(config), add)
	return Sheet{Name: settingsSheet, Columns: []Column{{Name: "name"}, {Name: "value"}, {Name: "note"}}, Rows: slices.Values(rows)}
}

func (l *layout) matrixSheet(matrix *part, root reflect.Value) Sheet {
	var rows []model.MatrixRow
	var points []model.Point
	walk(l.input, root, func(p *part, field reflect.Value) {
		if field.IsValid() && p == matrix {
			rows, _ = reflect.TypeAssert[[]model.MatrixRow](field)
		} else if field.IsValid() && p == matrix.labels {
			points, _ = reflect.TypeAssert[[]model.Point](field)
		}
	})
	label := func(i int) Cell {
		if i < len(points) {
			return Cell{Text: pointText(points[i]), Kind: Figures}
		}
		return Cell{Text: strconv.Itoa(i + 1), Kind: Number}
	}
	s := Sheet{Name: matrix.label, Columns: []Column{{Name: matrixCorner, Note: "Each location heads a column and, in the same order, starts a row. The cells hold seconds, or " + noRoad + " where there is no road."}}}
	for i := range max(len(points), len(rows)) {
		s.Columns = append(s.Columns, Column{Name: label(i).Text, Kind: Number})
	}
	s.Rows = func(yield func([]Cell) bool) {
		var cells []Cell
		for i, values := range rows {
			cells = append(cells[:0], label(i))
			for _, seconds := range values {
				if math.IsNaN(seconds) {
					cells = append(cells, Cell{Text: noRoad})
				} else {
					cells = append(cells, Cell{Text: numberText(seconds), Kind: Number})
				}
			}
			if !yield(cells) {
				return
			}
		}
	}
	return s
}
