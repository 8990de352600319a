package format

import (
	"slices"

	"satisfactory/model"
)

// recognise finds out whether a file's input stands in an envelope, and whose input it is. It stops at the first
// field that settles both, which is usually the first of all.
func recognise(catalog model.Catalog, modelName string, data []byte) (found *model.Model, enveloped bool, err error) {
	if modelName != "" {
		if found, err = catalog.Find(modelName); err != nil {
			return nil, false, err
		}
		catalog = model.Catalog{found}
	}
	r := newReader(data)
	var scan func(top bool)
	scan = func(top bool) {
		if r.dec.PeekKind() != '{' {
			r.whole()
			return
		}
		r.members(func(raw []byte) {
			name := string(raw)
			if top && (name == "modelInput" || name == "modelOutput") {
				enveloped = true
				scan(false)
				return
			}
			owners := slices.DeleteFunc(slices.Clone(catalog), func(m *model.Model) bool {
				field := InputShape(m).Field(name)
				return field == nil || !field.Required
			})
			if len(owners) == 1 {
				found, r.halted = owners[0], true
				return
			}
			enveloped = enveloped || top && (name == "config" || name == "metadata")
			r.whole()
		})
	}
	scan(true)
	if found != nil {
		return found, enveloped, nil
	}
	var clues []string
	for _, m := range catalog {
		var required []string
		for _, field := range InputShape(m).Fields {
			if field.Required {
				required = append(required, field.Name)
			}
		}
		clues = append(clues, listed(required, "and")+" ("+m.Name+")")
	}
	r.path = nil
	r.faultAt(0, CodeMissingField, "this is no model's input. Expected, at the top or under modelInput, the fields %s", listed(clues, "or"))
	return nil, false, Refusal(r.finish())
}
