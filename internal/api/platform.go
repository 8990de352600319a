package api

import (
	"context"
	"net/http"

	"satisfactory/internal/service"
	"satisfactory/internal/tenant"
)

// addPlatform adds the routes of administration.
func (a *API) addPlatform() {
	a.addTenants()
	a.addMembers()
	a.addKeys()
	a.addProfiles()
	a.addWebhooks()
	a.addOperations()
}

// InTenant is the tenant in a route's path. authorize looks it up, and tenantOf then gives its id.
type InTenant struct {
	Tenant string `path:"tenant" doc:"The tenant's id or name."`
}

// ItemOfTenant is one of a tenant's keys, profiles, webhooks or deliveries.
type ItemOfTenant struct {
	InTenant
	ByID
}

// toTenant is a body that is sent to a tenant.
type toTenant[B any] struct {
	InTenant
	Body B
}

func platformRoute(access Access, method, path, id, summary string) Route {
	return Route{Method: method, Path: platformPath + path, ID: id, Summary: summary, Tag: "administration", Access: access}
}

// tenantRoute is a route under one tenant. Its members read, and its admins change.
func tenantRoute(method, path, id, summary string) Route {
	access := Admin
	if method == http.MethodGet {
		access = Member
	}
	return platformRoute(access, method, "/tenants/{tenant}"+path, id, summary)
}

func (r Route) created() Route { r.Status = http.StatusCreated; return r }

func userOf(ctx context.Context) tenant.User { return requestOf(ctx).caller.user }

// administer adds a route of the platform that answers with JSON.
func administer[I, B any](a *API, route Route, handle func(context.Context, *I) (B, error)) {
	add(a, route, func(ctx context.Context, in *I) (B, error) {
		body, err := handle(ctx, in)
		return body, service.Classify(err)
	})
}

// administerAction is administer for a route that answers with no body.
func administerAction[I any](a *API, route Route, handle func(context.Context, *I) error) {
	addAction(a, route, func(ctx context.Context, in *I) error { return service.Classify(handle(ctx, in)) })
}

func addList[B any](a *API, route Route, list func(ctx context.Context, tenantID string) ([]B, error)) {
	administer(a, route, func(ctx context.Context, _ *InTenant) ([]B, error) { return list(ctx, tenantOf(ctx)) })
}

func addOnItem[B any](a *API, route Route, call func(ctx context.Context, tenantID, id string) (B, error)) {
	administer(a, route, func(ctx context.Context, in *ItemOfTenant) (B, error) { return call(ctx, tenantOf(ctx), in.ID) })
}

func addReplacement[B any](a *API, route Route, replace func(ctx context.Context, tenantID, id string, body B) (B, error)) {
	administer(a, route, func(ctx context.Context, in *struct {
		ItemOfTenant
		Body B
	}) (B, error) {
		return replace(ctx, tenantOf(ctx), in.ID, in.Body)
	})
}

func addRemoval(a *API, route Route, remove func(ctx context.Context, tenantID, id string) error) {
	administerAction(a, route, func(ctx context.Context, in *ItemOfTenant) error { return remove(ctx, tenantOf(ctx), in.ID) })
}
