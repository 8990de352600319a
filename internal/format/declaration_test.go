package format_test

import (
	"fmt"
	"testing"
	"time"

	"satisfactory/internal/format"
	"satisfactory/internal/models/toy"
	"satisfactory/model"
	"satisfactory/protocol"

	"satisfactory/internal/expect"
)

type holding[T any] struct {
	model.Input `json:"-"`
	Items       []T `json:"items"`
}

type nested struct {
	Parts []nested `json:"parts"`
}

func holds[T any](m *model.Model) { m.NewInput = func() model.Input { return new(holding[T]) } }

func TestAFaultyDeclarationIsNamed(t *testing.T) {
	for want, change := range map[string]func(*model.Model){
		"<nil>":                            holds[map[string]*model.DateTime],
		"another model has that name":      func(m *model.Model) { m.Name = "toy" },
		"its Name is a step of a URL":      func(m *model.Model) { m.Name = "job shop" },
		"its Entity is a step of a URL":    func(m *model.Model) { m.Entity = "" },
		"constraint 1 needs a Key":         func(m *model.Model) { m.Constraints = []protocol.Constraint{m.Constraints[0], m.Constraints[0]} },
		"late needs a Level":               func(m *model.Model) { m.Constraints = []protocol.Constraint{{Key: "late"}} },
		"no NewInput":                      func(m *model.Model) { m.NewInput = nil },
		"Items: use model.DateTime":        holds[time.Time],
		"Items: an input cannot hold a ui": holds[uint],
		"Items: Size needs a json tag":     holds[struct{ Size int }],
		"Items: Job needs a json tag":      holds[struct{ toy.Job }],
		"cannot hold another":              holds[nested],
	} {
		m := *toy.Model
		m.Name = "other"
		change(&m)
		_, err := format.Extend(model.Catalog{toy.Model}, &m)
		expect.Contains(t, "the fault", fmt.Sprint(err), want)
	}
}
