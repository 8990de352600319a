package channel_test

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"satisfactory/internal/app"
	"satisfactory/internal/app/apptest"
	"satisfactory/internal/certs"
	"satisfactory/internal/channel"
	"satisfactory/internal/lease"
	"satisfactory/internal/models/toy"
	"satisfactory/internal/runner"
	"satisfactory/internal/service"
	"satisfactory/model"
	"satisfactory/protocol"

	. "satisfactory/internal/expect"
)

// serve runs a worker listener until the test ends, and gives its URL.
func serve(t *testing.T, a *app.App, access app.WorkerAccess) string {
	listener := Must(a.ListenForWorkers(t.Context(), "127.0.0.1:0", access))
	var serving sync.WaitGroup
	serving.Go(func() { Check(listener.Serve(t.Context())) })
	t.Cleanup(serving.Wait)
	return listener.URL()
}

// line is a channel, with the service at its far end.
type line struct {
	runner.Channel
	t   *testing.T
	app *app.App
}

var w1 = lease.Worker{ID: "w1", Instance: "one", Models: []string{"toy"}, Slots: 2, Version: "test"}

func (l line) submit(input *toy.Input) service.Ref {
	dataset := Must(l.app.Service.Submit(l.t.Context(), service.DefaultTenant, "toy", input.Request(), protocol.Submission{}))
	return service.Ref{Tenant: service.DefaultTenant, ID: dataset.ID}
}

func (l line) claim() *lease.Lease {
	return Must(l.Claim(l.t.Context(), lease.Claim{Worker: w1, Token: rand.Text()}))
}

func (l line) metadata(ref service.Ref) protocol.Metadata {
	return Must(l.app.Service.Metadata(l.t.Context(), ref))
}

// beat holds a heartbeat until it brings orders.
func (l line) beat(held *lease.Lease) <-chan lease.Orders {
	answer := make(chan lease.Orders, 1)
	go func() {
		var orders lease.Orders
		for len(orders) == 0 {
			orders = Must(l.Heartbeat(l.t.Context(), lease.Beat{Worker: w1, Held: []lease.Held{{Progress: lease.Progress{Ref: held.Ref}}}, Wait: time.Minute}))
		}
		answer <- orders
	}()
	return answer
}

func report(held *lease.Lease, soft int64) lease.Report {
	return lease.Report{Progress: lease.Progress{Ref: held.Ref}, Solution: lease.Solution{Plan: model.Plan{{0}, {1}}, Score: protocol.Score{Soft: soft}}}
}

func end(held *lease.Lease, reason lease.Reason) lease.End {
	return lease.End{Progress: lease.Progress{Ref: held.Ref}, Reason: reason}
}

// TestChannels holds both channels to one suite.
func TestChannels(t *testing.T) {
	files := Must(certs.Generate(t.TempDir()))
	for kind, connect := range map[string]func(*testing.T, *app.App) runner.Channel{
		"direct": func(_ *testing.T, a *app.App) runner.Channel { return channel.Direct(a.Service) },
		"http": func(t *testing.T, a *app.App) runner.Channel {
			return Must(channel.HTTP(channel.Remote{URL: serve(t, a, app.WorkerAccess{Files: files.Server}), Files: files.Worker}))
		},
	} {
		for name, story := range map[string]func(*testing.T, line){
			"every call can be repeated": everyCallCanBeRepeated, "a stale epoch stores nothing": aStaleEpochStoresNothing,
			"a worker reads only what it holds": aWorkerReadsOnlyWhatItHolds, "held calls bring news": heldCallsBringNews,
			"logs cannot leak": logsCannotLeak, "a runner solves": aRunnerSolves,
		} {
			t.Run(kind+"/"+name, func(t *testing.T) {
				t.Parallel()
				a := apptest.Open(t, app.Options{LeaseTTL: time.Hour})
				story(t, line{Channel: connect(t, a), t: t, app: a})
			})
		}
	}
}

func everyCallCanBeRepeated(t *testing.T, l line) {
	ctx := t.Context()
	Equal(t, "the lease's length", Must(l.Register(ctx, w1)).TTL, time.Hour)
	Equal(t, "a claim on an empty queue", l.claim(), nil)
	for _, ending := range []struct {
		call   func(context.Context, lease.End) error
		status protocol.Status
	}{{l.Complete, protocol.StatusCompleted}, {l.Fail, protocol.StatusFailed}, {l.Release, protocol.StatusActive}} {
		dataset := l.submit(toy.New(2))
		claim := lease.Claim{Worker: w1, Token: rand.Text()}
		held := Must(l.Claim(ctx, claim))
		if again := Must(l.Claim(ctx, claim)); !reflect.DeepEqual(again, held) {
			t.Errorf("the repeated claim got %+v, not %+v", again, held)
		}
		for repeat := range 2 {
			Check(l.Phase(ctx, lease.Phase{Progress: lease.Progress{Ref: held.Ref}, Check: lease.Check{Score: &protocol.Score{}}}))
			Equal(t, "recorded", Must(l.Report(ctx, report(held, -5))), repeat == 0)
		}
		for range 2 {
			Check(ending.call(ctx, end(held, lease.ReasonShutdown)))
		}
		// created, scheduled, claimed, validated, computed, started, improved, and the end
		Equal(t, "events", l.metadata(dataset).Seq, 8)
		Equal(t, "status", l.metadata(dataset).SolverStatus, ending.status)
	}

	// The released dataset is claimed, and the reply is lost for good.
	held := l.claim()
	for range 2 {
		Check(l.Deregister(ctx, w1))
	}
	Equal(t, "workers", len(Must(l.app.Service.Workers(ctx))), 0)
	Equal(t, "the holder", l.metadata(service.Ref{Tenant: service.AnyTenant, ID: held.Dataset}).WorkerID, "")
	Must(l.Heartbeat(ctx, lease.Beat{Worker: w1}))
	Equal(t, "workers after any call", len(Must(l.app.Service.Workers(ctx))), 1)
}

func aStaleEpochStoresNothing(t *testing.T, l line) {
	ctx, dataset := t.Context(), l.submit(toy.New(2))
	old := l.claim()
	Must(l.Report(ctx, report(old, -9)))
	Check(l.Release(ctx, end(old, lease.ReasonDrained)))
	held := l.claim()
	Equal(t, "epoch", held.Epoch, 2)
	Equal(t, "mode", held.Mode, lease.ModeWarm)

	before, better := l.metadata(dataset).Seq, report(old, -1)
	better.Solution.Plan, better.Log = model.Plan{{0, 1}, {}}, []lease.Line{{Text: "from the past"}}
	Refused(t, "report", Err(l.Report(ctx, better)), protocol.CodeConflict)
	Refused(t, "phase", l.Phase(ctx, lease.Phase{Progress: better.Progress}), protocol.CodeConflict)
	Refused(t, "complete", l.Complete(ctx, end(old, "")), protocol.CodeConflict)
	Refused(t, "fail", l.Fail(ctx, end(old, "")), protocol.CodeConflict)
	Equal(t, "order", Must(l.Heartbeat(ctx, lease.Beat{Worker: w1, Held: []lease.Held{{Progress: better.Progress}}}))[old.Token], lease.OrderFenced)
	Equal(t, "events", l.metadata(dataset).Seq, before)
	Equal(t, "plan", string(Must(l.Fetch(ctx, held.Ref, lease.BodyPlan))), "[[0],[1]]")
	Equal(t, "log", Must(l.app.Service.Logs(ctx, dataset)).Details, "")
}

func aWorkerReadsOnlyWhatItHolds(t *testing.T, l line) {
	ctx := t.Context()
	l.submit(toy.New(2))
	held, other := l.claim(), l.submit(toy.New(3))
	Equal(t, "its own request", string(Must(l.Fetch(ctx, held.Ref, lease.BodyRequest))), string(toy.New(2).Request()))
	borrowed := lease.Ref{Dataset: other.ID, Epoch: held.Epoch, Token: held.Token}
	Refused(t, "a waiting dataset", Err(l.Fetch(ctx, borrowed, lease.BodyRequest)), protocol.CodeConflict)
	l.claim()
	Refused(t, "another's lease", Err(l.Fetch(ctx, borrowed, lease.BodyRequest)), protocol.CodeConflict)
	Refused(t, "no dataset", Err(l.Fetch(ctx, lease.Ref{Dataset: "ds_none"}, lease.BodyRequest)), protocol.CodeConflict)
	Check(l.Complete(ctx, end(held, "")))
	Refused(t, "a lease that has ended", Err(l.Fetch(ctx, held.Ref, lease.BodyRequest)), protocol.CodeConflict)
}

func heldCallsBringNews(t *testing.T, l line) {
	ctx, claimed := t.Context(), make(chan *lease.Lease)
	go func() {
		claimed <- Must(l.Claim(ctx, lease.Claim{Worker: w1, Token: rand.Text(), Wait: lease.MaxWait}))
	}()
	dataset := l.submit(toy.New(2))
	held := <-claimed

	var asking sync.WaitGroup
	orders := l.beat(held)
	asking.Go(func() { Equal(t, "held after the drain", len(Must(l.app.Service.Drain(ctx, "w1")).Datasets), 0) })
	Equal(t, "order", (<-orders)[held.Token], lease.OrderDrain)
	Check(l.Release(ctx, end(held, lease.ReasonDrained)))
	asking.Wait()
	Equal(t, "a drained worker's claim", l.claim(), nil)
	Must(l.app.Service.Undrain(ctx, "w1"))

	held = l.claim()
	orders = l.beat(held)
	asking.Go(func() { Equal(t, "the last report", Must(l.app.Service.Terminate(ctx, dataset, false)).Score.Soft, -3) })
	Equal(t, "order", (<-orders)[held.Token], lease.OrderTerminate)
	Must(l.Report(ctx, report(held, -3)))
	Check(l.Complete(ctx, end(held, "")))
	asking.Wait()
}

func logsCannotLeak(t *testing.T, l line) {
	ctx, dataset := t.Context(), l.submit(toy.New(2))
	progress := lease.Progress{Ref: l.claim().Ref, Usage: lease.Usage{Spent: time.Second, Moves: 7, Speed: 9}, Log: []lease.Line{
		{N: 0, Text: "plain\x00\x1b"}, {N: 1, Text: `named "Ada"`}, {N: 2, Text: strings.Repeat("é", 513)}, {N: lease.MaxLines, Text: "too many"},
	}}
	for range 2 {
		Must(l.Heartbeat(ctx, lease.Beat{Worker: w1, Held: []lease.Held{{Progress: progress}}}))
	}
	Equal(t, "log", Must(l.app.Service.Logs(ctx, dataset)).Details, "plain  \n(11 characters withheld)\n(513 characters withheld)\n")
	metadata := l.metadata(dataset)
	Equal(t, "moves, speed and events", [3]int64{metadata.MoveCount, metadata.MovesPerSecond, metadata.Seq}, [3]int64{7, 9, 3})
	Check(l.Fail(ctx, lease.End{Progress: progress, Message: "{Ada}"}))
	Equal(t, "failure", l.metadata(dataset).FailureMessage, "(5 characters withheld)")
}

func aRunnerSolves(t *testing.T, l line) {
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { Check(runner.Run(ctx, l, runner.Options{Catalog: toy.Catalog, Slots: 2})) })
	endless, short := l.submit(toy.Endless(2)), l.submit(toy.New(3))
	apptest.Await(t, l.app, short.ID, apptest.Final)
	apptest.Await(t, l.app, endless.ID, apptest.Solving)
	stop()
	running.Wait()

	var output toy.Input
	Check(json.Unmarshal(Must(l.app.Service.Result(t.Context(), short)).ModelOutput, &output))
	Equal(t, "the last job", output.Jobs[2], toy.Job{ID: "j3", Size: 3, Bin: 1})
	Equal(t, "the one handed back", l.metadata(endless).WaitingFor, protocol.WaitWorker)
}

func TestOnlyKnownWorkersAreLetIn(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t, app.Options{})
	ours, theirs := Must(certs.Generate(t.TempDir())), Must(certs.Generate(t.TempDir()))
	mutual := serve(t, a, app.WorkerAccess{Files: ours.Server})
	either := serve(t, a, app.WorkerAccess{Files: ours.Server, Token: "open sesame"})
	gateway := serve(t, a, app.WorkerAccess{Token: "open sesame\n"})
	trusting := certs.Files{CA: ours.Worker.CA}
	foreign := certs.Files{CA: ours.Worker.CA, Cert: theirs.Worker.Cert, Key: theirs.Worker.Key}

	for _, remote := range []channel.Remote{
		{URL: mutual, Files: ours.Worker}, {URL: either, Files: ours.Worker},
		{URL: either, Files: trusting, Token: "open sesame"}, {URL: gateway + "/", Token: "open sesame"},
	} {
		Must(Must(channel.HTTP(remote)).Register(t.Context(), w1))
	}
	for name, remote := range map[string]channel.Remote{
		"no certificate":              {URL: mutual, Files: trusting},
		"another authority's":         {URL: mutual, Files: foreign},
		"another's, beside a token":   {URL: either, Files: foreign},
		"the server's certificate":    {URL: mutual, Files: ours.Server},
		"a token where none is taken": {URL: mutual, Files: trusting, Token: "open sesame"},
		"an unknown server":           {URL: mutual, Files: theirs.Worker},
		"neither":                     {URL: either, Files: trusting},
		"no token":                    {URL: gateway},
		"a wrong token":               {URL: gateway, Token: "open barley"},
	} {
		Refused(t, name, runner.Run(t.Context(), Must(channel.HTTP(remote)), runner.Options{Catalog: toy.Catalog}), protocol.CodeUnauthorized)
	}
	Contains(t, "a listener with no lock", Err(a.ListenForWorkers(t.Context(), "127.0.0.1:0", app.WorkerAccess{})), "SAT_RUNNER_TOKEN")
}
