package app

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"satisfactory/internal/nap"
	"satisfactory/internal/webhook"
)

const (
	// queueUpkeep holds the periodic jobs. Every process that runs River works it.
	queueUpkeep = "upkeep"
	// No job takes longer than jobTimeout, so one that has run for rescueAfter belonged to a process that died.
	jobTimeout  = 30 * time.Second
	rescueAfter = 35 * time.Second
)

type sweepArgs struct{}

func (sweepArgs) Kind() string { return "expire-leases" }

type cleanUpArgs struct{}

func (cleanUpArgs) Kind() string { return "clean-up" }

// newRiver registers every kind of job, whichever queues this process works, because River's leader discards a stuck
// job of a kind that it does not know.
func (a *App) newRiver(queues map[string]river.QueueConfig) (*river.Client[pgx.Tx], error) {
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, _ *river.Job[sweepArgs]) error { return a.Service.Sweep(ctx) }))
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, _ *river.Job[cleanUpArgs]) error { return a.Service.CleanUp(ctx) }))
	return river.NewClient(riverpgxv5.New(a.Pool), &river.Config{
		Schema: schema, Workers: workers, Queues: queues, Logger: slog.New(riverLog{a.Logger.Handler()}),
		PeriodicJobs: []*river.PeriodicJob{every(5*time.Second, sweepArgs{}), every(time.Minute, cleanUpArgs{}), a.addTenantJobs(workers)},
		JobTimeout:   jobTimeout, RescueStuckJobsAfter: rescueAfter, CompletedJobRetentionPeriod: 10 * time.Minute,
	})
}

// every makes a periodic job. One that fails is not retried, since the next does the same.
func every(interval time.Duration, args river.JobArgs) *river.PeriodicJob {
	return river.NewPeriodicJob(river.PeriodicInterval(interval), func() (river.JobArgs, *river.InsertOpts) {
		return args, &river.InsertOpts{Queue: queueUpkeep, MaxAttempts: 1}
	}, &river.PeriodicJobOpts{RunOnStart: true})
}

// RunJobs sweeps for overdue leases and works River's jobs until ctx ends. It outlasts the database being away.
func (a *App) RunJobs(ctx context.Context) error {
	return a.runJobs(ctx, map[string]river.QueueConfig{})
}

// RunJobsAndWebhooks is RunJobs for a process that also calls tenants' receivers.
func (a *App) RunJobsAndWebhooks(ctx context.Context) error {
	return a.runJobs(ctx, map[string]river.QueueConfig{webhook.Queue: webhook.QueueConfig()})
}

func (a *App) runJobs(ctx context.Context, queues map[string]river.QueueConfig) error {
	a.Service.StartSweeping()
	queues[queueUpkeep] = river.QueueConfig{MaxWorkers: 3}
	client, err := a.newRiver(queues)
	if err != nil {
		return err
	}
	var sharing sync.WaitGroup
	sharing.Go(func() { a.totals.KeepSharing(ctx) })
	defer sharing.Wait()
	for client.Start(ctx) != nil {
		if !nap.For(ctx, time.Second) {
			return nil
		}
	}
	<-ctx.Done()
	// A job that is cut off is safe to run again, so a process does not stay for River if the database is away.
	select {
	case <-client.Stopped():
	case <-time.After(2 * time.Second):
	}
	return nil
}

// riverLog moves River's messages to the debug level. It writes several a second while the database is away, which
// the worker and the server each say once.
type riverLog struct{ slog.Handler }

func (l riverLog) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && l.Handler.Enabled(ctx, slog.LevelDebug)
}

func (l riverLog) Handle(ctx context.Context, record slog.Record) error {
	record.Level = slog.LevelDebug
	return l.Handler.Handle(ctx, record)
}
