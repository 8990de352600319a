package tenant

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"satisfactory/protocol"
)

const (
	keyPrefix  = "sk_"
	keyColumns = `id, label, role, created_at`
)

func scanKey(row pgx.CollectableRow) (key protocol.Key, err error) {
	err = row.Scan(&key.ID, &key.Label, &key.Role, &key.CreatedAt)
	key.CreatedAt = key.CreatedAt.UTC()
	return key, err
}

// CreateKey makes an API key. Only its hash is stored, so the result is the one place that has it.
func (s *Store) CreateKey(ctx context.Context, tenantID string, wanted protocol.NewKey) (key protocol.Key, err error) {
	secret := keyPrefix + strings.ToLower(rand.Text())
	hash := sha256.Sum256([]byte(secret))
	err = s.Change(ctx, tenantID, func(tx pgx.Tx) (Act, error) {
		rows, _ := tx.Query(ctx, `INSERT INTO api_keys (id, tenant_id, hash, label, role) VALUES ($1, $2, $3, $4, $5) RETURNING `+keyColumns,
			NewID("key"), tenantID, hash[:], wanted.Label, cmp.Or(wanted.Role, protocol.KeyReadWrite))
		key, err = pgx.CollectOneRow(rows, scanKey)
		return keyAct("key.create", key), err
	})
	key.Key = secret
	return key, err
}

func keyAct(action string, key protocol.Key) Act {
	return Act{action, key.ID, fmt.Sprintf("%s, labelled %q", key.Role, key.Label)}
}

// Keys lists a tenant's keys, oldest first.
func (s *Store) Keys(ctx context.Context, tenantID string) ([]protocol.Key, error) {
	rows, _ := s.pool.Query(ctx, `SELECT `+keyColumns+` FROM api_keys WHERE tenant_id = $1 ORDER BY created_at`, tenantID)
	return pgx.CollectRows(rows, scanKey)
}

// Key reads one key.
func (s *Store) Key(ctx context.Context, tenantID, id string) (protocol.Key, error) {
	rows, _ := s.pool.Query(ctx, `SELECT `+keyColumns+` FROM api_keys WHERE tenant_id = $1 AND id = $2`, tenantID, id)
	key, err := pgx.CollectOneRow(rows, scanKey)
	return key, foundKey(err, id)
}

// RevokeKey deletes a key: at once in this process, and within a second in every other.
func (s *Store) RevokeKey(ctx context.Context, tenantID, id string) error {
	defer s.keys.forgetAll()
	return s.Change(ctx, tenantID, func(tx pgx.Tx) (Act, error) {
		rows, _ := tx.Query(ctx, `DELETE FROM api_keys WHERE tenant_id = $1 AND id = $2 RETURNING `+keyColumns, tenantID, id)
		key, err := pgx.CollectOneRow(rows, scanKey)
		return keyAct("key.revoke", key), foundKey(err, id)
	})
}

// foundKey does not repeat a key that was given in place of its id.
func foundKey(err error, id string) error {
	if strings.HasPrefix(id, keyPrefix) {
		return protocol.Errorf(protocol.CodeNotFound, "that is a key, and not its id. /api/aboutme gives a key's id, and sat key list shows them all")
	}
	return Found(err, "key", id)
}
