package format

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"

	"satisfactory/model"
	"satisfactory/protocol"
)

// Document is a problem that has the right shape, with its settings. It may still make no sense: see Compile.
type Document struct {
	Model *model.Model
	Input model.Input
	// RawInput is the input's JSON as it was written.
	RawInput []byte
	Config   protocol.Config
	// Relocate, if set, gives Compile's issues their places in what the JSON was made from, such as a workbook.
	Relocate func([]protocol.Issue) []protocol.Issue

	// source is the whole text, in which RawInput starts at inputOffset.
	source      []byte
	inputOffset int64
}

// envelope is what stands around an input: a request, or an earlier result.
type envelope struct {
	ModelInput  json.RawMessage `json:"modelInput"`
	ModelOutput json.RawMessage `json:"modelOutput"`
	Config      protocol.Config `json:"config"`
	_           struct{}        `ignore:"metadata,inputMetrics,kpis"`
}

var envelopeShape = ShapeOf(reflect.TypeFor[envelope]())

// ReadRequest reads {modelInput, config}, or an earlier result. Its error is a *protocol.Error that lists every fault.
func ReadRequest(m *model.Model, data []byte) (*Document, error) {
	d, _, faults := read(m, data, true)
	return d.unless(faults)
}

// ReadInput reads a bare input. Its error is a *protocol.Error that lists every fault.
func ReadInput(m *model.Model, data []byte) (model.Input, error) {
	d, _, faults := read(m, data, false)
	return d.Input, Refusal(faults)
}

// ReadFile reads a request, a bare input or an earlier result. Its fields tell which model it is, unless modelName
// does. When the shape is wrong, the *protocol.Error also lists what validation finds in the rest.
func ReadFile(catalog model.Catalog, modelName string, data []byte) (*Document, error) {
	m, enveloped, err := recognise(catalog, modelName, data)
	if err != nil {
		return nil, err
	}
	d, whole, faults := read(m, data, enveloped)
	if len(faults) > 0 && whole {
		faults = append(faults, d.errorsApartFrom(faults)...)
		slices.SortStableFunc(faults, func(a, b protocol.Issue) int { return cmp.Compare(a.Line, b.Line) })
	}
	return d.unless(faults)
}

// NewDocument wraps an input that was not read from JSON.
func NewDocument(m *model.Model, input model.Input, config protocol.Config) (*Document, error) {
	raw, err := Marshal(input)
	return &Document{Model: m, Input: input, RawInput: raw, Config: config}, err
}

// read gives what it could read, whether it got through an input to the end, and the faults.
func read(m *model.Model, data []byte, enveloped bool) (d *Document, whole bool, faults []protocol.Issue) {
	r := newReader(data)
	d = &Document{Model: m, Input: m.NewInput(), source: r.data}
	switch {
	case r.dec.PeekKind() != '{':
		if text := r.whole(); !r.halted {
			r.faultAt(0, CodeWrongValue, "%s, not %s", expected[Object], excerpt(text))
		}
	case enveloped:
		d.readEnvelope(r)
	default:
		d.readInput(r)
	}
	return d, !r.halted && d.RawInput != nil, r.finish()
}

func (d *Document) readEnvelope(r *reader) {
	configured := false
	r.members(func(name []byte) {
		switch name := string(name); {
		case name == "config" && configured || (name == "modelInput" || name == "modelOutput") && d.RawInput != nil:
			r.faultf(CodeRepeatedField, "%s is given twice, or as both modelInput and modelOutput", name)
			r.whole()
		case name == "config":
			configured = true
			r.path.push(name)
			r.value(reflect.ValueOf(&d.Config).Elem(), envelopeShape.Field(name).Shape, anyField)
			r.path.pop()
		case name == "modelInput" || name == "modelOutput":
			d.readInput(r)
		default:
			r.unknown(name, envelopeShape)
		}
	})
	if r.halted {
		return
	}
	r.faults = append(r.faults, locate(r.data, 0, CheckConfig(d.Model, d.Config))...)
	if d.RawInput == nil {
		r.path.push("modelInput")
		r.faultAt(0, CodeMissingField, `this field is required: a request is {"modelInput": {…}, "config": {…}}`)
	}
}

func (d *Document) readInput(r *reader) {
	isObject, start := r.dec.PeekKind() == '{', r.dec.InputOffset()
	if !isObject {
		r.whole()
		return
	}
	r.object(reflect.ValueOf(d.Input).Elem(), InputShape(d.Model))
	d.inputOffset = start + int64(bytes.IndexByte(r.data[start:], '{'))
	d.RawInput = r.data[d.inputOffset:r.dec.InputOffset()]
}

func (d *Document) unless(faults []protocol.Issue) (*Document, error) {
	if len(faults) > 0 {
		return nil, Refusal(faults)
	}
	return d, nil
}

// Refusal is the *protocol.Error that lists the errors among issues, or nil if there are none.
func Refusal(issues []protocol.Issue) error {
	faults := slices.DeleteFunc(slices.Clone(issues), func(i protocol.Issue) bool { return i.Severity != protocol.SeverityError })
	count := fmt.Sprintf("%d faults", len(faults))
	switch {
	case len(faults) == 0:
		return nil
	case len(faults) == 1:
		count = "a fault"
	case len(faults) >= mostFaultsReported:
		count = fmt.Sprintf("at least %d faults", mostFaultsReported)
	}
	return &protocol.Error{Code: protocol.CodeValidation, Message: "the input has " + count, Details: faults}
}

// errorsApartFrom validates an input that was read in part. What it finds in an item that the reader faulted is
// most likely that fault's echo, and is left out.
func (d *Document) errorsApartFrom(faults []protocol.Issue) []protocol.Issue {
	faulted := map[string]bool{}
	for _, f := range faults {
		item, _, inList := strings.Cut(f.Path, "]")
		switch field := InputShape(d.Model).Field(f.Path); {
		case f.Code == CodeUnknownField:
		case inList:
			faulted[item+"]"] = true
		case field != nil && field.Shape.Kind == List:
			return nil // with a whole list missing, every reference to it is broken
		default:
			faulted[f.Path] = true
		}
	}
	trial := *d
	trial.Config = protocol.Config{}
	_, issues := trial.Compile()
	return slices.DeleteFunc(issues, func(issue protocol.Issue) bool {
		echo := false
		for at := issue.Path; at != ""; at = parentPath(at) {
			echo = echo || faulted[at]
		}
		return echo
	})
}

// Compile validates the document under its Config's weights. The instance is nil if one of the issues is an error.
// Issues of a document that was read from JSON have their lines.
func (d *Document) Compile() (*model.Instance, []protocol.Issue) {
	instance, issues := d.Model.Compile(d.Input, d.Config.Model.Overrides)
	if d.Relocate != nil {
		issues = d.Relocate(issues)
	} else if d.source != nil {
		issues = numberLines(d.source, locate(d.source, d.inputOffset, issues))
	}
	return instance, issues
}

// Request writes the document as {modelInput, config}.
func (d *Document) Request() ([]byte, error) {
	if reflect.ValueOf(d.Config).IsZero() {
		return slices.Concat([]byte(`{"modelInput":`), d.RawInput, []byte("}")), nil
	}
	config, err := json.Marshal(d.Config)
	return slices.Concat([]byte(`{"modelInput":`), d.RawInput, []byte(`,"config":`), config, []byte("}")), err
}

// Marshal writes an input, or an output, as compact JSON.
func Marshal(input model.Input) ([]byte, error) {
	return jsonv2.Marshal(input, jsonv2.Deterministic(true))
}

// ReadChange reads the body of a request for a child dataset: {patch, config}, a bare patch, or nothing.
func ReadChange(m *model.Model, data []byte) (protocol.Change, error) {
	var change protocol.Change
	r := newReader(data)
	if len(bytes.TrimSpace(r.data)) == 0 {
		return change, nil
	}
	shape := ShapeOf(reflect.TypeOf(change))
	if patch := shape.Field("patch"); r.dec.PeekKind() == '[' {
		r.path.push(patch.Name)
		r.value(reflect.ValueOf(&change.Patch).Elem(), patch.Shape, patch)
	} else {
		r.value(reflect.ValueOf(&change).Elem(), shape, anyField)
	}
	if !r.halted {
		r.faults = append(r.faults, locate(r.data, 0, CheckConfig(m, change.Config))...)
	}
	return change, Refusal(r.finish())
}
