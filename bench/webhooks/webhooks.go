// Package webhooks measures deliveries by sat serve, on a Postgres with fsync on. This process ends the datasets, as a
// worker would, and hosts the receivers on loopback.
package webhooks

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"satisfactory/bench/harness"
	"satisfactory/internal/app"
	"satisfactory/internal/faultrun"
	"satisfactory/internal/models/toy"
	"satisfactory/internal/pgtest"
	"satisfactory/internal/service"
	"satisfactory/protocol"
)

const (
	backlog, singles, burst = 3000, 100, 3000
	enders                  = 8
)

// Suite is the benchmarks of webhooks.
func Suite() harness.Suite {
	return harness.Suite{Name: "webhooks", Rows: []harness.Row{
		{Name: "delivery", About: "latency and rate, while another tenant's receiver hangs on 3,000 deliveries", Run: delivery},
		{Name: "crashes", About: "the fault run with three servers and a receiver that fails, on the real clock", Run: crashes},
	}}
}

type setting struct {
	*app.App
	// lateness has, for each delivery to the healthy receiver, the time since its dataset ended.
	lateness chan time.Duration
}

func delivery(ctx context.Context, b *harness.Bench) (err error) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	postgres, err := pgtest.Start(ctx, pgtest.Options{Fsync: true})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, postgres.Close()) }()
	s := &setting{lateness: make(chan time.Duration, 2*burst)}
	if s.App, err = app.Open(ctx, app.Options{DatabaseURL: postgres.URL(), Catalog: toy.Catalog}); err != nil {
		return err
	}
	defer s.Close()

	healthy := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var event protocol.Event
		if json.NewDecoder(r.Body).Decode(&event) == nil {
			s.lateness <- time.Since(event.OccurredAt)
		}
	}))
	defer healthy.Close()
	hanging := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body) // only then does the server notice that the sender has left
		<-r.Context().Done()
	}))
	defer hanging.Close()
	server, err := faultrun.Start(b.Sat, filepath.Join(b.Scratch, "webhooks.log"),
		[]string{"SAT_DATABASE_URL=" + postgres.URL(), "SAT_WEBHOOK_ALLOW=127.0.0.1"}, "serve", "--listen", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Close()) }()

	stuck, err := s.queue(ctx, "hanging", hanging.URL, backlog+singles)
	if err != nil {
		return err
	}
	timed, err := s.queue(ctx, "healthy", healthy.URL, singles+burst)
	if err == nil {
		err = s.end(ctx, stuck[singles:]...)
	}
	if err != nil {
		return err
	}
	return s.measure(ctx, timed, stuck)
}

func (s *setting) measure(ctx context.Context, timed, stuck []service.Ref) error {
	var lateness []time.Duration
	for i := range singles {
		time.Sleep(time.Duration(i*37%60) * time.Millisecond) // out of step with every timer of the server's
		if err := s.end(ctx, stuck[i], timed[i]); err != nil {
			return err
		}
		late, err := s.next(ctx)
		if lateness = append(lateness, late); err != nil {
			return err
		}
	}
	began := time.Now()
	err := s.end(ctx, timed[singles:]...)
	for i := 0; i < burst && err == nil; i++ {
		_, err = s.next(ctx)
	}
	if err != nil {
		return err
	}
	rate, median := burst/time.Since(began).Seconds(), harness.Percentile(lateness, 50)
	harness.Header("What", "Measured", "Target", "")
	harness.Line("final status to receiver, median", median.Round(time.Millisecond).String(), "200ms", harness.Verdict(median <= 200*time.Millisecond))
	harness.Line("the same, 99th percentile", harness.Percentile(lateness, 99).Round(time.Millisecond).String(), "", "")
	harness.Line("datasets ended and delivered a second", fmt.Sprintf("%.0f", rate), "200", harness.Verdict(rate >= 200))
	return nil
}

func (s *setting) next(ctx context.Context) (time.Duration, error) {
	select {
	case late := <-s.lateness:
		return late, nil
	case <-ctx.Done():
		return 0, fmt.Errorf("a delivery did not come: %w", ctx.Err())
	}
}

// queue makes a tenant with a webhook, and datasets that wait.
func (s *setting) queue(ctx context.Context, name, url string, datasets int) ([]service.Ref, error) {
	tenant, err := s.Tenants.Create(ctx, protocol.NewTenant{Name: name, Limits: protocol.LimitsChange{SubmitPerMinute: protocol.NewLimit[int]{Given: true}}})
	if err == nil {
		_, err = s.Webhooks.Create(ctx, tenant.ID, protocol.Webhook{URL: url})
	}
	if err != nil {
		return nil, err
	}
	refs, request := make([]service.Ref, datasets), toy.New(1).Request()
	return refs, together(datasets, func(i int) error {
		dataset, err := s.Service.Submit(ctx, tenant.ID, "toy", request, protocol.Submission{})
		refs[i] = service.Ref{Tenant: tenant.ID, ID: dataset.ID}
		return err
	})
}

func (s *setting) end(ctx context.Context, refs ...service.Ref) error {
	return together(len(refs), func(i int) error {
		_, err := s.Service.Terminate(ctx, refs[i], true)
		return err
	})
}

func together(count int, do func(i int) error) error {
	var group errgroup.Group
	group.SetLimit(enders)
	for i := range count {
		group.Go(func() error { return do(i) })
	}
	return group.Wait()
}

func crashes(ctx context.Context, b *harness.Bench) error {
	report, err := faultrun.Run(ctx, faultrun.Options{Sat: b.Sat, Dir: b.Scratch, Seed: 1, Datasets: 48, Faults: 12, Servers: 3, Fsync: true})
	if err != nil {
		return err
	}
	d := report.Deliveries
	harness.Header("Datasets delivered", "Attempts refused", "Cut off by a crash", "Longest wait after a crash", "Promises broken", "")
	harness.Line(fmt.Sprint(d.Delivered), fmt.Sprint(d.Refused), fmt.Sprint(d.CutOff), d.LongestGap.Round(time.Second).String(),
		fmt.Sprint(len(report.Broken)), harness.Verdict(len(report.Broken) == 0))
	for _, broken := range report.Broken {
		fmt.Println(broken)
	}
	return nil
}
