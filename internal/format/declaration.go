package format

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"time"

	"satisfactory/model"
	"satisfactory/protocol"
)

// Extend adds models to a catalog, and says what is wrong with the way that any of them is declared.
func Extend(catalog model.Catalog, more ...*model.Model) (model.Catalog, error) {
	for _, m := range more {
		err := checkDeclaration(m)
		if slices.Contains(catalog.Names(), m.Name) {
			err = errors.New("another model has that name")
		}
		if err != nil {
			return nil, fmt.Errorf("the model %q: %w", m.Name, err)
		}
		catalog = append(catalog, m)
	}
	return catalog, nil
}

func checkDeclaration(m *model.Model) error {
	word := regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]*$`)
	for _, part := range [][2]string{{"Name", m.Name}, {"Version", m.Version}, {"Entity", m.Entity}} {
		if !word.MatchString(part[1]) {
			return fmt.Errorf("its %s is a step of a URL, so it needs letters, digits and hyphens, and not %q", part[0], part[1])
		}
	}
	for i, c := range m.Constraints {
		switch {
		case !word.MatchString(c.Key) || slices.ContainsFunc(m.Constraints[:i], func(other protocol.Constraint) bool { return other.Key == c.Key }):
			return fmt.Errorf("constraint %d needs a Key of its own, of letters and digits, and not %q", i, c.Key)
		case !slices.Contains([]protocol.Level{protocol.Hard, protocol.Medium, protocol.Soft}, c.Level):
			return fmt.Errorf("the constraint %s needs a Level: protocol.Hard, Medium or Soft", c.Key)
		}
	}
	if m.NewInput == nil {
		return errors.New("it has no NewInput")
	}
	return checkType(reflect.TypeOf(m.NewInput()), nil)
}

// checkType finds what encoding/json would write and the reader would then refuse. within are the structs around t.
func checkType(t reflect.Type, within []reflect.Type) error {
	if _, whole := kindOfType[t]; whole {
		return nil
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return checkType(t.Elem(), within)
	case reflect.String, reflect.Bool, reflect.Int, reflect.Int32, reflect.Int64, reflect.Float64:
		return nil
	case reflect.Struct:
	default:
		return fmt.Errorf("an input cannot hold a %s", t)
	}
	switch {
	case t == reflect.TypeFor[time.Time]():
		return errors.New("use model.DateTime or model.Date in place of time.Time")
	case slices.Contains(within, t):
		return fmt.Errorf("a %s cannot hold another", t)
	}
	for field := range t.Fields() {
		switch tag := field.Tag.Get("json"); {
		case tag == "-" || !field.IsExported() && !field.Anonymous:
		case tag == "" || tag[0] == ',':
			return fmt.Errorf("%s needs a json tag that names it", field.Name)
		default:
			if err := checkType(field.Type, append(within, t)); err != nil {
				return fmt.Errorf("%s: %w", field.Name, err)
			}
		}
	}
	return nil
}
