package sheet

import (
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"satisfactory/internal/format"
)

// item is one object of the request.
type item struct {
	row int
	// values holds each slot's cell, and then its JSON. "" is absent.
	values []string
	lists  map[*table][]*item
	// faulted says that a cell could not be read, so that what validation finds here may be only an echo.
	faulted bool
}

// tableSheet is a table as one source holds it.
type tableSheet struct {
	source
	table   *table
	header  row
	columns []column
	items   []*item
	// byName finds an item by the names of its owners and then its own.
	byName map[string]*item
	// rowOf gives the row of each slot, in the settings.
	rowOf map[int]int
}

func (r *reader) newSheet(t *table, s source, slots int) *tableSheet {
	r.tables[t] = &tableSheet{source: s, table: t, columns: slices.Repeat([]column{{at: [3]int{-1, -1, -1}}}, slots)}
	return r.tables[t]
}

func (r *reader) readTable(t *table, from source) {
	s, known := r.newSheet(t, from, len(t.cells)+len(t.owners())), t.headings()
	d, rows := r.rows(from, func(cell string) bool { _, ok := known[foldLabel(cell)]; return ok })
	next, stop := iter.Pull(rows)
	defer stop()
	var head []row
	for first, ok := next(); ok; first, ok = next() {
		if head = append(head, row{first.number, slices.Clone(first.cells)}); len(head) == headerRows {
			break
		}
	}
	if len(head) == 0 {
		return
	}
	at, found := findHeader(head, known)
	if s.header = head[at]; !found {
		var names []string
		for slot := range s.columns {
			name, _ := t.slotName(slot)
			names = append(names, name)
		}
		r.haltf(format.CodeMissingField, rowPlace(s.title, s.header.number), "expected a row that names the columns, which may be %s", strings.Join(names, ", "))
		return
	}
	if !r.readHeader(s, known) {
		r.halted = true
		return
	}
	unnamed := map[int]bool{}
	for _, early := range head[at+1:] {
		r.readRow(s, early, unnamed)
	}
	for later, ok := next(); ok; later, ok = next() {
		r.readRow(s, later, unnamed)
	}
	if last := len(s.items) - 1; last >= 0 && t.key != nil && isTotal(s.items[last].values[t.key.slot]) {
		r.haltf(format.CodeWrongValue, s.place(s.items[last], t.key.slot), "this looks like a row of totals. Delete it or, if that is its %s, put that in double quotes", t.key.Name)
	}
	r.adopt(s)
	for _, p := range t.cells {
		r.convert(s, d, []*part{p})
	}
}

// readRow keeps the cells of a row that belong to the table. It reports a column with no name once.
func (r *reader) readRow(s *tableSheet, from row, unnamed map[int]bool) {
	if len(from.cells) > 1 && slices.Equal(from.cells, s.header.cells) {
		return // the header again, as atop each printed page
	}
	it := &item{row: from.number, values: make([]string, len(s.columns))}
	for at, cell := range from.cells {
		switch {
		case cell == "" || s.header.cell(at) != "":
		case s.ragged && at >= len(s.header.cells):
			it.faulted = true
			r.errorf(CodeBrokenFile, cellPlace(s.title, from.number, at, ""), "%s is beyond the last column. Put quotes around a value that has a comma or a semicolon in it", quoted(cell))
		case !unnamed[at]:
			unnamed[at] = true
			r.issues.Warnf(format.CodeUnknownField, cellPlace(s.title, from.number, at, ""), "the column has no name, so it is ignored")
		}
	}
	given := false
	for slot, c := range s.columns {
		if slot < len(s.table.cells) && s.table.cells[slot].ReadOnly {
			continue
		}
		whole, first, second := from.cell(c.at[0]), from.cell(c.at[1]), from.cell(c.at[2])
		switch {
		case first == "" && second == "":
			it.values[slot] = whole
		case whole != "":
			it.values[slot] = whole
			r.cellErrorf(s, it, slot, format.CodeRepeatedField, "it is also given as a latitude and a longitude. Keep one of them")
		default:
			it.values[slot] = first + "; " + second
		}
		given = given || it.values[slot] != ""
	}
	if given {
		s.items = append(s.items, it)
	}
}

func (r *reader) cellErrorf(s *tableSheet, it *item, slot int, code, message string, args ...any) {
	it.faulted = true
	r.errorf(code, s.place(it, slot), message, args...)
}

// adopt puts each item in its owner's list. An item with no key is named by its position there, from 1.
func (r *reader) adopt(s *tableSheet) {
	t := s.table
	owns := slices.ContainsFunc(r.sheets, func(p *part) bool { return p.table != nil && p.table.owner == t })
	s.byName = map[string]*item{}
	for _, it := range s.items {
		owner, name := r.ownerOf(s, it)
		if owner == nil {
			continue
		}
		if owner.lists == nil {
			owner.lists = map[*table][]*item{}
		}
		if owner.lists[t] = append(owner.lists[t], it); !owns {
			continue
		}
		key := strconv.Itoa(len(owner.lists[t]))
		if t.key != nil {
			key, _ = cellText(it.values[t.key.slot])
		}
		if s.byName[name+key] == nil {
			s.byName[name+key] = it
		}
	}
}

// ownerOf finds the item that a row's owner columns name, and gives the start of the row's own name.
func (r *reader) ownerOf(s *tableSheet, it *item) (owner *item, name string) {
	owner = r.root
	for i, t := range s.table.owners() {
		slot := len(s.table.cells) + i
		var known map[string]*item
		if owners := r.tables[t]; owners != nil {
			known = owners.byName
		}
		key, err := cellText(it.values[slot])
		switch owner = known[name+key]; {
		case err != nil:
			r.cellErrorf(s, it, slot, format.CodeWrongValue, "%v", err)
		case key == "":
			r.cellErrorf(s, it, slot, format.CodeMissingField, "say which %s this belongs to", t.noun)
		case owner != nil:
			name += key + "\x00"
			continue
		case !r.halted:
			r.cellErrorf(s, it, slot, format.CodeWrongValue, "the sheet %s has no %s.%s", t.name, quoted(key), r.issues.Suggest(key, maps.Keys(known)))
		}
		return nil, ""
	}
	return owner, name
}

// convert turns the cells of one column into JSON. In the settings, that column holds many parts.
func (r *reader) convert(s *tableSheet, d dialect, parts []*part) {
	type spot struct {
		item *item
		part *part
		cell string
	}
	c := &cellReader{dialect: d, dates: dateColumn{order: r.order}}
	var undecided []spot
	var telling spot // the last cell that had a say in the order of dates
	read := func(at spot) {
		before := c.dates
		c.unit = s.columns[at.part.slot].unit
		value, err := c.read(at.cell, at.part.Field)
		if at.item.values[at.part.slot] = value; c.dates.undecided {
			undecided, c.dates.undecided = append(undecided, at), false
		} else if err != nil {
			r.cellErrorf(s, at.item, at.part.slot, format.CodeWrongValue, "%v", err)
		}
		if c.dates.dayFirst != before.dayFirst || c.dates.monthFirst != before.monthFirst || telling.item == nil && len(undecided) > 0 {
			telling = at
		}
	}
	for _, it := range s.items {
		for _, p := range parts {
			if cell := it.values[p.slot]; cell != "" {
				read(spot{it, p, cell})
			}
		}
	}
	if err := c.dates.settle(); err != nil {
		r.haltf(CodeAmbiguousDate, s.place(telling.item, telling.part.slot), "%v", err)
		return
	}
	if c.dates.halfConverted() {
		r.issues.Warnf(CodeAmbiguousDate, s.place(telling.item, telling.part.slot), "%s is text, while the dates up to the 12th, such as %s, are not. "+
			"Check that the spreadsheet program did not swap their day and month", quoted(telling.cell), c.dates.swappable)
	}
	for _, at := range undecided {
		read(at)
	}
}
