package models

import (
	"testing"

	"satisfactory/model/modeltest"
)

func TestEveryBuiltInModelKeepsItsPromises(t *testing.T) {
	for _, m := range Builtin() {
		t.Run(m.Name, func(t *testing.T) { modeltest.Run(t, m, 20_000) })
	}
}
