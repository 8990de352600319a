package api

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"satisfactory/internal/service"
	"satisfactory/protocol"
)

func operatorRoute(method, path, id, summary string) Route {
	route := platformRoute(Operator, method, "/ops"+path, id, summary)
	route.Tag = "operations"
	return route
}

// Everyones is the query of a listing that spans tenants.
type Everyones struct {
	protocol.Paging
	Tenant string `query:"tenant" doc:"Only the tenant with this id or name."`
}

// addOperations adds the operator's routes, but for those about workers.
func (a *API) addOperations() {
	type listing struct {
		Everyones
		Status     []string `query:"status,explode" doc:"Any of these statuses."`
		Unfinished bool     `query:"unfinished" doc:"Only those that wait or are solving."`
	}
	administer(a, operatorRoute(http.MethodGet, "/datasets", "listEveryonesDatasets", "Every tenant's datasets, newest first"),
		func(ctx context.Context, in *listing) (page protocol.PageOf[protocol.TenantDataset], err error) {
			var only protocol.Tenant
			if in.Tenant != "" {
				if only, err = a.Tenants.Find(ctx, in.Tenant); err != nil {
					return page, err
				}
			}
			return a.Service.ListEveryones(ctx, only.ID, statuses(in.Status), in.Unfinished, in.Paging)
		})
	type terminating struct {
		ByID
		Force bool `query:"force" doc:"Do not wait for the worker's last report."`
	}
	administer(a, operatorRoute(http.MethodPost, "/datasets/{id}/terminate", "terminateAnyones", "End any tenant's solve, keeping its best plan"),
		func(ctx context.Context, in *terminating) (protocol.Metadata, error) {
			return a.Service.Terminate(ctx, service.Ref{Tenant: service.AnyTenant, ID: in.ID}, in.Force)
		})
	for _, order := range [][2]string{{"pause", "Give workers none of a tenant's datasets; running solves carry on"}, {"resume", "Undo a pause"}} {
		administer(a, operatorRoute(http.MethodPost, "/tenants/{tenant}/queue/"+order[0], order[0]+"Queue", order[1]),
			func(ctx context.Context, _ *InTenant) (protocol.Tenant, error) {
				defer a.Service.AnnounceWork()
				return a.Tenants.SetPaused(ctx, tenantOf(ctx), order[0] == "pause")
			})
	}
	administer(a, operatorRoute(http.MethodGet, "/audit", "audit", "The audit log, newest first"),
		func(ctx context.Context, in *Everyones) (protocol.PageOf[protocol.AuditEntry], error) {
			return a.Tenants.Audit(ctx, in.Tenant, in.Paging)
		})

	register(a, Route{Method: http.MethodGet, Path: "/metrics", ID: "metrics", Summary: "Metrics, in Prometheus's text format", Tag: "operations", Access: Scraper},
		func(ctx context.Context, _ *none) (*huma.StreamResponse, error) {
			r := requestOf(ctx)
			return &huma.StreamResponse{Body: func(huma.Context) {
				r.status = http.StatusOK
				a.Metrics.ServeHTTP(r, r.http)
			}}, nil
		})
}

// observe leaves out streams, whose length says nothing about the server.
func (a *API) observe(r *request, took time.Duration) {
	if a.Metrics != nil && r.Header().Get("Content-Type") != "text/event-stream" {
		a.Metrics.Observe(r.http.Method, r.route, r.status, took)
	}
}
