package sheet

import (
	"slices"
	"strings"

	"satisfactory/internal/format"
)

// settingNames gives the settings by each name that they may have: their label, and every tail of their path.
func (l *layout) settingNames() (known map[string]*part, labels []string) {
	known = map[string]*part{}
	for _, p := range l.settings.cells {
		known[fold(p.label)], labels = p, append(labels, p.label)
	}
	for _, p := range l.settings.cells {
		for tail := p.path; tail != ""; _, tail, _ = strings.Cut(tail, ".") {
			if known[fold(tail)] == nil {
				known[fold(tail)] = p
			}
		}
	}
	return known, labels
}

// readSettings reads rows of a name and a value. A row with no value, such as a title, says nothing.
func (r *reader) readSettings(from source) {
	s := r.newSheet(r.settings, from, len(r.settings.cells))
	s.items, s.rowOf = []*item{r.root}, map[int]int{}
	known, labels := r.settingNames()
	d, rows := r.rows(from, func(cell string) bool { return known[foldLabel(cell)] != nil })
	nameAt, valueAt, width := 0, 0, 0 // width is the header's, or 0 while there is none
	type stray struct{ place, name string }
	var unknown []stray
	for next := range rows {
		if width == 0 {
			nameAt = slices.IndexFunc(next.cells, func(cell string) bool { return cell != "" })
			valueAt = nameAt + 1
			if at := next.find("value"); at >= 0 && len(s.rowOf) == 0 && (at == valueAt || next.find("name") >= 0) {
				nameAt, valueAt, width = max(nameAt, next.find("name")), at, len(next.cells)
				continue
			}
		}
		label, value := next.cell(nameAt), next.cell(valueAt)
		name, remark := cutRemark(label)
		place := cellPlace(s.title, next.number, nameAt, label)
		switch p := known[fold(name)]; {
		case value == "":
		case label == "":
			r.errorf(format.CodeMissingField, place, "the value %s has no name", quoted(value))
		case p == nil:
			unknown = append(unknown, stray{place, name})
		case s.rowOf[p.slot] > 0:
			r.errorf(format.CodeRepeatedField, place, "row %d sets this too. Keep one of them", s.rowOf[p.slot])
		case s.ragged && len(next.cells) > max(width, valueAt+1):
			r.errorf(CodeBrokenFile, place, "there is more than a name and a value here. Put quotes around a value that has a comma or a semicolon in it")
		case !p.ReadOnly:
			s.rowOf[p.slot], r.root.values[p.slot] = next.number, value
			s.columns[p.slot] = column{at: [3]int{valueAt, -1, -1}, label: label, unit: unitOfWord[remark]}
		}
	}
	for _, u := range unknown {
		r.unknownSetting(u.place, u.name, labels, func(label string) bool { return s.rowOf[known[fold(label)].slot] > 0 })
	}
	r.convert(s, d, r.settings.cells)
}

// find gives the column that has this folded name, or -1.
func (r row) find(name string) int {
	return slices.IndexFunc(r.cells, func(cell string) bool { return fold(cell) == name })
}

func (r *reader) unknownSetting(place, name string, labels []string, isSet func(label string) bool) {
	match, _ := matchName(name, labels)
	if weight, exact := matchName(name+"Weight", labels); exact {
		match = weight
	}
	switch {
	case slices.ContainsFunc(r.input.Shape.Ignored, func(ignored string) bool { return fold(ignored) == fold(name) }):
	case match == "" || isSet(match):
		r.issues.Warnf(format.CodeUnknownField, place, "there is no such setting, so it is ignored")
	default:
		r.errorf(format.CodeUnknownField, place, "there is no such setting. Did you mean %q?%s", match, orRename)
	}
}
