package webhook

import (
	"context"

	"github.com/jackc/pgx/v5"

	"satisfactory/internal/journal"
	"satisfactory/internal/tenant"
	"satisfactory/protocol"
)

const deliveryColumns = `id, webhook_id, event_id, type, dataset_id, status, attempts, next_at, created_at`

func scanDelivery(row pgx.CollectableRow) (protocol.Delivery, error) {
	d, err := pgx.RowToStructByPos[protocol.Delivery](row)
	if d.CreatedAt = d.CreatedAt.UTC(); d.NextAttemptAt != nil {
		d.NextAttemptAt = new(d.NextAttemptAt.UTC())
	}
	return d, err
}

// Deliveries gives a page of a tenant's delivery log.
func (h *Hooks) Deliveries(ctx context.Context, tenantID string, filter protocol.DeliveryFilter) (page protocol.PageOf[protocol.Delivery], err error) {
	column, owner := `tenant_id`, tenantID
	if filter.WebhookID != "" {
		if _, err := readOne(ctx, h.pool, tenantID, filter.WebhookID); err != nil {
			return page, err
		}
		column, owner = `webhook_id`, filter.WebhookID
	}
	rows, _ := h.pool.Query(ctx, `SELECT `+deliveryColumns+` FROM deliveries WHERE `+column+` = $1 AND $2 IN ('', status) ORDER BY n DESC OFFSET $3 LIMIT $4`,
		owner, filter.Status, filter.Offset(), filter.Size+1)
	deliveries, err := pgx.CollectRows(rows, scanDelivery)
	return protocol.NewPage(deliveries, filter.Paging), err
}

// Delivery reads one delivery.
func (h *Hooks) Delivery(ctx context.Context, tenantID, id string) (protocol.Delivery, error) {
	return readDelivery(ctx, h.pool, tenantID, id)
}

// Appending to tenant_id keeps the planner on the index of ids.
func readDelivery(ctx context.Context, db journal.DB, tenantID, id string) (protocol.Delivery, error) {
	rows, _ := db.Query(ctx, `SELECT `+deliveryColumns+` FROM deliveries WHERE id = $2 AND tenant_id || '' = $1`, tenantID, id)
	d, err := pgx.CollectOneRow(rows, scanDelivery)
	return d, tenant.Found(err, "delivery", id)
}

// Retry makes another attempt at a delivery now, whatever its status. If that fails, what is left of its attempts follow.
func (h *Hooks) Retry(ctx context.Context, tenantID, id string) (d protocol.Delivery, err error) {
	err = h.tenants.Change(ctx, tenantID, func(tx pgx.Tx) (tenant.Act, error) {
		rows, _ := tx.Query(ctx, `
			UPDATE deliveries SET status = 'pending', next_at = now(), round = round + 1 WHERE id = $2 AND tenant_id || '' = $1
			RETURNING id, webhook_id, round, tenant_id`, tenantID, id)
		if err = h.insertJobs(ctx, tx, rows); err == nil {
			d, err = readDelivery(ctx, tx, tenantID, id)
		}
		return tenant.Act{Action: "delivery.retry", Target: id, Detail: "to " + d.WebhookID}, err
	})
	return d, err
}
