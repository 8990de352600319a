package server

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"satisfactory/bench/harness"
	"satisfactory/client"
	"satisfactory/internal/lease"
	"satisfactory/model"
	"satisfactory/protocol"
)

const (
	openStreams   = 5000
	reportSeconds = 10
)

// streams plays the workers of some datasets, and times each report from before its transaction to each stream's
// reader. A report's soft score is the time at which it was sent.
func streams(datasets, reportsPerSecond int) func(context.Context, *setting) error {
	return func(ctx context.Context, s *setting) error {
		held, err := s.hold(ctx, datasets)
		if err != nil {
			return err
		}
		origin, delays := time.Now(), make([][]time.Duration, openStreams)
		var opening sync.WaitGroup
		readers, reading := errgroup.WithContext(ctx)
		for i := range openStreams {
			opening.Add(1)
			opened := sync.OnceFunc(opening.Done)
			readers.Go(func() error {
				defer opened()
				for event, err := range s.client.Model(roster).Dataset(held[i%datasets].Dataset).Events(reading, client.EventOptions{}) {
					if opened(); err != nil {
						return err
					}
					if event.Score != nil && !event.Final {
						delays[i] = append(delays[i], time.Since(origin)-time.Duration(event.Score.Soft))
					}
				}
				return nil
			})
			if i%clients == 0 || i == openStreams-1 {
				opening.Wait()
			}
		}

		desk, tick := s.app.Service.Desk(), time.Tick(time.Second/time.Duration(reportsPerSecond))
		for i := range reportsPerSecond * reportSeconds {
			<-tick
			solution := lease.Solution{Plan: model.Plan{{}, {}}, Score: protocol.Score{Soft: int64(time.Since(origin))}}
			if _, err := desk.Report(ctx, lease.Report{Progress: held[i%datasets], Solution: solution}); err != nil {
				return err
			}
		}
		<-tick
		peak, err := s.peakMiB()
		for _, progress := range held {
			if err == nil {
				err = desk.Complete(ctx, lease.End{Progress: progress})
			}
		}
		if err == nil {
			err = readers.Wait()
		}
		all := slices.Concat(delays...)
		if want := reportsPerSecond * reportSeconds * openStreams / datasets; err != nil || len(all) != want {
			return fmt.Errorf("%d of %d frames arrived: %w", len(all), want, err)
		}
		harness.Line("the server's peak memory", fmt.Sprint(peak, " MiB"), "300 MiB", harness.Verdict(peak < 300))
		timeLine("report to reader, median", harness.Percentile(all, 50), 100*time.Millisecond)
		timeLine("report to reader, 99th percentile", harness.Percentile(all, 99), 100*time.Millisecond)
		return nil
	}
}

// hold submits datasets and claims them.
func (s *setting) hold(ctx context.Context, datasets int) ([]lease.Progress, error) {
	held := make([]lease.Progress, datasets)
	for i := range held {
		if _, err := s.client.Model(roster).Submit(ctx, request(14), protocol.Submission{}); err != nil {
			return nil, err
		}
		worker := lease.Worker{ID: "bench", Models: []string{roster}, Slots: datasets}
		granted, err := s.app.Service.Desk().Claim(ctx, lease.Claim{Worker: worker, Token: rand.Text(), Wait: lease.MaxWait})
		if err != nil || granted == nil {
			return nil, fmt.Errorf("claiming dataset %d: %w", i, err)
		}
		held[i].Ref = granted.Ref
	}
	return held, nil
}
