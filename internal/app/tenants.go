package app

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/riverqueue/river"

	"satisfactory/internal/metrics"
	"satisfactory/internal/tenant"
	"satisfactory/internal/webhook"
	"satisfactory/protocol"
)

// Sharing holds the settings of an installation that tenants share. The zero value has no sign-in and no metrics, and
// sends webhooks to public addresses only.
type Sharing struct {
	Provider     tenant.Provider
	MetricsToken string
	Delivery     webhook.Options
}

// NewKey makes a read-write API key for the default tenant.
func (a *App) NewKey(ctx context.Context, label string) (string, error) {
	key, err := a.Tenants.CreateKey(ctx, tenant.Default, protocol.NewKey{Label: label})
	return key.Key, err
}

func (a *App) newTotals() *metrics.Totals {
	leases, attempts := &a.Service.Counters, &a.Webhooks.Outcomes
	return metrics.NewTotals(a.Pool, map[string]*atomic.Int64{
		metrics.LostLeases: &leases.LostLeases, metrics.RefusedReports: &leases.RefusedReports,
		metrics.WebhooksDelivered: &attempts.Delivered, metrics.WebhooksFailed: &attempts.Failed, metrics.WebhooksExhausted: &attempts.Exhausted,
	})
}

// newMetrics gives nil if nobody could read them.
func (a *App) newMetrics() *metrics.Metrics {
	if a.MetricsToken == "" {
		return nil
	}
	return metrics.New(a.totals, a.Catalog.Names())
}

type retentionArgs struct{}

func (retentionArgs) Kind() string { return "retention" }

// addTenantJobs registers deliveries and retention, and gives the schedule of the second.
func (a *App) addTenantJobs(workers *river.Workers) *river.PeriodicJob {
	river.AddWorker(workers, a.Webhooks.Worker())
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, _ *river.Job[retentionArgs]) error {
		return errors.Join(a.Tenants.ForgetSubmits(ctx), a.Webhooks.CleanUp(ctx), a.Service.EnforceRetention(ctx))
	}))
	return every(time.Minute, retentionArgs{})
}
