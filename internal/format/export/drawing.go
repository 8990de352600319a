package export

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"satisfactory/internal/flat"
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

// projection lays places on a drawing.
type projection struct{ flat.Projection }

func fit(points []model.Point, planar bool) projection {
	return projection{flat.Fit(points, planar, drawingWidth-2*drawingMargin, drawingHeight-2*drawingMargin)}
}

func (p projection) mark(at model.Point, title string) mark {
	right, down := p.Offset(at)
	return mark{X: rounded(drawingWidth/2 + right), Y: rounded(drawingHeight/2 + down), Title: title}
}

// draw draws tracks that have points. The first has the colour of that index among all the plan's tracks.
func draw(tracks []model.Track, first int, numbered bool) *drawing {
	points := pointsOf(tracks)
	p := fit(points, tracks[0].Planar)
	d := &drawing{Radius: rounded(min(4, max(1, 50/math.Sqrt(float64(len(points))))))}
	if numbered {
		// Where a distant depot would crowd the numbers together, it is left off the edge.
		const worthCropping = 1.5
		if stops := flat.Course(model.Track{Entries: tracks[0].Entries}); len(stops) > 2 {
			if near := fit(stops, tracks[0].Planar); near.Zoom > worthCropping*p.Zoom {
				p = near
			}
		}
		d.Radius = 9
	}
	length := math.Pow(10, math.Floor(math.Log10(drawingWidth/4/p.Zoom)))
	if d.ScaleEnd, d.Scale = rounded(10+length*p.Zoom), strconv.FormatFloat(length, 'g', 6, 64); !tracks[0].Planar {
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
			for _, at := range flat.Course(track) {
				m := p.mark(at, "")
				fmt.Fprintf(&path, "%g,%g ", m.X, m.Y)
			}
			l.Points = path.String()
			d.Lines = append(d.Lines, l)
		}
	}
	return d
}
