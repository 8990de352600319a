package pipeline_test

import (
	"errors"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"satisfactory/internal/pgtest"
	"satisfactory/internal/pipeline"

	. "satisfactory/internal/expect"
)

func TestATransactionIsAllOrNothingHoweverItsBatchGoesOut(t *testing.T) {
	ctx, refusal := t.Context(), errors.New("refused")
	pool := Must(pgxpool.New(ctx, pgtest.URL(t)))
	defer pool.Close()
	Must(pool.Exec(ctx, `CREATE TABLE t (n integer CHECK (n > 0))`))
	const count = `SELECT count(*) FROM t`
	for way, send := range map[string]func(*pipeline.Tx) (int, error){
		"with the commit": func(*pipeline.Tx) (int, error) { return 1, nil },
		"with a row":      func(tx *pipeline.Tx) (n int, err error) { return n, tx.QueryRow(ctx, count).Scan(&n) },
		"with rows": func(tx *pipeline.Tx) (int, error) {
			rows, _ := tx.Query(ctx, count)
			return pgx.CollectExactlyOneRow(rows, pgx.RowTo[int])
		},
		"for a library": func(tx *pipeline.Tx) (n int, err error) {
			whole, err := tx.Whole(ctx)
			if err == nil {
				err = pgx.BeginFunc(ctx, whole, func(nested pgx.Tx) error { return nested.QueryRow(ctx, count).Scan(&n) })
			}
			return n, err
		},
	} {
		for _, trouble := range []string{"constraint", "callback", "caller", "none"} {
			err := pipeline.Run(ctx, pool, func(tx *pipeline.Tx) error {
				insert := tx.Batch.Queue(`INSERT INTO t VALUES (1)`)
				switch trouble {
				case "constraint":
					tx.Batch.Queue(`INSERT INTO t VALUES (0)`)
				case "callback":
					insert.Exec(func(pgconn.CommandTag) error { return refusal })
				}
				seen, err := send(tx)
				if err != nil {
					return err
				}
				if Equal(t, way+": its own write", seen, 1); trouble == "caller" {
					return refusal
				}
				return nil
			})
			Contains(t, way+", "+trouble, err, map[string]string{"constraint": "violates", "callback": "refused", "caller": "refused", "none": "<nil>"}[trouble])
			Equal(t, way+", "+trouble+": stored", Must(pool.Exec(ctx, `DELETE FROM t`)).RowsAffected() == 1, trouble == "none")
		}
	}
	Equal(t, "connections used", pool.Stat().NewConnsCount(), 1)
}
