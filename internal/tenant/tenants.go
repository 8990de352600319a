package tenant

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"satisfactory/internal/journal"
	"satisfactory/protocol"
)

const (
	// Default is the id and the name of the tenant that always exists.
	Default = "default"

	tenantColumns = `id, name, paused, created_at, concurrency, max_thread_count, submit_per_minute, lifetime_ceiling, retention`
)

func scanTenant(row pgx.CollectableRow) (t protocol.Tenant, err error) {
	var ceiling, retention *time.Duration
	l := &t.Limits
	err = row.Scan(&t.ID, &t.Name, &t.QueuePaused, &t.CreatedAt, &l.Concurrency, &l.MaxThreadCount, &l.SubmitPerMinute, &ceiling, &retention)
	t.CreatedAt, l.LifetimeCeiling, l.Retention = t.CreatedAt.UTC(), (*protocol.Duration)(ceiling), (*protocol.Duration)(retention)
	return t, err
}

// Find reads the tenant with that id or name.
func (s *Store) Find(ctx context.Context, ref string) (protocol.Tenant, error) {
	return find(ctx, s.pool, ref)
}

func find(ctx context.Context, db journal.DB, ref string) (protocol.Tenant, error) {
	rows, _ := db.Query(ctx, `
		SELECT `+tenantColumns+` FROM (SELECT * FROM tenants WHERE id = $1 UNION ALL SELECT * FROM tenants WHERE name = $1) t
		WHERE NOT deleted LIMIT 1`, ref)
	tenant, err := pgx.CollectOneRow(rows, scanTenant)
	if errors.Is(err, pgx.ErrNoRows) {
		err = errNoTenant(ref)
	}
	return tenant, err
}

// List gives the tenants that a person can see, by name.
func (s *Store) List(ctx context.Context, person User) ([]protocol.Tenant, error) {
	rows, _ := s.pool.Query(ctx, `
		SELECT `+tenantColumns+` FROM tenants WHERE NOT deleted AND ($1 OR id IN (SELECT tenant_id FROM members WHERE subject = $2))
		ORDER BY name`, person.Operator, person.Subject)
	return pgx.CollectRows(rows, scanTenant)
}

// Create makes a tenant. The schema has the limits that it starts with.
func (s *Store) Create(ctx context.Context, wanted protocol.NewTenant) (tenant protocol.Tenant, err error) {
	if err := checkName("tenant", "tn_", wanted.Name); err != nil {
		return tenant, err
	}
	id := NewID("tn")
	err = s.Change(ctx, id, func(tx pgx.Tx) (Act, error) {
		if _, err := tx.Exec(ctx, `INSERT INTO tenants (id, name) VALUES ($1, $2)`, id, wanted.Name); err != nil {
			return Act{}, nameTaken(err, "tenant", wanted.Name)
		}
		detail := fmt.Sprintf("named %q", wanted.Name)
		if wanted.FirstAdminSubject != "" {
			if err := putMember(ctx, tx, id, protocol.Member{Subject: wanted.FirstAdminSubject, Role: protocol.RoleAdmin}); err != nil {
				return Act{}, err
			}
			detail += fmt.Sprintf(", with the admin %q", wanted.FirstAdminSubject)
		}
		var changes []string
		tenant, changes, err = changeLimits(ctx, tx, id, wanted.Limits, true)
		return Act{"tenant.create", id, strings.Join(append([]string{detail}, changes...), ", ")}, err
	})
	return tenant, err
}

// Rename gives a tenant another name.
func (s *Store) Rename(ctx context.Context, tenantID, name string) (tenant protocol.Tenant, err error) {
	if tenantID == Default {
		return tenant, conflict("the default tenant keeps its name")
	}
	if err := checkName("tenant", "tn_", name); err != nil {
		return tenant, err
	}
	err = s.Change(ctx, tenantID, func(tx pgx.Tx) (Act, error) {
		rows, _ := tx.Query(ctx, `UPDATE tenants SET name = $2 WHERE id = $1 RETURNING `+tenantColumns, tenantID, name)
		tenant, err = pgx.CollectOneRow(rows, scanTenant)
		return Act{"tenant.rename", tenantID, fmt.Sprintf("to %q", name)}, nameTaken(err, "tenant", name)
	})
	return tenant, err
}

// SetPaused stops or resumes the claiming of a tenant's datasets. Those that are solving carry on.
func (s *Store) SetPaused(ctx context.Context, tenantID string, paused bool) (tenant protocol.Tenant, err error) {
	act := Act{Action: "queue.resume", Target: tenantID}
	if paused {
		act.Action = "queue.pause"
	}
	err = s.Change(ctx, tenantID, func(tx pgx.Tx) (Act, error) {
		rows, _ := tx.Query(ctx, `UPDATE tenants SET paused = $2 WHERE id = $1 RETURNING `+tenantColumns, tenantID, paused)
		tenant, err = pgx.CollectOneRow(rows, scanTenant)
		return act, err
	})
	return tenant, err
}

// Delete removes a tenant with its members, keys, profiles and webhooks. Its datasets must have ended and, unless
// erase says that they go too, have been erased.
func (s *Store) Delete(ctx context.Context, tenantID string, erase bool) error {
	if tenantID == Default {
		return conflict("the default tenant cannot be deleted")
	}
	defer s.keys.forgetAll()
	return s.Change(ctx, tenantID, func(tx pgx.Tx) (Act, error) {
		// FOR UPDATE waits for the submits under way, and holds off the rest until their limit is 0.
		if _, err := tx.Exec(ctx, `SELECT FROM tenants WHERE id = $1 FOR UPDATE`, tenantID); err != nil {
			return Act{}, err
		}
		var unfinished, kept int
		if err := tx.QueryRow(ctx, `
			SELECT (SELECT count(*) FROM waiting WHERE tenant_id = $1) + (SELECT count(*) FROM leases WHERE tenant_id = $1),
				(SELECT count(*) FROM datasets WHERE tenant_id = $1 AND `+retained+`)`, tenantID).Scan(&unfinished, &kept); err != nil {
			return Act{}, err
		}
		switch {
		case unfinished > 0:
			return Act{}, conflict("%d of the tenant's datasets have not ended. Stop them first", unfinished)
		case kept > 0 && !erase:
			return Act{}, conflict("the tenant still holds %d datasets. With force, they are erased for good", kept)
		}
		var batch pgx.Batch
		for _, table := range []string{"members", "api_keys", "profiles", "webhooks"} {
			batch.Queue(`DELETE FROM `+table+` WHERE tenant_id = $1`, tenantID)
		}
		batch.Queue(`UPDATE tenants SET deleted = true, name = id, submit_per_minute = 0, retention = '1 microsecond' WHERE id = $1`, tenantID)
		return Act{"tenant.delete", tenantID, fmt.Sprintf("with %d datasets", kept)}, tx.SendBatch(ctx, &batch).Close()
	})
}

// checkName refuses a name that could be taken for an id, or could not be told from another, or typed in a path.
func checkName(kind, idPrefix, name string) error {
	if strings.HasPrefix(name, idPrefix) || strings.Trim(name, "./") == "" || strings.TrimSpace(name) != name || strings.ContainsFunc(name, unicode.IsControl) {
		return protocol.Errorf(protocol.CodeBadRequest,
			"a %s cannot be named %.80q: a name is one line of text, has no space at either end, and does not start with %s", kind, name, idPrefix)
	}
	return nil
}

func nameTaken(err error, kind, name string) error {
	if refused, ok := errors.AsType[*pgconn.PgError](err); ok && refused.Code == "23505" { // unique violation
		return conflict("there is a %s named %q already", kind, name)
	}
	return err
}

func conflict(format string, args ...any) error {
	return protocol.Errorf(protocol.CodeConflict, format, args...)
}
