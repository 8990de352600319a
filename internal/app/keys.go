package app

import (
	"context"

	"satisfactory/internal/service"
	"satisfactory/protocol"
)

// NewKey makes a read-write API key for the default tenant.
func (a *App) NewKey(ctx context.Context, label string) (string, error) {
	key, err := a.Tenants.CreateKey(ctx, service.DefaultTenant, protocol.NewKey{Label: label})
	return key.Key, err
}
