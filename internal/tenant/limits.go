package tenant

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"satisfactory/internal/journal"
	"satisfactory/protocol"
)

// ChangeLimits changes some of a tenant's limits. Only an operator may raise or lift one.
func (s *Store) ChangeLimits(ctx context.Context, tenantID string, change protocol.LimitsChange, operator bool) (protocol.Limits, error) {
	var tenant protocol.Tenant
	err := s.Change(ctx, tenantID, func(tx pgx.Tx) (_ Act, err error) {
		var changes []string
		tenant, changes, err = changeLimits(ctx, tx, tenantID, change, operator)
		return Act{"limits.change", tenantID, strings.Join(changes, ", ")}, err
	})
	return tenant.Limits, err
}

func changeLimits(ctx context.Context, tx pgx.Tx, tenantID string, change protocol.LimitsChange, operator bool) (protocol.Tenant, []string, error) {
	tenant, err := find(ctx, tx, tenantID)
	if err != nil {
		return tenant, nil, err
	}
	for _, length := range []*protocol.Duration{change.LifetimeCeiling.Value, change.Retention.Value} {
		if length != nil && time.Duration(*length) < time.Millisecond {
			return tenant, nil, protocol.Errorf(protocol.CodeBadRequest, "lifetimeCeiling and retention are longer than %s, or null for no limit", length)
		}
	}
	var edits limitEdits
	l := &tenant.Limits
	edit(&edits, "concurrency", &l.Concurrency, change.Concurrency)
	edit(&edits, "maxThreadCount", &l.MaxThreadCount, change.MaxThreadCount)
	edit(&edits, "submitPerMinute", &l.SubmitPerMinute, change.SubmitPerMinute)
	edit(&edits, "lifetimeCeiling", &l.LifetimeCeiling, change.LifetimeCeiling)
	edit(&edits, "retention", &l.Retention, change.Retention)
	if len(edits.raised) > 0 && !operator {
		return tenant, nil, protocol.Errorf(protocol.CodeForbidden, "an admin may only lower limits. Ask an operator to raise %s", strings.Join(edits.raised, ", "))
	}
	_, err = tx.Exec(ctx, `
		UPDATE tenants SET concurrency = $2, max_thread_count = $3, submit_per_minute = $4, lifetime_ceiling = $5, retention = $6 WHERE id = $1`,
		tenantID, l.Concurrency, l.MaxThreadCount, l.SubmitPerMinute, (*time.Duration)(l.LifetimeCeiling), (*time.Duration)(l.Retention))
	return tenant, edits.all, err
}

// limitEdits describes what changed, and of that what went up.
type limitEdits struct{ all, raised []string }

func edit[T int | protocol.Duration](edits *limitEdits, name string, limit **T, change protocol.NewLimit[T]) {
	was, now := *limit, change.Value
	if !change.Given || Describe(was) == Describe(now) {
		return
	}
	text := fmt.Sprintf("%s from %s to %s", name, Describe(was), Describe(now))
	if edits.all = append(edits.all, text); was != nil && (now == nil || *now > *was) {
		edits.raised = append(edits.raised, text)
	}
	*limit = now
}

// Describe writes a limit for a person.
func Describe[T int | protocol.Duration](limit *T) string {
	if limit == nil {
		return "none"
	}
	return fmt.Sprint(*limit)
}

// CountSubmit adds to a batch the counting of a new dataset. The batch fails if that makes more in the last 60 seconds
// than the tenant may have. A limit of N is passed when the Nth submit back is not a minute old, so it costs the same
// for any N. The lock is a statement of its own, so that the count sees the submit that held it before.
func CountSubmit(batch *pgx.Batch, tenantID string) {
	batch.Queue(`SELECT pg_advisory_xact_lock($2, hashtext(id)) FROM tenants WHERE id = $1 AND submit_per_minute IS NOT NULL`, tenantID, lockSubmits)
	batch.Queue(`
		WITH this AS (
			INSERT INTO submits (tenant_id, n, at)
			SELECT id, coalesce((SELECT max(n) FROM submits WHERE tenant_id = $1), 0) + 1, clock_timestamp()
			FROM tenants WHERE id = $1 AND submit_per_minute IS NOT NULL
			ON CONFLICT DO NOTHING -- with a limit that was set between the two statements
			RETURNING n, at
		)
		SELECT submit_per_minute, coalesce(
			(SELECT at + interval '1 minute' - this.at FROM submits WHERE tenant_id = $1 AND n = this.n - submit_per_minute), '0')
		FROM this, tenants WHERE id = $1`, tenantID,
	).QueryRow(func(row pgx.Row) error {
		var (
			limit int
			wait  time.Duration
		)
		switch err := row.Scan(&limit, &wait); {
		case errors.Is(err, pgx.ErrNoRows):
			return nil
		case err != nil:
			return err
		case limit == 0:
			return protocol.Errorf(protocol.CodeForbidden, "the tenant may not submit: its submitPerMinute is 0. An operator can raise it")
		case wait > 0:
			refusal := protocol.Errorf(protocol.CodeRateLimited, "the tenant's limit is %d submits a minute. There is room again in %.0f s", limit, wait.Seconds()+0.5)
			refusal.RetryAfter = wait
			return refusal
		}
		return nil
	})
}

// ForgetSubmits removes the submits that no longer count.
func (s *Store) ForgetSubmits(ctx context.Context) error {
	_, err := s.pool.Exec(ctx, `DELETE FROM submits WHERE at < now() - interval '2 minutes'`)
	return err
}

// retained is true of a dataset that has ended and still has its bodies. It is the condition of an index.
const retained = `final_at IS NOT NULL AND (NOT purged OR erase_at IS NOT NULL)`

// PastRetention lists some of the datasets that their tenants' retention says to erase, a few of each tenant's.
func PastRetention(ctx context.Context, db journal.DB) ([]string, error) {
	rows, _ := db.Query(ctx, `
		SELECT d.id FROM tenants t, LATERAL (
			SELECT id FROM datasets WHERE tenant_id = t.id AND `+retained+` AND final_at < now() - t.retention ORDER BY final_at LIMIT 100
		) d WHERE t.retention IS NOT NULL`)
	return pgx.CollectRows(rows, pgx.RowTo[string])
}

// Outlived reports whether a dataset that ended at a time is past its tenant's retention as that now stands.
func Outlived(ctx context.Context, db journal.DB, tenantID string, ended time.Time) (past bool, err error) {
	err = db.QueryRow(ctx, `SELECT ($2 < now() - retention) IS TRUE FROM tenants WHERE id = $1`, tenantID, ended).Scan(&past)
	return past, err
}
