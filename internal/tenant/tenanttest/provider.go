package tenanttest

import (
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/coreos/go-oidc/v3/oidc/oidctest"

	"satisfactory/internal/expect"
)

const (
	// Audience is that of the tokens which a Scene's servers accept.
	Audience = "satisfactory"
	realm    = "/realms/acme"
)

var firstKey = sync.OnceValue(newKey)

func newKey() *rsa.PrivateKey { return expect.Must(rsa.GenerateKey(rand.Reader, 2048)) }

// Provider is an OpenID Connect provider on loopback, with discovery and a key set.
type Provider struct {
	Issuer string

	mu     sync.Mutex
	server oidctest.Server
	key    *rsa.PrivateKey
	away   bool
}

// NewProvider runs a provider until the test, or the benchmark, ends.
func NewProvider(tb interface{ Cleanup(func()) }) *Provider {
	p := new(Provider)
	listening := httptest.NewServer(http.StripPrefix(realm, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.away {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		p.server.ServeHTTP(w, r)
	})))
	tb.Cleanup(listening.Close)
	p.Issuer = listening.URL + realm
	p.server.SetIssuer(p.Issuer)
	p.signWith(firstKey())
	return p
}

// Rotate replaces the signing key.
func (p *Provider) Rotate() { p.signWith(newKey()) }

func (p *Provider) signWith(key *rsa.PrivateKey) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.key, p.server.PublicKeys = key, []oidctest.PublicKey{{PublicKey: key.Public(), KeyID: rand.Text(), Algorithm: oidc.RS256}}
}

// SetAway makes the provider answer 502, or stop doing so.
func (p *Provider) SetAway(away bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.away = away
}

// Claims are those of a Keycloak access token.
type Claims struct {
	Expiry      int64    `json:"exp"`
	IssuedAt    int64    `json:"iat"`
	Issuer      string   `json:"iss"`
	Audience    []string `json:"aud"`
	Subject     string   `json:"sub,omitempty"`
	Type        string   `json:"typ"`
	Client      string   `json:"azp"`
	Scope       string   `json:"scope"`
	RealmAccess struct {
		Roles []string `json:"roles"`
	} `json:"realm_access"`
	// Groups has a name with dots, as some providers' claims do.
	Groups []string `json:"https://acme.example/groups,omitempty"`
}

// Claims are valid for an hour. A subject that starts with "operator" has the operator's role.
func (p *Provider) Claims(subject string) Claims {
	now := time.Now()
	claims := Claims{
		Expiry: now.Add(time.Hour).Unix(), IssuedAt: now.Unix(), Issuer: p.Issuer, Audience: []string{Audience, "account"},
		Subject: subject, Type: "Bearer", Client: "sat-cli", Scope: "openid profile email",
	}
	claims.RealmAccess.Roles = []string{"default-roles-acme", "offline_access"}
	if strings.HasPrefix(subject, "operator") {
		claims.RealmAccess.Roles = append(claims.RealmAccess.Roles, "sat-operator")
	}
	return claims
}

// Sign makes a token with the present key.
func (p *Provider) Sign(claims Claims) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return oidctest.SignIDToken(p.key, p.server.PublicKeys[0].KeyID, oidc.RS256, string(expect.Must(json.Marshal(claims))))
}

// Token is a valid token for a subject.
func (p *Provider) Token(subject string) string { return p.Sign(p.Claims(subject)) }
