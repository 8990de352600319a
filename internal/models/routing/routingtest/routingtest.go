// Package routingtest makes seeded routing problems that use every field, for the tests of the model and its search.
package routingtest

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"strconv"
	"time"

	"satisfactory/internal/models/routing"
	"satisfactory/model"
)

// maker draws one problem. Each feature is in about a third of them.
type maker struct {
	*rand.Rand
	in         routing.Input
	points     []model.Point
	dimensions int
	offsets    bool
}

// Request is the JSON of a request with that many visits and vehicles.
func Request(seed uint64, visits, vehicles int) string {
	m := &maker{Rand: rand.New(rand.NewPCG(seed, 1))}
	m.dimensions, m.offsets = m.IntN(4), m.sometimes()
	if m.sometimes() {
		m.in.TimeZone = "Europe/Berlin"
	}
	m.addTravel(visits + 2)
	m.addVehicles(vehicles, visits)
	m.addVisits(visits)
	if m.IntN(2) == 0 {
		m.addRoutes()
	}
	overrides := map[string]int64{}
	for _, constraint := range routing.Model().Constraints {
		if m.IntN(6) == 0 {
			overrides[constraint.Override()] = m.Int64N(4)
		}
	}
	if m.sometimes() {
		overrides["disruptionWeight"] = 600
	}
	type object = map[string]any
	text, err := json.Marshal(object{"modelInput": &m.in, "config": object{"model": object{"overrides": overrides}}})
	if err != nil {
		panic(err)
	}
	return string(text)
}

func (m *maker) sometimes() bool { return m.IntN(3) == 0 }

// feature decides whether the problem has a feature, and gives a function that says which items do.
func (m *maker) feature() func() bool {
	on := m.sometimes()
	return func() bool { return on && m.IntN(2) == 0 }
}

// at is a time in the night that Berlin's clocks go back.
func (m *maker) at(from, to int) model.DateTime {
	t := time.Date(2027, time.October, 31, from, 0, m.IntN((to-from)*3600), 0, time.FixedZone("", 7200))
	if m.offsets {
		return model.OffsetTime(t)
	}
	return model.WallTime(t)
}

func (m *maker) point() model.Point { return m.points[m.IntN(len(m.points))] }

func (m *maker) amount(below int) (amount model.Amount) {
	for range m.dimensions {
		amount = append(amount, int64(m.IntN(below)))
	}
	return amount
}

func (m *maker) addTravel(places int) {
	kind := m.IntN(4)
	for range places {
		point := model.Point{48 + m.Float64()/5, 2 + m.Float64()/4}
		if kind == 0 {
			point = model.Point{float64(m.IntN(2000)), float64(m.IntN(4000)) / 2}
		}
		m.points = append(m.points, point)
	}
	switch kind {
	case 0:
		m.in.Travel = &routing.Travel{Type: "PLANAR", Rounding: []string{"", "NEAREST", "DOWN"}[m.IntN(3)]}
	case 1:
		m.in.Travel = &routing.Travel{Type: "HAVERSINE", SpeedKmh: new(20 + 60*m.Float64())}
	case 2:
		m.in.Travel = &routing.Travel{Type: "MATRIX", Locations: append(m.points, m.point())}
		gaps := m.feature()
		for range m.in.Travel.Locations {
			var row model.MatrixRow
			for range m.in.Travel.Locations {
				if row = append(row, float64(m.IntN(5000))/2); gaps() && m.sometimes() {
					row[len(row)-1] = math.NaN()
				}
			}
			m.in.Travel.Durations = append(m.in.Travel.Durations, row)
		}
	}
}

func (m *maker) addVehicles(vehicles, visits int) {
	open, ends, due, counted, costly := m.feature(), m.feature(), m.feature(), m.feature(), m.feature()
	for i := range vehicles {
		v := routing.Vehicle{ID: "van/" + strconv.Itoa(i), HomeLocation: m.point(), DepartureTime: m.at(0, 1), OpenRoute: open()}
		if m.IntN(5) > 0 {
			v.Capacity = m.amount(4 + 8*visits/vehicles)
		}
		if ends() {
			v.EndLocation = new(m.point())
		}
		if due() {
			v.MaxEndTime = m.at(1, 5)
		}
		if counted() {
			v.MaxVisits = new(int64(m.IntN(2 + visits/vehicles)))
		}
		if costly() {
			v.FixedCost = m.Int64N(5000)
		}
		v.Skills = []string{"cold", "lift"}[m.IntN(2):][:m.IntN(2)]
		m.in.Vehicles = append(m.in.Vehicles, v)
	}
}

func (m *maker) addVisits(visits int) {
	opens, closes, skilled, bound, ranked := m.feature(), m.feature(), m.feature(), m.feature(), m.feature()
	for i := range visits {
		v := routing.Visit{ID: strconv.Itoa(i), Name: "Shop " + strconv.Itoa(i), Location: m.point(), ServiceDuration: model.Duration(m.IntN(3) * m.IntN(600))}
		if m.IntN(5) > 0 {
			v.Demand = m.amount(6)
		}
		if opens() {
			v.MinStartTime = m.at(0, 2)
		}
		if closes() {
			v.MaxEndTime = m.at(2, 4)
		}
		if skilled() {
			v.RequiredSkills = []string{"cold", "lift"}[m.IntN(2):]
		}
		for bound() {
			v.AllowedVehicles = append(v.AllowedVehicles, m.in.Vehicles[m.IntN(len(m.in.Vehicles))].ID)
		}
		if ranked() {
			v.Priority = new(m.Int64N(6))
		}
		m.in.Visits = append(m.in.Visits, v)
	}
}

func (m *maker) addRoutes() {
	pinned, reported := m.feature(), m.feature()
	for _, i := range m.Perm(len(m.in.Visits)) {
		if m.sometimes() {
			continue
		}
		v := &m.in.Vehicles[m.IntN(len(m.in.Vehicles))]
		if v.Visits = append(v.Visits, model.Ref(m.in.Visits[i].ID)); pinned() {
			v.PinnedVisits++
		}
		if reported() {
			m.in.Visits[i].ArrivalTime = m.at(0, 2)
		}
	}
	if m.IntN(2) == 0 {
		m.in.FreezeTime = m.at(0, 2)
	}
}
