// Package queue knows who is next and who is overdue: the waiting datasets, leases, tenants' turns and limits, and the
// workers. It follows the journal and decides nothing about a dataset. It knows no one model and nothing of HTTP.
//
// Whoever writes a dataset's rows here takes the dataset's own row first, and nobody waits for a dataset's row while
// holding a tenant's, so there is no deadlock.
package queue

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"satisfactory/internal/journal"
	"satisfactory/internal/lease"
	"satisfactory/protocol"
)

// Follow adds to a batch what keeps the queue in step with a change. A new lease is written by Grant.
func Follow(batch *pgx.Batch, change journal.Change) {
	before, after := change.Before, change.After
	moved := !before.Queued.Equal(after.Queued)
	if before.Waiting() && (moved || !after.Waiting()) {
		batch.Queue(`DELETE FROM waiting WHERE tenant_id = $1 AND model = $2 AND priority = $3 AND since = $4 AND dataset_id = $5`, place(before)...)
	}
	if after.Waiting() && (moved || !before.Waiting()) {
		batch.Queue(`INSERT INTO waiting (tenant_id, model, priority, since, dataset_id) VALUES ($1, $2, $3, $4, $5)`, place(after)...)
	}
	switch {
	case before.Leased() && !after.Leased():
		batch.Queue(`DELETE FROM leases WHERE dataset_id = $1`, after.ID)
	case after.Leased() && before.Stopping != after.Stopping:
		batch.Queue(`UPDATE leases SET stopping = true WHERE dataset_id = $1`, after.ID)
	}
}

func place(s journal.State) []any { return []any{s.Tenant, s.Model, s.Priority, s.Queued, s.ID} }

// hasRoom is true of a tenant t that is under its concurrency limit.
const hasRoom = `(t.concurrency IS NULL OR t.concurrency > (SELECT count(*) FROM leases WHERE tenant_id = t.id))`

const waitingFor = `CASE WHEN t.paused THEN 'paused' WHEN ` + hasRoom + ` THEN 'worker' ELSE 'tenant-limit' END`

// Tenant is what the queue knows of a tenant. A zero limit is no limit.
type Tenant struct {
	ID, Name   string
	MaxThreads int
	Ceiling    time.Duration
	// Metered says that its submits have a limit.
	Metered bool
	// Wait is why a queued dataset of this tenant waits.
	Wait protocol.Wait
	// Now is the database's clock.
	Now time.Time
}

// FindTenant reads the tenant with that id, or else with that name. It gives pgx.ErrNoRows if there is none.
func FindTenant(ctx context.Context, db journal.DB, ref string) (t Tenant, err error) {
	err = db.QueryRow(ctx, `
		SELECT id, name, coalesce(max_thread_count, 0), coalesce(lifetime_ceiling, '0'), submit_per_minute IS NOT NULL, `+waitingFor+`, clock_timestamp()
		FROM (SELECT * FROM tenants WHERE id = $1 UNION ALL SELECT * FROM tenants WHERE name = $1 LIMIT 1) t`, ref,
	).Scan(&t.ID, &t.Name, &t.MaxThreads, &t.Ceiling, &t.Metered, &t.Wait, &t.Now)
	return t, err
}

// Waits says, for each of some tenants, why its queued datasets wait.
func Waits(ctx context.Context, db journal.DB, tenants []string) (map[string]protocol.Wait, error) {
	rows, _ := db.Query(ctx, `SELECT id, `+waitingFor+` FROM tenants t WHERE id = ANY ($1)`, tenants)
	var (
		id   string
		wait protocol.Wait
	)
	waits := map[string]protocol.Wait{}
	_, err := pgx.ForEachRow(rows, []any{&id, &wait}, func() error {
		waits[id] = wait
		return nil
	})
	return waits, err
}

// Standing is a dataset's state with what only the queue knows of it.
type Standing struct {
	journal.State
	Wait protocol.Wait
	// Live is the usage that the latest heartbeat gave.
	Live lease.Usage
}

// Present is the dataset's metadata as of now.
func (s Standing) Present() protocol.Metadata {
	s.Usage = s.Usage.Max(s.Live)
	return s.Metadata(s.Wait)
}

// Standings reads datasets, in the order of their ids. Those that do not exist are left out.
func Standings(ctx context.Context, db journal.DB, ids ...string) ([]Standing, error) {
	rows, _ := db.Query(ctx, `
		SELECT found.* FROM unnest($1::text[]) wanted, LATERAL (
			SELECT d.state,
				CASE WHEN d.final_at IS NULL AND l.epoch IS NULL THEN (SELECT `+waitingFor+` FROM tenants t WHERE t.id = d.tenant_id) ELSE '' END,
				coalesce(l.spent, 0), coalesce(l.moves, 0), coalesce(l.speed, 0)
			FROM datasets d LEFT JOIN leases l ON l.dataset_id = d.id WHERE d.id = wanted COLLATE "C" OFFSET 0
		) found`, ids)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (s Standing, err error) {
		err = row.Scan(&s.State, &s.Wait, (*int64)(&s.Live.Spent), &s.Live.Moves, &s.Live.Speed)
		return s, err
	})
}

// Depth measures one tenant's queue or, given "", everyone's.
func Depth(ctx context.Context, db journal.DB, tenant string) (protocol.Queue, error) {
	whose, args := `true`, []any{}
	if tenant != "" {
		whose, args = `tenant_id = $1`, append(args, tenant)
	}
	var (
		depth  protocol.Queue
		oldest time.Duration
	)
	err := db.QueryRow(ctx, `
		SELECT count(*), greatest(now() - min(since), '0'), (SELECT count(*) FROM leases WHERE `+whose+`) FROM waiting WHERE `+whose, args...,
	).Scan(&depth.Depth, &oldest, &depth.Solving)
	depth.OldestWait = protocol.Duration(oldest.Round(time.Millisecond))
	return depth, err
}
