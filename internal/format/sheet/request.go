package sheet

import (
	"errors"
	"slices"
	"strings"

	"satisfactory/internal/format"
	"satisfactory/model"
	"satisfactory/protocol"
)

// document hands what was read to the strict reader.
func (r *reader) document(m *model.Model) (*format.Document, error) {
	request := append(r.appendFields([]byte(`{"modelInput":{`), r.input, r.root), `},"config":{`...)
	request = append(r.appendFields(request, r.config, r.root), "}}"...)
	if len(request) > protocol.MaxRequestBytes {
		return nil, refuse(format.CodeLimitExceeded, "", "%s", tooLarge)
	}
	r.release()
	d, err := format.ReadFile(model.Catalog{m}, m.Name, request)
	if refusal, ok := errors.AsType[*protocol.Error](err); ok {
		return nil, format.Refusal(r.relocate(refusal.Details))
	} else if err != nil {
		return nil, err
	}
	d.Relocate = r.relocate
	if r.issues.HasErrors() {
		_, issues := d.Compile()
		return nil, format.Refusal(issues)
	}
	return d, nil
}

// release lets go of the cells. The reader lives on through the solve, and needs only their places.
func (r *reader) release() {
	for _, s := range r.tables {
		s.open, s.byName = nil, nil
		for _, it := range s.items {
			it.values = nil
		}
	}
	for _, s := range r.matrices {
		s.values = nil
	}
}

// appendFields writes the members of an object that are given.
func (r *reader) appendFields(text []byte, object *part, it *item) []byte {
	start := len(text)
	for _, p := range object.parts {
		if p.slot >= 0 && it.values[p.slot] == "" {
			continue
		}
		before := len(text)
		if before > start {
			text = append(text, ',')
		}
		text = append(append(append(text, '"'), p.Name...), `":`...)
		value := len(text)
		if text = r.appendValue(text, p, it); p.slot < 0 && len(text) == value+len("[]") && !p.Required {
			text = text[:before]
		}
	}
	return text
}

func (r *reader) appendValue(text []byte, p *part, it *item) []byte {
	switch {
	case p.slot >= 0:
		return append(text, it.values[p.slot]...)
	case p.Shape.Kind == format.Object:
		return append(r.appendFields(append(text, '{'), p, it), '}')
	}
	text = append(text, '[')
	for i, child := range it.lists[p.table] {
		if i > 0 {
			text = append(text, ',')
		}
		text = r.appendValue(text, p.table.item, child)
	}
	for matrix, s := range r.matrices {
		switch p {
		case matrix:
			text = append(text, s.values...)
		case matrix.labels:
			text = append(text, strings.Join(s.labels, ",")...)
		}
	}
	return append(text, ']')
}

// relocate gives the reader's own issues, and then those of the request, each at its place in the sheets.
func (r *reader) relocate(issues []protocol.Issue) []protocol.Issue {
	placed := slices.Clone(r.issues.List())
	for _, issue := range issues {
		place, it := r.locate(issue.Path)
		if r.faulted[place] || it.faulted && issue.Code != format.CodeMissingField && issue.Code != format.CodeWrongValue {
			continue
		}
		issue.Path, issue.Line, issue.Message = place, 0, r.reword(issue.Message)
		placed = append(placed, issue)
	}
	return inSheetOrder(placed)
}
