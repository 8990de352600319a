package api

import (
	"context"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"satisfactory/internal/service"
	"satisfactory/protocol"
)

// Access says who may call a route.
type Access string

// The kinds of access.
const (
	Anyone   Access = "anyone"
	Reader   Access = "reader"   // any of the tenant's keys
	Writer   Access = "writer"   // a read-write key
	Member   Access = "member"   // a token of a member of the tenant in the path
	Admin    Access = "admin"    // a token of one of its admins
	Operator Access = "operator" // a token with the operator's role
)

// Caller is who a request comes from.
type Caller struct {
	protocol.Identity
}

// authorize finds out who the caller is, and refuses one who may not call the route.
func (a *API) authorize(ctx huma.Context, route Route, r *request) (err error) {
	caller, own := inProcessCaller(ctx.Context())
	switch r.caller = caller; {
	case own && (route.Access == Member || route.Access == Admin):
		r.caller.Identity, err = a.Service.Tenant(ctx.Context(), ctx.Param("tenant"))
		return err
	case own || route.Access == Anyone:
		return nil
	case route.Access == Reader || route.Access == Writer:
		return a.checkKey(ctx.Context(), route, r)
	}
	return protocol.Errorf(protocol.CodeUnavailable, "this server has no sign-in. Set SAT_OIDC_ISSUER on it, or administer through the database")
}

func (a *API) checkKey(ctx context.Context, route Route, r *request) (err error) {
	key := strings.TrimSpace(r.http.Header.Get("X-API-KEY"))
	if key == "" {
		return protocol.Errorf(protocol.CodeUnauthorized, "send an API key in the header X-API-KEY. `sat key create` makes one")
	}
	if r.caller.Identity, err = a.Tenants.Authenticate(ctx, key); err != nil {
		return service.Classify(err)
	}
	if route.Access == Writer && r.caller.Role != string(protocol.KeyReadWrite) {
		return protocol.Errorf(protocol.CodeForbidden, "this API key is read-only. `sat key create` makes one that may change datasets")
	}
	return nil
}
