// Package queue measures the queue and its workers, each row on a Postgres of its own with fsync on.
package queue

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"satisfactory/bench/harness"
	"satisfactory/internal/app"
	"satisfactory/internal/faultrun"
	"satisfactory/internal/format"
	"satisfactory/internal/models"
	"satisfactory/internal/models/toy"
	"satisfactory/internal/pgtest"
	"satisfactory/internal/service"
	"satisfactory/protocol"
)

// Suite is the queue's rows.
func Suite() harness.Suite {
	return harness.Suite{Name: "queue", Rows: []harness.Row{
		{Name: "claim", About: "submit to claim by an idle worker", Run: staged(submitToClaim)},
		{Name: "stop", About: "sat stop to the final status", Run: staged(stopToFinal)},
		{Name: "stop-http", About: "terminate reaching a worker over HTTP", Run: staged(stopOverHTTP)},
		{Name: "handover", About: "drain or SIGTERM to another worker solving", Run: staged(handover)},
		{Name: "expiry", About: "lease expiry to queued again", Run: staged(expiry)},
		{Name: "heartbeat", About: "heartbeats of a worker whose every core is busy", Run: staged(heartbeats)},
		{Name: "overhead", About: "10 s of routes-1000 through the queue against 9.5 s of sat solve", Run: staged(overhead)},
		{Name: "cycles", About: "submit, claim, report and complete, by 32 clients", Run: staged(emptyCycles)},
		{Name: "million", About: "the same with a million datasets waiting", Run: staged(millionCycles)},
		{Name: "listing", About: "listing filters over a million datasets", Run: staged(listing)},
		{Name: "commands", About: "sat submit, explain and recommend on roster-200c and routes-1000", Run: staged(commands)},
		{Name: "dashboard", About: "sat dashboard over 100,000 datasets: opening, and idling", Run: staged(dashboard)},
		{Name: "leases", About: "1,000 leases held for 5 minutes", Run: staged(holdLeases)},
		{Name: "faults", About: "the long fault run", Run: longFaultRun(0)},
		{Name: "faults-http", About: "the long fault run, with three servers behind one address", Run: longFaultRun(3)},
		{Name: "unfenced", About: "the fault run fails on a sat that is built without fencing", Run: unfenced},
	}}
}

// stage is a database, an app on it that plays the user, and the processes that a row starts.
type stage struct {
	*harness.Bench
	*app.App
	url       string
	processes []*faultrun.Process
}

func staged(row func(context.Context, *stage) error) func(context.Context, *harness.Bench) error {
	return func(ctx context.Context, b *harness.Bench) (err error) {
		server, err := pgtest.Start(ctx, pgtest.Options{Fsync: true})
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, server.Close()) }()
		s := &stage{Bench: b, url: server.URL()}
		if s.App, err = app.Open(ctx, app.Options{DatabaseURL: s.url, Catalog: slices.Concat(models.Builtin(), toy.Catalog)}); err != nil {
			return err
		}
		defer s.Close()
		defer func() { err = errors.Join(err, s.stopProcesses()) }()
		return row(ctx, s)
	}
}

func (s *stage) stopProcesses() (err error) {
	for _, process := range s.processes {
		err = errors.Join(err, process.Close())
	}
	s.processes = nil
	return err
}

func (s *stage) start(name string, settings []string, args ...string) (*faultrun.Process, error) {
	process, err := faultrun.Start(s.Sat, filepath.Join(s.Scratch, name+".log"), settings, args...)
	if err == nil {
		s.processes = append(s.processes, process)
	}
	return process, err
}

func (s *stage) database() string { return "SAT_DATABASE_URL=" + s.url }

// worker starts sat work on the database, with one slot unless settings say otherwise, and waits until it has joined.
func (s *stage) worker(ctx context.Context, id string, settings ...string) (*faultrun.Process, error) {
	process, err := s.start(id, append([]string{s.database(), "SAT_SLOTS=1"}, settings...), "work", "--id", id)
	if err != nil {
		return nil, err
	}
	return process, s.joined(ctx, id)
}

func (s *stage) joined(ctx context.Context, id string) error {
	defer time.Sleep(200 * time.Millisecond) // for it to become idle
	return s.until(ctx, `EXISTS (SELECT FROM workers WHERE id = $1)`, id)
}

// until polls the database for a condition.
func (s *stage) until(ctx context.Context, condition string, args ...any) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return faultrun.Until(ctx, condition, func() (yes bool, err error) {
		err = s.Pool.QueryRow(ctx, "SELECT "+condition, args...).Scan(&yes)
		return yes, err
	})
}

// sat runs one command on the database.
func (s *stage) sat(ctx context.Context, args ...string) error {
	if printed, err := exec.CommandContext(ctx, s.Sat, append(args, "--database-url", s.url)...).CombinedOutput(); err != nil {
		return fmt.Errorf("sat %s: %w\n%.2000s", args[0], err, printed)
	}
	return nil
}

// submitDemo queues the first model's first demo problem, with a limit that no row reaches.
func (s *stage) submitDemo(ctx context.Context, submission protocol.Submission) (service.Ref, error) {
	request, err := s.demo()
	if err != nil {
		return service.Ref{}, err
	}
	dataset, err := s.Service.Submit(ctx, service.DefaultTenant, s.Catalog[0].Name, request, submission)
	return service.Ref{Tenant: service.DefaultTenant, ID: dataset.ID}, err
}

func (s *stage) demo() ([]byte, error) {
	config := protocol.Config{Run: protocol.RunConfig{Termination: protocol.Termination{SpentLimit: protocol.Duration(time.Hour)}}}
	document, err := format.NewDocument(s.Catalog[0], s.Catalog[0].Demos[0].Input(), config)
	if err != nil {
		return nil, err
	}
	return document.Request()
}

// solving submits a demo problem and waits until it has a plan.
func (s *stage) solving(ctx context.Context) (service.Ref, error) {
	ref, err := s.submitDemo(ctx, protocol.Submission{})
	if err != nil {
		return ref, err
	}
	return ref, s.until(ctx, `EXISTS (SELECT FROM datasets WHERE id = $1 AND status = 'SOLVING_ACTIVE')`, ref.ID)
}

func latencyHeader() { harness.Header("What", "Times", "Median", "Worst", "Target", "") }

// measure takes samples, and prints their line. The target is for a percentile of them.
func measure(what string, times int, target time.Duration, percentile float64, sample func() (time.Duration, error)) error {
	samples := make([]time.Duration, times)
	for i := range samples {
		var err error
		if samples[i], err = sample(); err != nil {
			return fmt.Errorf("%s: %w", what, err)
		}
	}
	goal := milliseconds(target)
	if percentile == median {
		goal = "median " + goal
	}
	harness.Line(what, fmt.Sprint(times), milliseconds(harness.Percentile(samples, median)), milliseconds(slices.Max(samples)),
		goal, harness.Verdict(harness.Percentile(samples, percentile) <= target))
	return nil
}

const median, worst = 50, 100

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }
