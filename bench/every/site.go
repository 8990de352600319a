package every

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"satisfactory/bench/rig"
	"satisfactory/client"
	"satisfactory/internal/faultrun"
	"satisfactory/internal/tenant/tenanttest"
	"satisfactory/protocol"
)

const worker, metricsToken = "w1", "the-benchmark-s-metrics-token"

// site is an installation: a server with sign-in, a receiver of webhooks, and a worker. The worker is drained unless a
// step needs it, so that it takes no time from the others.
type site struct {
	*rig.Rig
	address, token, receiver string
	// client has an API key and an operator's token, and admin is its default tenant.
	client *client.Client
	admin  client.Tenant
	agent  *sdk.ClientSession
	// closers are called at the end, and undo at the end of a step.
	closers, undo []func()
	working       bool
	names         int
}

// Cleanup is how the sign-in provider asks to be closed.
func (s *site) Cleanup(closer func()) { s.closers = append(s.closers, closer) }

func (s *site) close() {
	for _, closer := range slices.Backward(s.closers) {
		closer()
	}
}

func (s *site) open(ctx context.Context, z size) error {
	provider := tenanttest.NewProvider(s)
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	s.Cleanup(receiver.Close)
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	s.address, s.token, s.receiver = "http://"+free.Addr().String(), provider.Token("operator"), receiver.URL
	free.Close()
	key, err := s.NewKey(ctx, "bench")
	if err != nil {
		return err
	}
	if s.client, err = client.New(s.address, client.WithAPIKey(key), client.WithToken(s.token), client.WithRetries(1, 0)); err != nil {
		return err
	}
	s.admin = s.client.Tenant("default")
	if _, err := s.Start("serve", append(s.settings(), "SAT_METRICS_TOKEN="+metricsToken, "SAT_OIDC_ISSUER="+provider.Issuer,
		"SAT_OIDC_AUDIENCE="+tenanttest.Audience), "serve", "--listen", free.Addr().String()); err != nil {
		return err
	}
	if _, err := s.Worker(ctx, worker, s.settings()...); err != nil {
		return err
	}
	if err := faultrun.Until(ctx, "the server answers", func() (bool, error) { return true, done(s.client.Models(ctx)) }); err != nil {
		return err
	}
	s.working = true
	if err := s.crowd(ctx, z); err != nil {
		return err
	}
	return s.tidy(ctx)
}

func (s *site) settings() []string { return []string{s.Setting(), "SAT_WEBHOOK_ALLOW=127.0.0.1"} }

func (s *site) crowd(ctx context.Context, z size) error {
	for range z.crowd {
		for _, word := range []string{"tenant", "key", "member"} {
			if _, err := (&scene{site: s}).make(ctx, word); err != nil {
				return err
			}
		}
	}
	return s.FillCompleted(ctx, z.datasets)
}

// name is a new one each time.
func (s *site) name() string {
	s.names++
	return fmt.Sprint("name-", s.names)
}

// work lets the worker take datasets until the step ends.
func (s *site) work(ctx context.Context) error {
	s.working = true
	return done(s.client.Undrain(ctx, worker))
}

// tidy ends what a step left running or waiting.
func (s *site) tidy(ctx context.Context) error {
	for _, undo := range s.undo {
		undo()
	}
	s.undo = nil
	left, err := s.client.UnfinishedDatasets(ctx, "", protocol.Paging{})
	for _, dataset := range left.Content {
		if err == nil {
			err = done(s.client.TerminateAny(ctx, dataset.ID, false))
		}
	}
	if err == nil && s.working {
		s.working, err = false, done(s.client.Drain(ctx, worker))
	}
	return err
}

// done drops an answer, once it has been read and decoded.
func done[T any](_ T, err error) error { return err }
