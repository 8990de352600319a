package tenant

import (
	"context"

	"github.com/jackc/pgx/v5"

	"satisfactory/protocol"
)

// Act is one change, as the audit log has it. None of it may be a secret or a part of a dataset.
type Act struct{ Action, Target, Detail string }

type actorKey struct{}

// WithActor says whom the audit log names for the changes that are made under ctx. Without it, that is the
// database's user.
func WithActor(ctx context.Context, subject string) context.Context {
	return context.WithValue(ctx, actorKey{}, subject)
}

// Record adds a change to the audit log, in the transaction that makes it.
func Record(ctx context.Context, tx pgx.Tx, tenantID string, act Act) error {
	actor, _ := ctx.Value(actorKey{}).(string)
	_, err := tx.Exec(ctx, `
		INSERT INTO audit (actor, action, tenant_id, target, detail)
		VALUES (coalesce(nullif($1, ''), 'database:' || current_user), $2, $3, $4, $5)`, actor, act.Action, tenantID, act.Target, act.Detail)
	return err
}

// Audit gives a page of the audit log: one tenant's, by its id or name, or given "" everyone's. A deleted tenant still
// has its id.
func (s *Store) Audit(ctx context.Context, ref string, paging protocol.Paging) (protocol.PageOf[protocol.AuditEntry], error) {
	whose, args := `true`, []any{paging.Offset(), paging.Size + 1}
	if ref != "" {
		var id string
		if err := s.pool.QueryRow(ctx, `SELECT id FROM tenants WHERE $1 IN (id, name)`, ref).Scan(&id); err != nil {
			return protocol.PageOf[protocol.AuditEntry]{}, Found(err, "tenant", ref)
		}
		whose, args = `tenant_id = $3`, append(args, id)
	}
	rows, _ := s.pool.Query(ctx, `SELECT id, at, actor, action, tenant_id, target, detail FROM audit WHERE `+whose+` ORDER BY id DESC OFFSET $1 LIMIT $2`, args...)
	entries, err := pgx.CollectRows(rows, pgx.RowToStructByPos[protocol.AuditEntry])
	for i := range entries {
		entries[i].At = entries[i].At.UTC()
	}
	return protocol.NewPage(entries, paging), err
}
