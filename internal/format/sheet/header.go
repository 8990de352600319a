package sheet

import (
	"slices"
	"strings"
	"time"

	"satisfactory/internal/format"
)

// headerRows is how many rows that are not empty a header is looked for in.
const headerRows = 20

// heading is what a column's name stands for.
type heading struct {
	name string
	// slot is that of one of the table's cells or, after those, of one of its owners.
	slot int
	// half is 1 for a point's latitude and 2 for its longitude, and 0 for a whole value.
	half int
}

// column is where a sheet keeps one slot.
type column struct {
	// at holds the column of each heading.half, or -1.
	at    [3]int
	label string
	unit  time.Duration
}

// has reports whether the sheet gives the whole value, in one column or two, or else that half of it.
func (c column) has(half int) bool {
	return c.at[0] >= 0 || min(c.at[1], c.at[2]) >= 0 || c.at[half] >= 0
}

var halfNames = [3][]string{1: {"latitude", "lat"}, 2: {"longitude", "lon", "lng", "long"}}

// headings gives the names that a table's columns may have, by their folded form.
func (t *table) headings() map[string]heading {
	known := map[string]heading{}
	add := func(h heading) {
		if _, taken := known[fold(h.name)]; !taken {
			known[fold(h.name)] = h
		}
	}
	for _, p := range t.cells {
		add(heading{name: p.label, slot: p.slot})
	}
	for i, owner := range t.owners() {
		add(heading{name: t.ownerLabel(owner), slot: len(t.cells) + i})
	}
	for _, p := range t.cells {
		if p.Shape.Kind != format.Point {
			continue
		}
		// homeLocation may be split into homeLocationLatitude, homeLatitude or, as the first point, latitude.
		for _, prefix := range []string{"", strings.TrimSuffix(p.label, "Location") + " ", p.label + " "} {
			for half, names := range halfNames {
				for _, name := range names {
					add(heading{name: prefix + name, slot: p.slot, half: half})
				}
			}
		}
	}
	return known
}

// cutRemark parts a name such as "service duration (min)" from what it has in brackets.
func cutRemark(label string) (name, remark string) {
	if at := strings.IndexAny(label, "(["); at > 0 {
		return label[:at], fold(label[at:])
	}
	return label, ""
}

func foldLabel(label string) string {
	const longest = 200
	name, _ := cutRemark(label[:min(len(label), longest)])
	return fold(name)
}

// findHeader picks the first of the rows that has the most known names. The rows before it are a title.
func findHeader(rows []row, known map[string]heading) (index int, found bool) {
	most := 0
	for i, r := range rows {
		slots := map[heading]bool{}
		for _, cell := range r.cells {
			if h, ok := known[foldLabel(cell)]; ok {
				slots[h] = true
			}
		}
		if len(slots) > most {
			index, most = i, len(slots)
		}
	}
	return index, most > 0
}

// readHeader finds the column of each slot, and reports whether all that are required are there.
func (r *reader) readHeader(s *tableSheet, known map[string]heading) (complete bool) {
	var names []string
	for _, h := range known {
		// Short forms such as lat are too like other words to have near misses.
		if h.half == 0 || strings.HasSuffix(h.name, "itude") {
			names = append(names, h.name)
		}
	}
	slices.Sort(names)
	var unknown []int
	for at, label := range s.header.cells {
		place := cellPlace(s.title, s.header.number, at, label)
		name, remark := cutRemark(label)
		h, ok := known[fold(name)]
		if !ok {
			unknown = append(unknown, at)
			continue
		}
		c := &s.columns[h.slot]
		if first := c.at[h.half]; first >= 0 {
			r.errorf(format.CodeRepeatedField, place, "column %s holds the %s too. Keep one of them", columnName(first), h.name)
			continue
		}
		if c.at[h.half], c.unit = at, unitOfWord[remark]; h.half == 0 {
			c.label = label
		}
	}
	misspelt := map[int]bool{}
	for _, at := range unknown {
		label := s.header.cells[at]
		name, _ := cutRemark(label)
		match, _ := matchName(name, names)
		meant := known[fold(match)]
		if match != "" && s.columns[meant.slot].has(meant.half) {
			match = ""
		}
		if r.unknownColumn(s.table, cellPlace(s.title, s.header.number, at, label), name, match) {
			misspelt[meant.slot] = true
		}
	}
	complete = true
	for slot, c := range s.columns {
		switch name, required := s.table.slotName(slot); {
		case (c.at[1] < 0) != (c.at[2] < 0) && !misspelt[slot]:
			complete = false
			r.errorf(format.CodeMissingField, rowPlace(s.title, s.header.number), "%s needs a column for its latitude and one for its longitude, and has only one", name)
		case required && c.at[0] < 0 && min(c.at[1], c.at[2]) < 0:
			if complete = false; !misspelt[slot] {
				r.errorf(format.CodeMissingField, rowPlace(s.title, s.header.number), "there is no column %s, which is required", name)
			}
		}
	}
	return complete
}

// unknownColumn reports a name that is not known, and says whether it is taken for a misspelling of match, which may be "".
func (r *reader) unknownColumn(t *table, place, name, match string) (misspelt bool) {
	is := func(other string) bool { return fold(other) == fold(name) }
	if name == "" || slices.ContainsFunc(t.shape.Ignored, is) {
		return false
	}
	for _, p := range t.byPath {
		if p.table != nil && is(p.path) {
			r.errorf(format.CodeUnknownField, place, "these go in a sheet of their own, named %s, with a row for each and a column %s", p.label, p.table.ownerLabel(t))
			return false
		}
	}
	if match == "" {
		r.issues.Warnf(format.CodeUnknownField, place, "there is no such column, so it is ignored")
	} else {
		r.errorf(format.CodeUnknownField, place, "there is no such column. Did you mean %q?%s", match, orRename)
	}
	return match != ""
}

func (t *table) slotName(slot int) (name string, required bool) {
	if slot >= len(t.cells) {
		return t.ownerLabel(t.owners()[slot-len(t.cells)]), true
	}
	p := t.cells[slot]
	return p.label, p.Required && p.path == p.Name
}
