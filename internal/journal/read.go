package journal

import (
	"context"
	"encoding/json"
	"time"

	"github.com/jackc/pgx/v5"

	"satisfactory/internal/lease"
)

// DB is a pool or a transaction.
type DB interface {
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
}

// Lock takes a dataset's row for the rest of the transaction, and reads it and the database's clock. It gives
// pgx.ErrNoRows if there is no such dataset.
func Lock(ctx context.Context, tx DB, id string) (s State, now time.Time, err error) {
	err = tx.QueryRow(ctx, `SELECT state, clock_timestamp() FROM datasets WHERE id = $1 FOR NO KEY UPDATE`, id).Scan(&s, &now)
	return s, now, err
}

// TryLock is Lock, but gives pgx.ErrNoRows at once if someone else has the row.
func TryLock(ctx context.Context, tx DB, id string) (s State, now time.Time, err error) {
	err = tx.QueryRow(ctx, `SELECT state, clock_timestamp() FROM datasets WHERE id = $1 FOR NO KEY UPDATE SKIP LOCKED`, id).Scan(&s, &now)
	return s, now, err
}

// Bodies reads a dataset's state and those of its bodies that exist, all as of one moment.
func Bodies(ctx context.Context, db DB, id string, kinds ...lease.Body) (State, map[lease.Body]Blob, error) {
	rows, _ := db.Query(ctx, `
		SELECT state, coalesce(kind, ''), body FROM datasets LEFT JOIN blobs ON dataset_id = id AND kind = ANY ($2) WHERE id = $1`, id, kinds)
	var (
		s    State
		kind lease.Body
		body []byte
	)
	blobs := map[lease.Body]Blob{}
	tag, err := pgx.ForEachRow(rows, []any{&s, &kind, &body}, func() error {
		blobs[kind] = body
		return nil
	})
	if err == nil && tag.RowsAffected() == 0 {
		err = pgx.ErrNoRows
	}
	return s, blobs, err
}

// Events reads, in one query, the events of several datasets: for each id, those after the seq that it maps to.
func Events(ctx context.Context, db DB, after map[string]int64) (map[string][]Event, error) {
	ids, seqs := make([]string, 0, len(after)), make([]int64, 0, len(after))
	for id, seq := range after {
		ids, seqs = append(ids, id), append(seqs, seq)
	}
	rows, _ := db.Query(ctx, `
		SELECT wanted.id, e.* FROM unnest($1::text[], $2::bigint[]) AS wanted (id, after),
		LATERAL (SELECT seq, at, kind, data FROM events WHERE dataset_id = wanted.id COLLATE "C" AND seq > wanted.after ORDER BY seq) e`, ids, seqs)
	var (
		id   string
		head Event
		data []byte
	)
	events := map[string][]Event{}
	_, err := pgx.ForEachRow(rows, []any{&id, &head.Seq, &head.At, &head.Kind, &data}, func() error {
		event := Event{Seq: head.Seq, At: head.At.UTC(), Kind: head.Kind}
		err := json.Unmarshal(data, &event)
		events[id] = append(events[id], event)
		return err
	})
	return events, err
}

// DueForErasure lists some of the purged datasets whose time has come.
func DueForErasure(ctx context.Context, db DB) ([]string, error) {
	return ids(db.Query(ctx, `SELECT id FROM datasets WHERE erase_at <= now() ORDER BY erase_at LIMIT 1000`))
}

func ids(rows pgx.Rows, err error) ([]string, error) {
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, pgx.RowTo[string])
}
