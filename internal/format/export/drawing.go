package export

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"satisfactory/model"
)

// A drawing's size, and the margin that keeps its marks inside, in its own units.
const drawingWidth, drawingHeight, drawingMargin = 780.0, 480.0, 28.0

// drawing is routes as straight lines, north up.
type drawing struct {
	Lines        []line
	Open, Depots []mark
	// Radius is that of a stop, and ScaleEnd where the bar that stands for Scale ends.
	Radius, ScaleEnd float64
	Scale            string
}

type line struct {
	Name, Colour, Points string
	Stops                []mark
}

type mark struct {
	X, Y         float64
	Title, Label string
}

func rounded(n float64) float64 { return math.Round(10*n) / 10 }

// projection lays places flat. On Earth its unit is the kilometre, which is true near the places themselves.
type projection struct {
	planar bool
	origin model.Point
	// The flat middle of the places, and how many of the drawing's units a flat one takes.
	x, y, zoom float64
}

func (p projection) flat(at model.Point) (x, y float64) {
	const kmPerDegree = 111.195
	if p.planar {
		return at[0], at[1]
	}
	return math.Remainder(at[1]-p.origin[1], 360) * math.Cos(p.origin[0]*math.Pi/180) * kmPerDegree, at[0] * kmPerDegree
}

func fit(points []model.Point, planar bool) projection {
	p := projection{planar: planar, origin: points[0], zoom: 1}
	xs, ys := make([]float64, len(points)), make([]float64, len(points))
	for i, at := range points {
		xs[i], ys[i] = p.flat(at)
	}
	left, right, bottom, top := slices.Min(xs), slices.Max(xs), slices.Min(ys), slices.Max(ys)
	if p.x, p.y = (left+right)/2, (bottom+top)/2; right > left || top > bottom {
		p.zoom = min((drawingWidth-2*drawingMargin)/(right-left), (drawingHeight-2*drawingMargin)/(top-bottom))
	}
	return p
}

func (p projection) mark(at model.Point, title string) mark {
	x, y := p.flat(at)
	return mark{X: rounded(drawingWidth/2 + (x-p.x)*p.zoom), Y: rounded(drawingHeight/2 - (y-p.y)*p.zoom), Title: title}
}

// draw draws tracks that have points. The first has the colour of that index among all the plan's tracks.
func draw(tracks []model.Track, first int, numbered bool) *drawing {
	points := pointsOf(tracks)
	p := fit(points, tracks[0].Planar)
	d := &drawing{Radius: rounded(min(4, max(1, 50/math.Sqrt(float64(len(points))))))}
	if numbered {
		// Where a distant depot would crowd the numbers together, it is left off the edge.
		const worthCropping = 1.5
		if stops := course(model.Track{Entries: tracks[0].Entries}); len(stops) > 2 {
			if near := fit(stops, p.planar); near.zoom > worthCropping*p.zoom {
				p = near
			}
		}
		d.Radius = 9
	}
	length := math.Pow(10, math.Floor(math.Log10(drawingWidth/4/p.zoom)))
	if d.ScaleEnd, d.Scale = rounded(10+length*p.zoom), strconv.FormatFloat(length, 'g', 6, 64); !p.planar {
		d.Scale += " km"
	}
	depots := map[model.Point]bool{}
	for i, track := range tracks {
		l := line{Name: track.Name, Colour: hue(first + i)}
		for stop, entry := range track.Entries {
			if entry.Point != nil {
				l.Stops = append(l.Stops, p.mark(*entry.Point, entry.Title))
				if numbered {
					l.Stops[len(l.Stops)-1].Label = strconv.Itoa(stop + 1)
				}
			}
		}
		for _, depot := range []*model.Point{track.From, track.To} {
			if depot != nil && !depots[*depot] {
				depots[*depot], d.Depots = true, append(d.Depots, p.mark(*depot, ""))
			}
		}
		if track.Name == "" {
			d.Open = l.Stops
		} else if len(l.Stops) > 0 {
			var path strings.Builder
			for _, at := range course(track) {
				m := p.mark(at, "")
				fmt.Fprintf(&path, "%g,%g ", m.X, m.Y)
			}
			l.Points = path.String()
			d.Lines = append(d.Lines, l)
		}
	}
	return d
}
