package backuptest

import (
	"context"
	"crypto/rand"
	"errors"
	"testing"

	"satisfactory/client"
	"satisfactory/internal/app"
	"satisfactory/internal/app/apptest"
	"satisfactory/internal/lease"
	"satisfactory/internal/runner"
	"satisfactory/protocol"

	. "satisfactory/internal/expect"
)

const (
	tenantName = "leeds"
	brief      = `"config": {"run": {"termination": {"moveCountLimit": 200}}}`
	// Nobody has the last shift's skill, which is a warning.
	ward = `{` + brief + `, "modelInput": {"employees": [{"name": "Ada"}, {"name": "Zoë"}], "shifts": [
		{"id": "early", "start": "2027-02-03T06:00", "end": "2027-02-03T14:00"},
		{"id": "theatre", "start": "2027-02-03T08:00", "end": "2027-02-03T16:00", "requiredSkill": "surgery"}]}}`
	twins = `{"modelInput": {"employees": [{"name": "Ada"}, {"name": "Ada"}], "shifts": []}}`
	round = `{` + brief + `, "modelInput": {"vehicles": [{"id": "van", "homeLocation": [53.8, -1.55], "departureTime": "2027-02-03T08:00"}],
		"visits": [{"id": "mill", "location": [53.83, -1.6]}, {"id": "dock", "location": [53.79, -1.53]}]}}`
)

func submitFirst(ctx context.Context, c *client.Client) (protocol.Metadata, error) {
	return c.Model("employee-scheduling").Submit(ctx, []byte(ward), protocol.Submission{Name: "solved", Tags: []string{"a"}, ConfigurationID: "quick", IdempotencyKey: "week 5"})
}

// live puts every kind of thing in a database. No job is worked, so the webhook's deliveries stay pending. It leaves
// one dataset leased and one waiting, and gives the tenant's key.
func live(t *testing.T, a *app.App) (key string) {
	ctx := t.Context()
	Must(Must(a.Client(ctx, "")).CreateTenant(ctx, protocol.NewTenant{Name: tenantName, FirstAdminSubject: "ada"}))
	c := Must(a.Client(ctx, tenantName))
	tenant := c.Tenant(tenantName)
	Must(tenant.CreateProfile(ctx, protocol.Profile{Model: "employee-scheduling", Name: "quick", RunConfiguration: protocol.RunConfig{Seed: new(int64(7))}}))
	Must(tenant.CreateWebhook(ctx, protocol.Webhook{URL: "https://receiver.invalid/hook", Headers: map[string]string{"X-Site": "leeds"}}))
	submit := func(model, request string, how protocol.Submission) client.Dataset {
		return c.Dataset(Must(c.Model(model).Submit(ctx, []byte(request), how)))
	}
	ended := func(d client.Dataset) client.Dataset { Must(d.Wait(ctx)); return d }
	route := func(name string) client.Dataset {
		return submit("vehicle-routing", round, protocol.Submission{Name: name})
	}

	stop := apptest.Worker(t, a, runner.Options{ID: "solver", Slots: 1})
	solved := ended(c.Dataset(Must(submitFirst(ctx, c))))
	ended(c.Dataset(Must(solved.FromPatch(ctx, protocol.Change{Patch: []protocol.PatchOperation{{Op: "remove", Path: "/shifts/[id=theatre]"}}}, protocol.Submission{Name: "replanned"}))))
	Must(solved.Change(ctx, protocol.MetadataChange{Tags: &[]string{"a", "b"}}))
	ended(submit("employee-scheduling", twins, protocol.Submission{Name: "invalid"}))
	ended(submit("vehicle-routing", round, protocol.Submission{Name: "scored", Operation: protocol.OperationNone}))
	restored := ended(route("restored"))
	Check(errors.Join(restored.Purge(ctx, false), restored.Restore(ctx), ended(route("purged")).Purge(ctx, false), ended(route("erased")).Purge(ctx, true)))
	stop()

	// The rest needs a worker that does only as it is told.
	desk := a.Service.Desk()
	claim := func() lease.End {
		worker := lease.Worker{ID: "told", Instance: "1", Slots: 1, Models: a.Catalog.Names()}
		held := Must(desk.Claim(ctx, lease.Claim{Worker: worker, Token: rand.Text(), Wait: lease.MaxWait}))
		return lease.End{Progress: lease.Progress{Ref: held.Ref}, Reason: lease.ReasonShutdown, Message: "out of memory"}
	}
	route("failed")
	Check(desk.Release(ctx, claim()))
	claim()
	expireLeases(t, a)
	Check(desk.Fail(ctx, claim()))

	stopped, terminated := route("stopped"), make(chan error)
	end := claim()
	claimed := Must(stopped.Metadata(ctx))
	go func() { terminated <- Err(stopped.Terminate(ctx, false)) }()
	apptest.Await(t, a, claimed.ID, func(m protocol.Metadata) bool { return m.Seq > claimed.Seq })
	Check(errors.Join(desk.Complete(ctx, end), <-terminated))

	route("leased")
	claim()
	route("waiting")
	Must(a.Pool.Exec(ctx, `UPDATE leases SET expires_at = '9999-01-01'`)) // so that the dump reads the same on any day
	Must(a.Pool.Exec(ctx, `UPDATE idempotency_keys SET expires_at = '9999-01-01'`))
	return Must(tenant.CreateKey(ctx, protocol.NewKey{Label: "rota"})).Key
}

// expireLeases stands for the passing of a lease length.
func expireLeases(t *testing.T, a *app.App) {
	Must(a.Pool.Exec(t.Context(), `UPDATE leases SET expires_at = 'epoch', began = now()`))
	Must(a.Pool.Exec(t.Context(), `INSERT INTO uptime (since) VALUES ('epoch') ON CONFLICT (single) DO UPDATE SET since = 'epoch'`))
	Check(a.Service.Sweep(t.Context()))
}
