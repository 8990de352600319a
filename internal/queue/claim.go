package queue

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"satisfactory/internal/journal"
	"satisfactory/internal/lease"
)

// ErrOvertaken says that a claim lost a race after it had picked its dataset. Roll it back and try again.
var ErrOvertaken = errors.New("queue: the claim was overtaken")

// ErrDrained is the pgx.ErrNoRows of a worker that may take nothing, whatever waits: it is drained, or must register.
var ErrDrained = fmt.Errorf("queue: the worker is drained or gone: %w", pgx.ErrNoRows)

// next walks the tenants that have something waiting, starting after the one that the worker served last, one index
// probe each. Postgres runs each step only when the LIMIT asks for it, so the cost does not grow with the queue.
//
// The row of a tenant with a concurrency limit is locked, so that its claims count its leases one at a time. A tenant
// or a dataset that someone else has locked is passed over; whoever commits that lock announces work again.
const next = `
	WITH RECURSIVE
	models AS MATERIALIZED (
		SELECT model COLLATE "C" FROM workers me, unnest($2::text[]) model
		WHERE me.id = $1 AND me.alive_until > now() AND NOT me.draining AND NOT (me.standby AND EXISTS (
			SELECT FROM workers other
			WHERE NOT other.standby AND NOT other.draining AND other.alive_until > now() AND model = ANY (other.models)))
	),
	later (id) AS (
		SELECT min(tenant_id) FROM waiting WHERE tenant_id > $3
		UNION ALL SELECT (SELECT min(tenant_id) FROM waiting WHERE tenant_id > later.id) FROM later WHERE id IS NOT NULL
	),
	earlier (id) AS (
		SELECT min(tenant_id) FROM waiting
		UNION ALL SELECT (SELECT min(tenant_id) FROM waiting WHERE tenant_id > earlier.id) FROM earlier WHERE id < $3
	)
	SELECT pick.state, clock_timestamp(), tenant.threads,
		(SELECT coalesce(sum(threads::integer), 0) FROM leases WHERE worker_id = $1 AND instance = $4)
	FROM (SELECT id FROM later WHERE id IS NOT NULL UNION ALL SELECT id FROM earlier WHERE id <= $3) turn,
	LATERAL (
		SELECT concurrency IS NOT NULL AS limited, coalesce(max_thread_count, 0) AS threads
		FROM tenants t WHERE t.id = turn.id AND NOT paused AND ` + hasRoom + ` OFFSET 0
	) tenant,
	LATERAL (
		SELECT models.model FROM models, LATERAL (
			SELECT priority, since FROM waiting WHERE tenant_id = turn.id AND model = models.model ORDER BY priority DESC, since LIMIT 1
		) head
		WHERE NOT tenant.limited OR (SELECT true FROM tenants WHERE id = turn.id AND head.since IS NOT NULL FOR NO KEY UPDATE SKIP LOCKED)
		ORDER BY priority DESC, since OFFSET 0
	) line,
	LATERAL (
		SELECT d.state FROM (
			SELECT dataset_id FROM waiting WHERE tenant_id = turn.id AND model = line.model
			ORDER BY priority DESC, since, dataset_id FOR UPDATE SKIP LOCKED
		) w, LATERAL (SELECT state FROM datasets WHERE id = w.dataset_id FOR NO KEY UPDATE SKIP LOCKED) d
		LIMIT 1
	) pick
	WHERE EXISTS (SELECT FROM models)
	LIMIT 1`

// Pick is a dataset that a transaction has locked in order to claim it.
type Pick struct {
	State journal.State
	Now   time.Time
	// Threads is how many of the worker's slots it takes.
	Threads int
}

// Next locks the dataset whose turn it is: tenants take turns, and within one, priority goes first and then age. It
// gives pgx.ErrNoRows if the worker has nothing to take.
func Next(ctx context.Context, tx journal.DB, claim lease.Claim) (Pick, error) {
	var (
		pick       Pick
		most, busy int
	)
	w := claim.Worker
	err := tx.QueryRow(ctx, next, w.ID, w.Models, claim.After, w.Instance).Scan(&pick.State, &pick.Now, &most, &busy)
	if errors.Is(err, pgx.ErrNoRows) {
		var able bool
		if err = tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM workers me WHERE id = $1 AND me.alive_until > now() AND NOT draining)`, w.ID).Scan(&able); err != nil {
			return pick, err
		}
		if !able {
			return pick, ErrDrained
		}
		return pick, pgx.ErrNoRows
	}
	if most == 0 {
		most = w.Slots
	}
	pick.Threads = max(1, min(pick.State.Config.Run.MaxThreadCount, most, w.Slots-busy))
	if !pick.State.Solve {
		pick.Threads = 1
	}
	return pick, err
}

// Grant adds the lease of a claimed dataset to a batch. This statement sees all that was committed before Next got the
// tenant's lock, which makes the concurrency limit exact. It also holds off the worker's deregistration.
func Grant(batch *pgx.Batch, s journal.State, instance string, threads int, ttl time.Duration) {
	batch.Queue(`
		INSERT INTO leases (dataset_id, tenant_id, epoch, token, worker_id, instance, threads, began, ttl, expires_at, spent, moves, steps)
		SELECT $1, t.id, $3, $4, w.id, $6, $7, now() - $8::bigint / 1000 * interval '1 microsecond', $9, clock_timestamp() + $9, $8, $10, $11
		FROM tenants t, workers w WHERE t.id = $2 AND NOT t.paused AND `+hasRoom+` AND w.id = $5 AND NOT w.draining
		FOR KEY SHARE OF w
		ON CONFLICT (token) DO NOTHING`,
		s.ID, s.Tenant, s.Epoch, s.Token, s.Worker, instance, threads, int64(s.Usage.Spent), ttl, s.Usage.Moves, s.Usage.Steps,
	).Exec(func(tag pgconn.CommandTag) error {
		if tag.RowsAffected() == 0 {
			return ErrOvertaken
		}
		return nil
	})
}

// Granted adds to a batch the renewal of the lease that a claim's token was given before. Once the batch has run, the
// pick holds that dataset, or is zero if there is none.
func Granted(batch *pgx.Batch, claim lease.Claim) *Pick {
	var pick Pick
	batch.Queue(`
		UPDATE leases SET expires_at = now() + ttl WHERE token = $1 AND worker_id || '' = $2
		RETURNING (SELECT state FROM datasets WHERE id = dataset_id), threads`, claim.Token, claim.Worker.ID,
	).Query(func(rows pgx.Rows) error {
		_, err := pgx.ForEachRow(rows, []any{&pick.State, &pick.Threads}, func() error { return nil })
		return err
	})
	return &pick
}
