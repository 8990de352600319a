package tenant_test

import (
	"encoding/base64"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"satisfactory/client"
	"satisfactory/internal/app"
	"satisfactory/internal/app/apptest"
	"satisfactory/internal/tenant"
	"satisfactory/internal/tenant/tenanttest"
	"satisfactory/protocol"

	. "satisfactory/internal/expect"
)

func newScene(t *testing.T) *tenanttest.Scene {
	t.Parallel()
	return tenanttest.New(t, app.Options{LeaseTTL: time.Hour})
}

var usualLimits protocol.LimitsChange

func TestOnlyTheProvidersOwnFreshTokensForThisAudienceSignIn(t *testing.T) {
	s := newScene(t)
	who := func(token string) (protocol.Person, error) {
		return s.Connect(client.WithToken(token)).WhoAmI(t.Context())
	}
	with := func(change func(*tenanttest.Claims)) string {
		claims := s.SignIn.Claims("operator")
		change(&claims)
		return s.SignIn.Sign(claims)
	}
	ada, operator := strings.Split(s.SignIn.Token("ada"), "."), strings.Split(s.SignIn.Token("operator"), ".")
	stranger := tenanttest.NewProvider(t)
	stranger.Rotate()
	for fault, token := range map[string]string{
		"expired":          with(func(c *tenanttest.Claims) { c.Expiry = time.Now().Add(-time.Minute).Unix() }),
		"another audience": with(func(c *tenanttest.Claims) { c.Audience = []string{"account"} }),
		"another issuer":   with(func(c *tenanttest.Claims) { c.Issuer = stranger.Issuer }),
		"no subject":       with(func(c *tenanttest.Claims) { c.Subject = "" }),
		"another's key":    stranger.Sign(s.SignIn.Claims("operator")),
		"changed claims":   ada[0] + "." + operator[1] + "." + ada[2],
		"unsigned":         base64.RawURLEncoding.EncodeToString([]byte(`{"alg":"none"}`)) + "." + operator[1] + ".",
		"not a token":      "letmein",
	} {
		Refused(t, fault, Err(who(token)), protocol.CodeUnauthorized)
	}
	Equal(t, "ada is an operator", Must(who(s.SignIn.Token("ada"))).Operator, false)
	Equal(t, "the operator is one", Must(who(s.SignIn.Token("operator"))).Operator, true)

	old := s.SignIn.Token("ada")
	s.SignIn.Rotate()
	s.SignIn.SetAway(true)
	Equal(t, "a known key while the provider is away", Must(who(old)).Subject, "ada")
	Refused(t, "a new key while the provider is away", Err(who(s.SignIn.Token("ada"))), protocol.CodeUnavailable)
	s.SignIn.SetAway(false)
	Equal(t, "the rotated key", Must(who(s.SignIn.Token("ada"))).Subject, "ada")
	s.Until("the withdrawn key is refused", func() bool { return protocol.HasCode(Err(who(old)), protocol.CodeUnauthorized) })
}

func TestTheOperatorsClaimAndRoleCanBeChosen(t *testing.T) {
	provider := tenanttest.NewProvider(t)
	signIn := tenant.SignIn{Provider: tenant.Provider{
		Issuer: provider.Issuer, Audience: tenanttest.Audience, OperatorClaim: "https://acme.example/groups", OperatorRole: "on-call",
	}}
	claims := provider.Claims("operator")
	provider.SetAway(true)
	Refused(t, "before discovery", Err(signIn.Verify(t.Context(), provider.Sign(claims))), protocol.CodeUnavailable)
	provider.SetAway(false)
	Equal(t, "by the usual role", Must(signIn.Verify(t.Context(), provider.Sign(claims))).Operator, false)
	claims.Groups = []string{"staff", "on-call"}
	Equal(t, "by the chosen one", Must(signIn.Verify(t.Context(), provider.Sign(claims))).Operator, true)
	Contains(t, "an issuer alone", tenant.Provider{Issuer: provider.Issuer}.Check(), "SAT_OIDC_AUDIENCE")
}

func TestWithNothingConfiguredAdministrationAndMetricsAreClosed(t *testing.T) {
	t.Parallel()
	handler := apptest.Open(t, app.Options{}).API("test")
	for _, path := range []string{"/api/platform/v1/tenants", "/api/platform/v1/tenants/default/keys", "/api/platform/v1/ops/workers", "/metrics"} {
		request, answer := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
		request.Header.Set("Authorization", "Bearer ")
		handler.ServeHTTP(answer, request)
		Equal(t, path, answer.Code, http.StatusServiceUnavailable)
	}
}
