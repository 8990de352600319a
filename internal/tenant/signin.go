package tenant

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/tidwall/gjson"
	"golang.org/x/sync/singleflight"

	"satisfactory/protocol"
)

const (
	providerTimeout = 5 * time.Second
	// providerTrust is how long the provider's keys are kept. A new key is fetched when a token first uses it, but
	// only this makes a server forget one that was withdrawn.
	providerTrust = 5 * time.Minute
	// keysUnreadable starts go-oidc's message when the fault is the provider's and not the token's. It wraps no cause.
	keysUnreadable = "failed to verify signature: fetching keys"
)

// Provider says whose tokens to accept. With no Issuer there is no sign-in.
type Provider struct {
	Issuer, Audience string
	// OperatorClaim is a claim's name, or a path with dots, and "realm_access.roles" by default. Whoever has
	// OperatorRole in it, "sat-operator" by default, is an operator.
	OperatorClaim, OperatorRole string
}

// Check refuses settings that would accept tokens meant for other programs, or none at all.
func (p Provider) Check() error {
	if (p.Issuer == "") != (p.Audience == "") {
		return errors.New("sign-in needs both SAT_OIDC_ISSUER and SAT_OIDC_AUDIENCE")
	}
	return nil
}

// SignIn checks OpenID Connect tokens. It first calls the provider when it gets a token, so a server starts, and
// serves datasets, while the provider is away.
type SignIn struct {
	Provider
	discovery singleflight.Group
	known     atomic.Pointer[discovered]
}

type discovered struct {
	verifier *oidc.IDTokenVerifier
	at       time.Time
}

// Verify says whom a token stands for.
func (s *SignIn) Verify(ctx context.Context, token string) (User, error) {
	verifier, err := s.verifier()
	if err != nil {
		return User{}, providerAway(err)
	}
	verified, err := verifier.Verify(ctx, token)
	if err != nil && strings.HasPrefix(err.Error(), keysUnreadable) {
		return User{}, providerAway(err)
	}
	var claims json.RawMessage
	if err == nil {
		err = verified.Claims(&claims)
	}
	if err == nil && verified.Subject == "" {
		err = errors.New("it has no sub claim")
	}
	if err != nil {
		return User{}, protocol.Errorf(protocol.CodeUnauthorized, "the token is refused: %.300s", err)
	}
	claim := cmp.Or(s.OperatorClaim, "realm_access.roles")
	roles := slices.Concat(gjson.GetBytes(claims, claim).Array(), gjson.GetBytes(claims, gjson.Escape(claim)).Array())
	operator := slices.ContainsFunc(roles, func(role gjson.Result) bool { return role.Str == cmp.Or(s.OperatorRole, "sat-operator") })
	return User{Subject: verified.Subject, Operator: operator}, nil
}

func (s *SignIn) verifier() (*oidc.IDTokenVerifier, error) {
	if known := s.known.Load(); known != nil && time.Since(known.at) < providerTrust {
		return known.verifier, nil
	}
	_, err, _ := s.discovery.Do("", func() (any, error) {
		ctx := oidc.ClientContext(context.Background(), &http.Client{Timeout: providerTimeout})
		provider, err := oidc.NewProvider(ctx, s.Issuer)
		if err == nil {
			s.known.Store(&discovered{provider.Verifier(&oidc.Config{ClientID: s.Audience}), time.Now()})
		}
		return nil, err
	})
	if err != nil {
		return nil, err
	}
	return s.known.Load().verifier, nil
}

func providerAway(cause error) error {
	away := &protocol.Error{Code: protocol.CodeUnavailable, Message: "the server cannot reach its sign-in provider", RetryAfter: time.Second}
	return fmt.Errorf("%w: %w", away, cause)
}
