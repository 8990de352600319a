// Package pipeline runs a transaction in as few round trips as its reads allow. BEGIN and the writes wait in a batch,
// and go out with the next statement whose answer is needed. That takes a third of the trips out of a dataset's way
// through the queue, and shortens the time for which rows are locked.
package pipeline

import (
	"cmp"
	"context"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Tx is an open transaction.
type Tx struct {
	// Batch holds the statements that have not been sent. A callback's error fails the call that sends them.
	Batch pgx.Batch
	conn  *pgx.Conn
}

// Run commits the transaction unless run, or a statement left in its batch, fails.
func Run(ctx context.Context, pool *pgxpool.Pool, run func(*Tx) error) error {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release() // which closes a connection that is still in a transaction
	t := &Tx{conn: conn.Conn()}
	t.Batch.Queue("BEGIN")
	if err = run(t); err == nil {
		err = t.commit(ctx)
	}
	if err != nil && t.conn.PgConn().TxStatus() != 'I' {
		_, _ = t.conn.Exec(ctx, "ROLLBACK")
	}
	return err
}

func (t *Tx) commit(ctx context.Context) error {
	// A callback may yet refuse what its statement did, so COMMIT cannot go with it.
	if slices.ContainsFunc(t.Batch.QueuedQueries, func(q *pgx.QueuedQuery) bool { return q.Fn != nil }) {
		if err := t.Flush(ctx); err != nil {
			return err
		}
	}
	t.Batch.Queue("COMMIT").Exec(func(tag pgconn.CommandTag) error {
		if tag.String() != "COMMIT" {
			return pgx.ErrTxCommitRollback
		}
		return nil
	})
	return t.Flush(ctx)
}

// Flush sends the batch.
func (t *Tx) Flush(ctx context.Context) error {
	batch := t.Batch
	if t.Batch = (pgx.Batch{}); batch.Len() == 0 {
		return nil
	}
	return t.conn.SendBatch(ctx, &batch).Close()
}

// Query sends the batch and a query. As with pgx, its error is also the rows'.
func (t *Tx) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	batch, earlier := t.Batch, t.Batch.QueuedQueries
	t.Batch = pgx.Batch{}
	batch.Queue(sql, args...)
	r := &rows{results: t.conn.SendBatch(ctx, &batch)}
	for _, statement := range earlier {
		if r.refused == nil && statement.Fn != nil {
			r.refused = statement.Fn(r.results)
		} else {
			_, _ = r.results.Exec() // its error is also that of every later result
		}
	}
	var err error
	r.Rows, err = r.results.Query()
	return r, cmp.Or(r.refused, err)
}

// rows are the last results of a batch.
type rows struct {
	pgx.Rows
	results pgx.BatchResults
	// refused is the error of a callback before them.
	refused error
}

func (r *rows) Next() bool {
	more := r.refused == nil && r.Rows.Next()
	if !more {
		r.Close()
	}
	return more
}

func (r *rows) Close() {
	r.Rows.Close()
	r.refused = cmp.Or(r.refused, r.results.Close())
}

func (r *rows) Err() error { return cmp.Or(r.refused, r.Rows.Err()) }

// QueryRow sends the batch and a query when its row is scanned.
func (t *Tx) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	return row(func(into ...any) error {
		var own error
		t.Batch.Queue(sql, args...).QueryRow(func(row pgx.Row) error {
			own = row.Scan(into...)
			return nil
		})
		return cmp.Or(t.Flush(ctx), own)
	})
}

type row func(into ...any) error

func (r row) Scan(into ...any) error { return r(into...) }

// Whole sends the batch and gives the transaction as a pgx.Tx, for a library that wants one. Do not end it through that.
func (t *Tx) Whole(ctx context.Context) (pgx.Tx, error) {
	if err := t.Flush(ctx); err != nil {
		return nil, err
	}
	return t.conn.BeginTx(ctx, pgx.TxOptions{BeginQuery: ";"}) // it has begun already
}
