package sattest_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"satisfactory/client"
	"satisfactory/internal/app"
	"satisfactory/internal/app/apptest"
	"satisfactory/internal/models/toy"
	"satisfactory/internal/runner"
	"satisfactory/internal/webhook"
	"satisfactory/protocol"
	"satisfactory/sattest"

	. "satisfactory/internal/expect"
)

// world is a server as an application sees it: the real one, or sattest.
type world struct {
	*testing.T
	ctx    context.Context
	url    string
	client *client.Client
	// script tells sattest what the real solver does with the next input by itself.
	script func(...sattest.Step)
	// delivery gives the webhook's request about a dataset, and the secret that should verify it.
	delivery func(id string) (*http.Request, string)
}

func fake(t *testing.T) world {
	s := sattest.New(t, toy.Model)
	return world{t, t.Context(), s.URL, s.Client(), s.Script, func(id string) (*http.Request, string) {
		return Must(s.Delivery(t.Context(), id, "/hook")), sattest.WebhookSecret
	}}
}

func actual(t *testing.T) world {
	listener := Must(net.Listen("tcp", "127.0.0.1:0"))
	url := "http://" + listener.Addr().String()
	a := apptest.Open(t, app.Options{Sharing: app.Sharing{Delivery: webhook.Options{Guard: Must(webhook.NewGuard(webhook.Loopback)), PublicURL: url}}})
	apptest.Worker(t, a, runner.Options{Slots: 4})
	served := make(chan error)
	go func() { served <- a.Serve(t.Context(), app.ServerOptions{Listener: listener}) }()
	t.Cleanup(func() { Check(<-served) })

	deliveries := make(chan *http.Request, 100)
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		kept := r.Clone(context.Background())
		body, _ := io.ReadAll(r.Body)
		kept.Body = io.NopCloser(strings.NewReader(string(body)))
		deliveries <- kept
	}))
	t.Cleanup(receiver.Close)
	hook := Must(Must(a.Client(t.Context(), "")).Tenant("default").CreateWebhook(t.Context(), protocol.Webhook{URL: receiver.URL}))
	// With no connection kept, none is open and unused when the server stops, which would hold it up for seconds.
	c := Must(client.New(url, client.WithAPIKey(apptest.Key(t, a)), client.WithTransport(&http.Transport{DisableKeepAlives: true})))
	return world{t, t.Context(), url, c, func(...sattest.Step) {}, func(string) (*http.Request, string) { return <-deliveries, hook.Secret }}
}

func (w world) submit(input *toy.Input, how protocol.Submission, steps ...sattest.Step) client.Dataset {
	if steps != nil {
		w.script(steps...)
	}
	return w.client.Dataset(Must(w.client.Model("toy").Submit(w.ctx, input.Request(), how)))
}

func (w world) until(d client.Dataset, status protocol.Status) {
	for m, err := range d.Events(w.ctx, client.EventOptions{}) {
		if Check(err); m.SolverStatus == status {
			return
		}
	}
	w.Fatalf("the dataset was never %s", status)
}

// statuses reads a dataset's whole stream, and checks that it is numbered with no gap.
func (w world) statuses(d client.Dataset) string {
	var seen []protocol.Status
	for m, err := range d.Events(w.ctx, client.EventOptions{After: new(int64(0))}) {
		Check(err)
		seen = append(seen, m.SolverStatus)
		Equal(w, "seq", m.Seq, int64(len(seen)))
	}
	return strings.Trim(fmt.Sprint(slices.Compact(seen)), "[]")
}

var contract = map[string]func(w world){
	"a solve": func(w world) {
		d := w.submit(toy.New(3), protocol.Submission{Name: "three"})
		Equal(w, "statuses", w.statuses(d), "DATASET_CREATED SOLVING_SCHEDULED DATASET_VALIDATED DATASET_COMPUTED SOLVING_STARTED SOLVING_ACTIVE SOLVING_COMPLETED")
		result := Must(d.Result(w.ctx))
		Equal(w, "score, of loads 1+3 and 2", *result.Metadata.Score, protocol.Score{Soft: -20})
		Contains(w, "output", string(result.ModelOutput), `{"id":"j2","size":2,"bin":2}`)
		Equal(w, "KPI", result.KPIs["placed"], "3")
		Equal(w, "analysis", Must(d.Analyze(w.ctx, true)).Score, protocol.Score{Soft: -20})
		Equal(w, "request", string(Must(d.Request(w.ctx))), string(toy.New(3).Request()))
		Equal(w, "weight", Must(d.Config(w.ctx)).Model.Overrides["imbalanceWeight"], 1)
		Equal(w, "queue", Must(w.client.Queue(w.ctx)), protocol.Queue{})
		for m := range d.Events(w.ctx, client.EventOptions{After: &result.Metadata.Seq}) {
			w.Errorf("an event after the last: %+v", m)
		}
	},
	"scoring first": func(w world) {
		d := w.submit(toy.New(2), protocol.Submission{Operation: protocol.OperationNone})
		scored := Must(d.Wait(w.ctx))
		Equal(w, "scored", fmt.Sprint(scored.SolverStatus, " ", scored.Score), "DATASET_COMPUTED 0hard/-2medium/0soft")
		Must(d.Solve(w.ctx))
		Equal(w, "solved", Must(d.Wait(w.ctx)).SolverStatus, protocol.StatusCompleted)
		Refused(w, "solving again", Err(d.Solve(w.ctx)), protocol.CodeConflict)
	},
	"bad input": func(w world) {
		Refused(w, "the wrong shape", Err(w.client.Model("toy").Submit(w.ctx, []byte(`{"modelInput": {"bins": []}}`), protocol.Submission{})), protocol.CodeValidation)
		Equal(w, "datasets", len(Must(w.client.List(w.ctx, protocol.Filter{})).Content), 0)
		senseless := toy.New(1)
		senseless.Jobs[0].Bin = 9
		d := w.submit(senseless, protocol.Submission{})
		Equal(w, "status", Must(d.Wait(w.ctx)).SolverStatus, protocol.StatusInvalid)
		Equal(w, "issue", Must(d.Validation(w.ctx)).Issues[0].Path, "jobs[0].bin")
		absent := w.client.Model("toy").Dataset("ds_absent")
		for _, err := range []error{Err(absent.Result(w.ctx)), Err(absent.Input(w.ctx)), Err(absent.Wait(w.ctx)), Err(absent.Terminate(w.ctx, false))} {
			Refused(w, "no such dataset", err, protocol.CodeNotFound)
		}
		Refused(w, "a wrong key", Err(Must(client.New(w.url, client.WithAPIKey("sk_wrong"))).AboutMe(w.ctx)), protocol.CodeUnauthorized)
		Refused(w, "administration", Err(w.client.Workers(w.ctx)), protocol.CodeUnavailable)
	},
	"idempotency": func(w world) {
		once := protocol.Submission{IdempotencyKey: "week 5"}
		first := Must(w.submit(toy.New(1), once).Metadata(w.ctx))
		Equal(w, "the repeat", Must(w.submit(toy.New(1), once).Metadata(w.ctx)).ID, first.ID)
		Refused(w, "another request", Err(w.client.Model("toy").Submit(w.ctx, toy.New(2).Request(), once)), protocol.CodeConflict)
	},
	"terminating": func(w world) {
		planned := w.submit(toy.Endless(1), protocol.Submission{}, sattest.Plan([]byte(`{"bins": 2, "jobs": [{"id": "j1", "size": 1, "bin": 1}]}`)), sattest.Hold(nil))
		stuck := w.submit(toy.New(1).With(toy.StuckInSetUp), protocol.Submission{}, sattest.Hold(nil))
		w.until(planned, protocol.StatusActive)
		w.until(stuck, protocol.StatusStarted)
		Equal(w, "solving", Must(w.client.Queue(w.ctx)).Solving, 2)
		Refused(w, "an early purge", planned.Purge(w.ctx, false), protocol.CodeConflict)
		Equal(w, "with a plan", Must(planned.Terminate(w.ctx, false)).Metadata.SolverStatus, protocol.StatusCompleted)
		Equal(w, "with none", Must(stuck.Stop(w.ctx, false)).SolverStatus, protocol.StatusIncomplete)
	},
	"failing": func(w world) {
		d := w.submit(toy.New(1).With(toy.PanicInCompile), protocol.Submission{})
		failed := Must(d.Wait(w.ctx))
		Equal(w, "failed, with a reason", failed.SolverStatus == protocol.StatusFailed && failed.FailureMessage != "", true)
	},
	"replanning": func(w world) {
		parent := w.submit(toy.Endless(1), protocol.Submission{}, sattest.Plan([]byte(`{"bins": 2, "jobs": [{"id": "j1", "size": 1, "bin": 1}]}`)), sattest.Hold(nil))
		w.until(parent, protocol.StatusActive)
		child := Must(parent.FromPatch(w.ctx, protocol.Change{Patch: []protocol.PatchOperation{
			{Op: "add", Path: "/jobs/-", Value: json.RawMessage(`{"id": "late", "size": 5}`)}, {Op: "remove", Path: "/endless"},
		}}, protocol.Submission{}))
		var last protocol.Metadata
		for m, err := range parent.Events(w.ctx, client.EventOptions{FollowLineage: true}) {
			last = Must(m, err)
		}
		Equal(w, "the end of the lineage", last.ID, child.ID)
		Equal(w, "superseded by", Must(parent.Metadata(w.ctx)).SupersededBy, child.ID)
		moves := Must(w.client.Dataset(child).Diff(w.ctx, "")).Moves
		Equal(w, "only the new job moved", len(moves) == 1 && moves[0].ID == "late", true)
	},
	"finding": func(w world) {
		var ids []string
		for _, tags := range [][]string{{"a"}, {"a", "b"}, {"b"}} {
			ids = append(ids, Must(w.submit(toy.New(1), protocol.Submission{Name: "week", Tags: tags}).Wait(w.ctx)).ID)
		}
		list := func(filter protocol.Filter) (found string) {
			page := Must(w.client.List(w.ctx, filter))
			for _, m := range page.Content {
				found += fmt.Sprint(slices.Index(ids, m.ID), " ")
			}
			return found + fmt.Sprint(page.HasMore)
		}
		Equal(w, "the first page", list(protocol.Filter{Size: 2}), "2 1 true")
		Equal(w, "the second", list(protocol.Filter{Size: 2, Page: 1}), "0 false")
		Equal(w, "both tags", list(protocol.Filter{Tags: []string{"a", "b"}}), "1 false")
		Equal(w, "a status", list(protocol.Filter{Statuses: []protocol.Status{protocol.StatusFailed}}), "false")
		Equal(w, "by name", Must(w.client.Find(w.ctx, "week")).ID, ids[2])
		Equal(w, "by the start of an id", Must(w.client.Find(w.ctx, ids[0][:12])).ID, ids[0])
		Refused(w, "by the start of several", Err(w.client.Find(w.ctx, "ds_")), protocol.CodeConflict)

		d := w.client.Model("toy").Dataset(ids[1])
		Equal(w, "renamed", Must(d.Change(w.ctx, protocol.MetadataChange{Name: new("old")})).Name, "old")
		Check(d.Purge(w.ctx, false))
		Refused(w, "a purged plan", Err(d.Result(w.ctx)), protocol.CodeGone)
		Equal(w, "after the purge", list(protocol.Filter{})+list(protocol.Filter{IncludeExpired: true}), "2 0 false2 1 0 false")
		Check(d.Restore(w.ctx))
		Must(d.Result(w.ctx))
		Check(d.Purge(w.ctx, true))
		Refused(w, "restoring what is erased", d.Restore(w.ctx), protocol.CodeGone)
	},
	"a webhook": func(w world) {
		ended := Must(w.submit(toy.New(3), protocol.Submission{Name: "three"}).Wait(w.ctx))
		request, secret := w.delivery(ended.ID)
		var event protocol.Event
		protocol.RequireSignature(secret)(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			Check(json.NewDecoder(r.Body).Decode(&event))
		})).ServeHTTP(httptest.NewRecorder(), request)
		Equal(w, "the header", request.Header.Get(protocol.HeaderEvent), "dataset.completed")
		Equal(w, "the event", fmt.Sprint(event.Type, event.Tenant, event.Data.Name, event.Data.Score, event.Data.Seq),
			fmt.Sprint(protocol.EventCompleted, "default", "three", &protocol.Score{Soft: -20}, ended.Seq))
		Equal(w, "the link", event.Data.OutputLink, w.url+"/api/models/toy/v1/loads/"+ended.ID)
	},
}

func TestTheContract(t *testing.T) {
	for server, start := range map[string]func(*testing.T) world{"sattest": fake, "real": actual} {
		for name, check := range contract {
			t.Run(server+"/"+name, func(t *testing.T) {
				t.Parallel()
				check(start(t))
			})
		}
	}
}
