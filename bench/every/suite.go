// Package every times each command, agent tool and HTTP route, on a small input and on one ten times the usual size.
// A row fails if sat has one that it lacks.
package every

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"satisfactory/bench/harness"
	"satisfactory/internal/models/routing"
)

// Suite has a row for each interface, and one for stopping.
func Suite() harness.Suite {
	row := func(name, about string, sizes []size, steps []step, check func(context.Context) error) harness.Row {
		return harness.Row{Name: name, About: about, Run: func(ctx context.Context, b *harness.Bench) error {
			if err := check(ctx); err != nil {
				return err
			}
			return table(ctx, b, sizes, steps)
		}}
	}
	both := []size{small, tenfold}
	return harness.Suite{Name: "every", Rows: []harness.Row{
		row("planning", "each command that takes a problem or a plan", both, planningCommands, checkCommands),
		row("admin", "each of the other commands", both, adminCommands, checkCommands),
		row("tools", "each tool of sat mcp", both, tools, checkTools),
		row("routes", "each route of the HTTP API", both, slices.Concat(modelRoutes, otherRoutes), checkRoutes),
		row("stopping", "Ctrl-C and sat stop, on the largest inputs", []size{largest}, stopping, checkCommands),
	}}
}

// step is one thing to time.
type step struct {
	name string
	// perModel says that it is timed on each model's problem.
	perModel bool
	// only, if set, is the one model that has it.
	only string
	// ready does what is not timed, and gives what is. The scene is tidied afterwards.
	ready func(ctx context.Context, s *scene) (timed func() error, err error)
}

func perModel(steps ...step) []step {
	for i := range steps {
		steps[i].perModel = true
	}
	return steps
}

func onAMap(st step) step {
	st.only = routing.Model().Name
	return st
}

// table has a line for each step, and a column for each size of each model.
func table(ctx context.Context, b *harness.Bench, sizes []size, steps []step) error {
	header, lines := []string{"Milliseconds"}, make([][]string, len(steps))
	for _, size := range sizes {
		if err := size.stage(ctx, b, func(s *scene, first bool) error {
			if slices.ContainsFunc(steps, func(st step) bool { return st.perModel }) {
				header = append(header, s.title)
			} else if first {
				header = append(header, fmt.Sprint("beside ", size.datasets, " datasets"))
			} else {
				return nil
			}
			for i, step := range steps {
				cell := ""
				if (first || step.perModel) && (step.only == "" || step.only == s.document.Model.Name) {
					took, err := step.median(ctx, s)
					if err != nil {
						return fmt.Errorf("%s, on %s: %w", step.name, s.title, err)
					}
					cell = fmt.Sprintf("%.1f", took.Seconds()*1000)
				}
				lines[i] = append(lines[i], cell)
			}
			return nil
		}); err != nil {
			return err
		}
	}
	harness.Header(header...)
	for i, step := range steps {
		harness.Line(append([]string{step.name}, lines[i]...)...)
	}
	return nil
}

// median is of three runs, or of one if that was slow enough for noise not to matter.
func (st step) median(ctx context.Context, s *scene) (time.Duration, error) {
	const runs, slow = 3, 400 * time.Millisecond
	var samples []time.Duration
	for first := time.Now(); len(samples) < runs && (len(samples) != 1 || time.Since(first) < slow); {
		timed, err := st.ready(ctx, s)
		began := time.Now()
		if err == nil {
			err = timed()
		}
		samples = append(samples, time.Since(began))
		if tidying := s.tidy(ctx); err != nil || tidying != nil {
			return 0, errors.Join(err, tidying)
		}
	}
	return harness.Percentile(samples, 50), nil
}

// lacking is an error that names what sat has and no step times.
func lacking(kind string, has []string, timed func(string) bool) error {
	if left := slices.DeleteFunc(has, timed); len(left) > 0 {
		return fmt.Errorf("bench/every times no %s %s", kind, strings.Join(left, ", "))
	}
	return nil
}

func named(steps []step, name string) bool {
	return slices.ContainsFunc(steps, func(st step) bool { return st.name == name || strings.HasPrefix(st.name, name+" ") })
}
