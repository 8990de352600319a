// Package server measures sat serve as a process of its own, on a Postgres with fsync on. The load comes from this
// process, over loopback, so all three share the machine.
package server

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"time"

	"satisfactory/bench/harness"
	"satisfactory/client"
	"satisfactory/internal/app"
	"satisfactory/internal/faultrun"
	"satisfactory/internal/models"
	"satisfactory/internal/pgtest"
)

// Suite is the benchmarks of the HTTP API.
func Suite() harness.Suite {
	row := func(name, about string, run func(context.Context, *setting) error) harness.Row {
		return harness.Row{Name: name, About: about, Run: func(ctx context.Context, b *harness.Bench) error { return serving(ctx, b, run) }}
	}
	return harness.Suite{Name: "http", Rows: []harness.Row{
		row("rates", "metadata reads and small submits a second, from 32 clients", rates),
		row("streams", "5,000 streams on 500 datasets, 100 reports a second", streams(500, 100)),
		row("crowd", "5,000 streams on one dataset, a report a second", streams(1, 1)),
		row("upload", "a request of 50 MB, alone and eight at once", upload),
	}}
}

// setting is a server with no worker, and its database.
type setting struct {
	app    *app.App
	client *client.Client
	pid    int
}

func serving(ctx context.Context, b *harness.Bench, run func(context.Context, *setting) error) (err error) {
	postgres, err := pgtest.Start(ctx, pgtest.Options{Fsync: true})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, postgres.Close()) }()
	s := new(setting)
	if s.app, err = app.Open(ctx, app.Options{DatabaseURL: postgres.URL(), Catalog: models.Builtin(), LeaseTTL: time.Hour}); err != nil {
		return err
	}
	defer s.app.Close()
	key, err := s.app.NewKey(ctx, "bench")
	if err != nil {
		return err
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	address := free.Addr().String()
	free.Close()

	log, err := os.CreateTemp(b.Scratch, "serve-*.log")
	if err != nil {
		return err
	}
	defer log.Close()
	server := exec.CommandContext(ctx, b.Sat, "serve", "--listen", address, "--database-url", postgres.URL())
	server.Env, server.Stderr = []string{"SAT_LOCAL_RUNNER=false"}, log
	if err := server.Start(); err != nil {
		return err
	}
	defer func() { _, _ = server.Process.Kill(), server.Wait() }()
	s.pid = server.Process.Pid

	transport := &http.Transport{MaxIdleConnsPerHost: clients}
	defer transport.CloseIdleConnections()
	if s.client, err = client.New("http://"+address, client.WithAPIKey(key), client.WithTransport(transport), client.WithRetries(1, 0)); err != nil {
		return err
	}
	starting, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	if err := faultrun.Until(starting, "the server answers", func() (bool, error) { _, err := s.client.Models(ctx); return true, err }); err != nil {
		return err
	}
	harness.Header("What", "Measured", "Target", "")
	return run(ctx, s)
}

// peakMiB is the most memory that the server has had resident. Only Linux says.
func (s *setting) peakMiB() (int, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.pid))
	if err != nil {
		return 0, err
	}
	kib, err := strconv.Atoi(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]))
	return kib >> 10, err
}

func timeLine(what string, took, target time.Duration) {
	harness.Line(what, took.Round(100*time.Microsecond).String(), target.String(), harness.Verdict(took <= target))
}
