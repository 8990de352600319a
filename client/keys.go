package client

import (
	"context"
	"net/http"

	"satisfactory/protocol"
)

// Tenant administers one tenant. Its calls need a token: a member's to read, and an admin's to change.
type Tenant struct {
	client *Client
	ref    string
}

// Tenant refers to the tenant with that id or name. It makes no request.
func (c *Client) Tenant(ref string) Tenant { return Tenant{c, ref} }

func (t Tenant) at(steps ...string) route { return at(platformPath, "tenants", t.ref).then(steps...) }

func (t Tenant) remove(ctx context.Context, steps ...string) error {
	_, err := t.client.fetch(ctx, request{method: http.MethodDelete, route: t.at(steps...)})
	return err
}

// CreateKey makes an API key. The result is the only place that ever shows it.
func (t Tenant) CreateKey(ctx context.Context, key protocol.NewKey) (protocol.Key, error) {
	return send[protocol.Key](ctx, t.client, http.MethodPost, t.at("keys"), key)
}

// Keys lists the API keys, oldest first.
func (t Tenant) Keys(ctx context.Context) ([]protocol.Key, error) {
	return get[[]protocol.Key](ctx, t.client, t.at("keys"), nil)
}

// Key reads one API key by its id.
func (t Tenant) Key(ctx context.Context, id string) (protocol.Key, error) {
	return get[protocol.Key](ctx, t.client, t.at("keys", id), nil)
}

// RevokeKey revokes an API key by its id. Within a second every server refuses it, and has ended its streams.
func (t Tenant) RevokeKey(ctx context.Context, id string) error { return t.remove(ctx, "keys", id) }
