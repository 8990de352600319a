package webhook

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"satisfactory/internal/journal"
	"satisfactory/internal/tenant"
	"satisfactory/protocol"
)

const maxWebhooks = 20

// read gives a tenant's webhooks. They have their headers, and not their secrets.
func read(ctx context.Context, db journal.DB, tenantID string) ([]protocol.Webhook, error) {
	rows, _ := db.Query(ctx, `SELECT settings, id, created_at FROM webhooks WHERE tenant_id = $1 ORDER BY created_at`, tenantID)
	return pgx.CollectRows(rows, scan)
}

func scan(row pgx.CollectableRow) (hook protocol.Webhook, err error) {
	err = row.Scan(&hook, &hook.ID, &hook.CreatedAt)
	hook.CreatedAt = hook.CreatedAt.UTC()
	return hook, err
}

func readOne(ctx context.Context, db journal.DB, tenantID, id string) (protocol.Webhook, error) {
	rows, _ := db.Query(ctx, `SELECT settings, id, created_at FROM webhooks WHERE tenant_id = $1 AND id = $2`, tenantID, id)
	hook, err := pgx.CollectOneRow(rows, scan)
	return hook, tenant.Found(err, "webhook", id)
}

// shown is a webhook as callers see it. A header often holds the receiver's own credential.
func shown(hook protocol.Webhook) protocol.Webhook {
	hidden := map[string]string{}
	for name := range hook.Headers {
		hidden[name] = protocol.HiddenHeader
	}
	hook.Headers = hidden
	return hook
}

// List gives a tenant's webhooks, oldest first.
func (h *Hooks) List(ctx context.Context, tenantID string) ([]protocol.Webhook, error) {
	hooks, err := read(ctx, h.pool, tenantID)
	for i := range hooks {
		hooks[i] = shown(hooks[i])
	}
	return hooks, err
}

// Get reads one webhook.
func (h *Hooks) Get(ctx context.Context, tenantID, id string) (protocol.Webhook, error) {
	hook, err := readOne(ctx, h.pool, tenantID, id)
	return shown(hook), err
}

// Create subscribes. The result has the secret.
func (h *Hooks) Create(ctx context.Context, tenantID string, wanted protocol.Webhook) (protocol.Webhook, error) {
	settings, err := h.settings(wanted, nil)
	if err != nil {
		return protocol.Webhook{}, err
	}
	hook := settings
	hook.ID, hook.Secret = tenant.NewID("wh"), newSecret()
	err = h.tenants.Change(ctx, tenantID, func(tx pgx.Tx) (tenant.Act, error) {
		others, err := read(ctx, tx, tenantID)
		if err != nil {
			return tenant.Act{}, err
		}
		if len(others) >= maxWebhooks {
			return tenant.Act{}, protocol.Errorf(protocol.CodeConflict, "a tenant may have %d webhooks. Delete one first", maxWebhooks)
		}
		var created time.Time
		err = tx.QueryRow(ctx, `INSERT INTO webhooks (id, tenant_id, settings, secret) VALUES ($1, $2, $3, $4) RETURNING created_at`,
			hook.ID, tenantID, settings, hook.Secret).Scan(&created)
		hook.CreatedAt = created.UTC()
		return act("webhook.create", hook), err
	})
	return shown(hook), err
}

// Replace changes a webhook's settings, and keeps its secret. Pending deliveries go to the new URL.
func (h *Hooks) Replace(ctx context.Context, tenantID, id string, wanted protocol.Webhook) (protocol.Webhook, error) {
	return h.change(ctx, "webhook.change", tenantID, id, func(tx pgx.Tx, hook *protocol.Webhook) error {
		settings, err := h.settings(wanted, hook.Headers)
		if err == nil {
			_, err = tx.Exec(ctx, `UPDATE webhooks SET settings = $2 WHERE id = $1`, id, settings)
		}
		settings.ID, settings.CreatedAt = hook.ID, hook.CreatedAt
		*hook = settings
		return err
	})
}

// RotateSecret gives a webhook a new secret, which signs every attempt from now on. The result has it.
func (h *Hooks) RotateSecret(ctx context.Context, tenantID, id string) (protocol.Webhook, error) {
	return h.change(ctx, "webhook.rotate-secret", tenantID, id, func(tx pgx.Tx, hook *protocol.Webhook) error {
		hook.Secret = newSecret()
		_, err := tx.Exec(ctx, `UPDATE webhooks SET secret = $2 WHERE id = $1`, id, hook.Secret)
		return err
	})
}

// Delete unsubscribes, and drops the webhook's deliveries, pending or not.
func (h *Hooks) Delete(ctx context.Context, tenantID, id string) error {
	_, err := h.change(ctx, "webhook.delete", tenantID, id, func(tx pgx.Tx, _ *protocol.Webhook) error {
		_, err := tx.Exec(ctx, `DELETE FROM webhooks WHERE id = $1`, id)
		return err
	})
	return err
}

func (h *Hooks) change(ctx context.Context, action, tenantID, id string, change func(pgx.Tx, *protocol.Webhook) error) (hook protocol.Webhook, err error) {
	err = h.tenants.Change(ctx, tenantID, func(tx pgx.Tx) (tenant.Act, error) {
		if hook, err = readOne(ctx, tx, tenantID, id); err == nil {
			err = change(tx, &hook)
		}
		return act(action, hook), err
	})
	return shown(hook), err
}

func act(action string, hook protocol.Webhook) tenant.Act {
	return tenant.Act{Action: action, Target: hook.ID, Detail: fmt.Sprintf("%v to %s", hook.Events, host(hook.URL))}
}

func newSecret() string { return "whsec_" + strings.ToLower(rand.Text()+rand.Text()) }
