package format

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"satisfactory/model"
	"satisfactory/protocol"
)

// CodePatchFailed is the code of an operation that cannot be applied.
const CodePatchFailed = "PatchFailed"

// Patch applies operations to a copy of input, and then lets the model drop what refers to removed items. The result
// has the right shape. The error is a *protocol.Error that names the first operation that fails.
func Patch(m *model.Model, input model.Input, operations []protocol.PatchOperation) (model.Input, error) {
	patched := m.NewInput()
	copyInto(reflect.ValueOf(patched), reflect.ValueOf(input), InputShape(m), anyField)
	p := patcher{lists: map[*Field]*keyedList{}}
	for i, operation := range operations {
		if err := p.apply(reflect.ValueOf(patched).Elem(), InputShape(m), operation); err != nil {
			return nil, &protocol.Error{Code: protocol.CodeValidation, Message: "the patch cannot be applied", Details: []protocol.Issue{{
				Code: CodePatchFailed, Severity: protocol.SeverityError, Path: fmt.Sprintf("patch[%d]", i),
				Message: fmt.Sprintf("%s %.200s: %v", operation.Op, operation.Path, err),
			}}}
		}
	}
	for _, list := range p.lists {
		list.settle()
	}
	if reconciler, ok := patched.(model.Reconciler); ok {
		reconciler.Reconcile(input)
	}
	return patched, nil
}

type patcher struct {
	operation protocol.PatchOperation
	// lists holds the top-level lists that have been searched by key.
	lists map[*Field]*keyedList
}

func (p *patcher) apply(root reflect.Value, shape *Shape, operation protocol.PatchOperation) error {
	steps, err := splitPointer(operation.Path)
	switch {
	case err != nil:
		return err
	case operation.Op != "add" && operation.Op != "remove" && operation.Op != "replace":
		return errors.New("op must be add, remove or replace")
	case operation.Op != "remove" && len(operation.Value) == 0:
		return errors.New("a value is required")
	}
	p.operation = operation
	if field := shape.Field(steps[0]); field != nil && field.Shape.Kind == List && field.Shape.Elem.Key() != nil {
		if p.lists[field] == nil {
			p.lists[field] = newKeyedList(Settle(root.Field(field.Index)), field)
		}
		list := p.lists[field]
		if done, err := p.byKey(list, steps[1:]); done {
			return err
		}
		list.settle()
		if len(steps) > 2 || len(steps) == 2 && operation.Op == "replace" {
			at, err := position(list.items, field.Shape.Elem, steps[1], false)
			if err != nil {
				return err
			}
			return p.inItem(list, at, steps[2:])
		}
	}
	return p.descend(root, shape, anyField, steps)
}

// descend follows steps from v, and applies the operation where they end.
func (p *patcher) descend(v reflect.Value, shape *Shape, rules *Field, steps []string) error {
	if len(steps) == 0 {
		return p.set(v, shape, rules)
	}
	switch {
	case shape.Kind == Object:
		return p.inObject(Settle(v), shape, steps)
	case shape.Kind == Map:
		return p.inMap(Settle(v), shape, steps)
	case shape.Elem != nil:
		return p.inList(Settle(v), shape, rules, steps)
	}
	return fmt.Errorf("there is no %.40q inside a single value", steps[0])
}

// set gives v the operation's value, or takes its value away.
func (p *patcher) set(v reflect.Value, shape *Shape, rules *Field) error {
	v.SetZero()
	present := false
	if p.operation.Op != "remove" {
		r := newReader(p.operation.Value)
		present = r.value(v, shape, rules)
		if faults := r.finish(); len(faults) > 0 {
			texts := make([]string, len(faults))
			for i, fault := range faults {
				texts[i] = fault.String()
			}
			return errors.New(strings.Join(texts, "; "))
		}
	}
	if !present && rules.Required {
		return errors.New("a value is required there")
	}
	return nil
}

func (p *patcher) inObject(v reflect.Value, shape *Shape, steps []string) error {
	field := shape.Field(steps[0])
	if field == nil {
		return fmt.Errorf("%.40q: %s", steps[0], noSuchField(steps[0], shape))
	}
	if other := shape.Field(field.Excludes); other != nil && p.operation.Op != "remove" {
		v.Field(other.Index).SetZero()
	}
	return p.descend(v.Field(field.Index), field.Shape, field, steps[1:])
}

func (p *patcher) inMap(v reflect.Value, shape *Shape, steps []string) error {
	key, item := reflect.ValueOf(steps[0]).Convert(v.Type().Key()), reflect.New(v.Type().Elem()).Elem()
	if old := v.MapIndex(key); old.IsValid() {
		item.Set(old)
	} else if p.operation.Op != "add" || len(steps) > 1 {
		return fmt.Errorf("nothing matches %.40q", steps[0])
	}
	if p.operation.Op == "remove" && len(steps) == 1 {
		v.SetMapIndex(key, reflect.Value{})
		return nil
	}
	if v.IsNil() {
		v.Set(reflect.MakeMap(v.Type()))
	}
	err := p.descend(item, shape.Elem, itemRules, steps[1:])
	v.SetMapIndex(key, item)
	return err
}

// itemRules are the rules of an item of a list or a map, which cannot be absent.
var itemRules = &Field{Required: true, Limit: defaultListLimit}

func (p *patcher) inList(v reflect.Value, shape *Shape, rules *Field, steps []string) error {
	resizes := len(steps) == 1 && p.operation.Op != "replace"
	inserts := resizes && p.operation.Op == "add"
	at, err := position(v, shape.Elem, steps[0], inserts)
	switch {
	case err != nil:
		return err
	case resizes && shape.Len > 0:
		return fmt.Errorf("the list always has %d items; replace one", shape.Len)
	case inserts && v.Len() >= rules.Limit:
		return fmt.Errorf("the limit is %d items", rules.Limit)
	case inserts:
		v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
		reflect.Copy(v.Slice(at+1, v.Len()), v.Slice(at, v.Len()))
	case resizes:
		v.Set(reflect.AppendSlice(v.Slice(0, at), v.Slice(at+1, v.Len())))
		return nil
	}
	return p.descend(v.Index(at), shape.Elem, itemRules, steps[1:])
}
