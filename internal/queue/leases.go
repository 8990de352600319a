package queue

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"satisfactory/internal/journal"
	"satisfactory/internal/lease"
)

// keptAttempts is how many attempts' logs a dataset keeps.
const keptAttempts = 5

// Renew adds to a batch the renewal of a worker's leases, with their usage and log lines. A lease that has ended is left
// out by its token. So is one that another transaction has locked, which must not hold up the others.
func Renew(batch *pgx.Batch, held []lease.Held) {
	if len(held) == 0 {
		return
	}
	var (
		progress                   []lease.Progress
		tokens                     []string
		spent, moves, steps, speed []int64
	)
	for _, h := range held {
		progress, tokens = append(progress, h.Progress), append(tokens, h.Token)
		spent, moves = append(spent, int64(h.Usage.Spent)), append(moves, h.Usage.Moves)
		steps, speed = append(steps, h.Usage.Steps), append(speed, h.Usage.Speed)
	}
	batch.Queue(`
		UPDATE leases l SET expires_at = clock_timestamp() + ttl, speed = p.speed,
			spent = greatest(l.spent, p.spent), moves = greatest(l.moves, p.moves), steps = greatest(l.steps, p.steps)
		FROM unnest($1::text[], $2::bigint[], $3::bigint[], $4::bigint[], $5::bigint[]) AS p (token, spent, moves, steps, speed)
		WHERE l.token = (SELECT token FROM leases WHERE token = p.token COLLATE "C" FOR NO KEY UPDATE SKIP LOCKED)`,
		tokens, spent, moves, steps, speed)
	AppendLog(batch, progress...)
}

// AppendLog adds to a batch the log lines of leases that have not ended.
func AppendLog(batch *pgx.Batch, progress ...lease.Progress) {
	var (
		tokens, lines []string
		numbers       []int
	)
	for _, p := range progress {
		for _, line := range p.Log {
			if line.N >= 0 && line.N < lease.MaxLines {
				tokens, numbers, lines = append(tokens, p.Token), append(numbers, line.N), append(lines, lease.Redact(line.Text))
			}
		}
	}
	if len(lines) > 0 {
		batch.Queue(`
			INSERT INTO log_lines (dataset_id, epoch, n, line)
			SELECT l.dataset_id, l.epoch, p.n, p.line FROM unnest($1::text[], $2::integer[], $3::text[]) AS p (token, n, line),
			LATERAL (SELECT dataset_id, epoch FROM leases WHERE token = p.token COLLATE "C" FOR KEY SHARE SKIP LOCKED) l
			ON CONFLICT DO NOTHING`, tokens, numbers, lines)
	}
}

// TrimLog adds to a batch the removal of the log lines that a new attempt pushes out.
func TrimLog(batch *pgx.Batch, s journal.State) {
	if s.Epoch > keptAttempts {
		batch.Queue(`DELETE FROM log_lines WHERE dataset_id = $1 AND epoch <= $2`, s.ID, s.Epoch-keptAttempts)
	}
}

// Log reads what workers wrote about a dataset.
func Log(ctx context.Context, db journal.DB, id string) (text string, err error) {
	err = db.QueryRow(ctx, `SELECT coalesce(string_agg(line || E'\n', '' ORDER BY epoch, n), '') FROM log_lines WHERE dataset_id = $1`, id).Scan(&text)
	return text, err
}

// Holding is one of a worker's leases.
type Holding struct {
	Ref lease.Ref
	// Stopping says that the dataset is to be terminated, and Draining that the worker is to release it.
	Stopping, Draining bool
}

// Holdings lists the leases of one process.
func Holdings(ctx context.Context, db journal.DB, worker lease.Worker) ([]Holding, error) {
	rows, _ := db.Query(ctx, `
		SELECT dataset_id, epoch, token, stopping, EXISTS (SELECT FROM workers WHERE id = $1 AND draining) OR `+surplus+`
		FROM leases l WHERE worker_id = $1 AND instance = $2`, worker.ID, worker.Instance)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (h Holding, err error) {
		err = row.Scan(&h.Ref.Dataset, &h.Ref.Epoch, &h.Ref.Token, &h.Stopping, &h.Draining)
		return h, err
	})
}

// overdue is true of a lease that may be expired. None is within its own length of Postgres starting or recovering.
const overdue = `(expires_at < now() AND (SELECT greatest(since, pg_postmaster_start_time()) FROM uptime) + ttl < now())`

// pastCeiling is true of a lease l whose solve has lasted longer than its tenant allows, and has not been told.
const pastCeiling = `(NOT stopping AND began + (SELECT lifetime_ceiling FROM tenants WHERE id = l.tenant_id) < now())`

// Due lists the datasets whose leases are overdue, or past their tenants' ceilings.
func Due(ctx context.Context, db journal.DB) ([]string, error) {
	rows, _ := db.Query(ctx, `
		WITH recovered AS (INSERT INTO uptime (since) SELECT now() WHERE NOT EXISTS (SELECT FROM uptime) ON CONFLICT DO NOTHING)
		SELECT dataset_id FROM leases l WHERE `+overdue+` OR `+pastCeiling)
	return pgx.CollectRows(rows, pgx.RowTo[string])
}

// Held is a lease as its row has it.
type Held struct {
	Usage                lease.Usage
	Overdue, PastCeiling bool
}

// LockLease reads a dataset's lease and holds off its renewal. It gives pgx.ErrNoRows if there is none.
func LockLease(ctx context.Context, tx journal.DB, id string) (h Held, err error) {
	err = tx.QueryRow(ctx, `
		SELECT spent, moves, steps, speed, `+overdue+` IS TRUE, `+pastCeiling+` IS TRUE FROM leases l WHERE dataset_id = $1 FOR UPDATE`, id,
	).Scan((*int64)(&h.Usage.Spent), &h.Usage.Moves, &h.Usage.Steps, &h.Usage.Speed, &h.Overdue, &h.PastCeiling)
	return h, err
}

// Unstick ends this program's sessions that hold locks and have been waiting for their client for too long. Postgres
// does that itself for one that is idle in a transaction, but not for one that was cut off in the middle of a batch.
func Unstick(ctx context.Context, db journal.DB, patience time.Duration) (ended int, err error) {
	err = db.QueryRow(ctx, `
		SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity
		WHERE datname = current_database() AND usename = current_user AND application_name LIKE 'satisfactory%'
			AND state = 'active' AND wait_event_type = 'Client' AND backend_xid IS NOT NULL AND query_start < now() - $1::interval`, patience,
	).Scan(&ended)
	return ended, err
}
