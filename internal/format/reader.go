package format

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"satisfactory/model"
	"satisfactory/protocol"
)

// The codes of the reader's faults.
const (
	CodeBrokenJSON     = "BrokenJSON"
	CodeUnknownField   = "UnknownField"
	CodeRepeatedField  = "RepeatedField"
	CodeMissingField   = "MissingField"
	CodeWrongValue     = "WrongValue"
	CodeLimitExceeded  = "LimitExceeded"
	mostFaultsReported = 1000
)

// reader reads one JSON text into Go values. It notes a fault and reads on, until the JSON itself is broken.
type reader struct {
	data   []byte
	dec    *jsontext.Decoder
	path   path
	faults []fault
	// halted says that nothing more can be read.
	halted  bool
	scratch []byte
	// known holds dates, times and durations by their text. They are slow to read, and a problem repeats a few.
	known [Duration + 1]map[string]reflect.Value
}

type fault struct {
	protocol.Issue
	offset int64
}

// anyField is the rules of a value that belongs to no field.
var anyField = &Field{Limit: defaultListLimit}

var byteOrderMark = []byte("\ufeff")

func newReader(data []byte) *reader {
	data = bytes.TrimPrefix(data, byteOrderMark)
	// The decoder reads a bytes.Buffer in place. Repeated names are found here, faster and with their path.
	return &reader{data: data, dec: jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true))}
}

func (r *reader) faultAt(offset int64, code, format string, args ...any) {
	if r.halted {
		return
	}
	issue := protocol.Issue{Code: code, Severity: protocol.SeverityError, Path: r.path.String(), Message: fmt.Sprintf(format, args...)}
	r.faults = append(r.faults, fault{issue, offset})
	if len(r.faults) == mostFaultsReported {
		r.faults[len(r.faults)-1].Message += fmt.Sprintf(" (reading stopped after %d faults)", mostFaultsReported)
		r.halted = true
	}
}

func (r *reader) faultf(code, format string, args ...any) {
	r.faultAt(r.dec.InputOffset(), code, format, args...)
}

// ok halts the reader if err says that the JSON is broken.
func (r *reader) ok(err error) bool {
	if err == nil {
		return !r.halted
	}
	offset := r.dec.InputOffset()
	if syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err); isSyntax {
		offset, err = syntax.ByteOffset, syntax.Err
	}
	switch rest := r.data[min(offset, int64(len(r.data))):]; {
	case len(bytes.TrimSpace(r.data)) == 0:
		r.faultAt(0, CodeBrokenJSON, "there is nothing here; expected JSON")
	case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF):
		r.faultAt(int64(len(r.data)), CodeBrokenJSON, "the JSON ends too soon: a quote, bracket or brace is not closed")
	case notUTF8(rest):
		r.faultAt(offset, CodeBrokenJSON, "this is not UTF-8 text. Save it again with the encoding UTF-8")
	default:
		r.faultAt(offset, CodeBrokenJSON, "this is not valid JSON: %v", err)
	}
	r.halted = true
	return false
}

// finish checks that nothing follows the value, and gives the faults in order, with their lines.
func (r *reader) finish() []protocol.Issue {
	if !r.halted {
		if _, err := r.dec.ReadToken(); !errors.Is(err, io.EOF) {
			r.faultf(CodeBrokenJSON, "more text follows the end of the JSON")
		}
	}
	return numberLines(r.data, r.faults)
}

// value reads into v, and says whether there was anything to read: null, "" and [] are absent.
func (r *reader) value(v reflect.Value, shape *Shape, rules *Field) (present bool) {
	switch next := r.dec.PeekKind(); {
	case next == '{' && shape.Kind == Object:
		r.object(Settle(v), shape)
	case next == '{' && shape.Kind == Map:
		r.entries(Settle(v), shape)
	case next == '[' && shape.Kind == List:
		return r.list(v, shape, rules)
	default:
		text := r.whole()
		if r.halted || shape.Kind != Raw && isAbsent(text) {
			return false
		}
		if err := r.knownLeaf(Settle(v), shape, rules, text); err != nil {
			r.faultAt(r.dec.InputOffset()-int64(len(text)), CodeWrongValue, "%v, not %s", err, excerpt(text))
			v.SetZero()
		}
	}
	return true
}

// whole reads the next value as text, which is good until the next read.
func (r *reader) whole() jsontext.Value {
	text, err := r.dec.ReadValue()
	if r.ok(err) && (text[0] == '[' || text[0] == '{') && nestsDeeper(text, protocol.MaxNesting-r.dec.StackDepth()) {
		r.faultAt(r.dec.InputOffset()-int64(len(text)), CodeLimitExceeded, "JSON may be nested at most %d deep", protocol.MaxNesting)
		r.halted = true
	}
	return text
}

// members calls read for each member of the object that comes next, with its name, which is good until the next read.
func (r *reader) members(read func(name []byte)) {
	if _, err := r.dec.ReadToken(); !r.ok(err) {
		return
	}
	for r.dec.PeekKind() != '}' {
		quoted, err := r.dec.ReadValue()
		if !r.ok(err) {
			return
		}
		if read(r.unquote(quoted)); r.halted {
			return
		}
	}
	_, err := r.dec.ReadToken()
	r.ok(err)
}

func (r *reader) object(v reflect.Value, shape *Shape) {
	var named, given uint64
	start := r.dec.InputOffset()
	r.members(func(name []byte) {
		field := shape.byName[string(name)]
		if field == nil {
			r.unknown(string(name), shape)
			return
		}
		r.path.push(field.Name)
		bit := uint64(1) << field.Index
		switch {
		case named&bit != 0:
			r.faultf(CodeRepeatedField, "the field is given twice")
			r.whole()
		case field.ReadOnly:
			r.whole()
		case r.value(v.Field(field.Index), field.Shape, field):
			given |= bit
		}
		named |= bit
		r.path.pop()
	})
	for _, field := range shape.Fields {
		if field.Required && given&(1<<field.Index) == 0 {
			r.path.push(field.Name)
			r.faultAt(start+int64(bytes.IndexByte(r.data[start:], '{')), CodeMissingField, "this field is required")
			r.path.pop()
		}
	}
}

// unknown skips the value of a name that is not one of shape's fields.
func (r *reader) unknown(name string, shape *Shape) {
	if !slices.Contains(shape.Ignored, name) {
		r.path.push(name)
		r.faultf(CodeUnknownField, "%s", noSuchField(name, shape))
		r.path.pop()
	}
	r.whole()
}

func noSuchField(name string, shape *Shape) string {
	if nearest, ok := model.Nearest(name, shape.Names()); ok {
		return fmt.Sprintf("there is no such field. Did you mean %q?", nearest)
	}
	return "there is no such field. The fields here are " + listed(slices.Collect(shape.Names()), "and")
}

func (r *reader) entries(v reflect.Value, shape *Shape) {
	v.Set(reflect.MakeMap(v.Type()))
	r.members(func(name []byte) {
		key, item := reflect.ValueOf(string(name)).Convert(v.Type().Key()), reflect.New(v.Type().Elem()).Elem()
		r.path.push(key.String())
		switch {
		case v.MapIndex(key).IsValid():
			r.faultf(CodeRepeatedField, "the name is given twice")
		case v.Len() == defaultListLimit:
			r.faultf(CodeLimitExceeded, "at most %d entries are allowed", defaultListLimit)
			r.halted = true
		}
		if r.value(item, shape.Elem, anyField) {
			v.SetMapIndex(key, item)
		}
		r.path.pop()
	})
}

func (r *reader) list(target reflect.Value, shape *Shape, rules *Field) (present bool) {
	if _, err := r.dec.ReadToken(); !r.ok(err) {
		return false
	}
	start, count := r.dec.InputOffset(), 0
	for ; r.dec.PeekKind() != ']' && !r.halted; count++ {
		v := Settle(target)
		switch {
		case count == rules.Limit:
			r.faultAt(start, CodeLimitExceeded, "the limit is %d items, and there are more", rules.Limit)
			r.halted = true
			return true
		case shape.Len == 0:
			if count == v.Cap() {
				v.Grow(max(1, count)) // append would grow a long list by a quarter, and copy it five times as much
			}
			v.SetLen(count + 1)
		case count >= shape.Len:
			r.whole()
			continue
		}
		r.path.pushIndex(count)
		if blank := r.dec.PeekKind() == '"' && shape.Elem.Kind == String; !r.value(v.Index(count), shape.Elem, anyField) && !blank {
			r.faultf(CodeWrongValue, "an item of a list cannot be empty")
		}
		r.path.pop()
	}
	if _, err := r.dec.ReadToken(); !r.ok(err) {
		return true
	}
	switch {
	case count == 0 && rules.Required && shape.Len == 0:
		// An empty plan is well formed and makes no sense, which is for the model to say.
		Settle(target).Set(reflect.MakeSlice(Settle(target).Type(), 0, 0))
		return true
	case count > 0 && shape.Len > 0 && count != shape.Len:
		r.faultAt(start, CodeWrongValue, "expected %d items, not %d", shape.Len, count)
	}
	return count > 0
}
