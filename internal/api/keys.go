package api

import (
	"context"
	"net/http"

	"satisfactory/protocol"
)

func (a *API) addKeys() {
	type creating struct {
		InTenant
		Body protocol.NewKey
	}
	administer(a, tenantRoute(http.MethodPost, "/keys", "createKey", "Make an API key, which is shown this once").created(),
		func(ctx context.Context, in *creating) (protocol.Key, error) {
			return a.Tenants.CreateKey(ctx, tenantOf(ctx), in.Body)
		})
	administer(a, tenantRoute(http.MethodGet, "/keys", "listKeys", "The API keys"),
		func(ctx context.Context, _ *InTenant) ([]protocol.Key, error) {
			return a.Tenants.Keys(ctx, tenantOf(ctx))
		})
	administer(a, tenantRoute(http.MethodGet, "/keys/{id}", "key", "One API key"),
		func(ctx context.Context, in *ItemOfTenant) (protocol.Key, error) {
			return a.Tenants.Key(ctx, tenantOf(ctx), in.ID)
		})
	administerAction(a, tenantRoute(http.MethodDelete, "/keys/{id}", "revokeKey", "Revoke an API key, and end its streams"),
		func(ctx context.Context, in *ItemOfTenant) error {
			return a.Tenants.RevokeKey(ctx, tenantOf(ctx), in.ID)
		})
}
