package routing

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"time"

	"satisfactory/model"
	"satisfactory/protocol"
)

// city is where a demo's deliveries are: around its districts, and from its depots.
type city struct {
	id, description, zone string
	visits, vehicles      int
	speedKmh              float64
	depots, districts     []model.Point
	spread                float64 // of the visits around a district, in degrees of latitude
	trades, streets       []string
}

var demos = []model.Demo{
	city{
		id: "PHILADELPHIA", description: "55 deliveries with time windows, for 6 vans from two depots.", zone: "America/New_York",
		visits: 55, vehicles: 6, speedKmh: 30, spread: 0.007,
		depots:    []model.Point{{39.9063, -75.1533}, {39.9946, -75.0978}},
		districts: []model.Point{{39.9526, -75.1652}, {39.9540, -75.2150}, {39.9290, -75.1690}, {39.9810, -75.1390}, {40.0340, -75.1750}, {40.0380, -75.0620}},
		trades:    []string{"Deli", "Diner", "Market", "Bakery", "Pharmacy", "Florist"},
		streets:   []string{"Walnut", "Spruce", "Girard", "Locust", "Pine", "Chestnut", "Lombard", "Race", "Vine", "Poplar"},
	}.demo(),
	city{
		id: "FIRENZE", description: "77 deliveries with time windows, for 6 vans from two depots.", zone: "Europe/Rome",
		visits: 77, vehicles: 6, speedKmh: 22, spread: 0.004,
		depots:    []model.Point{{43.7990, 11.2130}, {43.7620, 11.2960}},
		districts: []model.Point{{43.7731, 11.2560}, {43.7660, 11.2460}, {43.7800, 11.2820}, {43.7960, 11.2390}, {43.7750, 11.2070}, {43.7570, 11.2850}},
		trades:    []string{"Forno", "Trattoria", "Farmacia", "Enoteca", "Bar", "Libreria", "Osteria"},
		streets:   []string{"Dante", "Cavour", "Verdi", "Giotto", "Alfani", "Ricasoli", "Maggio", "Romana", "Faenza", "Aretina", "Pisana"},
	}.demo(),
	city{
		id: "PARIS", description: "300 deliveries with time windows, for 15 vans from three depots.", zone: "Europe/Paris",
		visits: 300, vehicles: 15, speedKmh: 18, spread: 0.007,
		depots: []model.Point{{48.8975, 2.3610}, {48.8290, 2.3900}, {48.8370, 2.2750}},
		districts: []model.Point{
			{48.8590, 2.3580}, {48.8490, 2.3400}, {48.8860, 2.3400}, {48.8720, 2.3830}, {48.8300, 2.3560},
			{48.8410, 2.2990}, {48.8820, 2.3130}, {48.8470, 2.3900}, {48.8620, 2.2830},
		},
		trades: []string{"Café", "Épicerie", "Fleurs", "Bistrot", "Cave", "Librairie", "Pharmacie", "Traiteur", "Hôtel", "Primeur", "Tabac", "Fournil", "Crèmerie", "Atelier", "Brasserie"},
		streets: []string{
			"Voltaire", "Monge", "Lepic", "Rivoli", "Oberkampf", "Daguerre", "Cler", "Mouffetard", "Tolbiac", "Ordener",
			"Passy", "Alésia", "Charonne", "Lecourbe", "Belleville", "Pigalle", "Bercy", "Turenne", "Raspail", "Wagram",
		},
	}.demo(),
}

func (c city) demo() model.Demo {
	return model.Demo{DemoInfo: protocol.DemoInfo{ID: c.id, Description: c.description}, Input: c.input}
}

func (c city) input() model.Input {
	const utilisation = 0.85
	random := rand.New(rand.NewPCG(uint64(c.visits), uint64(c.vehicles)))
	at := func(hour, minute int) model.DateTime {
		return model.WallTime(time.Date(2027, time.February, 1, hour, minute, 0, 0, time.UTC))
	}
	scatter := func(degrees, spread float64) float64 {
		return math.Round((degrees+random.NormFloat64()*spread)*1e5) / 1e5
	}
	in := &Input{TimeZone: c.zone, Travel: &Travel{Type: haversine, SpeedKmh: &c.speedKmh}}
	var total int64
	for i, name := range random.Perm(len(c.trades) * len(c.streets))[:c.visits] {
		centre, slot := c.districts[random.IntN(len(c.districts))], 8+2*random.IntN(5)
		window := [][2]int{{8, 12}, {13, 18}, {8, 18}, {slot, slot + 2}}[random.IntN(4)]
		crates := 1 + random.Int64N(6)
		total += crates
		in.Visits = append(in.Visits, Visit{
			ID: strconv.Itoa(i + 1), Name: c.trades[name%len(c.trades)] + " " + c.streets[name/len(c.trades)],
			Location: model.Point{scatter(centre[0], c.spread), scatter(centre[1], c.spread/math.Cos(centre[0]*math.Pi/180))},
			Demand:   model.Amount{crates}, ServiceDuration: model.Duration(300 * (1 + (crates+1)/2)),
			MinStartTime: at(window[0], 0), MaxEndTime: at(window[1], 0),
		})
	}
	for i := range c.vehicles {
		size := []float64{0.8, 1, 1.2}[i*3/c.vehicles]
		in.Vehicles = append(in.Vehicles, Vehicle{
			ID: fmt.Sprintf("van-%d", i+1), Capacity: model.Amount{5 * int64(math.Round(size*float64(total)/float64(c.vehicles)/utilisation/5))},
			HomeLocation: c.depots[i%len(c.depots)], DepartureTime: at(7, 30), MaxEndTime: at(19, 0),
		})
	}
	return in
}
