package api

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"satisfactory/internal/service"
	"satisfactory/internal/tenant"
	"satisfactory/protocol"
)

// Access says who may call a route.
type Access string

// The kinds of access. A key opens datasets and a token administers; neither does the other's work.
const (
	Anyone   Access = "anyone"
	Reader   Access = "reader"    // any of the tenant's keys
	Writer   Access = "writer"    // a read-write key
	SignedIn Access = "signed-in" // any valid token
	Member   Access = "member"    // a token of a member of the tenant in the path
	Admin    Access = "admin"     // a token of one of its admins
	Operator Access = "operator"  // a token with the operator's role
	Scraper  Access = "scraper"   // the metrics token
)

// Caller is who a request comes from.
type Caller struct {
	protocol.Identity
	user tenant.User
}

// authorize finds out who the caller is, and refuses one who may not call the route.
func (a *API) authorize(ctx huma.Context, route Route, r *request) (err error) {
	caller, own := inProcessCaller(ctx.Context())
	r.caller, r.caller.user.Operator = caller, own
	switch route.Access {
	case Anyone:
	case Scraper:
		err = a.checkScraper(r)
	case Reader, Writer:
		if !own {
			err = a.checkKey(ctx.Context(), route, r)
		}
	default:
		if !own {
			r.caller.user, err = a.checkToken(ctx.Context(), r)
		}
		if err == nil {
			err = a.checkRole(ctx, route, r)
		}
	}
	return service.Classify(err)
}

func (a *API) checkKey(ctx context.Context, route Route, r *request) (err error) {
	key := strings.TrimSpace(r.http.Header.Get("X-API-KEY"))
	if key == "" {
		return protocol.Errorf(protocol.CodeUnauthorized, "send an API key in the header X-API-KEY. `sat key create` makes one")
	}
	if r.caller.Identity, err = a.Tenants.Authenticate(ctx, key); err != nil {
		return err
	}
	if route.Access == Writer && r.caller.Role != string(protocol.KeyReadWrite) {
		return forbidden("this API key is read-only. `sat key create` makes one that may change datasets")
	}
	return nil
}

func (a *API) checkToken(ctx context.Context, r *request) (tenant.User, error) {
	if a.signIn.Issuer == "" {
		return tenant.User{}, protocol.Errorf(protocol.CodeUnavailable, "this server has no sign-in. Set SAT_OIDC_ISSUER on it, or administer through its database")
	}
	token := r.bearer()
	if token == "" {
		return tenant.User{}, protocol.Errorf(protocol.CodeUnauthorized, "send a sign-in token as Authorization: Bearer. An API key does not administer")
	}
	return a.signIn.Verify(ctx, token)
}

// checkRole also finds the tenant in the route's path, if it has one.
func (a *API) checkRole(ctx huma.Context, route Route, r *request) error {
	if route.Access == Operator && !r.caller.user.Operator {
		return forbidden("only an operator may do this")
	}
	if !strings.Contains(route.Path, "{tenant}") {
		return nil
	}
	tenantID, role, err := a.Tenants.Role(ctx.Context(), r.caller.user, ctx.Param("tenant"))
	if r.caller.TenantID = tenantID; err == nil && route.Access == Admin && role != protocol.RoleAdmin {
		return forbidden("only the tenant's admins may do this")
	}
	return err
}

func (a *API) checkScraper(r *request) error {
	if a.MetricsToken == "" {
		return protocol.Errorf(protocol.CodeUnavailable, "this server gives no metrics. Set SAT_METRICS_TOKEN on it")
	}
	given, wanted := sha256.Sum256([]byte(r.bearer())), sha256.Sum256([]byte(a.MetricsToken))
	if subtle.ConstantTimeCompare(given[:], wanted[:]) == 0 {
		return protocol.Errorf(protocol.CodeUnauthorized, "send the server's SAT_METRICS_TOKEN as Authorization: Bearer")
	}
	return nil
}

func (r *request) bearer() string {
	scheme, token, _ := strings.Cut(r.http.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

func forbidden(message string) error { return protocol.Errorf(protocol.CodeForbidden, "%s", message) }
