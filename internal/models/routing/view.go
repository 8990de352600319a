package routing

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"satisfactory/model"
)

// Tables shows the stops of each vehicle, and then a line for each route.
func (p *problem) Tables(plan model.Plan) []model.Table {
	stops := model.Table{Title: "Stops", Columns: []model.Column{
		{Name: "Vehicle"}, {Name: "#", Numeric: true}, {Name: "Visit"}, {Name: "Arrive"}, {Name: "Leave"}, {Name: "Window"},
		{Name: "Load", Numeric: p.dimensions <= 1},
	}}
	routes := model.Table{Title: "Routes", Columns: []model.Column{
		{Name: "Vehicle"}, {Name: "Visits", Numeric: true}, {Name: "Leaves"}, {Name: "Ends"}, {Name: "Driving"}, {Name: "Load"},
	}}
	var t trip
	for i, route := range plan {
		if len(route) == 0 {
			continue
		}
		v := &p.vehicles[i]
		t = p.walk(v, route, t)
		load := make([]int64, p.dimensions)
		for j, s := range t.stops {
			for dimension := range load {
				load[dimension] += s.demand(dimension)
			}
			stops.Rows = append(stops.Rows, []string{
				v.ID, strconv.Itoa(j + 1), cmp.Or(s.Name, s.ID), p.timeOfDay(v, s.arrival), p.timeOfDay(v, s.departure), p.windowText(v, s.visit), amountText(load),
			})
		}
		carried := amountText(load)
		if len(v.Capacity) > 0 {
			carried += " of " + amountText(v.Capacity)
		}
		routes.Rows = append(routes.Rows, []string{
			v.ID, strconv.Itoa(len(route)), p.timeOfDay(v, t.setsOut()), p.timeOfDay(v, t.end), lengthText(t.driving()), carried,
		})
	}
	return []model.Table{stops, routes}
}

// setsOut is when a vehicle leaves for its first visit.
func (t trip) setsOut() int64 { return t.stops[0].arrival - t.stops[0].seconds }

func (p *problem) windowText(v *vehicle, made *visit) string {
	switch {
	case made.opens == always && made.closes == never:
		return ""
	case made.opens == always:
		return "by " + p.timeOfDay(v, made.closes)
	case made.closes == never:
		return "from " + p.timeOfDay(v, made.opens)
	}
	return p.timeOfDay(v, made.opens) + "-" + p.timeOfDay(v, made.closes)
}

// Records has a row for each visit: the routes in order, and then the unassigned.
func (p *problem) Records(plan model.Plan) model.Table {
	first, second := "latitude", "longitude"
	if p.input.travelType() == planar {
		first, second = "x", "y"
	}
	table := model.Table{Title: "Visits", Columns: []model.Column{
		{Name: "vehicle"}, {Name: "stop", Numeric: true}, {Name: "visit"}, {Name: "name"}, {Name: first, Numeric: true}, {Name: second, Numeric: true},
		{Name: "demand", Numeric: p.dimensions <= 1},
		{Name: "arrivalTime"}, {Name: "startServiceTime"}, {Name: "departureTime"}, {Name: "drivingSeconds", Numeric: true},
	}}
	add := func(vehicle, position string, v *visit, rest ...string) {
		where := strings.Split(strings.Trim(pointText(v.Location), "[]"), ", ")
		table.Rows = append(table.Rows, append([]string{vehicle, position, v.ID, v.Name, where[0], where[1], amountText(v.Demand)}, rest...))
	}
	var t trip
	for i, route := range plan {
		v := &p.vehicles[i]
		written := func(instant int64) string {
			if at := p.write(v, instant); !at.IsZero() {
				return at.String()
			}
			return ""
		}
		t = p.walk(v, route, t)
		for j, s := range t.stops {
			add(v.ID, strconv.Itoa(j+1), s.visit, written(s.arrival), written(s.start), written(s.departure), fmt.Sprint(s.seconds))
		}
	}
	for i, owner := range p.owners(plan) {
		if owner == none {
			add("", "", &p.visits[i], "", "", "", "")
		}
	}
	return table
}

// Tracks has each vehicle's day, and last the unassigned visits.
func (p *problem) Tracks(plan model.Plan) []model.Track {
	blank := model.Track{Floating: p.clock.Floating(), Planar: p.input.travelType() == planar}
	tracks := make([]model.Track, 0, len(plan)+1)
	var t trip
	for i, route := range plan {
		v, track := &p.vehicles[i], blank
		track.Name, track.From = v.ID, &v.HomeLocation
		if !v.OpenRoute {
			track.To = cmp.Or(v.EndLocation, &v.HomeLocation)
		}
		if t = p.walk(v, route, t); len(route) > 0 {
			track.Start, track.End = p.moment(v, t.setsOut()), p.moment(v, t.end)
		}
		for _, s := range t.stops {
			entry := s.entry()
			entry.Start, entry.End = p.moment(v, s.start), p.moment(v, s.departure)
			track.Entries = append(track.Entries, entry)
		}
		tracks = append(tracks, track)
	}
	for i, owner := range p.owners(plan) {
		if owner == none {
			blank.Entries = append(blank.Entries, p.visits[i].entry())
		}
	}
	return append(tracks, blank)
}

func (v *visit) entry() model.Entry {
	return model.Entry{ID: v.ID, Title: cmp.Or(v.Name, v.ID), Place: strings.Trim(pointText(v.Location), "[]"), Point: &v.Location}
}
