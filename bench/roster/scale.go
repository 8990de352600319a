package roster

import (
	"context"
	"fmt"
	"slices"
	"time"

	"satisfactory/bench/harness"
	"satisfactory/internal/models/roster"
)

func threads(ctx context.Context, b *harness.Bench) error {
	const limit = 2 * time.Second
	files := map[string]string{}
	names := []string{"roster-200c", "roster-1000c", "WARD × 5"}
	for _, name := range names {
		file, err := b.Problem(name)
		if name == names[2] {
			file, err = write(b, "wards", Hospital(demo("WARD"), 5), nil)
		}
		if files[name] = file; err != nil {
			return err
		}
	}
	harness.Header("Problem", "One thread, "+seconds(limit*16/10), "Two threads, "+seconds(limit), "Target")
	for _, name := range names {
		one, err := b.MeanScore(ctx, files[name], limit*16/10)
		if err != nil {
			return err
		}
		two, err := b.MeanScore(ctx, files[name], limit, "--threads", "2")
		if err != nil {
			return err
		}
		harness.Line(name, one.String(), two.String(), harness.Verdict(!one.Better(two)))
	}
	return nil
}

// huge gives the solver 3 s, which leaves the rest of the 5 for reading and writing.
func huge(ctx context.Context, b *harness.Bench) error {
	thousand, err := b.Problem("roster-1000c")
	if err != nil {
		return err
	}
	input, err := read(thousand)
	if err != nil {
		return err
	}
	harness.Header("Problem", "Score", "Shifts with open places", "Whole command", "Peak memory", "Target")
	for _, problem := range []struct {
		name  string
		input *roster.Input
	}{{"roster-1000c × 10", Hospital(input, 10)}, {"WARD × 250", Hospital(demo("WARD"), 250)}} {
		file, err := write(b, "huge", problem.input, nil)
		if err != nil {
			return err
		}
		solved, err := b.Solve(ctx, file, "--time", "3s")
		if err != nil {
			return err
		}
		open := solved.KPIs["unassignedShifts"].String()
		met := solved.Score.Hard == 0 && open == "0" && solved.Wall <= 5*time.Second && solved.PeakBytes < 1<<30
		harness.Line(problem.name, solved.Score.String(), open, seconds(solved.Wall), fmt.Sprint(solved.PeakBytes>>20, " MiB"), harness.Verdict(met))
	}
	return nil
}

// Hospital is so many copies of a problem in one. People may work in any of the copies.
func Hospital(ward *roster.Input, copies int) *roster.Input {
	all := *ward
	all.Employees, all.Shifts = nil, nil
	for i := range copies {
		suffix := fmt.Sprint("#", i+1)
		for _, employee := range ward.Employees {
			employee.Name, employee.Requests = employee.Name+suffix, slices.Clone(employee.Requests)
			for j := range employee.Requests {
				employee.Requests[j].Shift += suffix
			}
			all.Employees = append(all.Employees, employee)
		}
		for _, shift := range ward.Shifts {
			shift.ID += suffix
			all.Shifts = append(all.Shifts, shift)
		}
	}
	return &all
}
