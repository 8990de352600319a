package format

import (
	"reflect"

	"satisfactory/model"
	"satisfactory/protocol"
)

// KeyedList is one of an input's top-level lists whose items a patch finds by key.
type KeyedList struct {
	*Field
	// Keys are the items' keys, in order.
	Keys []string
}

// KeyedLists gives those lists of an input.
func KeyedLists(m *model.Model, input model.Input) []KeyedList {
	var lists []KeyedList
	for _, field := range InputShape(m).Fields {
		if field.Shape.Kind != List || field.Shape.Elem.Key() == nil {
			continue
		}
		list := KeyedList{Field: field}
		if items := reflect.Indirect(reflect.ValueOf(input).Elem().Field(field.Index)); items.IsValid() {
			for _, item := range items.Seq2() {
				list.Keys = append(list.Keys, reflect.Indirect(item).Field(field.Shape.Elem.Key().Index).String())
			}
		}
		lists = append(lists, list)
	}
	return lists
}

// Path is the patch path of the item with that key.
func (l KeyedList) Path(key string) string {
	return protocol.ItemPath(l.Name, l.Shape.Elem.Key().Name, key)
}
