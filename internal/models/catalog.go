// Package models is the catalog of the models that come with sat.
package models

import (
	"satisfactory/internal/models/roster"
	"satisfactory/internal/models/routing"
	"satisfactory/model"
)

// Builtin lists the models that come with sat.
func Builtin() model.Catalog {
	return model.Catalog{roster.Model(), routing.Model()}
}
