package format

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"strconv"
	"strings"

	"satisfactory/model"
	"satisfactory/protocol"
)

var unescapePointer = strings.NewReplacer("~1", "/", "~0", "~")

// splitPointer cuts a patch path into its steps. As in JSON Pointer, ~1 is a slash and ~0 a tilde, but inside
// [key=value] a slash may also stand as it is.
func splitPointer(pointer string) ([]string, error) {
	if !strings.HasPrefix(pointer, "/") {
		return nil, errors.New("a path starts with a slash, as in /shifts/[id=mon-early]")
	}
	var steps []string
	for rest, more := pointer[1:], true; more; {
		if len(steps) == protocol.MaxNesting {
			return nil, fmt.Errorf("a path has at most %d steps", protocol.MaxNesting)
		}
		var step string
		if !strings.HasPrefix(rest, "[") {
			step, rest, more = strings.Cut(rest, "/")
		} else if step, rest, more = strings.Cut(rest, "]/"); more {
			step += "]"
		}
		steps = append(steps, unescapePointer.Replace(step))
	}
	return steps, nil
}

// selector reads a step of the form [key=value].
func selector(step string) (key, value string, ok bool) {
	if len(step) < 2 || step[0] != '[' || step[len(step)-1] != ']' {
		return "", "", false
	}
	return strings.Cut(step[1:len(step)-1], "=")
}

// position finds the item of a list that a step names. To insert, the step may also name the list's end.
func position(list reflect.Value, item *Shape, step string, inserts bool) (int, error) {
	key, value, isSelector := selector(step)
	if !isSelector {
		at, err := strconv.Atoi(step)
		switch {
		case inserts && (step == "-" || err == nil && at == list.Len()):
			return list.Len(), nil
		case err != nil || at < 0 || at >= list.Len():
			return 0, fmt.Errorf("nothing matches %.40q in a list of %d. Name an item by its number from 0, or as [key=value]", step, list.Len())
		}
		return at, nil
	}
	field := item.Field(key)
	if field == nil {
		return 0, fmt.Errorf("the items of this list have no field %.40q", key)
	}
	found := -1
	for i := range list.Len() {
		if textOf(Settle(list.Index(i)).Field(field.Index)) != value {
			continue
		}
		if found >= 0 {
			return 0, fmt.Errorf("more than one item matches %.80s", step)
		}
		found = i
	}
	if found < 0 {
		return 0, fmt.Errorf("nothing matches %.80s", step)
	}
	return found, nil
}

func textOf(v reflect.Value) string {
	switch v = reflect.Indirect(v); {
	case !v.IsValid():
		return ""
	case v.Kind() == reflect.String:
		return v.String()
	}
	return fmt.Sprint(v.Interface())
}

// keyedList finds, adds and removes the items of a top-level list by key in constant time, so that a long patch of a
// large input costs their sum and not their product. Removed items stay in place until settle.
type keyedList struct {
	items     reflect.Value
	field     *Field
	positions map[string]int // nil until needed
	removed   map[int]bool
	given     map[string]bool // the keys before the patch
}

func newKeyedList(items reflect.Value, field *Field) *keyedList {
	l := &keyedList{items: items, field: field, given: make(map[string]bool, items.Len())}
	for i := range items.Len() {
		l.given[l.keyAt(i)] = true
	}
	return l
}

func (l *keyedList) keyAt(i int) string {
	return textOf(Settle(l.items.Index(i)).Field(l.field.Shape.Elem.Key().Index))
}

func (l *keyedList) find(key string) (int, error) {
	if l.positions == nil {
		l.positions, l.removed = make(map[string]int, l.items.Len()), map[int]bool{}
		for i := l.items.Len() - 1; i >= 0; i-- {
			l.positions[l.keyAt(i)] = i
		}
	}
	at, ok := l.positions[key]
	if !ok {
		hint := new(model.Issues).Suggest(key, maps.Keys(l.positions))
		return 0, fmt.Errorf("nothing in %s has the %s %.80q.%s", l.field.Name, l.field.Shape.Elem.Key().Name, key, hint)
	}
	return at, nil
}

// settle takes the removed items out, after which positions are no longer known.
func (l *keyedList) settle() {
	if len(l.removed) > 0 {
		kept := 0
		for i := range l.items.Len() {
			if !l.removed[i] {
				l.items.Index(kept).Set(l.items.Index(i))
				kept++
			}
		}
		l.items.SetLen(kept)
	}
	l.positions, l.removed = nil, nil
}

// byKey applies the operation if its steps below the list append an item or address one by key.
func (p *patcher) byKey(list *keyedList, steps []string) (done bool, err error) {
	if len(steps) == 0 {
		return false, nil
	}
	item, op := list.field.Shape.Elem, p.operation.Op
	at := list.items.Len()
	switch key, value, _ := selector(steps[0]); {
	case op == "add" && len(steps) == 1 && steps[0] == "-" && at < list.field.Limit:
		err = p.inList(list.items, list.field.Shape, list.field, steps)
	case key != item.Key().Name || op == "add" && len(steps) == 1:
		return false, nil
	default:
		if at, err = list.find(value); err != nil {
			return true, err
		}
		delete(list.positions, value)
		if op == "remove" && len(steps) == 1 {
			list.removed[at] = true
			return true, nil
		}
		err = p.inItem(list, at, steps[1:])
	}
	if err == nil && list.positions != nil {
		list.positions[list.keyAt(at)] = at
	}
	return true, err
}

// inItem applies the operation to an item that stays in its list. Its key must not vanish, which a model would take for
// the item's removal. Only an item that this patch added, or one of two with the same key, can have another.
func (p *patcher) inItem(list *keyedList, at int, steps []string) error {
	item, was := list.field.Shape.Elem, list.keyAt(at)
	if err := p.descend(list.items.Index(at), item, itemRules, steps); err != nil || list.keyAt(at) == was || !list.given[was] {
		return err
	}
	for twin := range list.items.Len() {
		if !list.removed[twin] && list.keyAt(twin) == was {
			if list.positions != nil {
				list.positions[was] = twin
			}
			return nil
		}
	}
	return fmt.Errorf("the %s %.80q cannot be changed, because the plan knows the item by it. Remove the item and add a new one instead", item.Key().Name, was)
}
