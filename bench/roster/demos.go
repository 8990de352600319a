package roster

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"satisfactory/bench/harness"
	"satisfactory/internal/models/roster"
	"satisfactory/model"
)

func patience(ctx context.Context, b *harness.Bench) error {
	harness.Header("Demo", "Ends after", "Score", "At 60 s", "Soft level short by", "Target")
	for _, d := range []struct {
		id     string
		within time.Duration
	}{{"SMALL", 3 * time.Second}, {"LARGE", 20 * time.Second}, {"WARD", 20 * time.Second}} {
		file, err := write(b, d.id, demo(d.id), nil)
		if err != nil {
			return err
		}
		unlimited, err := b.Solve(ctx, file)
		if err != nil {
			return err
		}
		minute, err := b.MeanScore(ctx, file, time.Minute)
		if err != nil {
			return err
		}
		short := minute.Sub(unlimited.Score)
		share := 100 * float64(short.Soft) / math.Abs(float64(minute.Soft))
		met := unlimited.Wall <= d.within && short.Hard <= 0 && short.Medium <= 0 && share <= 2
		harness.Line(d.id, seconds(unlimited.Wall), unlimited.Score.String(), minute.String(), percent(share), harness.Verdict(met))
	}
	return nil
}

func replan(ctx context.Context, b *harness.Bench) error {
	file, err := write(b, "ward", demo("WARD"), nil)
	if err != nil {
		return err
	}
	solved, err := b.Solve(ctx, file, "--time", "5s")
	if err != nil {
		return err
	}
	ward, err := read(solved.Path)
	if err != nil {
		return err
	}
	fallIll(ward)
	if file, err = write(b, "ill", ward, nil); err != nil {
		return err
	}
	harness.Header("Limit", "Seed", "Score", "Assignments changed", "Target")
	fewest, err := replanFor(ctx, b, file, ward, time.Minute, 1, math.MaxInt)
	for seed := 1; seed <= b.Seeds && err == nil; seed++ {
		_, err = replanFor(ctx, b, file, ward, time.Second/2, seed, fewest)
	}
	return err
}

// replanFor prints a replan's line, and gives how many assignments it changed.
func replanFor(ctx context.Context, b *harness.Bench, file string, before *roster.Input, limit time.Duration, seed, most int) (int, error) {
	solved, err := b.Solve(ctx, file, "--time", limit.String(), "--seed", fmt.Sprint(seed), "--weight", "disruption=1000")
	if err != nil {
		return 0, err
	}
	after, err := read(solved.Path)
	if err != nil {
		return 0, err
	}
	changed := 0
	for i := range before.Shifts {
		for _, name := range staff(&before.Shifts[i]) {
			if !slices.Contains(staff(&after.Shifts[i]), name) {
				changed++
			}
		}
	}
	harness.Line(seconds(limit), fmt.Sprint(seed), solved.Score.String(), fmt.Sprint(changed), harness.Verdict(legal(solved.Score) && changed <= most))
	return changed, nil
}

func staff(shift *roster.Shift) []model.Ref {
	if shift.Employee != nil {
		return []model.Ref{*shift.Employee}
	}
	return shift.Employees
}

// fallIll puts on leave, from the second Tuesday to the Thursday, the first nurse who has the most shifts then.
func fallIll(ward *roster.Input) {
	var days []model.Date
	for day := 8; day <= 10; day++ {
		days = append(days, model.DateOf(dateOf(ward.Shifts[0].Start.Time()).Day()+day))
	}
	shifts := map[model.Ref]int{}
	for i := range ward.Shifts {
		if slices.Contains(days, dateOf(ward.Shifts[i].Start.Time())) {
			for _, name := range staff(&ward.Shifts[i]) {
				shifts[name]++
			}
		}
	}
	ill := &ward.Employees[0]
	for i := range ward.Employees {
		if nurse := &ward.Employees[i]; shifts[model.Ref(nurse.Name)] > shifts[model.Ref(ill.Name)] {
			ill = nurse
		}
	}
	ill.LeaveDates = append(ill.LeaveDates, days...)
}
