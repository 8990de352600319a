package every

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"

	"satisfactory/bench/harness"
	"satisfactory/bench/rig"
	benchroster "satisfactory/bench/roster"
	"satisfactory/internal/format"
	"satisfactory/internal/models"
	"satisfactory/internal/models/roster"
	"satisfactory/internal/models/routing"
	"satisfactory/protocol"
)

// size is how large the problems are, and how much else the database holds.
type size struct {
	// roster and routes are each multiplied by their copies. Without problems' names, they are the smallest demos.
	roster, routes             string
	rosterCopies, routesCopies int
	// crowd is how many tenants there are, and how many keys and members the default tenant has.
	datasets, crowd int
}

var (
	small   = size{}
	tenfold = size{roster: "roster-200c", rosterCopies: 10, routes: "routes-1000", routesCopies: 10, datasets: 100_000, crowd: 200}
	largest = size{roster: "roster-1000c", rosterCopies: 10, routes: "routes-1000", routesCopies: 50}
)

// stage sets up an installation of this size, and plays a scene on it for each model.
func (z size) stage(ctx context.Context, b *harness.Bench, play func(s *scene, first bool) error) error {
	return rig.With(ctx, b, func(r *rig.Rig) error {
		site := &site{Rig: r}
		defer site.close()
		if err := site.open(ctx, z); err != nil {
			return err
		}
		for i, problem := range []func(*harness.Bench) (*format.Document, string, error){z.rosterProblem, z.routesProblem} {
			document, title, err := problem(b)
			if err != nil {
				return err
			}
			if err := play(&scene{site: site, document: document, title: title, made: map[string]string{}}, i == 0); err != nil {
				return err
			}
		}
		return nil
	})
}

func (z size) rosterProblem(b *harness.Bench) (*format.Document, string, error) {
	input := roster.Model().Demos[0].Input().(*roster.Input)
	if z.roster != "" {
		read, err := readProblem(b, z.roster)
		if err != nil {
			return nil, "", err
		}
		input = benchroster.Hospital(read.Input.(*roster.Input), z.rosterCopies)
	}
	document, err := format.NewDocument(roster.Model(), input, protocol.Config{})
	return document, fmt.Sprint(len(input.Employees), " people"), err
}

func (z size) routesProblem(b *harness.Bench) (*format.Document, string, error) {
	input := routing.Model().Demos[0].Input().(*routing.Input)
	if z.routes != "" {
		read, err := readProblem(b, z.routes)
		if err != nil {
			return nil, "", err
		}
		input = denser(read.Input.(*routing.Input), z.routesCopies)
	}
	document, err := format.NewDocument(routing.Model(), input, protocol.Config{})
	return document, fmt.Sprint(len(input.Visits), " visits"), err
}

func readProblem(b *harness.Bench, name string) (*format.Document, error) {
	file, err := b.Problem(name)
	if err != nil {
		return nil, err
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return format.ReadFile(models.Builtin(), "", text)
}

// denser is so many copies of a day in one, with each visit moved by about a kilometre.
func denser(day *routing.Input, copies int) *routing.Input {
	const millionths = 20_000
	all, random := *day, rand.New(rand.NewPCG(1, 1))
	all.Vehicles, all.Visits = nil, nil
	for i := range copies {
		suffix := fmt.Sprint("#", i+1)
		for _, vehicle := range day.Vehicles {
			vehicle.ID += suffix
			all.Vehicles = append(all.Vehicles, vehicle)
		}
		for _, visit := range day.Visits {
			visit.ID += suffix
			for axis, degrees := range visit.Location {
				visit.Location[axis] = float64(int(degrees*1e6)+random.IntN(millionths)-millionths/2) / 1e6
			}
			all.Visits = append(all.Visits, visit)
		}
	}
	return &all
}
