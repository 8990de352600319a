// Package queue measures the queue and its workers, each row on a Postgres of its own with fsync on.
package queue

import (
	"context"
	"fmt"
	"slices"
	"time"

	"satisfactory/bench/harness"
	"satisfactory/bench/rig"
	"satisfactory/internal/format"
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

type stage struct{ *rig.Rig }

func staged(row func(context.Context, *stage) error) func(context.Context, *harness.Bench) error {
	return func(ctx context.Context, b *harness.Bench) error {
		return rig.With(ctx, b, func(r *rig.Rig) error { return row(ctx, &stage{r}) })
	}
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
	return ref, s.Until(ctx, `EXISTS (SELECT FROM datasets WHERE id = $1 AND status = 'SOLVING_ACTIVE')`, ref.ID)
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
