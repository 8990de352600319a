package api

import (
	"context"
	"net/http"

	"satisfactory/internal/service"
	"satisfactory/protocol"
)

// addGeneral adds the routes that span models.
func (a *API) addGeneral() {
	route := func(path, id, summary string) Route {
		return Route{Method: http.MethodGet, Path: "/api" + path, ID: id, Summary: summary, Tag: "general", Access: Reader}
	}
	add(a, route("/aboutme", "aboutMe", "Who the caller is"), func(ctx context.Context, _ *none) (protocol.Identity, error) {
		identity, err := a.Service.Tenant(ctx, tenantOf(ctx))
		caller := requestOf(ctx).caller
		identity.KeyID, identity.Role = caller.KeyID, caller.Role
		return identity, err
	})
	add(a, route("/models", "listModels", "The models"), func(context.Context, *none) ([]protocol.ModelInfo, error) {
		models := make([]protocol.ModelInfo, len(a.Catalog))
		for i, m := range a.Catalog {
			models[i] = m.ModelInfo
		}
		return models, nil
	})

	type finding struct {
		Listing
		Model string `query:"model"`
		Ref   string `query:"ref" doc:"Find one dataset: by its whole id, else the newest with that name, else by the start of exactly one id."`
	}
	add(a, route("/datasets", "listDatasets", "List datasets of every model, or find one"), func(ctx context.Context, in *finding) (protocol.Page, error) {
		if in.Ref == "" {
			return a.Service.List(ctx, tenantOf(ctx), in.filter(in.Model))
		}
		found, err := a.Service.Find(ctx, tenantOf(ctx), in.Ref)
		return protocol.Page{Content: []protocol.Metadata{found}, Size: in.Size}, err
	})
	add(a, route("/queue", "queue", "The depth of the caller's queue, and its oldest wait"), func(ctx context.Context, _ *none) (protocol.Queue, error) {
		return a.Service.Queue(ctx, tenantOf(ctx))
	})
	addStream(a, route("/events", "events", "Follow all of the caller's datasets"), func(ctx context.Context, _ *none) (*service.Stream, error) {
		return a.Service.Feed(tenantOf(ctx)), nil
	})
}

const platformPath = "/api/platform/v1"

// addWorkers adds the operator's routes about workers.
func (a *API) addWorkers() {
	route := func(method, path, id, summary string) Route {
		return Route{Method: method, Path: platformPath + "/ops/workers" + path, ID: id, Summary: summary, Tag: "operations", Access: Operator}
	}
	add(a, route(http.MethodGet, "", "listWorkers", "The workers"),
		func(ctx context.Context, _ *none) ([]protocol.Worker, error) { return a.Service.Workers(ctx) })
	add(a, route(http.MethodPost, "/{id}/drain", "drain", "Make a worker hand back its datasets; answers once it holds none"),
		func(ctx context.Context, in *ByID) (protocol.Worker, error) { return a.Service.Drain(ctx, in.ID) })
	add(a, route(http.MethodPost, "/{id}/undrain", "undrain", "Let a drained worker take datasets again"),
		func(ctx context.Context, in *ByID) (protocol.Worker, error) { return a.Service.Undrain(ctx, in.ID) })
}
