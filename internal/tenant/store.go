// Package tenant keeps who may do what: tenants with their members, keys, limits and profiles, sign-in, and the audit
// log. Every change is written to that log in the change's own transaction. A refusal is a *protocol.Error, and a
// parameter named tenantID is an id that Find gave.
package tenant

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"satisfactory/model"
	"satisfactory/protocol"
)

// Store is safe for any number of goroutines, and any number of them may share a database.
type Store struct {
	pool    *pgxpool.Pool
	catalog model.Catalog
	keys    keyring
}

// New makes a store on a pool whose search path is the schema. It does no I/O.
func New(pool *pgxpool.Pool, catalog model.Catalog) *Store {
	return &Store{pool: pool, catalog: catalog, keys: keyring{known: map[keyHash]checkedKey{}, watched: map[string]*watchedKey{}}}
}

// NewID makes an id with 80 random bits.
func NewID(prefix string) string { return prefix + "_" + strings.ToLower(rand.Text()[:16]) }

// Change runs change, which says what it did, and adds that to the audit log in the same transaction. One tenant's
// changes go one at a time, so a change may count what there is before it adds or removes.
func (s *Store) Change(ctx context.Context, tenantID string, change func(pgx.Tx) (Act, error)) error {
	return pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		// Not the tenant's row, which claims would pass over while it is locked.
		if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock($1, hashtext($2))`, lockChanges, tenantID); err != nil {
			return err
		}
		var deleted bool
		if err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM tenants WHERE id = $1 AND deleted)`, tenantID).Scan(&deleted); err != nil {
			return err
		}
		if deleted {
			return errNoTenant(tenantID)
		}
		act, err := change(tx)
		if err != nil {
			return err
		}
		return Record(ctx, tx, tenantID, act)
	})
}

// The classes of advisory locks, "sat1" and "sat2" in ASCII.
const (
	lockChanges = 0x73617431 + iota
	lockSubmits
)

// Found turns the error of a query that gave no row into a refusal that names what is missing.
func Found(err error, kind, ref string) error {
	if errors.Is(err, pgx.ErrNoRows) {
		return protocol.Errorf(protocol.CodeNotFound, "there is no %s %.80q", kind, ref)
	}
	return err
}

func errNoTenant(ref string) error {
	return protocol.Errorf(protocol.CodeNotFound, "there is no tenant %.80q. sat tenant list shows them", ref)
}
