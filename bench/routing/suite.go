// Package routing measures the vehicle-routing model through sat solve: against PyVRP on public instances, and against
// its own longer runs on problems with the features of real fleets.
package routing

import (
	"context"
	"fmt"
	"os"
	"time"

	"satisfactory/bench/harness"
	"satisfactory/internal/format"
	"satisfactory/internal/models/routing"
	"satisfactory/model"
)

// Suite has a row for each target.
func Suite() harness.Suite {
	rows := []harness.Row{
		gapRow("x-1s", uchoa, time.Second, 3),
		gapRow("x-10s", uchoa, 10*time.Second, 3),
		gapRow("x-60s", uchoa, time.Minute, 3),
		gapRow("windows-10s", gehring, 10*time.Second, 3),
		gapRow("windows-60s", gehring, time.Minute, 2),
		{Name: "large", About: "3,000 and 7,000 visits for 60 s: a quarter of PyVRP's gap, in half its memory", Run: large},
		{Name: "huge", About: "30,000 visits: a full plan in 3 s, and a gap under 5% at 60 s, in under 1 GiB", Run: huge},
		{Name: "threads", About: "two threads against one that is given 1.6 times as long", Run: threads},
	}
	for _, f := range features {
		rows = append(rows, harness.Row{Name: "feature-" + f.name, About: "routes-1000 with " + f.about + ", at 10 s against 100 s", Run: f.run})
	}
	return harness.Suite{Name: "routing", Rows: append(rows,
		harness.Row{Name: "replan", About: "routes-1000 replanned at midday, at 1 s against 60 s", Run: replan},
		harness.Row{Name: "patience", About: "no limit given, against a run ten times as long", Run: patience},
	)}
}

func write(b *harness.Bench, name string, input *routing.Input) (string, error) {
	text, err := format.Marshal(input)
	if err != nil {
		return "", err
	}
	return b.Write(name+".json", text)
}

// read reads a request or a plan.
func read(file string) (*routing.Input, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	m := routing.Model()
	document, err := format.ReadFile(model.Catalog{m}, m.Name, text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return document.Input.(*routing.Input), nil
}

// outcome is the mean of some solves, and the time that the slowest took.
type outcome struct {
	served, driving float64
	slowest         time.Duration
}

func outcomeOf(solved harness.Solved) outcome {
	served, _ := solved.KPIs["assignedVisits"].Float64()
	driving, _ := solved.KPIs["totalDrivingTimeSeconds"].Float64()
	return outcome{served, driving, solved.Wall}
}

func meanOutcome(ctx context.Context, b *harness.Bench, file string, seeds int, flags ...string) (mean outcome, err error) {
	for seed := range seeds {
		solved, err := b.Solve(ctx, file, append([]string{"--seed", fmt.Sprint(seed + 1)}, flags...)...)
		if err != nil {
			return mean, err
		}
		one := outcomeOf(solved)
		mean = outcome{mean.served + one.served, mean.driving + one.driving, max(mean.slowest, one.slowest)}
	}
	return outcome{mean.served / float64(seeds), mean.driving / float64(seeds), mean.slowest}, nil
}

func (o outcome) String() string { return fmt.Sprintf("%.1f served, %.0f s", o.served, o.driving) }

// above is by what percentage one cost exceeds another.
func above(cost, reference float64) float64 { return 100 * (cost/reference - 1) }

func percent(value float64) string { return fmt.Sprintf("%.2f%%", value) }
