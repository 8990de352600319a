package api

import (
	"context"
	"net/http"

	"satisfactory/protocol"
)

func (a *API) addTenants() {
	administer(a, platformRoute(SignedIn, http.MethodGet, "/whoami", "whoAmI", "Who the token's bearer is, and their tenants"),
		func(ctx context.Context, _ *none) (protocol.Person, error) { return a.Tenants.Person(ctx, userOf(ctx)) })
	administer(a, platformRoute(SignedIn, http.MethodGet, "/tenants", "listTenants", "The caller's tenants; for an operator, all"),
		func(ctx context.Context, _ *none) ([]protocol.Tenant, error) { return a.Tenants.List(ctx, userOf(ctx)) })
	administer(a, platformRoute(Operator, http.MethodPost, "/tenants", "createTenant", "Make a tenant").created(),
		func(ctx context.Context, in *struct{ Body protocol.NewTenant }) (protocol.Tenant, error) {
			return a.Tenants.Create(ctx, in.Body)
		})
	administer(a, tenantRoute(http.MethodGet, "", "tenant", "One tenant"),
		func(ctx context.Context, _ *InTenant) (protocol.Tenant, error) {
			return a.Tenants.Find(ctx, tenantOf(ctx))
		})
	administer(a, tenantRoute(http.MethodPatch, "", "renameTenant", "Rename a tenant"),
		func(ctx context.Context, in *toTenant[protocol.TenantChange]) (protocol.Tenant, error) {
			return a.Tenants.Rename(ctx, tenantOf(ctx), in.Body.Name)
		})
	type deleting struct {
		InTenant
		Force bool `query:"force" doc:"Also erase its datasets."`
	}
	administerAction(a, platformRoute(Operator, http.MethodDelete, "/tenants/{tenant}", "deleteTenant", "Delete a tenant"),
		func(ctx context.Context, in *deleting) error { return a.Tenants.Delete(ctx, tenantOf(ctx), in.Force) })

	administer(a, tenantRoute(http.MethodGet, "/queue", "tenantQueue", "The depth of the tenant's queue, and its oldest wait"),
		func(ctx context.Context, _ *InTenant) (protocol.Queue, error) {
			return a.Service.Queue(ctx, tenantOf(ctx))
		})
	administer(a, tenantRoute(http.MethodGet, "/limits", "limits", "The limits"), func(ctx context.Context, _ *InTenant) (protocol.Limits, error) {
		tenant, err := a.Tenants.Find(ctx, tenantOf(ctx))
		return tenant.Limits, err
	})
	for _, way := range [][2]string{{http.MethodPut, "setLimits"}, {http.MethodPatch, "changeLimits"}} {
		administer(a, tenantRoute(way[0], "/limits", way[1], "Change the limits that are given; null lifts one, and only operators raise"),
			func(ctx context.Context, in *toTenant[protocol.LimitsChange]) (protocol.Limits, error) {
				defer a.Service.AnnounceWork()
				return a.Tenants.ChangeLimits(ctx, tenantOf(ctx), in.Body, userOf(ctx).Operator)
			})
	}
}

// OfMember is one member in a route's path.
type OfMember struct {
	InTenant
	Subject string `path:"subject" maxLength:"255"`
}

func (a *API) addMembers() {
	addList(a, tenantRoute(http.MethodGet, "/members", "listMembers", "The members"), a.Tenants.Members)
	administer(a, tenantRoute(http.MethodPost, "/members", "addMember", "Add a member, or change their role").created(),
		func(ctx context.Context, in *toTenant[protocol.Member]) (protocol.Member, error) {
			return in.Body, a.Tenants.PutMember(ctx, tenantOf(ctx), in.Body)
		})
	administer(a, tenantRoute(http.MethodGet, "/members/{subject}", "member", "One member"),
		func(ctx context.Context, in *OfMember) (protocol.Member, error) {
			return a.Tenants.Member(ctx, tenantOf(ctx), in.Subject)
		})

	type MemberChange struct {
		Subject string              `json:"subject,omitempty" doc:"The same as in the path."`
		Role    protocol.MemberRole `json:"role" enum:"member,admin"`
	}
	type setting struct {
		OfMember
		Body MemberChange
	}
	administer(a, tenantRoute(http.MethodPut, "/members/{subject}", "setMember", "Give someone a role"),
		func(ctx context.Context, in *setting) (protocol.Member, error) {
			member := protocol.Member{Subject: in.Subject, Role: in.Body.Role}
			if in.Body.Subject != "" && in.Body.Subject != in.Subject {
				return member, badRequest("the body's subject is not the path's")
			}
			return member, a.Tenants.PutMember(ctx, tenantOf(ctx), member)
		})
	administerAction(a, tenantRoute(http.MethodDelete, "/members/{subject}", "removeMember", "Remove a member; the last admin stays"),
		func(ctx context.Context, in *OfMember) error {
			return a.Tenants.RemoveMember(ctx, tenantOf(ctx), in.Subject)
		})
}

func (a *API) addKeys() {
	administer(a, tenantRoute(http.MethodPost, "/keys", "createKey", "Make an API key, which is shown this once").created(),
		func(ctx context.Context, in *toTenant[protocol.NewKey]) (protocol.Key, error) {
			return a.Tenants.CreateKey(ctx, tenantOf(ctx), in.Body)
		})
	addList(a, tenantRoute(http.MethodGet, "/keys", "listKeys", "The API keys"), a.Tenants.Keys)
	addOnItem(a, tenantRoute(http.MethodGet, "/keys/{id}", "key", "One API key"), a.Tenants.Key)
	addRemoval(a, tenantRoute(http.MethodDelete, "/keys/{id}", "revokeKey", "Revoke an API key, and end its streams"), a.Tenants.RevokeKey)
}

func (a *API) addProfiles() {
	administer(a, tenantRoute(http.MethodPost, "/configurations", "createProfile", "Make a profile").created(),
		func(ctx context.Context, in *toTenant[protocol.Profile]) (protocol.Profile, error) {
			return a.Tenants.CreateProfile(ctx, tenantOf(ctx), in.Body)
		})
	addList(a, tenantRoute(http.MethodGet, "/configurations", "listProfiles", "The profiles"), a.Tenants.Profiles)
	addOnItem(a, tenantRoute(http.MethodGet, "/configurations/{id}", "profile", "One profile, by its id or name"), a.Tenants.Profile)
	addReplacement(a, tenantRoute(http.MethodPut, "/configurations/{id}", "replaceProfile", "Replace a profile"), a.Tenants.ReplaceProfile)
	addRemoval(a, tenantRoute(http.MethodDelete, "/configurations/{id}", "deleteProfile", "Delete a profile"), a.Tenants.DeleteProfile)
}
