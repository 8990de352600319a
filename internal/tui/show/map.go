package show

import (
	"fmt"
	"math"
	"slices"

	"satisfactory/model"
)

// Mappable reports whether tracks are routes between places.
func Mappable(tracks []model.Track) bool {
	return slices.ContainsFunc(tracks, func(t model.Track) bool { return t.From != nil })
}

// Map draws routes in braille, over a line that says what is drawn. With chosen above 0 it draws only that route,
// counting from 1, with its stops marked. It holds chosen to the routes that there are.
func Map(tracks []model.Track, chosen *int, width, height int) []string {
	var routes []model.Track
	var open []model.Entry
	for _, track := range tracks {
		if track.Name == "" {
			open = track.Entries
		} else if len(track.Entries) > 0 {
			routes = append(routes, track)
		}
	}
	*chosen = min(*chosen, len(routes))
	canvas := NewCanvas(width, height-1)
	project := projection(tracks, len(routes) == 0, canvas)
	for i, route := range routes {
		for points, j := path(route), 1; j < len(points) && (*chosen == 0 || *chosen == i+1); j++ {
			x0, y0 := project(points[j-1])
			x1, y1 := project(points[j])
			if canvas.Line(x0, y0, x1, y1, i); *chosen != 0 {
				canvas.Mark(x1, y1, '•', i)
			}
		}
	}
	for _, point := range path(model.Track{Entries: open}) {
		x, y := project(point)
		canvas.Mark(x, y, '×', hueAlarm)
	}
	for i, route := range routes {
		if route.From != nil && (*chosen == 0 || *chosen == i+1) {
			x, y := project(*route.From)
			canvas.Mark(x, y, '■', huePlain)
		}
	}
	return append(canvas.Lines(), Cut(mapLegend(routes, *chosen, len(open)), width))
}

func mapLegend(routes []model.Track, chosen, open int) string {
	if chosen > 0 {
		route := routes[chosen-1]
		return Hue(chosen-1).Bold(true).Render(Clean(route.Name)) +
			Dim.Render(fmt.Sprintf("  %s, %s–%s", Count(len(route.Entries), "stops"), route.Start.Format("15:04"), route.End.Format("15:04")))
	}
	legend := Dim.Render(Count(len(routes), "routes")+"  ") + Strong.Render("■") + Dim.Render(" start")
	if open > 0 {
		legend += "  " + Bad.Render("×") + Dim.Render(fmt.Sprintf(" %d unassigned", open))
	}
	return legend
}

// path gives a track's places in the order that they are reached.
func path(track model.Track) []model.Point {
	places := []*model.Point{track.From}
	for _, entry := range track.Entries {
		places = append(places, entry.Point)
	}
	var points []model.Point
	for _, place := range append(places, track.To) {
		if place != nil {
			points = append(points, *place)
		}
	}
	return points
}

// projection fits the routes to a canvas, with north up and one scale both ways. Places on no route count only when
// there is no route: one that is far off would shrink all the rest, so it goes to the edge.
func projection(tracks []model.Track, withOpen bool, canvas *Canvas) func(model.Point) (x, y int) {
	flat := func(p model.Point) (east, north float64) { return p[1], p[0] }
	if tracks[0].Planar {
		flat = func(p model.Point) (east, north float64) { return p[0], p[1] }
	}
	west, east, south, north := math.Inf(1), math.Inf(-1), math.Inf(1), math.Inf(-1)
	for _, track := range tracks {
		if withOpen || track.Name != "" && len(track.Entries) > 0 {
			for _, point := range path(track) {
				e, n := flat(point)
				west, east, south, north = min(west, e), max(east, e), min(south, n), max(north, n)
			}
		}
	}
	squeeze := 1.0
	if !tracks[0].Planar {
		squeeze = math.Cos((south + north) / 2 * math.Pi / 180)
	}
	across, down := canvas.Dots()
	perDot := max((east-west)*squeeze/float64(across-1), (north-south)/float64(down-1), 1e-9)
	place := func(offset float64, dots int) int {
		return int(math.Round(max(0, min(float64(dots-1), float64(dots-1)/2+offset/perDot))))
	}
	return func(p model.Point) (x, y int) {
		e, n := flat(p)
		return place((e-(west+east)/2)*squeeze, across), place((south+north)/2-n, down)
	}
}
