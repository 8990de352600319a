package api

import (
	"context"
	"net/http"

	"satisfactory/protocol"
)

func (a *API) addWebhooks() {
	administer(a, tenantRoute(http.MethodPost, "/webhooks", "createWebhook", "Subscribe; the secret is shown this once").created(),
		func(ctx context.Context, in *toTenant[protocol.Webhook]) (protocol.Webhook, error) {
			return a.Webhooks.Create(ctx, tenantOf(ctx), in.Body)
		})
	addList(a, tenantRoute(http.MethodGet, "/webhooks", "listWebhooks", "The webhooks"), a.Webhooks.List)
	addOnItem(a, tenantRoute(http.MethodGet, "/webhooks/{id}", "webhook", "One webhook"), a.Webhooks.Get)
	addReplacement(a, tenantRoute(http.MethodPut, "/webhooks/{id}", "replaceWebhook", "Replace a webhook's settings"), a.Webhooks.Replace)
	addRemoval(a, tenantRoute(http.MethodDelete, "/webhooks/{id}", "deleteWebhook", "Unsubscribe, and drop the deliveries"), a.Webhooks.Delete)
	addOnItem(a, tenantRoute(http.MethodPost, "/webhooks/{id}/rotate-secret", "rotateSecret", "Sign with a new secret, which is shown this once"), a.Webhooks.RotateSecret)

	type listing struct {
		InTenant
		protocol.DeliveryFilter
	}
	administer(a, tenantRoute(http.MethodGet, "/webhooks/deliveries", "listDeliveries", "The delivery log, newest first"),
		func(ctx context.Context, in *listing) (protocol.PageOf[protocol.Delivery], error) {
			return a.Webhooks.Deliveries(ctx, tenantOf(ctx), in.DeliveryFilter)
		})
	addOnItem(a, tenantRoute(http.MethodGet, "/webhooks/deliveries/{id}", "delivery", "One delivery"), a.Webhooks.Delivery)
	addOnItem(a, tenantRoute(http.MethodPost, "/webhooks/deliveries/{id}/retry", "retryDelivery", "Try a delivery again now").accepted(), a.Webhooks.Retry)
}
