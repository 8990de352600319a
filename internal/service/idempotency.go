package service

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"satisfactory/protocol"
)

// ErrKeyTaken is how a Store refuses the second of two datasets with one idempotency key.
var ErrKeyTaken = errors.New("service: another request took the idempotency key")

// idempotencyKey is a caller's key and the digest of the request that it came with. The zero value is no key.
type idempotencyKey struct {
	key    string
	digest []byte
}

func newKey(submission protocol.Submission, route string, body []byte) idempotencyKey {
	if submission.IdempotencyKey == "" {
		return idempotencyKey{}
	}
	query, _ := json.Marshal(submission) // strings and a number cannot fail
	hash := sha256.New()
	for _, part := range [][]byte{query, []byte(route), {0}, body} {
		hash.Write(part)
	}
	return idempotencyKey{key: submission.IdempotencyKey, digest: hash.Sum(nil)}
}

// recall gives the dataset that a key has made, or zero metadata if it has made none.
func (s *Service) recall(ctx context.Context, tenant string, k idempotencyKey) (protocol.Metadata, error) {
	if k.key == "" {
		return protocol.Metadata{}, nil
	}
	id, digest, err := s.store.Keyed(ctx, tenant, k.key)
	switch {
	case err != nil || id == "":
		return protocol.Metadata{}, classify(err)
	case !bytes.Equal(digest, k.digest):
		return protocol.Metadata{}, protocol.Errorf(protocol.CodeConflict, "this Idempotency-Key was used for another request, which made %s", id)
	}
	return s.Metadata(ctx, Ref{Tenant: tenant, ID: id})
}

// take adds the key to a batch. Of two that arrive together, the second waits here for the first to commit.
func (k idempotencyKey) take(batch *pgx.Batch, tenant, dataset string) {
	if k.key == "" {
		return
	}
	batch.Queue(`
		INSERT INTO idempotency_keys AS old (tenant_id, key, digest, dataset_id, expires_at) VALUES ($1, $2, $3, $4, now() + interval '24 hours')
		ON CONFLICT (tenant_id, key) DO UPDATE SET digest = $3, dataset_id = $4, expires_at = excluded.expires_at WHERE old.expires_at <= now()`,
		tenant, k.key, k.digest, dataset,
	).Exec(func(tag pgconn.CommandTag) error {
		if tag.RowsAffected() == 0 {
			return ErrKeyTaken
		}
		return nil
	})
}
