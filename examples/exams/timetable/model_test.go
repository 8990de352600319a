package timetable

import (
	"testing"

	"satisfactory/model/modeltest"
)

func TestTheModelKeepsItsPromises(t *testing.T) { modeltest.Run(t, Model, 200_000) }
