package app

import (
	"cmp"
	"context"

	"golang.org/x/sync/errgroup"

	"satisfactory/internal/channel"
	"satisfactory/internal/runner"
)

// RunWorker solves datasets until ctx ends, and then hands back what it holds. The catalog and the logger are the
// app's unless options give their own.
func (a *App) RunWorker(ctx context.Context, options runner.Options) error {
	if options.Catalog == nil {
		options.Catalog = a.Catalog
	}
	options.Logger = cmp.Or(options.Logger, a.Logger)
	return runner.Run(ctx, channel.Direct(a.Service), options)
}

// Work is a whole worker process: RunWorker with RunJobs beside it.
func (a *App) Work(ctx context.Context, options runner.Options) error {
	return a.work(ctx, options, a.RunJobs)
}

// WorkAndDeliver is Work for the private database, which has webhooks even when no server runs.
func (a *App) WorkAndDeliver(ctx context.Context, options runner.Options) error {
	return a.work(ctx, options, a.RunJobsAndWebhooks)
}

func (a *App) work(ctx context.Context, options runner.Options, jobs func(context.Context) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return jobs(ctx) })
	group.Go(func() error { return a.RunWorker(ctx, options) })
	return group.Wait()
}
