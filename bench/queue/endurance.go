package queue

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"satisfactory/bench/harness"
	"satisfactory/internal/app"
	"satisfactory/internal/models/toy"
	"satisfactory/internal/runner"
	"satisfactory/internal/service"
	"satisfactory/protocol"
)

// overhead compares mean scores over the seeds, each on one thread.
func overhead(ctx context.Context, s *stage) error {
	file, err := s.Problem("routes-1000")
	if err != nil {
		return err
	}
	local, err := s.MeanScore(ctx, file, 9500*time.Millisecond)
	if err == nil {
		_, err = s.Worker(ctx, "w1")
	}
	var sum protocol.Score
	for seed := 1; seed <= s.Seeds && err == nil; seed++ {
		var dataset protocol.Metadata
		if err = s.Command(ctx, "submit", file, "--wait", "--time", "10s", "--threads", "1", "--seed", strconv.Itoa(seed), "--name", "overhead"); err == nil {
			dataset, err = s.Service.Find(ctx, service.DefaultTenant, "overhead")
		}
		if err == nil {
			sum = sum.Add(*dataset.Score)
		}
	}
	if err != nil {
		return err
	}
	mean := func(level int64) int64 { return int64(math.Floor(float64(level) / float64(s.Seeds))) }
	queued := protocol.Score{Hard: mean(sum.Hard), Medium: mean(sum.Medium), Soft: mean(sum.Soft)}
	harness.Header("Seeds", "sat solve, 9.5 s", "Through the queue, 10 s", "Difference", "")
	harness.Line(strconv.Itoa(s.Seeds), local.String(), queued.String(),
		fmt.Sprintf("%+.2f%%", 100*float64(queued.Soft-local.Soft)/math.Abs(float64(local.Soft))), harness.Verdict(!local.Better(queued)))
	return nil
}

// holdLeases runs ten workers of a hundred slots, each with its own connections and the default timings. Their solves
// only wait, since a thousand searches would need a thousand cores.
func holdLeases(ctx context.Context, s *stage) error {
	const workers, slots, length = 10, 100, 5 * time.Minute
	working, stop := context.WithCancel(ctx)
	var group errgroup.Group
	for range workers {
		group.Go(func() error {
			a, err := app.Open(working, app.Options{DatabaseURL: s.URL, Catalog: toy.Catalog})
			if err != nil {
				return err
			}
			defer a.Close()
			return a.Work(working, runner.Options{Slots: slots})
		})
	}
	var held, lost int
	err := func() error {
		for range workers * slots {
			if _, err := s.Service.Submit(ctx, service.DefaultTenant, "toy", toy.New(1).With(toy.StuckInSetUp).Request(), protocol.Submission{}); err != nil {
				return err
			}
		}
		if err := s.Until(ctx, `NOT EXISTS (SELECT FROM waiting)`); err != nil {
			return err
		}
		select {
		case <-time.After(length):
		case <-ctx.Done():
		}
		return s.Pool.QueryRow(ctx, `
			SELECT (SELECT count(*) FROM leases WHERE epoch = 1 AND expires_at > now()), (SELECT count(*) FROM events WHERE kind = 'expired')`).Scan(&held, &lost)
	}()
	stop()
	if err := errors.Join(err, group.Wait()); err != nil {
		return err
	}
	harness.Header("For", "Still held", "Lost", "")
	harness.Line(length.String(), strconv.Itoa(held), strconv.Itoa(lost), harness.Verdict(lost == 0 && held == workers*slots))
	return nil
}
