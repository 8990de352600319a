package routing

import (
	"context"
	"fmt"
	"slices"
	"time"

	"satisfactory/bench/harness"
	"satisfactory/internal/models/routing"
	"satisfactory/model"
)

func replan(ctx context.Context, b *harness.Bench) error {
	file, err := b.Problem("routes-1000")
	if err != nil {
		return err
	}
	morning, err := b.Solve(ctx, file, "--time", "10s")
	if err != nil {
		return err
	}
	input, err := read(morning.Path)
	if err != nil {
		return err
	}
	frozen := disturb(input)
	if file, err = write(b, "midday", input); err != nil {
		return err
	}
	harness.Header("Limit", "Seed", "Outcome", "Moved or dropped", "Frozen kept", "Target")
	var long outcome
	for seed := range b.Seeds + 1 {
		limit := time.Second
		if seed == 0 {
			limit = time.Minute
		}
		solved, err := b.Solve(ctx, file, "--time", limit.String(), "--weight", "disruption=600", "--seed", fmt.Sprint(max(1, seed)))
		if err != nil {
			return err
		}
		output, err := read(solved.Path)
		if err != nil {
			return err
		}
		kept := slices.EqualFunc(output.Vehicles, frozen, func(v routing.Vehicle, front []model.Ref) bool {
			return len(v.Visits) >= len(front) && slices.Equal(v.Visits[:len(front)], front)
		})
		got := outcomeOf(solved)
		if seed == 0 {
			long = got
		}
		harness.Line(limit.String(), fmt.Sprint(max(1, seed)), got.String(), solved.KPIs["disruptionPercentage"].String()+"%", fmt.Sprint(kept),
			harness.Verdict(kept && got.served >= long.served))
	}
	return nil
}

// disturb freezes a solved day at noon, makes a stop of its busiest morning an hour late, and adds ten visits for the
// afternoon. It gives the front of each route whose service had started by noon.
func disturb(in *routing.Input) (frozen [][]model.Ref) {
	day := in.Vehicles[0].DepartureTime.Time().Truncate(24 * time.Hour)
	noon := day.Add(12 * time.Hour)
	in.FreezeTime = model.WallTime(noon)
	visits := map[model.Ref]*routing.Visit{}
	for i := range in.Visits {
		visits[model.Ref(in.Visits[i].ID)] = &in.Visits[i]
	}
	// Reading a plan drops startServiceTime, which is only ever written.
	startedBy := func(route []model.Ref, when time.Time) []model.Ref {
		for i, id := range route {
			if v := visits[id]; !v.ArrivalTime.Time().Before(when) || !v.MinStartTime.Time().Before(when) {
				return route[:i]
			}
		}
		return route
	}
	longest := 0
	for i, v := range in.Vehicles {
		if frozen = append(frozen, startedBy(v.Visits, noon)); len(frozen[i]) > len(frozen[longest]) {
			longest = i
		}
	}
	// A reported arrival lies in the past, so the stop was due an hour before noon at the latest.
	if front := startedBy(in.Vehicles[longest].Visits, noon.Add(-time.Hour)); len(front) > 0 {
		delayed := visits[front[len(front)-1]]
		delayed.ArrivalTime, frozen[longest] = model.WallTime(delayed.ArrivalTime.Time().Add(time.Hour)), front
	}
	for i := range 10 {
		beside := in.Visits[i*len(in.Visits)/11]
		in.Visits = append(in.Visits, routing.Visit{
			ID: fmt.Sprint("added-", i+1), Location: model.Point{beside.Location[0] + 0.01, beside.Location[1] - 0.01},
			Demand: beside.Demand, ServiceDuration: beside.ServiceDuration,
			MinStartTime: model.WallTime(noon.Add(time.Hour)), MaxEndTime: model.WallTime(noon.Add(5 * time.Hour)),
		})
	}
	return frozen
}

func patience(ctx context.Context, b *harness.Bench) error {
	demos := routing.Model().Demos
	paris := demos[slices.IndexFunc(demos, func(d model.Demo) bool { return d.ID == "PARIS" })].Input().(*routing.Input)
	thousand, err := thousandVisits(b)
	if err != nil {
		return err
	}
	harness.Header("Problem", "Ends after", "Outcome", "Ten times as long", "More driving", "Target")
	for _, c := range []struct {
		name   string
		input  *routing.Input
		within time.Duration
	}{{"PARIS", paris, 10 * time.Second}, {"routes-1000", thousand, 2 * time.Minute}} {
		file, err := write(b, c.name, c.input)
		if err != nil {
			return err
		}
		short, err := meanOutcome(ctx, b, file, b.Seeds)
		if err != nil {
			return err
		}
		long, err := meanOutcome(ctx, b, file, 1, "--time", (10 * c.input.Patience()).String())
		if err != nil {
			return err
		}
		more := above(short.driving, long.driving)
		harness.Line(c.name, short.slowest.Round(100*time.Millisecond).String(), short.String(), long.String(), percent(more),
			harness.Verdict(short.slowest <= c.within && short.served >= long.served && more <= 1))
	}
	return nil
}
