package tenant_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"satisfactory/client"
	"satisfactory/internal/lease"
	"satisfactory/internal/models/toy"
	"satisfactory/protocol"

	. "satisfactory/internal/expect"
)

func TestARevokedKeyIsRefusedEverywhereAndItsStreamsEnd(t *testing.T) {
	ctx, s := t.Context(), newScene(t)
	leeds := s.NewTenant("leeds", usualLimits)
	elsewhere := s.Another().Connect(client.WithAPIKey(leeds.Key.Key))
	Equal(t, "identity", Must(elsewhere.AboutMe(ctx)), protocol.Identity{TenantID: leeds.ID, TenantName: "leeds", KeyID: leeds.Key.ID, Role: "read-write"})
	Equal(t, "a listed key", Must(leeds.Keys(ctx))[0].Key, "")
	Equal(t, "rows that hold it", s.Count(`api_keys k WHERE strpos(k::text, $1) > 0`, leeds.Key.Key[3:]), 0)

	var ended error
	for _, ended = range elsewhere.Dataset(Must(leeds.Submit(toy.New(1), protocol.Submission{}))).Events(ctx, client.EventOptions{}) {
		if ended == nil {
			Check(leeds.RevokeKey(ctx, leeds.Key.ID))
			Refused(t, "on the server that revoked it", Err(leeds.Datasets.AboutMe(ctx)), protocol.CodeUnauthorized)
		}
	}
	Refused(t, "the stream on another server", ended, protocol.CodeUnauthorized)
}

func TestTheLastAdminCannotGo(t *testing.T) {
	ctx, s := t.Context(), newScene(t)
	leeds := s.Operator.Tenant(s.NewTenant("leeds", usualLimits).ID)
	Refused(t, "removed", leeds.RemoveMember(ctx, "leeds-admin"), protocol.CodeConflict)
	Refused(t, "demoted", Err(leeds.SetMember(ctx, protocol.Member{Subject: "leeds-admin", Role: protocol.RoleMember})), protocol.CodeConflict)
	for i := range 7 {
		Must(leeds.SetMember(ctx, protocol.Member{Subject: fmt.Sprint("auth0|a/", i), Role: protocol.RoleAdmin}))
	}
	var all sync.WaitGroup
	for _, member := range Must(leeds.Members(ctx)) {
		all.Go(func() { _ = leeds.RemoveMember(ctx, member.Subject) })
	}
	all.Wait()
	Equal(t, "admins after all went at once", len(Must(leeds.Members(ctx))), 1)
}

func TestAPersonSeesOnlyTheirTenants(t *testing.T) {
	ctx, s := t.Context(), newScene(t)
	leeds := s.NewTenant("leeds", usualLimits)
	s.NewTenant("york", usualLimits)
	Equal(t, "the operator's", len(Must(s.Operator.Tenants(ctx))), 3)
	Equal(t, "an admin's", len(Must(s.As("leeds-admin").Tenants(ctx))), 1)
	Equal(t, "whoami", Must(s.As("leeds-admin").WhoAmI(ctx)).Tenants[0], protocol.Membership{TenantID: leeds.ID, TenantName: "leeds", Role: protocol.RoleAdmin})
	Equal(t, "another's, against one that is not there", strings.ReplaceAll(Err(s.As("leeds-admin").Tenant("york").Get(ctx)).Error(), "york", "hull"),
		Err(s.As("leeds-admin").Tenant("hull").Get(ctx)).Error())
}

func TestAWrongRequestIsRefusedAndChangesNothing(t *testing.T) {
	s := newScene(t)
	s.NewTenant("leeds", usualLimits)
	before, bearer := s.Count("audit"), "Authorization: Bearer "+s.SignIn.Token("operator")
	const hook = `POST /leeds/webhooks {"url": "https://rota.example", `
	for request, want := range map[string]string{
		`POST  {"name": "leeds"}`:                                 "409 already",
		`POST  {"name": " leeds"}`:                                "400 no space",
		`POST  {"name": "tn_x"}`:                                  "400 tn_",
		`POST  {"name": "a\u0000"}`:                               "400 one line",
		`POST  {"name": "x", "firstAdminSubject": "\u0000"}`:      "400 NUL",
		`POST  {"name": "x", "limits": {"concurency": 1}}`:        "400 concurency",
		`PATCH /default {"name": "main"}`:                         "409 keeps its name",
		`DELETE /default `:                                        "409 cannot be deleted",
		`PUT /leeds/limits {"concurrency": -1}`:                   "400 concurrency",
		`PUT /leeds/limits {"concurrency": 99999999999}`:          "400 concurrency",
		`PUT /leeds/limits {"maxThreadCount": 0}`:                 "400 maxThreadCount",
		`PUT /leeds/limits {"retention": "PT0S"}`:                 "400 retention",
		`PUT /leeds/limits {"retention": "P1M"}`:                  "400 P1M",
		`PUT /leeds/limits {"retention": 30}`:                     "400 retention",
		`POST /leeds/members {"subject": "a", "role": "owner"}`:   "400 role",
		`POST /leeds/keys {"label": "\u0000"}`:                    "400 NUL",
		`DELETE /leeds/keys/sk_abc `:                              "404 not its id",
		`DELETE /leeds/configurations/standard `:                  "409 read-only",
		`POST /leeds/configurations {"model": "x", "name": "a"}`:  "400 toy",
		`POST /leeds/webhooks {"url": "ftp://rota.example"}`:      "400 url",
		`POST /leeds/webhooks {"url": "http://a:b@rota.example"}`: "400 Authorization",
		hook + `"events": ["dataset.done"]}`:                      "400 dataset.completed",
		hook + `"filters": {"nameRegex": "("}}`:                   "400 filters.nameRegex",
		hook + `"filters": {"status": ["SOLVING_ACTIVE"]}}`:       "400 final status",
		hook + `"filters": {"model": "x"}}`:                       "400 filters.model",
		hook + `"headers": {"X-A": "1\r\nX-B: 2"}}`:               "400 one line",
		hook + `"headers": {"x-satisfactory-signature": "1"}}`:    "400 itself",
		`GET /leeds/webhooks/deliveries?size=0 `:                  "400 size",
		`GET /leeds/webhooks/deliveries?status=lost `:             "400 status",

		`POST /leeds/configurations {"model": "toy", "name": "standard"}`:                                                       "409 already",
		`POST /leeds/configurations {"model": "toy", "name": "a", "modelConfiguration": {"overrides": {"imbalenceWeight": 1}}}`: "400 imbalanceWeight",
	} {
		parts := strings.SplitN(request, " ", 3)
		status, answer := s.Ask(parts[0], "/api/platform/v1/tenants"+parts[1], parts[2], bearer)
		if fmt.Sprint(status) != want[:3] || !strings.Contains(answer, want[4:]) {
			t.Errorf("%s: got %d %s, want %s", request, status, answer, want)
		}
	}
	Equal(t, "changes", s.Count("audit"), before)
}

func TestAProfileFillsInWhatARequestLeavesOut(t *testing.T) {
	ctx, s := t.Context(), newScene(t)
	leeds, york := s.NewTenant("leeds", usualLimits), s.NewTenant("york", usualLimits)
	profile := Must(leeds.CreateProfile(ctx, protocol.Profile{
		Model: "toy", Name: "night", RunConfiguration: protocol.RunConfig{MaxThreadCount: 8, Seed: new(int64(7))},
		ModelConfiguration: protocol.ModelConfig{Overrides: map[string]int64{"imbalanceWeight": 3, "unplacedWeight": 4}},
	}))
	request := toy.New(1).Request(protocol.Config{Model: protocol.ModelConfig{Overrides: map[string]int64{"unplacedWeight": 9}}})
	for _, ref := range []string{profile.ID, "night"} {
		dataset := Must(leeds.Datasets.Model("toy").Submit(ctx, request, protocol.Submission{ConfigurationID: ref}))
		config := Must(leeds.Datasets.Dataset(dataset).Config(ctx))
		Equal(t, "seed, threads and weights", fmt.Sprint(*config.Run.Seed, config.Run.MaxThreadCount, config.Model.Overrides),
			"7 4 map[disruptionWeight:0 imbalanceWeight:3 unplacedWeight:9]")
		Refused(t, "another tenant's", Err(york.Submit(toy.New(1), protocol.Submission{ConfigurationID: ref})), protocol.CodeBadRequest)
	}
	for i := 2; i <= 50; i++ {
		Must(leeds.CreateProfile(ctx, protocol.Profile{Model: "toy", Name: fmt.Sprint(i)}))
	}
	Refused(t, "the 51st", Err(leeds.CreateProfile(ctx, protocol.Profile{Model: "toy", Name: "51"})), protocol.CodeConflict)
	Equal(t, "with the standard one", len(Must(leeds.Profiles(ctx))), 51)
}

func TestDeletingATenantLosesNothingUnlessForced(t *testing.T) {
	ctx, s := t.Context(), newScene(t)
	leeds := s.NewTenant("leeds", usualLimits)
	dataset := Must(leeds.Submit(toy.New(1), protocol.Submission{}))
	Refused(t, "with one queued", s.Operator.Tenant("leeds").Delete(ctx, true), protocol.CodeConflict)
	Must(s.Operator.TerminateAny(ctx, dataset.ID, false))
	Refused(t, "with one kept", s.Operator.Tenant("leeds").Delete(ctx, false), protocol.CodeConflict)
	Check(s.Operator.Tenant("leeds").Delete(ctx, true))
	Refused(t, "its key", Err(leeds.Datasets.AboutMe(ctx)), protocol.CodeUnauthorized)
	Check(s.Service.EnforceRetention(ctx))
	Equal(t, "bodies", s.Count("blobs"), 0)
	Equal(t, "what a namesake has", len(Must(s.NewTenant("leeds", usualLimits).Datasets.List(ctx, protocol.Filter{IncludeExpired: true})).Content), 0)
}

func TestAComputedDatasetIsUnfinishedUntilItIsFinal(t *testing.T) {
	ctx, s := t.Context(), newScene(t)
	leeds := s.NewTenant("leeds", usualLimits)
	leeds.End(protocol.Submission{})
	waiting := Must(leeds.Submit(toy.New(1), protocol.Submission{}))
	s.SQL(`UPDATE datasets SET status = 'DATASET_COMPUTED'`)
	found := Must(s.Operator.UnfinishedDatasets(ctx, "", protocol.Paging{})).Content
	Equal(t, "how many", len(found), 1)
	Equal(t, "which", found[0].ID, waiting.ID)
}

func TestOperatorsSeeEveryTenantAndEachChangeIsAudited(t *testing.T) {
	ctx, s := t.Context(), newScene(t)
	leeds, york := s.NewTenant("leeds", usualLimits), s.NewTenant("york", usualLimits)
	first, second := Must(leeds.Submit(toy.New(1), protocol.Submission{})), york.End(protocol.Submission{})
	page := Must(s.Operator.AllDatasets(ctx, "", nil, protocol.Paging{Size: 1}))
	Equal(t, "the newest", fmt.Sprint(page.Content[0].ID, page.Content[0].TenantID, page.HasMore), fmt.Sprint(second.ID, york.ID, true))
	Equal(t, "by tenant", Must(s.Operator.AllDatasets(ctx, "leeds", nil, protocol.Paging{})).Content[0].ID, first.ID)
	Equal(t, "by status", Must(s.Operator.AllDatasets(ctx, "", []protocol.Status{protocol.StatusScheduled}, protocol.Paging{})).Content[0].ID, first.ID)

	Must(s.Operator.Tenant("leeds").PauseQueue(ctx))
	Equal(t, "a claim while paused", claim(s, ""), nil)
	Contains(t, "metrics", s.Metrics(), `sat_queue_depth{model="toy",waiting_for="paused"} 1`+"\n")
	Must(s.Operator.Tenant("leeds").ResumeQueue(ctx))
	Equal(t, "a claim once resumed", claim(s, "").Dataset, first.ID)
	Contains(t, "metrics", s.Metrics(), "sat_slots{state=\"busy\"} 1\nsat_slots{state=\"free\"} 99\n")
	Must(s.Operator.TerminateAny(ctx, first.ID, true))
	Must(s.Operator.Drain(ctx, "w1"))
	Must(Must(s.Client(ctx, "")).Undrain(ctx, "w1"))

	var story []string
	for _, entry := range Must(s.Operator.Audit(ctx, "", protocol.Paging{})).Content {
		actor, _, _ := strings.Cut(entry.Actor, ":")
		story = append([]string{actor + " " + entry.Action}, story...)
	}
	Equal(t, "the log", strings.Join(story, ", "), "operator tenant.create, leeds-admin key.create, operator tenant.create, york-admin key.create, "+
		"operator queue.pause, operator queue.resume, operator dataset.terminate, operator worker.drain, database worker.undrain")
	Equal(t, "york's part", len(Must(s.Operator.Audit(ctx, "york", protocol.Paging{})).Content), 2)

	s.SQL(`ALTER TABLE audit ADD CHECK (false) NOT VALID`)
	Refused(t, "a key that cannot be audited", Err(leeds.CreateKey(ctx, protocol.NewKey{})), protocol.CodeInternal)
	Refused(t, "a drain that cannot be audited", Err(s.Operator.Drain(ctx, "w1")), protocol.CodeInternal)
	Equal(t, "keys and drained workers", [2]int{s.Count("api_keys"), s.Count("workers WHERE draining")}, [2]int{2, 0})
}

func TestAServersMetricsCountWhatAnotherProcessSaw(t *testing.T) {
	ctx, s := t.Context(), newScene(t)
	Must(s.NewTenant("leeds", usualLimits).Submit(toy.New(1), protocol.Submission{}))
	other := s.Another()
	held := claim(other, "")
	s.SQL(`UPDATE leases SET expires_at = now() - interval '1 s', ttl = '1 ms'`)
	Check(other.Service.Sweep(ctx))
	Refused(t, "a late report", Err(other.Service.Desk().Report(ctx, lease.Report{Progress: lease.Progress{Ref: held.Ref}})), protocol.CodeConflict)
	other.StartJobs()()
	s.Ask("BREW", "/coffee/"+time.Now().String(), "", "")
	metrics := s.Metrics()
	for _, line := range []string{
		"sat_lost_leases_total 1", "sat_refused_reports_total 1", `_count{method="",route="",status="404"} 1`,
		fmt.Sprintf(`_count{method=%q,route="/api/models/toy/v1/loads",status="202"} 1`, http.MethodPost),
	} {
		Contains(t, "metrics", metrics, line+"\n")
	}
}

func asJSON[T any](value T) string { return string(Must(json.Marshal(value))) }
