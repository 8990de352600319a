// Package sheet reads a model's input from a workbook or a folder of CSV files, and writes it to either. Which sheet
// and column holds a field follows from the input's shape, so it knows no model. Reading turns the cells into a
// request in JSON for the one strict reader, and turns the paths of all issues back into sheets, rows and columns.
package sheet

import (
	"reflect"
	"slices"
	"strings"

	"satisfactory/internal/format"
	"satisfactory/model"
	"satisfactory/protocol"
)

const settingsSheet = "settings"

// layout says where each field of a model's requests is kept.
type layout struct {
	// settings is the request itself, as a table of one item.
	settings      *table
	input, config *part
	// sheets are the parts that have a sheet each. An owner comes before what it owns.
	sheets []*part
}

// table is a list of objects: a row for each.
type table struct {
	name  string
	owner *table
	// noun heads the column by which the tables that it owns name one of its items.
	noun  string
	shape *format.Shape
	// item holds an item's fields. cells are those of them, at any depth, that take one cell, and key is one of these.
	item   *part
	cells  []*part
	key    *part
	byPath map[string]*part
}

// part is a field of an item. It is an object, whose fields are parts of the same item; a sheet; or a cell.
type part struct {
	*format.Field
	// path leads from the item to the field, as in travel.type. label is what its column, setting or sheet is called.
	path, label string
	parts       []*part
	table       *table
	// matrix marks a travel matrix. Its rows and columns are headed by the points of labels, if it has that.
	matrix bool
	labels *part
	// slot is its place among its table's cells, or -1.
	slot int
}

func layoutOf(m *model.Model) *layout {
	l := &layout{settings: &table{name: settingsSheet, byPath: map[string]*part{}}}
	l.input = l.add(l.settings, &format.Field{Name: "modelInput", Shape: format.InputShape(m)}, "")
	l.config = l.add(l.settings, &format.Field{Name: "config", Shape: configShape(m)}, "config")
	for _, p := range l.settings.cells {
		// A setting of the solve goes by its last name, unless the input or the header has that.
		if rest, ok := strings.CutPrefix(p.path, "config."); ok {
			if p.label = p.Name; p.Name == "name" || l.settings.byPath[p.Name] != nil {
				p.label = rest
			}
		}
	}
	return l
}

// configShape is the shape of a Config, with a field for each of the model's weights in place of their map.
func configShape(m *model.Model) *format.Shape {
	overrides := &format.Shape{Kind: format.Object}
	for _, c := range m.Constraints {
		overrides.Fields = append(overrides.Fields, &format.Field{
			Name: c.Override(), Shape: &format.Shape{Kind: format.Integer}, Default: string(model.Count(c.DefaultWeight)),
			Doc: "The weight of the " + string(c.Level) + " constraint " + c.Name + ". 0 turns it off.",
		})
	}
	config := format.ShapeOf(reflect.TypeFor[protocol.Config]())
	weights := *config.Field("model")
	weights.Shape = &format.Shape{Kind: format.Object, Fields: []*format.Field{{Name: "overrides", Shape: overrides}}}
	return &format.Shape{Kind: format.Object, Fields: []*format.Field{config.Field("run"), &weights}}
}

func (l *layout) add(t *table, field *format.Field, path string) *part {
	p := &part{Field: field, path: path, label: path, slot: -1}
	t.byPath[path] = p
	switch shape := field.Shape; {
	case shape.Kind == format.Object:
		l.addFields(t, p)
	case isListOf(shape, format.Object):
		l.addSheet(t, p)
		p.table = &table{name: p.label, owner: t, noun: singular(p.Name), shape: shape.Elem, byPath: map[string]*part{}}
		p.table.item = l.add(p.table, &format.Field{Shape: shape.Elem}, "")
		if key := shape.Elem.Key(); key != nil && p.table.byPath[key.Name].slot >= 0 {
			p.table.key = p.table.byPath[key.Name]
		}
	case isListOf(shape, format.MatrixRow) && t == l.settings:
		p.matrix = true
		l.addSheet(t, p)
	default:
		p.slot, t.cells = len(t.cells), append(t.cells, p)
	}
	return p
}

func (l *layout) addFields(t *table, object *part) {
	fields := object.Shape.Fields
	matrix := slices.IndexFunc(fields, func(f *format.Field) bool { return isListOf(f.Shape, format.MatrixRow) })
	points := slices.IndexFunc(fields, func(f *format.Field) bool { return isListOf(f.Shape, format.Point) })
	labelled := t == l.settings && matrix >= 0 && points >= 0
	for i, field := range fields {
		path := strings.TrimPrefix(object.path+"."+field.Name, ".")
		if labelled && i == points {
			t.byPath[path] = &part{Field: field, path: path, slot: -1}
			object.parts = append(object.parts, t.byPath[path])
			continue
		}
		object.parts = append(object.parts, l.add(t, field, path))
	}
	if labelled {
		object.parts[matrix].labels = object.parts[points]
	}
}

// addSheet names a part's sheet after its field, and after its owner too where that name is taken.
func (l *layout) addSheet(owner *table, p *part) {
	taken := func(name string) bool {
		return name == settingsSheet || slices.ContainsFunc(l.sheets, func(other *part) bool { return other.label == name })
	}
	p.label = p.Name
	if top := l.settings.byPath[""].Shape.Field(p.Name); taken(p.Name) || top != nil && top != p.Field && isListOf(top.Shape, format.Object) {
		p.label = owner.name + "." + p.path
	}
	p.label = p.label[max(0, len(p.label)-longestSheetName):]
	l.sheets = append(l.sheets, p)
}

func isListOf(shape *format.Shape, kind format.Kind) bool {
	return shape.Kind == format.List && shape.Len == 0 && shape.Elem.Kind == kind
}

// owners are the tables that t lies within, outermost first. Each has a column in t's sheet.
func (t *table) owners() []*table {
	if t.owner.owner == nil {
		return nil
	}
	return append(t.owner.owners(), t.owner)
}

// ownerLabel heads the column that names an item of owner.
func (t *table) ownerLabel(owner *table) string {
	if t.byPath[owner.noun] != nil {
		return "owner." + owner.noun
	}
	return owner.noun
}

func singular(plural string) string {
	if stem, ok := strings.CutSuffix(plural, "ies"); ok {
		return stem + "y"
	}
	return strings.TrimSuffix(plural, "s")
}
