package show

import (
	"fmt"
	"math"
	"slices"

	"satisfactory/internal/flat"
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
		for points, j := flat.Course(route), 1; j < len(points) && (*chosen == 0 || *chosen == i+1); j++ {
			x0, y0 := project(points[j-1])
			x1, y1 := project(points[j])
			if canvas.Line(x0, y0, x1, y1, i); *chosen != 0 {
				canvas.Mark(x1, y1, '•', i)
			}
		}
	}
	for _, point := range flat.Course(model.Track{Entries: open}) {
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

// projection fits the routes to a canvas, with north up and one scale both ways. Places on no route count only when
// there is no route: one that is far off would shrink all the rest, so it goes to the edge.
func projection(tracks []model.Track, withOpen bool, canvas *Canvas) func(model.Point) (x, y int) {
	var points []model.Point
	for _, track := range tracks {
		if withOpen || track.Name != "" && len(track.Entries) > 0 {
			points = append(points, flat.Course(track)...)
		}
	}
	across, down := canvas.Dots()
	fitted := flat.Fit(points, tracks[0].Planar, float64(across-1), float64(down-1))
	place := func(offset float64, dots int) int {
		return int(math.Round(max(0, min(float64(dots-1), float64(dots-1)/2+offset))))
	}
	return func(p model.Point) (x, y int) {
		right, below := fitted.Offset(p)
		return place(right, across), place(below, down)
	}
}
