package routing

import (
	"fmt"
	"math"
	"slices"

	"satisfactory/internal/models/routing/travel"
	"satisfactory/model"
)

const defaultSpeedKmh = 50

func (c *compiler) readTravel() {
	var given Travel
	if c.input.Travel != nil {
		given = *c.input.Travel
	}
	kind := c.input.travelType()
	for _, f := range []struct {
		name, belongsTo string
		given           bool
	}{
		{"speedKmh", haversine, given.SpeedKmh != nil}, {"rounding", planar, given.Rounding != ""},
		{"locations", matrix, len(given.Locations) > 0}, {"durations", matrix, len(given.Durations) > 0},
	} {
		if f.given && f.belongsTo != kind {
			c.issues.Errorf(codeTravelInvalid, "travel."+f.name, "%s has no meaning for the type %s. Remove it, or set type to %s", f.name, kind, f.belongsTo)
		}
	}
	switch kind {
	case matrix:
		c.readMatrix(given)
	case planar:
		c.roads = travel.Plane(given.Rounding == roundDown)
	default:
		speed := valueOr(given.SpeedKmh, defaultSpeedKmh)
		if !(speed > 0) {
			c.issues.Errorf(codeTravelInvalid, "travel.speedKmh", "the speed is %v, and must be above zero", speed)
		}
		c.roads = travel.Sphere(speed)
	}
}

func (c *compiler) readMatrix(given Travel) {
	c.roads, c.matrixRows = travel.Matrix(given.Durations), make(map[model.Point]int32, len(given.Locations))
	for i, point := range slices.Backward(given.Locations) {
		c.matrixRows[point] = int32(i)
	}
	size := len(given.Locations)
	if len(given.Durations) != size {
		c.issues.Errorf(codeMatrixShape, "travel.durations", "it has %s for %s", plural(len(given.Durations), "row"), plural(size, "location"))
	}
	for i, row := range given.Durations {
		if len(row) != size {
			c.issues.Errorf(codeMatrixShape, fmt.Sprintf("travel.durations[%d]", i), "it has %s for %s", plural(len(row), "time"), plural(size, "location"))
		}
		if j := slices.IndexFunc(row, func(seconds float64) bool { return seconds < 0 }); j >= 0 {
			c.issues.Errorf(codeNegative, fmt.Sprintf("travel.durations[%d][%d]", i, j), "%v is below zero. Write null where there is no road", row[j])
		}
	}
}

// place numbers a location. Equal coordinates are one place.
func (c *compiler) place(point model.Point, at field) int32 {
	if place, known := c.places[point]; known {
		return place
	}
	row, listed := c.matrixRows[point]
	switch kind := c.input.travelType(); {
	case kind == matrix && !listed:
		c.issues.Errorf(codeNotInMatrix, at.String(), "%s is not in travel.locations. Add it there, with a row and a column of durations", pointText(point))
	case kind == haversine && !onEarth(point):
		advice := "Write [latitude, longitude] in degrees, or set travel.type to PLANAR for [x, y]"
		if onEarth(swapped(point)) {
			advice = "Are latitude and longitude swapped? Latitude comes first"
		}
		c.issues.Errorf(codeLocationOutOfRange, at.String(), "%s is not on Earth. %s", pointText(point), advice)
	default:
		c.places[point] = c.roads.Add(point, row)
		return c.places[point]
	}
	return none
}

func onEarth(point model.Point) bool { return math.Abs(point[0]) <= 90 && math.Abs(point[1]) <= 180 }

func swapped(point model.Point) model.Point { return model.Point{point[1], point[0]} }
