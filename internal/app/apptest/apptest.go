// Package apptest opens an app on a fresh database for a test, and runs workers on it.
package apptest

import (
	"context"
	"errors"
	"io"
	"sync"
	"testing"

	"satisfactory/internal/app"
	"satisfactory/internal/models/toy"
	"satisfactory/internal/pgtest"
	"satisfactory/internal/runner"
	"satisfactory/internal/service"
	"satisfactory/protocol"
)

// Open opens an app until the test ends. By default it has a new database and the toy model.
func Open(tb testing.TB, options app.Options) *app.App {
	tb.Helper()
	if options.DatabaseURL == "" {
		options.DatabaseURL = pgtest.URL(tb)
	}
	if options.Catalog == nil {
		options.Catalog = toy.Catalog
	}
	a, err := app.Open(tb.Context(), options)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(a.Close)
	return a
}

// Worker runs a worker until stop is called or the test ends. stop returns once it has handed back its datasets.
func Worker(tb testing.TB, a *app.App, options runner.Options) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		if err := a.RunWorker(ctx, options); err != nil {
			tb.Error(err)
		}
	})
	stop = func() {
		cancel()
		running.Wait()
	}
	tb.Cleanup(stop)
	return stop
}

// Await follows a dataset from its present state until its metadata satisfies wanted. It fails if it ends first.
func Await(tb testing.TB, a *app.App, id string, wanted func(protocol.Metadata) bool) protocol.Metadata {
	tb.Helper()
	stream, err := a.Service.Events(tb.Context(), service.Ref{Tenant: service.AnyTenant, ID: id}, service.Watch{})
	if err != nil {
		tb.Fatal(err)
	}
	defer stream.Close()
	var last []byte
	for {
		frame, err := stream.Next(tb.Context())
		if errors.Is(err, io.EOF) {
			tb.Fatalf("the dataset ended before it was as wanted: %s", last)
		}
		if err != nil {
			tb.Fatal(err)
		}
		if last = frame.Data; wanted(*frame.Metadata) {
			return *frame.Metadata
		}
	}
}

// Final is for Await.
func Final(m protocol.Metadata) bool { return m.Final }

// Solving is for Await: a worker holds the dataset, and it has a plan.
func Solving(m protocol.Metadata) bool {
	return m.SolverStatus == protocol.StatusActive && m.WorkerID != ""
}
