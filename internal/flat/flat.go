// Package flat lays routes on a flat picture, for the terminal's map and the page's.
package flat

import (
	"math"

	"satisfactory/model"
)

// Course gives the points of a track in order, from its start to its end.
func Course(t model.Track) (points []model.Point) {
	add := func(p *model.Point) {
		if p != nil {
			points = append(points, *p)
		}
	}
	add(t.From)
	for _, entry := range t.Entries {
		add(entry.Point)
	}
	add(t.To)
	return points
}

// Projection has north up, and one scale both ways.
type Projection struct {
	// Zoom is how many of the picture's units a kilometre takes or, on a plane, one of the plane's units.
	Zoom float64

	planar bool
	// Longitudes count from meridian, so that places on both sides of the date line stay together.
	meridian float64
	// The middle of the places, and the length of a step east and of one north there.
	east, north, eastStep, northStep float64
}

// Fit makes the projection in which points fill a picture of that size.
func Fit(points []model.Point, planar bool, width, height float64) Projection {
	const kmPerDegree, speck = 111.195, 1e-9
	p := Projection{Zoom: 1, planar: planar, eastStep: 1, northStep: 1}
	if len(points) == 0 {
		return p
	}
	p.meridian = points[0][1]
	left, right, bottom, top := math.Inf(1), math.Inf(-1), math.Inf(1), math.Inf(-1)
	for _, at := range points {
		east, north := p.axes(at)
		left, right, bottom, top = min(left, east), max(right, east), min(bottom, north), max(top, north)
	}
	if p.east, p.north = (left+right)/2, (bottom+top)/2; !planar {
		p.eastStep, p.northStep = kmPerDegree*math.Cos(p.north*math.Pi/180), kmPerDegree
	}
	if across, up := (right-left)*p.eastStep, (top-bottom)*p.northStep; max(across, up) > speck {
		p.Zoom = min(width/across, height/up)
	}
	return p
}

func (p Projection) axes(at model.Point) (east, north float64) {
	if p.planar {
		return at[0], at[1]
	}
	return math.Remainder(at[1]-p.meridian, 360), at[0]
}

// Offset says how far a point is from the middle of the picture.
func (p Projection) Offset(at model.Point) (right, down float64) {
	east, north := p.axes(at)
	return (east - p.east) * p.eastStep * p.Zoom, (p.north - north) * p.northStep * p.Zoom
}
