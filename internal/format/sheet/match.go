package sheet

import (
	"fmt"
	"strings"

	"satisfactory/internal/format"
	"satisfactory/model"
)

// recognise finds the model whose sheets are there.
func recognise(catalog model.Catalog, name string, sources []source) (*model.Model, error) {
	if name != "" {
		return catalog.Find(name)
	}
	var best *model.Model
	var most int
	var clues []string
	for _, m := range catalog {
		var all, required []string
		for _, p := range layoutOf(m).sheets {
			if all = append(all, p.label); p.Required {
				required = append(required, p.label)
			}
		}
		clues = append(clues, fmt.Sprintf("%s (%s)", strings.Join(required, " and "), m.Name))
		likeness := 0
		for _, s := range sources {
			if match, exact := matchName(s.name, all); exact {
				likeness += 2
			} else if match != "" {
				likeness++
			}
		}
		if likeness > most {
			best, most = m, likeness
		}
	}
	if best == nil {
		return nil, refuse(format.CodeMissingField, "", "this is no model's input. Expected sheets, or CSV files, named %s", strings.Join(clues, " or "))
	}
	return best, nil
}

// matchSheets gives the sources by the names that they have in the layout.
func (r *reader) matchSheets(sources []source) map[string]source {
	known := []string{settingsSheet}
	for _, p := range r.sheets {
		known = append(known, p.label)
	}
	found := map[string]source{}
	for _, s := range sources {
		match, exact := matchName(s.name, known)
		if other, twice := found[match]; exact && twice {
			r.haltf(format.CodeRepeatedField, s.title, "%s holds the %s too. Keep one of them", other.title, match)
		} else if exact {
			found[match] = s
		}
	}
	for _, s := range sources {
		match, exact := matchName(s.name, known)
		switch _, there := found[match]; {
		case exact || isEmpty(s):
		case match == "" || there:
			r.issues.Warnf(CodeUnknownSheet, s.title, "this is ignored. The sheets that are read are %s", strings.Join(known, ", "))
		default:
			r.errorf(CodeUnknownSheet, s.title, "there is no such sheet. Did you mean %q?%s", match, orRename)
			found[match] = s
		}
	}
	return found
}

func isEmpty(s source) bool {
	_, rows := s.open(func(string) bool { return false })
	for range rows {
		return false
	}
	return true
}
