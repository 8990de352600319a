package client

import (
	"context"
	"net/http"

	"satisfactory/protocol"
)

// WhoAmI says who the server takes the token's bearer to be.
func (c *Client) WhoAmI(ctx context.Context) (protocol.Person, error) {
	return get[protocol.Person](ctx, c, at(platformPath, "whoami"), nil)
}

// Tenants lists the tenants that the caller belongs to or, for an operator, all.
func (c *Client) Tenants(ctx context.Context) ([]protocol.Tenant, error) {
	return get[[]protocol.Tenant](ctx, c, at(platformPath, "tenants"), nil)
}

// CreateTenant makes a tenant. It is for operators.
func (c *Client) CreateTenant(ctx context.Context, tenant protocol.NewTenant) (protocol.Tenant, error) {
	return send[protocol.Tenant](ctx, c, http.MethodPost, at(platformPath, "tenants"), tenant)
}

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

// Get reads the tenant, with its limits.
func (t Tenant) Get(ctx context.Context) (protocol.Tenant, error) {
	return get[protocol.Tenant](ctx, t.client, t.at(), nil)
}

// Rename gives the tenant another name.
func (t Tenant) Rename(ctx context.Context, name string) (protocol.Tenant, error) {
	return send[protocol.Tenant](ctx, t.client, http.MethodPatch, t.at(), protocol.TenantChange{Name: name})
}

// Delete removes the tenant and, if forced, erases the datasets that it still holds. It is for operators.
func (t Tenant) Delete(ctx context.Context, force bool) error {
	_, err := t.client.fetch(ctx, request{method: http.MethodDelete, route: t.at(), query: forceQuery(force)})
	return err
}

// Queue says how many of the tenant's datasets wait, and for how long.
func (t Tenant) Queue(ctx context.Context) (protocol.Queue, error) {
	return get[protocol.Queue](ctx, t.client, t.at("queue"), nil)
}

// Limits reads the limits.
func (t Tenant) Limits(ctx context.Context) (protocol.Limits, error) {
	return get[protocol.Limits](ctx, t.client, t.at("limits"), nil)
}

// ChangeLimits changes some limits, and gives them all. Only an operator may raise or lift one.
func (t Tenant) ChangeLimits(ctx context.Context, change protocol.LimitsChange) (protocol.Limits, error) {
	return send[protocol.Limits](ctx, t.client, http.MethodPatch, t.at("limits"), change)
}

// Members lists the members.
func (t Tenant) Members(ctx context.Context) ([]protocol.Member, error) {
	return get[[]protocol.Member](ctx, t.client, t.at("members"), nil)
}

// Member reads one member.
func (t Tenant) Member(ctx context.Context, subject string) (protocol.Member, error) {
	return get[protocol.Member](ctx, t.client, t.at("members", subject), nil)
}

// SetMember adds a member, or changes their role.
func (t Tenant) SetMember(ctx context.Context, member protocol.Member) (protocol.Member, error) {
	return send[protocol.Member](ctx, t.client, http.MethodPut, t.at("members", member.Subject), member)
}

// RemoveMember removes a member, unless they are the last admin.
func (t Tenant) RemoveMember(ctx context.Context, subject string) error {
	return t.remove(ctx, "members", subject)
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

// CreateProfile makes a profile.
func (t Tenant) CreateProfile(ctx context.Context, profile protocol.Profile) (protocol.Profile, error) {
	return send[protocol.Profile](ctx, t.client, http.MethodPost, t.at("configurations"), profile)
}

// Profiles lists the profiles, the standard one first.
func (t Tenant) Profiles(ctx context.Context) ([]protocol.Profile, error) {
	return get[[]protocol.Profile](ctx, t.client, t.at("configurations"), nil)
}

// Profile reads a profile by its id or name.
func (t Tenant) Profile(ctx context.Context, ref string) (protocol.Profile, error) {
	return get[protocol.Profile](ctx, t.client, t.at("configurations", ref), nil)
}

// ReplaceProfile changes all of the profile that has profile's ID.
func (t Tenant) ReplaceProfile(ctx context.Context, profile protocol.Profile) (protocol.Profile, error) {
	return send[protocol.Profile](ctx, t.client, http.MethodPut, t.at("configurations", profile.ID), profile)
}

// DeleteProfile removes a profile by its id or name.
func (t Tenant) DeleteProfile(ctx context.Context, ref string) error {
	return t.remove(ctx, "configurations", ref)
}
