package api_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"satisfactory/internal/app"
	"satisfactory/internal/app/apptest"
	"satisfactory/internal/lease"
	"satisfactory/internal/models/toy"
	"satisfactory/internal/runner"
	"satisfactory/internal/tenant/tenanttest"
	"satisfactory/protocol"
)

// Who gets what, where ok is the route's own status of success. The callers are, in order:
//
//	nobody | another tenant's key, and its admin | a read-only key, a read-write key | a member, an admin, an operator | Prometheus
const (
	forAnyone     = "ok   ok  ok   ok  ok   ok  ok  ok   ok"
	forKeys       = "401  ok  401  ok  ok   401 401 401  401"
	forWriteKeys  = "401  ok  401  403 ok   401 401 401  401"
	forOwnKeys    = "401  404 401  ok  ok   401 401 401  401"
	forOwnWriters = "401  404 401  403 ok   401 401 401  401"
	forTokens     = "401  401 ok   401 401  ok  ok  ok   401"
	forMembers    = "401  401 404  401 401  ok  ok  ok   401"
	forAdmins     = "401  401 404  401 401  403 ok  ok   401"
	forOperators  = "401  401 403  401 401  403 403 ok   401"
	forScrapers   = "401  401 401  401 401  401 401 401  ok"
)

// expected is written by hand and not from the routes' Access, so that a wrong Access shows. In a request, NAME is new
// each time, and {dataset} and the like are things of the first tenant's, which a DELETE or a solve gets afresh.
var expected = map[string]struct {
	who string
	ok  int
	// id stands for the last parameter of the path, and query follows it.
	id, query, body string
}{
	"health": {who: forAnyone, ok: 200}, "readiness": {who: forAnyone, ok: 200}, "openAPI": {who: forAnyone, ok: 200},
	"metrics": {who: forScrapers, ok: 200},

	"aboutMe": {who: forKeys, ok: 200}, "listModels": {who: forKeys, ok: 200}, "queue": {who: forKeys, ok: 200}, "events": {who: forKeys, ok: 200},
	"listDatasets": {who: forOwnKeys, ok: 200, query: "?ref={dataset}"},

	"toy.describe": {who: forKeys, ok: 200}, "toy.listDemos": {who: forKeys, ok: 200}, "toy.listIssueTypes": {who: forKeys, ok: 200},
	"toy.demo": {who: forKeys, ok: 200, id: "TOY"}, "toy.demoInput": {who: forKeys, ok: 200, id: "TOY"},
	"toy.issueType":      {who: forKeys, ok: 200, id: "EmptyJob"},
	"toy.list":           {who: forKeys, ok: 200},
	"toy.analyzeRequest": {who: forKeys, ok: 200, body: "{request}"},
	"toy.submit":         {who: forWriteKeys, ok: 202, body: "{request}"},
	"toy.result":         {who: forOwnKeys, ok: 200, id: "{dataset}"},
	"toy.metadata":       {who: forOwnKeys, ok: 200, id: "{dataset}"},
	"toy.input":          {who: forOwnKeys, ok: 200, id: "{dataset}"},
	"toy.request":        {who: forOwnKeys, ok: 200, id: "{dataset}"},
	"toy.config":         {who: forOwnKeys, ok: 200, id: "{dataset}"},
	"toy.validation":     {who: forOwnKeys, ok: 200, id: "{dataset}"},
	"toy.logs":           {who: forOwnKeys, ok: 200, id: "{dataset}"},
	"toy.events":         {who: forOwnKeys, ok: 200, id: "{dataset}"},
	"toy.analyze":        {who: forOwnKeys, ok: 200, id: "{dataset}"},
	"toy.recommend":      {who: forOwnKeys, ok: 400, id: "{dataset}", query: "?for=j1"}, // the toy model has none to give
	"toy.diff":           {who: forOwnKeys, ok: 200, id: "{dataset}", query: "?with={dataset}"},
	"toy.relabel":        {who: forOwnWriters, ok: 200, id: "{dataset}", body: `{"name": "NAME"}`},
	"toy.restore":        {who: forOwnWriters, ok: 204, id: "{dataset}"},
	"toy.fromInput":      {who: forOwnWriters, ok: 202, id: "{dataset}", body: `{}`},
	"toy.fromPatch":      {who: forOwnWriters, ok: 202, id: "{dataset}", body: `{"patch": [{"op": "remove", "path": "/jobs/0"}]}`},
	"toy.solve":          {who: forOwnWriters, ok: 202, id: "{unsolved}"},
	"toy.terminate":      {who: forOwnWriters, ok: 200, id: "{unsolved}"},
	"toy.purge":          {who: forOwnWriters, ok: 204, id: "{ended}"},

	"whoAmI": {who: forTokens, ok: 200}, "listTenants": {who: forTokens, ok: 200},
	"createTenant": {who: forOperators, ok: 201, body: `{"name": "NAME"}`},
	"deleteTenant": {who: forOperators, ok: 204, id: "{spare}"},
	"renameTenant": {who: forAdmins, ok: 200, body: `{"name": "NAME"}`},
	"tenant":       {who: forMembers, ok: 200}, "tenantQueue": {who: forMembers, ok: 200}, "limits": {who: forMembers, ok: 200},
	"setLimits": {who: forAdmins, ok: 200, body: `{"maxThreadCount": 3}`}, "changeLimits": {who: forAdmins, ok: 200, body: `{"maxThreadCount": 3}`},

	"listMembers": {who: forMembers, ok: 200}, "member": {who: forMembers, ok: 200, id: "{member}"},
	"addMember":    {who: forAdmins, ok: 201, body: `{"subject": "NAME", "role": "member"}`},
	"setMember":    {who: forAdmins, ok: 200, id: "{member}", body: `{"role": "admin"}`},
	"removeMember": {who: forAdmins, ok: 204, id: "{member}"},

	"listKeys": {who: forMembers, ok: 200}, "key": {who: forMembers, ok: 200, id: "{key}"},
	"createKey": {who: forAdmins, ok: 201, body: `{}`}, "revokeKey": {who: forAdmins, ok: 204, id: "{key}"},

	"listProfiles": {who: forMembers, ok: 200}, "profile": {who: forMembers, ok: 200, id: "{profile}"},
	"createProfile":  {who: forAdmins, ok: 201, body: `{"model": "toy", "name": "NAME"}`},
	"replaceProfile": {who: forAdmins, ok: 200, id: "{profile}", body: `{"model": "toy", "name": "NAME"}`},
	"deleteProfile":  {who: forAdmins, ok: 204, id: "{profile}"},

	"listWebhooks": {who: forMembers, ok: 200}, "webhook": {who: forMembers, ok: 200, id: "{webhook}"},
	"createWebhook":  {who: forAdmins, ok: 201, body: `{"url": "{receiver}"}`},
	"replaceWebhook": {who: forAdmins, ok: 200, id: "{webhook}", body: `{"url": "{receiver}"}`},
	"rotateSecret":   {who: forAdmins, ok: 200, id: "{webhook}"}, "deleteWebhook": {who: forAdmins, ok: 204, id: "{webhook}"},
	"listDeliveries": {who: forMembers, ok: 200, query: "?webhookId={webhook}"}, "delivery": {who: forMembers, ok: 200, id: "{delivery}"},
	"retryDelivery": {who: forAdmins, ok: 202, id: "{delivery}"},

	"listEveryonesDatasets": {who: forOperators, ok: 200}, "terminateAnyones": {who: forOperators, ok: 200, id: "{unsolved}"},
	"listWorkers": {who: forOperators, ok: 200}, "drain": {who: forOperators, ok: 200, id: "idle"}, "undrain": {who: forOperators, ok: 200, id: "idle"},
	"pauseQueue": {who: forOperators, ok: 200}, "resumeQueue": {who: forOperators, ok: 200}, "audit": {who: forOperators, ok: 200},
}

func TestEveryRouteAnswersEveryCallerAsExpected(t *testing.T) {
	t.Parallel()
	ctx, s := t.Context(), tenanttest.New(t, app.Options{})
	own, other := s.NewTenant("own", protocol.LimitsChange{}), s.NewTenant("other", protocol.LimitsChange{})
	must(own.SetMember(ctx, protocol.Member{Subject: "own-member", Role: protocol.RoleMember}))(t)
	bearer := func(subject string) string { return "Authorization: Bearer " + s.SignIn.Token(subject) }
	callers := [][2]string{
		{"nobody", ""}, {"another tenant's key", "X-API-KEY: " + other.Key.Key}, {"another tenant's admin", bearer("other-admin")},
		{"a read-only key", "X-API-KEY: " + must(own.CreateKey(ctx, protocol.NewKey{Role: protocol.KeyReadOnly}))(t).Key},
		{"a read-write key", "X-API-KEY: " + own.Key.Key},
		{"a member", bearer("own-member")}, {"an admin", bearer("own-admin")}, {"an operator", bearer("operator")},
		{"Prometheus", "Authorization: Bearer " + tenanttest.MetricsToken},
	}
	fill := thingsOf(t, s, own)

	routes := s.API("").Routes()
	if len(routes) < len(expected) {
		t.Errorf("answers are expected of %d routes, and there are %d", len(expected), len(routes))
	}
	for _, route := range routes {
		want, known := expected[route.ID]
		if !known {
			t.Errorf("%s %s has no expected answers: add %q to the table", route.Method, route.Path, route.ID)
			continue
		}
		path := strings.NewReplacer("{id}", want.id, "{code}", want.id, "{subject}", want.id).Replace(route.Path) + want.query
		if route.ID == "deleteTenant" {
			path = strings.Replace(path, "{tenant}", want.id, 1)
		}
		made := fill(path)
		ask := func(who, header, path, status string) {
			got, answer := s.Ask(route.Method, strings.Replace(path, "{tenant}", own.ID, 1), fill(want.body), header)
			if strconv.Itoa(got) != status {
				t.Errorf("%s %s as %s: got %d, want %s: %.200s", route.Method, route.Path, who, got, status, answer)
			}
		}
		// An outsider may also name its own tenant, with an id that belongs to another.
		if made != path && strings.Contains(path, "{tenant}") && route.ID != "setMember" {
			ask("another tenant's admin, under that tenant", bearer("other-admin"), strings.Replace(made, "{tenant}", other.ID, 1), "404")
		}
		for i, status := range strings.Fields(strings.ReplaceAll(want.who, "ok", strconv.Itoa(want.ok))) {
			if ask(callers[i][0], callers[i][1], made, status); status[0] == '2' && route.Method == http.MethodDelete {
				made = fill(path)
			}
		}
	}
}

// thingsOf gives what fills in a request's names, making a thing of the tenant's for each.
func thingsOf(t *testing.T, s *tenanttest.Scene, tenant tenanttest.Tenant) func(string) string {
	ctx, own := t.Context(), s.Operator.Tenant(tenant.ID)
	receiver := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(receiver.Close)
	stop := apptest.Worker(t, s.App, runner.Options{})
	solved := must(tenant.Submit(toy.New(2), protocol.Submission{}))(t)
	apptest.Await(t, s.App, solved.ID, apptest.Final)
	stop()
	must(s.Service.Desk().Register(ctx, lease.Worker{ID: "idle", Models: []string{"toy"}, Slots: 1}))(t)

	names := 0
	name := func() string { names++; return fmt.Sprint("name-", names) }
	things := map[string]func() string{
		"NAME":       name,
		"{request}":  func() string { return string(toy.New(1).Request()) },
		"{receiver}": func() string { return receiver.URL },
		"{dataset}":  func() string { return solved.ID },
		"{ended}":    func() string { return tenant.End(protocol.Submission{}).ID },
		"{unsolved}": func() string {
			return must(tenant.Submit(toy.New(1), protocol.Submission{Operation: protocol.OperationNone}))(t).ID
		},
		"{spare}": func() string {
			return must(s.Operator.CreateTenant(ctx, protocol.NewTenant{Name: name(), FirstAdminSubject: "own-admin"}))(t).ID
		},
		"{member}": func() string {
			return must(own.SetMember(ctx, protocol.Member{Subject: name(), Role: protocol.RoleMember}))(t).Subject
		},
		"{key}":     func() string { return must(own.CreateKey(ctx, protocol.NewKey{}))(t).ID },
		"{profile}": func() string { return must(own.CreateProfile(ctx, protocol.Profile{Model: "toy", Name: name()}))(t).ID },
		"{webhook}": func() string { return must(own.CreateWebhook(ctx, protocol.Webhook{URL: receiver.URL}))(t).ID },
		"{delivery}": func() string {
			must(own.CreateWebhook(ctx, protocol.Webhook{URL: receiver.URL}))(t)
			tenant.End(protocol.Submission{})
			return must(own.Deliveries(ctx, protocol.DeliveryFilter{}))(t).Content[0].ID
		},
	}
	return func(text string) string {
		for place, thing := range things {
			if strings.Contains(text, place) {
				text = strings.ReplaceAll(text, place, thing())
			}
		}
		return text
	}
}
