package every

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"satisfactory/client"
	"satisfactory/protocol"
)

// modelRoutes are named by their operations' ids, less the model.
var modelRoutes = perModel(
	route("describe", "", func(c call) error { return done(c.model().Describe(c)) }),
	route("listDemos", "", func(c call) error { return done(c.model().Demos(c)) }),
	route("demo", "$demo", func(c call) error { return done(c.model().Demo(c, c.id)) }),
	route("demoInput", "$demo", func(c call) error { return done(c.model().DemoInput(c, c.id)) }),
	route("listIssueTypes", "", func(c call) error { return done(c.model().IssueTypes(c)) }),
	route("issueType", "$issue", func(c call) error { return done(c.model().IssueType(c, c.id)) }),
	upload("submit", "$problem", func(c call, body []byte) error { return done(c.model().Submit(c, body, protocol.Submission{})) }),
	upload("analyzeRequest", "$json", func(c call, body []byte) error { return done(c.model().Analyze(c, body, true)) }),
	route("list", "", func(c call) error { return done(c.model().List(c, protocol.Filter{})) }),
	route("solve", "$unsolved", func(c call) error { return done(c.dataset().Solve(c)) }),
	route("metadata", "$solved", func(c call) error { return done(c.dataset().Metadata(c)) }),
	route("relabel", "$solved", func(c call) error { return done(c.dataset().Change(c, protocol.MetadataChange{Name: new(c.name())})) }),
	route("events", "$solved", func(c call) error { return done(c.dataset().Wait(c)) }),
	route("config", "$solved", func(c call) error { return done(c.dataset().Config(c)) }),
	route("validation", "$solved", func(c call) error { return done(c.dataset().Validation(c)) }),
	route("logs", "$solved", func(c call) error { return done(c.dataset().Logs(c)) }),
	route("input", "$solved", func(c call) error { return done(c.dataset().Input(c)) }),
	route("request", "$solved", func(c call) error { return done(c.dataset().Request(c)) }),
	route("result", "$solved", func(c call) error { return done(c.dataset().Result(c)) }),
	export("csv"), export("xlsx"), export("html"), export("ics"), onAMap(export("geojson")),
	route("analyze", "$solved", func(c call) error { return done(c.dataset().Analyze(c, true)) }),
	route("recommend", "$solved $item", func(c call) error { return done(c.dataset().Recommend(c, c.made["item"], 0)) }),
	route("diff", "$replanned", func(c call) error { return done(c.dataset().Diff(c, "")) }),
	route("fromInput", "$solved", func(c call) error { return done(c.dataset().FromInput(c, protocol.Config{}, protocol.Submission{})) }),
	route("fromPatch", "$solved", func(c call) error { return done(c.dataset().FromPatch(c, c.change(), protocol.Submission{})) }),
	route("terminate", "$solving", func(c call) error { return done(c.dataset().Terminate(c, false)) }),
	route("purge", "$ended", func(c call) error { return c.dataset().Purge(c, false) }),
	route("restore", "$purged", func(c call) error { return c.dataset().Restore(c) }),
)

var otherRoutes = slices.Concat(perModel(
	route("drain", "$busy", func(c call) error { return done(c.client.Drain(c, c.id)) }),
	route("terminateAnyones", "$solving", func(c call) error { return done(c.client.TerminateAny(c, c.id, false)) }),
), []step{
	bare("health", http.MethodGet, "/healthz", ""), bare("readiness", http.MethodGet, "/readyz", ""),
	bare("openAPI", http.MethodGet, "/openapi.json", ""), bare("metrics", http.MethodGet, "/metrics", ""),
	route("aboutMe", "", func(c call) error { return done(c.client.AboutMe(c)) }),
	route("listModels", "", func(c call) error { return done(c.client.Models(c)) }),
	route("listDatasets", "", func(c call) error { return done(c.client.List(c, protocol.Filter{})) }),
	route("queue", "", func(c call) error { return done(c.client.Queue(c)) }),
	route("events", "", openFeed),
	route("listWorkers", "", func(c call) error { return done(c.client.Workers(c)) }),
	route("undrain", "$drained", func(c call) error { return done(c.client.Undrain(c, c.id)) }),
	route("listEveryonesDatasets", "", func(c call) error { return done(c.client.AllDatasets(c, "", nil, protocol.Paging{})) }),
	route("pauseQueue", "$tenant", func(c call) error { return c.client.PauseQueue(c, c.id) }),
	route("resumeQueue", "$tenant", func(c call) error { return c.client.ResumeQueue(c, c.id) }),
	route("audit", "", func(c call) error { return done(c.client.Audit(c, "", protocol.Paging{})) }),

	route("whoAmI", "", func(c call) error { return done(c.client.WhoAmI(c)) }),
	route("listTenants", "", func(c call) error { return done(c.client.Tenants(c)) }),
	route("createTenant", "", func(c call) error { return done(c.make(c, "tenant")) }),
	route("tenant", "", func(c call) error { return done(c.admin.Get(c)) }),
	route("renameTenant", "$tenant", func(c call) error { return done(c.client.Tenant(c.id).Rename(c, c.name())) }),
	route("deleteTenant", "$tenant", func(c call) error { return c.client.Tenant(c.id).Delete(c, false) }),
	route("tenantQueue", "", func(c call) error { return done(c.admin.Queue(c)) }),
	route("limits", "", func(c call) error { return done(c.admin.Limits(c)) }),
	bare("setLimits", http.MethodPut, defaultTenant+"/limits", `{"maxThreadCount": 4}`),
	route("changeLimits", "", func(c call) error {
		return done(c.admin.ChangeLimits(c, protocol.LimitsChange{MaxThreadCount: protocol.LimitOf(8)}))
	}),

	route("listMembers", "", func(c call) error { return done(c.admin.Members(c)) }),
	bare("addMember", http.MethodPost, defaultTenant+"/members", `{"subject": "$name", "role": "member"}`),
	route("member", "$member", func(c call) error { return done(c.admin.Member(c, c.id)) }),
	route("setMember", "", func(c call) error { return done(c.make(c, "member")) }),
	route("removeMember", "$member", func(c call) error { return c.admin.RemoveMember(c, c.id) }),

	route("createKey", "", func(c call) error { return done(c.make(c, "key")) }),
	route("listKeys", "", func(c call) error { return done(c.admin.Keys(c)) }),
	route("key", "$key", func(c call) error { return done(c.admin.Key(c, c.id)) }),
	route("revokeKey", "$key", func(c call) error { return c.admin.RevokeKey(c, c.id) }),

	route("createProfile", "", func(c call) error { return done(c.make(c, "profile")) }),
	route("listProfiles", "", func(c call) error { return done(c.admin.Profiles(c)) }),
	route("profile", "$profile", func(c call) error { return done(c.admin.Profile(c, c.id)) }),
	route("replaceProfile", "$profile", func(c call) error { return done(c.admin.ReplaceProfile(c, c.profile(c.id))) }),
	route("deleteProfile", "$profile", func(c call) error { return c.admin.DeleteProfile(c, c.id) }),

	route("createWebhook", "", func(c call) error { return done(c.make(c, "webhook")) }),
	route("listWebhooks", "$webhook", func(c call) error { return done(c.admin.Webhooks(c)) }),
	route("webhook", "$webhook", func(c call) error { return done(c.admin.Webhook(c, c.id)) }),
	route("replaceWebhook", "$webhook", func(c call) error {
		return done(c.admin.ReplaceWebhook(c, protocol.Webhook{ID: c.id, URL: c.receiver}))
	}),
	route("rotateSecret", "$webhook", func(c call) error { return done(c.admin.RotateSecret(c, c.id)) }),
	route("deleteWebhook", "$webhook", func(c call) error { return c.admin.DeleteWebhook(c, c.id) }),
	route("listDeliveries", "$delivery", func(c call) error { return done(c.admin.Deliveries(c, protocol.DeliveryFilter{})) }),
	route("delivery", "$delivery", func(c call) error { return done(c.admin.Delivery(c, c.id)) }),
	route("retryDelivery", "$delivery", func(c call) error { return done(c.admin.RetryDelivery(c, c.id)) }),
})

const defaultTenant = "/api/platform/v1/tenants/default"

func openFeed(c call) error {
	ctx, connected := context.WithCancelCause(c)
	defer connected(nil)
	for range c.client.Events(ctx, connected) {
	}
	if cause := context.Cause(ctx); !errors.Is(cause, context.Canceled) {
		return cause
	}
	return nil
}

func (c call) dataset() client.Dataset { return c.model().Dataset(c.id) }
