package routing

import (
	"context"
	"math"
	"math/rand/v2"
	"time"

	"satisfactory/bench/harness"
	"satisfactory/internal/models/routing"
	"satisfactory/internal/models/routing/travel"
	"satisfactory/model"
)

// feature changes a plain problem into one with something that real fleets have.
type feature struct {
	name, about string
	add         func(in *routing.Input, random *rand.Rand)
}

var features = []feature{
	{"matrix", "an asymmetric matrix", addMatrix},
	{"skills", "skills", addSkills},
	{"capacities", "three capacities", addCapacities},
	{"open", "open routes", func(in *routing.Input, _ *rand.Rand) {
		for i := range in.Vehicles {
			in.Vehicles[i].OpenRoute = true
		}
	}},
	{"fixed-costs", "fixed costs", func(in *routing.Input, _ *rand.Rand) {
		for i := range in.Vehicles {
			in.Vehicles[i].FixedCost = 3600 + 30*in.Vehicles[i].Capacity[0]
		}
	}},
	{"pins", "pins", addPins},
	{"few-vehicles", "too few vehicles", func(in *routing.Input, _ *rand.Rand) { in.Vehicles = in.Vehicles[:len(in.Vehicles)*3/4] }},
}

func thousandVisits(b *harness.Bench) (*routing.Input, error) {
	file, err := b.Problem("routes-1000")
	if err != nil {
		return nil, err
	}
	return read(file)
}

func (f feature) run(ctx context.Context, b *harness.Bench) error {
	const limit = 10 * time.Second
	input, err := thousandVisits(b)
	if err != nil {
		return err
	}
	f.add(input, rand.New(rand.NewPCG(1, 1)))
	file, err := write(b, f.name, input)
	if err != nil {
		return err
	}
	short, err := meanOutcome(ctx, b, file, b.Seeds, "--time", limit.String())
	if err != nil {
		return err
	}
	long, err := meanOutcome(ctx, b, file, 1, "--time", (10 * limit).String())
	if err != nil {
		return err
	}
	more := above(short.driving, long.driving)
	harness.Header("Feature", "10 s", "100 s", "More driving", "Target")
	harness.Line(f.name, short.String(), long.String(), percent(more), harness.Verdict(short.served >= long.served && more <= 1.5))
	return nil
}

// addMatrix makes each leg up to 30% slower than the great circle at 55 km/h, differently in each direction.
func addMatrix(in *routing.Input, random *rand.Rand) {
	in.Travel = &routing.Travel{Type: "MATRIX"}
	for _, v := range in.Vehicles {
		in.Travel.Locations = append(in.Travel.Locations, v.HomeLocation)
	}
	for _, v := range in.Visits {
		in.Travel.Locations = append(in.Travel.Locations, v.Location)
	}
	for _, from := range in.Travel.Locations {
		var row model.MatrixRow
		for _, to := range in.Travel.Locations {
			row = append(row, math.Round(travel.Kilometres(from, to)/55*3600*(1+0.3*random.Float64())))
		}
		in.Travel.Durations = append(in.Travel.Durations, row)
	}
}

// addSkills gives each of three skills to half of the vehicles, and asks a tenth of the visits for each.
func addSkills(in *routing.Input, random *rand.Rand) {
	for _, skill := range []string{"cold", "lift", "keys"} {
		for _, i := range random.Perm(len(in.Vehicles))[:len(in.Vehicles)/2] {
			in.Vehicles[i].Skills = append(in.Vehicles[i].Skills, skill)
		}
		for _, i := range random.Perm(len(in.Visits))[:len(in.Visits)/10] {
			in.Visits[i].RequiredSkills = append(in.Visits[i].RequiredSkills, skill)
		}
	}
}

// addCapacities adds two dimensions, each as tight as the first and unrelated to it.
func addCapacities(in *routing.Input, random *rand.Rand) {
	for range 2 {
		for i, from := range random.Perm(len(in.Visits)) {
			in.Visits[i].Demand = append(in.Visits[i].Demand, in.Visits[from].Demand[0])
		}
		for i := range in.Vehicles {
			in.Vehicles[i].Capacity = append(in.Vehicles[i].Capacity, in.Vehicles[i].Capacity[0])
		}
	}
}

// addPins pins two visits that open first thing in the morning to the front of every other route.
func addPins(in *routing.Input, random *rand.Rand) {
	pinned := 0
	for _, i := range random.Perm(len(in.Visits)) {
		visit := &in.Visits[i]
		if pinned >= len(in.Vehicles) || visit.MinStartTime.Time().Hour() > 8 || visit.MaxEndTime.Time().Hour() < 12 {
			continue
		}
		v := &in.Vehicles[pinned/2*2]
		v.Visits, v.PinnedVisits, pinned = append(v.Visits, model.Ref(visit.ID)), v.PinnedVisits+1, pinned+1
	}
}
