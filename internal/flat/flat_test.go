package flat

import (
	"math"
	"testing"

	"satisfactory/model"
)

func TestPlacesFillThePictureWithNorthUp(t *testing.T) {
	for name, c := range map[string]struct {
		points      []model.Point
		planar      bool
		right, down float64
	}{
		"on a plane":                  {[]model.Point{{0, 0}, {10, 5}}, true, 50, -25},
		"where a degree east is half": {[]model.Point{{59, 0}, {61, 2}}, false, 25, -50},
		"across the date line":        {[]model.Point{{-1, 179}, {1, -179}}, false, 50, -50},
		"all in one place":            {[]model.Point{{3, 4}, {3, 4}}, false, 0, 0},
	} {
		right, down := Fit(c.points, c.planar, 100, 100).Offset(c.points[1])
		if near := math.Hypot(right-c.right, down-c.down) < 1e-6; !near {
			t.Errorf("%s: %g right and %g down, want %g and %g", name, right, down, c.right, c.down)
		}
	}
}
