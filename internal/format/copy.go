package format

import "reflect"

// copyInto gives the zero value to what the reader would make of from's JSON, many times faster. Like the reader, it
// drops what is read-only, and says whether there was anything: nil, "" and an empty list are absent.
func copyInto(to, from reflect.Value, shape *Shape, rules *Field) (present bool) {
	if from = reflect.Indirect(from); !from.IsValid() {
		return false
	}
	switch shape.Kind {
	case Object:
		to = Settle(to)
		for _, field := range shape.Fields {
			if !field.ReadOnly {
				copyInto(to.Field(field.Index), from.Field(field.Index), field.Shape, field)
			}
		}
	case List, Amount, MatrixRow, Raw:
		if from.Len() == 0 && !rules.Required {
			return false
		}
		if to = Settle(to); shape.Len == 0 {
			to.Set(reflect.MakeSlice(to.Type(), from.Len(), from.Len()))
		}
		if shape.Kind != List {
			reflect.Copy(to, from)
			break
		}
		for i := range from.Len() {
			copyInto(to.Index(i), from.Index(i), shape.Elem, anyField)
		}
	case Map:
		if from.IsNil() {
			return false
		}
		to = Settle(to)
		to.Set(reflect.MakeMap(to.Type()))
		for key, value := range from.Seq2() {
			if item := reflect.New(to.Type().Elem()).Elem(); copyInto(item, value, shape.Elem, anyField) {
				to.SetMapIndex(key, item)
			}
		}
	case String, Ref, Date, DateTime:
		if from.IsZero() {
			return false
		}
		fallthrough
	default:
		Settle(to).Set(from)
	}
	return true
}
