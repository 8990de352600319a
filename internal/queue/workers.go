package queue

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"satisfactory/internal/journal"
	"satisfactory/internal/lease"
	"satisfactory/protocol"
)

// Touch adds to a batch the registration of a worker, which is then alive for ttl. A drain outlasts it.
func Touch(batch *pgx.Batch, w lease.Worker, ttl time.Duration) {
	batch.Queue(`
		INSERT INTO workers (id, instance, models, slots, standby, version, last_seen, alive_until)
		VALUES ($1, $2, $3, $4, $5, $6, now(), now() + $7::interval)
		ON CONFLICT (id) DO UPDATE SET instance = $2, models = $3, slots = $4, standby = $5, version = $6,
			last_seen = excluded.last_seen, alive_until = excluded.alive_until`,
		w.ID, w.Instance, w.Models, w.Slots, w.Standby, w.Version, ttl)
}

// Leave adds to a batch the end of a worker's registration. One that is drained is remembered, so that it is still
// drained when it comes back under the same id.
func Leave(batch *pgx.Batch, w lease.Worker) {
	batch.Queue(`DELETE FROM workers WHERE id = $1 AND instance = $2 AND NOT draining`, w.ID, w.Instance)
	batch.Queue(`UPDATE workers SET alive_until = now() WHERE id = $1 AND instance = $2`, w.ID, w.Instance)
}

// Forget adds to a batch the removal of workers that died long ago.
func Forget(batch *pgx.Batch) {
	batch.Queue(`
		DELETE FROM workers WHERE alive_until < now() - CASE WHEN draining THEN interval '30 days' ELSE interval '1 hour' END
		AND NOT EXISTS (SELECT FROM leases WHERE worker_id = workers.id)`)
}

// SetDraining drains or undrains a worker, once its claim in flight, if any, is over. It gives pgx.ErrNoRows if there
// is no such worker.
func SetDraining(ctx context.Context, db journal.DB, id string, draining bool) error {
	return db.QueryRow(ctx, `
		UPDATE workers SET draining = $2 WHERE id = (SELECT id FROM workers WHERE id = $1 FOR UPDATE) RETURNING id`, id, draining).Scan(&id)
}

// Workers lists the worker with that id or, given "", all of them.
func Workers(ctx context.Context, db journal.DB, id string) ([]protocol.Worker, error) {
	rows, _ := db.Query(ctx, `
		SELECT id, models, slots, coalesce(held.threads, 0), coalesce(held.datasets, '{}'), draining, alive_until > now(), version, last_seen
		FROM workers w, LATERAL (
			SELECT sum(threads::integer) AS threads, array_agg(dataset_id ORDER BY began) AS datasets FROM leases WHERE worker_id = w.id
		) held
		WHERE $1 IN ('', id) ORDER BY id`, id)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (w protocol.Worker, err error) {
		err = row.Scan(&w.ID, &w.Models, &w.Slots, &w.BusySlots, &w.Datasets, &w.Draining, &w.Alive, &w.Version, &w.LastSeen)
		w.LastSeen = w.LastSeen.UTC()
		return w, err
	})
}
