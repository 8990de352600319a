package webhook

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"satisfactory/internal/pipeline"
	"satisfactory/internal/tenant"
	"satisfactory/protocol"
)

// OnFinal queues the deliveries of a dataset's end, in the transaction that ends it.
func (h *Hooks) OnFinal(ctx context.Context, tx *pipeline.Tx, tenantID string, dataset protocol.Metadata) error {
	hooks, err := read(ctx, tx, tenantID)
	if hooks = slices.DeleteFunc(hooks, func(hook protocol.Webhook) bool { return !wants(hook, dataset) }); len(hooks) == 0 {
		return err
	}
	whole, err := tx.Whole(ctx)
	if err != nil {
		return err
	}
	return h.queue(ctx, whole, hooks, dataset.ID, Ending(tenantID, dataset))
}

// Ending is the event that tells of a final dataset, but for its id.
func Ending(tenantID string, dataset protocol.Metadata) protocol.Event {
	return protocol.Event{
		Type: eventOf[dataset.SolverStatus], OccurredAt: *dataset.CompleteDateTime, Tenant: tenantID,
		Data: protocol.EventData{
			ID: dataset.ID, Name: dataset.Name, Tags: dataset.Tags, Model: dataset.Model, Status: dataset.SolverStatus, Score: dataset.Score,
			Seq: dataset.Seq, ParentID: dataset.ParentID, OriginID: dataset.OriginID, SupersededBy: dataset.SupersededBy,
		},
	}
}

// reportFailing tells a tenant's other webhooks that one has run out of attempts, at most once in two hours.
func (h *Hooks) reportFailing(ctx context.Context, tx pgx.Tx, d delivery) error {
	var now time.Time
	err := tx.QueryRow(ctx, `
		UPDATE webhooks SET failing_at = now() WHERE id = $1 AND (failing_at IS NULL OR failing_at <= now() - interval '2 hours')
		RETURNING failing_at`, d.Webhook).Scan(&now)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil
	}
	if err != nil {
		return err
	}
	hooks, err := read(ctx, tx, d.event.Tenant)
	if hooks = slices.DeleteFunc(hooks, func(hook protocol.Webhook) bool { return hook.ID == d.Webhook }); len(hooks) == 0 {
		return err
	}
	return h.queue(ctx, tx, hooks, "", protocol.Event{
		Type: protocol.EventWebhookFailing, OccurredAt: now.UTC(), Tenant: d.event.Tenant,
		Data: protocol.EventData{ID: d.Webhook, Name: host(d.hook.URL), Tags: []string{}, DeliveryID: d.Delivery},
	})
}

// queue writes a delivery of the event for each webhook. One that is being deleted is waited for, and then left out.
func (h *Hooks) queue(ctx context.Context, tx pgx.Tx, hooks []protocol.Webhook, datasetID string, event protocol.Event) error {
	event.ID = tenant.NewID("evt")
	body, err := json.Marshal(event)
	if err != nil {
		return err
	}
	ids, hookIDs := make([]string, len(hooks)), make([]string, len(hooks))
	for i, hook := range hooks {
		ids[i], hookIDs[i] = tenant.NewID("dlv"), hook.ID
	}
	rows, _ := tx.Query(ctx, `
		INSERT INTO deliveries (id, webhook_id, tenant_id, event_id, type, dataset_id, body)
		SELECT new.id, w.id, $3, $4, $5, $6, $7 FROM unnest($1::text[], $2::text[]) AS new (id, webhook),
			LATERAL (SELECT id FROM webhooks WHERE id = new.webhook COLLATE "C" FOR KEY SHARE) w
		RETURNING id, webhook_id, round, tenant_id`, ids, hookIDs, event.Tenant, event.ID, event.Type, datasetID, body)
	return h.insertJobs(ctx, tx, rows)
}

// insertJobs gives River a job for each row.
func (h *Hooks) insertJobs(ctx context.Context, tx pgx.Tx, rows pgx.Rows) error {
	jobs, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (river.InsertManyParams, error) {
		job, err := pgx.RowToStructByPos[Job](row)
		return river.InsertManyParams{Args: job}, err
	})
	if err != nil || len(jobs) == 0 {
		return err
	}
	client, err := h.jobs()
	if err == nil {
		_, err = client.InsertManyTx(ctx, tx, jobs)
	}
	return err
}
