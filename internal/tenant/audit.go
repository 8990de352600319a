package tenant

import (
	"context"

	"github.com/jackc/pgx/v5"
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
