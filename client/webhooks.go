package client

import (
	"context"
	"net/http"

	"satisfactory/protocol"
)

// CreateWebhook subscribes to the tenant's events. The result is the only place that shows this secret.
func (t Tenant) CreateWebhook(ctx context.Context, hook protocol.Webhook) (protocol.Webhook, error) {
	return send[protocol.Webhook](ctx, t.client, http.MethodPost, t.at("webhooks"), hook)
}

// Webhooks lists the webhooks, oldest first.
func (t Tenant) Webhooks(ctx context.Context) ([]protocol.Webhook, error) {
	return get[[]protocol.Webhook](ctx, t.client, t.at("webhooks"), nil)
}

// Webhook reads one webhook.
func (t Tenant) Webhook(ctx context.Context, id string) (protocol.Webhook, error) {
	return get[protocol.Webhook](ctx, t.client, t.at("webhooks", id), nil)
}

// ReplaceWebhook changes all settings of the webhook that has hook's ID. The secret stays.
func (t Tenant) ReplaceWebhook(ctx context.Context, hook protocol.Webhook) (protocol.Webhook, error) {
	return send[protocol.Webhook](ctx, t.client, http.MethodPut, t.at("webhooks", hook.ID), hook)
}

// DeleteWebhook unsubscribes, and drops the webhook's deliveries.
func (t Tenant) DeleteWebhook(ctx context.Context, id string) error {
	return t.remove(ctx, "webhooks", id)
}

// RotateSecret gives a webhook a new secret, which the result shows, and which signs every attempt from now on.
func (t Tenant) RotateSecret(ctx context.Context, id string) (protocol.Webhook, error) {
	return call[protocol.Webhook](ctx, t.client, request{method: http.MethodPost, route: t.at("webhooks", id, "rotate-secret"), repeatable: true})
}

// Deliveries gives a page of the delivery log.
func (t Tenant) Deliveries(ctx context.Context, filter protocol.DeliveryFilter) (protocol.PageOf[protocol.Delivery], error) {
	query := pagingQuery(filter.Paging, map[string]string{"webhookId": filter.WebhookID, "status": string(filter.Status)})
	return get[protocol.PageOf[protocol.Delivery]](ctx, t.client, t.at("webhooks", "deliveries"), query)
}

// Delivery reads one delivery.
func (t Tenant) Delivery(ctx context.Context, id string) (protocol.Delivery, error) {
	return get[protocol.Delivery](ctx, t.client, t.at("webhooks", "deliveries", id), nil)
}

// RetryDelivery asks for another attempt now, and does not wait for it.
func (t Tenant) RetryDelivery(ctx context.Context, id string) (protocol.Delivery, error) {
	return call[protocol.Delivery](ctx, t.client, request{method: http.MethodPost, route: t.at("webhooks", "deliveries", id, "retry"), repeatable: true})
}
