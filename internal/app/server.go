package app

import (
	"cmp"
	"context"
	"crypto/tls"
	"net"

	"golang.org/x/sync/errgroup"

	"satisfactory/client"
	"satisfactory/internal/api"
	"satisfactory/internal/service"
)

// API makes the handler of the public routes.
func (a *App) API(version string) *api.API {
	return api.New(api.Options{
		Service: a.Service, Tenants: a.Tenants, Webhooks: a.Webhooks, Catalog: a.Catalog, Version: version, Log: a.Logger,
		Provider: a.Provider, Metrics: a.newMetrics(), MetricsToken: a.MetricsToken,
	})
}

// Client calls the API in this process, as an operator who works with one tenant's datasets: the one with that name
// or id, or else the default one.
func (a *App) Client(ctx context.Context, tenant string, options ...client.Option) (*client.Client, error) {
	identity, err := a.Service.Tenant(ctx, cmp.Or(tenant, service.DefaultTenant))
	if err != nil {
		return nil, err
	}
	identity.Role = string(api.Operator)
	handler := api.New(api.Options{Service: a.Service, Tenants: a.Tenants, Webhooks: a.Webhooks, Catalog: a.Catalog})
	direct := client.WithTransport(api.Transport(handler, api.Caller{Identity: identity}))
	return client.New("http://in-process", append([]client.Option{direct}, options...)...)
}

// ServerOptions say where and how a server answers.
type ServerOptions struct {
	Listener net.Listener
	// TLS is nil for plain HTTP.
	TLS     *tls.Config
	Version string
}

// Serve answers the API and works River's jobs, webhooks included, until ctx ends. It returns once its requests have finished.
func (a *App) Serve(ctx context.Context, options ServerOptions) error {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return a.RunJobsAndWebhooks(ctx) })
	group.Go(func() error { return a.API(options.Version).Serve(ctx, options.Listener, options.TLS) })
	return group.Wait()
}
