package api

import (
	"context"
	"net/http"

	"satisfactory/internal/service"
	"satisfactory/internal/tenant"
)

// InTenant is the tenant in a route's path. authorize looks it up, and tenantOf then gives its id.
type InTenant struct {
	Tenant string `path:"tenant" doc:"The tenant's id or name."`
}

// ItemOfTenant is one of a tenant's keys, profiles, webhooks or deliveries.
type ItemOfTenant struct {
	InTenant
	ByID
}

// tenantRoute is a route under one tenant. Its members read, and its admins change.
func tenantRoute(method, path, id, summary string) Route {
	route := Route{Method: method, Path: platformPath + "/tenants/{tenant}" + path, ID: id, Summary: summary, Tag: "administration", Access: Admin}
	if method == http.MethodGet {
		route.Access = Member
	}
	return route
}

func (r Route) created() Route { r.Status = http.StatusCreated; return r }

// administer adds a route of the platform that answers with JSON. The audit log names the caller for what it changes.
func administer[I, B any](a *API, route Route, handle func(context.Context, *I) (B, error)) {
	add(a, route, func(ctx context.Context, in *I) (B, error) {
		body, err := handle(asCaller(ctx), in)
		return body, service.Classify(err)
	})
}

// administerAction is administer for a route that answers with no body.
func administerAction[I any](a *API, route Route, handle func(context.Context, *I) error) {
	addAction(a, route, func(ctx context.Context, in *I) error { return service.Classify(handle(asCaller(ctx), in)) })
}

func asCaller(ctx context.Context) context.Context { return tenant.WithActor(ctx, "") }

// addPlatform adds the routes of administration.
func (a *API) addPlatform() {
	a.addKeys()
}
