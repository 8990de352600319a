package webhook_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"satisfactory/client"
	"satisfactory/internal/app"
	"satisfactory/internal/app/apptest"
	"satisfactory/internal/models/toy"
	"satisfactory/internal/runner"
	"satisfactory/internal/tenant/tenanttest"
	"satisfactory/internal/webhook"
	"satisfactory/protocol"

	. "satisfactory/internal/expect"
)

// arrival is a request that the receiver got.
type arrival struct {
	protocol.Event
	header http.Header
	body   []byte
}

// scene is an installation whose every connection, wherever it is aimed, goes to the test's receiver. That answers by
// the first step of the path: ok, fail, redirect or hang.
type scene struct {
	*tenanttest.Scene
	leeds tenanttest.Tenant
	// arrivals has what came to /ok.
	arrivals        chan arrival
	hanging, dialed atomic.Int64
}

var unlimited = protocol.LimitsChange{SubmitPerMinute: protocol.NewLimit[int]{Given: true}}

func newScene(t *testing.T, pauses []time.Duration, log *slog.Logger) *scene {
	t.Parallel()
	s := &scene{arrivals: make(chan arrival, 1000)}
	receiver := httptest.NewServer(http.HandlerFunc(s.receive))
	t.Cleanup(receiver.Close)
	guard := webhook.Guard{
		Resolve: func(_ context.Context, _, host string) ([]netip.Addr, error) {
			if host == "inside.example" {
				return []netip.Addr{netip.MustParseAddr("10.0.0.1")}, nil
			}
			return []netip.Addr{netip.MustParseAddr("203.0.113.7")}, nil
		},
		Dial: func(ctx context.Context, network, _ string) (net.Conn, error) {
			s.dialed.Add(1)
			return new(net.Dialer).DialContext(ctx, network, receiver.Listener.Addr().String())
		},
	}
	s.Scene = tenanttest.New(t, app.Options{Logger: log, Sharing: app.Sharing{Delivery: webhook.Options{Guard: guard, Pauses: pauses}}})
	s.leeds = s.NewTenant("leeds", unlimited)
	return s
}

func (s *scene) receive(w http.ResponseWriter, r *http.Request) {
	got := arrival{header: r.Header}
	got.body, _ = io.ReadAll(r.Body)
	switch strings.Split(r.URL.Path, "/")[1] {
	case "ok":
		Check(json.Unmarshal(got.body, &got.Event))
		s.arrivals <- got
	case "redirect":
		http.Redirect(w, r, "/ok", http.StatusTemporaryRedirect)
	case "hang":
		s.hanging.Add(1)
		<-r.Context().Done()
	default:
		http.Error(w, "the-receivers-own-words", http.StatusInternalServerError)
	}
}

func (s *scene) subscribe(path string) protocol.Webhook {
	return Must(s.leeds.CreateWebhook(s.Context(), protocol.Webhook{URL: "http://rota.example" + path}))
}

// await gives a webhook's newest delivery once it has had that many attempts.
func (s *scene) await(hook protocol.Webhook, attempts int) (d protocol.Delivery) {
	s.Until(fmt.Sprint("there are ", attempts, " attempts"), func() bool {
		d = Must(s.leeds.Deliveries(s.Context(), protocol.DeliveryFilter{WebhookID: hook.ID})).Content[0]
		return len(d.Attempts) >= attempts
	})
	return d
}

func TestEachFinalStatusIsDeliveredSignedAndWithoutThePlan(t *testing.T) {
	ctx, s := t.Context(), newScene(t, nil, nil)
	hook := Must(s.leeds.CreateWebhook(ctx, protocol.Webhook{URL: "http://rota.example/ok", Headers: map[string]string{"authorization": "Basic abc"}}))
	Equal(t, "the header, as answers show it", hook.Headers["Authorization"], protocol.HiddenHeader)
	Equal(t, "the secret, after a change", Must(s.leeds.ReplaceWebhook(ctx, hook)).Secret, "")
	s.StartJobs()
	s.NewTenant("york", unlimited).End(protocol.Submission{})
	want := map[string]protocol.EventType{s.leeds.End(protocol.Submission{}).ID: protocol.EventIncomplete}
	apptest.Worker(t, s.App, runner.Options{Slots: 2})
	want[Must(s.leeds.Submit(toy.New(2), protocol.Submission{Name: "week 5", Tags: []string{"ward"}})).ID] = protocol.EventCompleted
	want[Must(s.leeds.Submit(toy.New(2), protocol.Submission{Operation: protocol.OperationNone})).ID] = protocol.EventComputed
	want[Must(s.leeds.Submit(toy.New(2).With(toy.PanicInSearch), protocol.Submission{})).ID] = protocol.EventFailed
	want[Must(s.leeds.Submit(&toy.Input{Jobs: toy.New(1).Jobs}, protocol.Submission{})).ID] = protocol.EventInvalid

	for range len(want) {
		got := <-s.arrivals
		Check(protocol.Verify(got.header, got.body, time.Now(), hook.Secret))
		Equal(t, "type", got.Type, want[got.Data.ID])
		Equal(t, "headers", got.header.Get(protocol.HeaderEvent)+" "+got.header.Get("Authorization"), string(got.Type)+" Basic abc")
		Equal(t, "the logged event", Must(s.leeds.Delivery(ctx, got.header.Get(protocol.HeaderDelivery))).EventID, got.ID)
		if delete(want, got.Data.ID); got.Type != protocol.EventCompleted {
			continue
		}
		m := Must(s.leeds.Datasets.Find(ctx, "week 5"))
		Equal(t, "the body", string(got.body), fmt.Sprintf(`{"id":%q,"type":"dataset.completed","occurredAt":%q,"tenant":%q,"data":{"id":%q,"name":"week 5",`+
			`"tags":["ward"],"model":"toy","status":"SOLVING_COMPLETED","score":%q,"seq":%d,"outputLink":"/api/models/toy/v1/loads/%[4]s"}}`,
			got.ID, m.CompleteDateTime.Format(time.RFC3339Nano), s.leeds.ID, m.ID, m.Score, m.Seq))
	}
	Equal(t, "deliveries", s.Count("deliveries"), 5)
}

func TestFiltersChooseWhatIsQueued(t *testing.T) {
	ctx, s := t.Context(), newScene(t, nil, nil)
	rows := []struct {
		protocol.Webhook
		want int
	}{
		{protocol.Webhook{}, 2},
		{protocol.Webhook{Events: []protocol.EventType{protocol.EventFailed, protocol.EventIncomplete}}, 2},
		{protocol.Webhook{Events: []protocol.EventType{protocol.EventCompleted, protocol.EventWebhookFailing}}, 0},
		{protocol.Webhook{Filters: protocol.WebhookFilters{Status: []protocol.Status{protocol.StatusCompleted}}}, 0},
		{protocol.Webhook{Filters: protocol.WebhookFilters{NameRegex: `^week \d$`, Model: "toy"}}, 1},
		{protocol.Webhook{Filters: protocol.WebhookFilters{Tags: []string{"a", "b"}}}, 1},
	}
	for i := range rows {
		rows[i].URL = "http://rota.example/ok"
		rows[i].ID = Must(s.leeds.CreateWebhook(ctx, rows[i].Webhook)).ID
	}
	s.leeds.End(protocol.Submission{Name: "week 5", Tags: []string{"a"}})
	s.leeds.End(protocol.Submission{Name: "week 15", Tags: []string{"b", "a"}})
	for _, row := range rows {
		Equal(t, fmt.Sprint(row.Events, row.Filters), s.Count("deliveries WHERE webhook_id = $1", row.ID), row.want)
	}

	queued := Must(s.leeds.Submit(toy.New(1), protocol.Submission{}))
	s.SQL(`ALTER TABLE river_job ADD CHECK (false) NOT VALID`)
	Refused(t, "an end whose job cannot be stored", Err(s.leeds.Datasets.Dataset(queued).Terminate(ctx, true)), protocol.CodeInternal)
	Equal(t, "final datasets and deliveries", [2]int{s.Count("datasets WHERE final_at IS NOT NULL"), s.Count("deliveries")}, [2]int{2, 6})
}

func TestAFailedAttemptWaitsAndCanBeRetriedByHandWithANewSecret(t *testing.T) {
	ctx, s := t.Context(), newScene(t, nil, nil)
	hook, redirecting := s.subscribe("/fail"), s.subscribe("/redirect")
	s.leeds.End(protocol.Submission{})
	s.StartJobs()
	failed := s.await(hook, 1)
	Equal(t, "after a 500", fmt.Sprint(failed.Status, failed.Attempts[0].Status), "pending500")
	Equal(t, "the next is 10 s or more later", failed.NextAttemptAt.Sub(failed.Attempts[0].At) >= 10*time.Second, true)
	Contains(t, "after a 307", s.await(redirecting, 1).Attempts[0].Error, "not followed")
	Equal(t, "redirects followed", len(s.arrivals), 0)

	rotated := Must(s.leeds.RotateSecret(ctx, hook.ID))
	hook.URL = "http://rota.example/ok"
	Must(s.leeds.ReplaceWebhook(ctx, hook))
	Must(s.leeds.RetryDelivery(ctx, failed.ID))
	got := <-s.arrivals
	Equal(t, "the event", got.ID, failed.EventID)
	Equal(t, "by the old secret", protocol.Verify(got.header, got.body, time.Now(), hook.Secret), protocol.ErrSignature)
	Check(protocol.Verify(got.header, got.body, time.Now(), hook.Secret, rotated.Secret))
	s.Until("it is delivered", func() bool { return s.await(hook, 2).Status == protocol.DeliveryDelivered })
}

func TestAfterTenAttemptsTheOtherWebhooksAreToldOnceInTwoHours(t *testing.T) {
	s := newScene(t, make([]time.Duration, 9), nil)
	failing := s.subscribe("/fail")
	Must(s.leeds.CreateWebhook(t.Context(), protocol.Webhook{URL: "http://rota.example/ok", Events: []protocol.EventType{protocol.EventFailed}}))
	s.leeds.End(protocol.Submission{})
	s.leeds.End(protocol.Submission{})
	s.StartJobs()
	got := <-s.arrivals
	Equal(t, "the news", fmt.Sprint(got.Type, " ", got.Data.ID, " ", got.Data.Name), "webhook.failing "+failing.ID+" rota.example")
	s.Until("both are exhausted", func() bool {
		return s.Count("deliveries WHERE status = 'exhausted' AND jsonb_array_length(attempts) = 10") == 2
	})
	Equal(t, "times told", s.Count("deliveries WHERE type = 'webhook.failing'"), 1)
	Contains(t, "metrics", s.Metrics(), "{outcome=\"exhausted\"} 2\nsat_webhook_attempts_total{outcome=\"failed\"} 18\n")

	s.SQL(`UPDATE webhooks SET failing_at = failing_at - interval '2 hours'`)
	Must(s.leeds.RetryDelivery(t.Context(), got.Data.DeliveryID))
	Equal(t, "two hours later", (<-s.arrivals).Type, protocol.EventWebhookFailing)
}

func TestAPrivateAddressIsNotDialled(t *testing.T) {
	s := newScene(t, nil, nil)
	hook := Must(s.leeds.CreateWebhook(t.Context(), protocol.Webhook{URL: "http://inside.example/ok"}))
	s.leeds.End(protocol.Submission{})
	s.StartJobs()
	Contains(t, "the attempt", s.await(hook, 1).Attempts[0].Error, "SAT_WEBHOOK_ALLOW")
	Equal(t, "connections", s.dialed.Load(), 0)
}

func TestAReceiverThatHangsHoldsOnlyItsLaneAndAStopCostsNoAttempt(t *testing.T) {
	s := newScene(t, nil, nil)
	hook, york := s.subscribe("/hang"), s.NewTenant("york", unlimited)
	Must(york.CreateWebhook(t.Context(), protocol.Webhook{URL: "http://rota.example/ok"}))
	for range 40 {
		s.leeds.End(protocol.Submission{})
	}
	Equal(t, "jobs that count against the tenant", s.Count(`river_job WHERE args->>'tenant' = $1`, s.leeds.ID), 40)
	stop := s.StartJobs()
	s.Until("the rest are put off", func() bool { return s.Count(`river_job WHERE metadata ? 'snoozes'`) >= 24 && s.hanging.Load() >= 16 })
	ended := york.End(protocol.Submission{})
	Equal(t, "another tenant's", (<-s.arrivals).Data.ID, ended.ID)
	stop()
	Equal(t, "attempts charged for the stop", s.Count(`deliveries, jsonb_array_elements(attempts) a WHERE a->>'error' <> 'no answer within 5s'`), 0)

	hook.URL = "http://rota.example/ok"
	Must(s.leeds.ReplaceWebhook(t.Context(), hook))
	s.SQL(`UPDATE deliveries SET next_at = now() WHERE status = 'pending'; UPDATE river_job SET state = 'available', scheduled_at = now() WHERE finalized_at IS NULL`)
	s.StartJobs()
	s.Until("all are delivered", func() bool { return s.Count("deliveries WHERE status = 'delivered'") == 41 })
}

func TestNoSecretOrContentReachesALogAMetricOrTheAuditLog(t *testing.T) {
	logFile := Must(os.Create(filepath.Join(t.TempDir(), "log")))
	t.Cleanup(func() { logFile.Close() })
	ctx, s := t.Context(), newScene(t, []time.Duration{}, slog.New(slog.NewJSONHandler(logFile, &slog.HandlerOptions{Level: slog.LevelDebug})))
	hook := Must(s.leeds.CreateWebhook(ctx, protocol.Webhook{
		URL: "http://rota.example/fail/in-the-path?token=in-the-query", Headers: map[string]string{"Authorization": "in-a-header"},
	}))
	rotated, token := Must(s.leeds.RotateSecret(ctx, hook.ID)), s.SignIn.Token("leeds-admin")
	Must(s.Connect(client.WithToken(token)).Tenant("leeds").ReplaceWebhook(ctx, hook))
	Refused(t, "a wrong token", Err(s.Connect(client.WithToken(token+"x")).WhoAmI(ctx)), protocol.CodeUnauthorized)
	Refused(t, "a wrong key", Err(s.Connect(client.WithAPIKey(s.leeds.Key.Key+"x")).AboutMe(ctx)), protocol.CodeUnauthorized)
	Refused(t, "a key for an id", s.leeds.RevokeKey(ctx, s.leeds.Key.Key), protocol.CodeNotFound)
	s.StartJobs()
	apptest.Worker(t, s.App, runner.Options{Slots: 2})
	for _, input := range []*toy.Input{toy.New(2), toy.New(2).With(toy.PanicInSearch), {Jobs: toy.New(1).Jobs}} {
		input.Jobs[0].ID = "in-the-input"
		Must(s.leeds.Submit(input, protocol.Submission{Name: "in-the-name", Tags: []string{"in-a-tag"}}))
	}
	s.Until("all have failed", func() bool { return s.Count("deliveries WHERE status = 'exhausted'") == 3 })

	secrets := []string{
		s.leeds.Key.Key[3:], hook.Secret[6:], rotated.Secret[6:], token[len(token)-40:], tenanttest.MetricsToken,
		"in-the-path", "in-the-query", "in-a-header", "in-the-input", "in-the-name", "in-a-tag", "the-receivers-own-words",
	}
	for _, place := range []struct{ name, text, sample string }{
		{"the log", string(Must(os.ReadFile(logFile.Name()))), "run out of attempts"},
		{"the metrics", s.Metrics(), "sat_webhook_attempts_total"},
		{"the audit log", fmt.Sprint(Must(s.Operator.Audit(ctx, "", protocol.Paging{}))), "webhook.rotate-secret"},
		{"the delivery log", fmt.Sprint(Must(s.leeds.Deliveries(ctx, protocol.DeliveryFilter{}))), "answered 500"},
	} {
		Contains(t, place.name, place.text, place.sample)
		if i := slices.IndexFunc(secrets, func(secret string) bool { return strings.Contains(place.text, secret) }); i >= 0 {
			t.Errorf("%s has %q", place.name, secrets[i])
		}
	}
}
