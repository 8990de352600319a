// Package travel says how many seconds lie between two places, and which places are near one another. It knows
// nothing of vehicles or visits.
package travel

import (
	"math"

	"satisfactory/model"
)

// NoRoad is what Seconds gives where a matrix has null.
const NoRoad = -1

const earthRadius = 6_371_000 // metres

type kind int

const (
	sphere kind = iota
	plane
	matrix
)

// spot is a point on the unit sphere, or on the plane z = 0.
type spot [3]float64

// Map holds numbered places and the travel times between them. It may be shared once its places are added.
type Map struct {
	kind          kind
	spots         []spot
	metresPerHour float64
	rounding      float64 // added to a planar distance before its fraction is cut off
	durations     []model.MatrixRow
	rows          []int32 // each place's row of durations
}

// Sphere makes an empty map of great circles that are driven at one speed.
func Sphere(speedKmh float64) *Map { return &Map{kind: sphere, metresPerHour: speedKmh * 1000} }

// Plane makes an empty map of straight lines, whose lengths are rounded down or to the nearest.
func Plane(roundDown bool) *Map {
	if roundDown {
		return &Map{kind: plane}
	}
	return &Map{kind: plane, rounding: 0.5}
}

// Matrix makes an empty map that looks its times up in a square table.
func Matrix(durations []model.MatrixRow) *Map { return &Map{kind: matrix, durations: durations} }

// Add numbers a new place. Only a matrix needs its row.
func (m *Map) Add(point model.Point, row int32) int32 {
	at := spot{point[0], point[1]}
	if m.kind == sphere {
		at = onSphere(point)
	}
	m.spots, m.rows = append(m.spots, at), append(m.rows, row)
	return int32(len(m.spots) - 1)
}

func onSphere(point model.Point) spot {
	sinLat, cosLat := math.Sincos(point[0] * math.Pi / 180)
	sinLon, cosLon := math.Sincos(point[1] * math.Pi / 180)
	return spot{cosLat * cosLon, cosLat * sinLon, sinLat}
}

// Kilometres is the length of the great circle between two points on Earth.
func Kilometres(from, to model.Point) float64 {
	a, b := onSphere(from), onSphere(to)
	return metres(math.Sqrt(squaredGap(&a, &b))) / 1000
}

// Len is the number of places.
func (m *Map) Len() int { return len(m.spots) }

// Geometric reports whether times follow from coordinates: they are then the same both ways, and no detour is
// quicker but by rounding.
func (m *Map) Geometric() bool { return m.kind != matrix }

// Position gives a place's coordinates in space.
func (m *Map) Position(place int32) [3]float64 { return m.spots[place] }

// Seconds is the time from one place to another, or NoRoad.
func (m *Map) Seconds(from, to int32) int64 {
	if m.kind != matrix {
		return int64(m.across(math.Sqrt(squaredGap(&m.spots[from], &m.spots[to]))))
	}
	if from == to {
		return 0
	}
	seconds := m.durations[m.rows[from]][m.rows[to]]
	if math.IsNaN(seconds) {
		return NoRoad
	}
	return int64(seconds + 0.5)
}

// squaredGap rounds each product, so that processors with a fused multiply-add give the same times as the others.
func squaredGap(a, b *spot) float64 {
	x, y, z := a[0]-b[0], a[1]-b[1], a[2]-b[2]
	return float64(x*x) + float64(y*y) + float64(z*z)
}

// across turns a straight line into seconds, with a fraction that is to be cut off.
func (m *Map) across(line float64) float64 {
	if m.kind == plane {
		return line + m.rounding
	}
	return metres(line)*3600/m.metresPerHour + 0.5
}

// metres is the length of the arc over a chord of the unit sphere, rounded.
func metres(chord float64) float64 {
	// Up to 250 km, five terms of the arcsine's series are exact to the last bit, and several times as quick.
	sine := chord / 2
	var angle float64
	if s := sine * sine; sine < 0.02 {
		angle = sine + sine*s*(1.0/6+s*(3.0/40+s*(15.0/336+s*(105.0/3456))))
	} else {
		angle = math.Asin(min(1, sine))
	}
	return float64(int64(2*earthRadius*angle + 0.5))
}

// Longest is a time that no leg exceeds. Seconds means nothing unless it fits in an int64.
func (m *Map) Longest() float64 {
	if m.kind != matrix {
		low, high := bounds(m.spots)
		return m.across(math.Sqrt(squaredGap(&low, &high)))
	}
	longest := 0.0
	for _, from := range m.rows {
		for _, to := range m.rows {
			if seconds := m.durations[from][to]; seconds > longest && from != to {
				longest = seconds
			}
		}
	}
	return longest + 0.5
}

func bounds(spots []spot) (low, high spot) {
	for i, at := range spots {
		for axis, value := range at {
			if i == 0 || value < low[axis] {
				low[axis] = value
			}
			if i == 0 || value > high[axis] {
				high[axis] = value
			}
		}
	}
	return low, high
}
