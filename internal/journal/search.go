package journal

import (
	"context"
	"crypto/sha256"

	"satisfactory/protocol"
)

// Search chooses a tenant's datasets: those of one of Models, with one of Statuses and all of Tags.
type Search struct {
	Tenant        string
	Models        []string
	Statuses      []protocol.Status
	Tags          []string
	IncludePurged bool
	Offset, Limit int64
}

// Each combination of model, status and purged is one range of an index, in order. The page is among the newest of each.
const (
	shelves = `unnest($2::text[]) m, unnest($3::text[]) s, unnest($4::boolean[]) p`
	onShelf = `tenant_id = $1 AND model = m COLLATE "C" AND status = s COLLATE "C" AND purged = p`
	newest  = `ORDER BY n DESC LIMIT $5::bigint + $6::bigint) found ORDER BY n DESC OFFSET $5 LIMIT $6`

	listAll = `SELECT id FROM ` + shelves + `, LATERAL (SELECT id, n FROM datasets WHERE ` + onShelf + ` ` + newest

	listOneTag = `SELECT dataset_id FROM ` + shelves + `, LATERAL (
		SELECT dataset_id, n FROM dataset_tags WHERE ` + onShelf + ` AND tag = ($7::text[])[1] ` + newest

	// With several tags, each shelf is read by its sparsest tag: the one whose 500th newest dataset is the oldest.
	// Signatures rule out nearly all that lack the other tags, and the rest are looked up.
	listTags = `SELECT dataset_id FROM ` + shelves + `, LATERAL (
		SELECT t FROM unnest($7::text[]) t ORDER BY
			(SELECT n FROM dataset_tags WHERE ` + onShelf + ` AND tag = t COLLATE "C" ORDER BY n DESC OFFSET 500 LIMIT 1) NULLS FIRST
		LIMIT 1
	) sparsest, LATERAL (
		SELECT dataset_id, n FROM dataset_tags candidate WHERE ` + onShelf + ` AND tag = sparsest.t COLLATE "C" AND signature & $8 = $8 AND NOT EXISTS (
			SELECT FROM unnest($7::text[]) other WHERE other <> sparsest.t AND (
				SELECT true FROM dataset_tags WHERE ` + onShelf + ` AND tag = other COLLATE "C" AND n = candidate.n) IS NULL
		) ` + newest
)

// Signature sets two of 64 bits for each tag. It is stored, so it must never change.
func Signature(tags ...string) (bits int64) {
	for _, tag := range tags {
		hash := sha256.Sum256([]byte(tag))
		bits |= 1<<(hash[0]%64) | 1<<(hash[1]%64)
	}
	return bits
}

// List gives the ids of the datasets that a search finds, newest first.
func List(ctx context.Context, db DB, search Search) ([]string, error) {
	purged := []bool{false}
	if search.IncludePurged {
		purged = append(purged, true)
	}
	args := []any{search.Tenant, search.Models, search.Statuses, purged, search.Offset, search.Limit}
	switch len(search.Tags) {
	case 0:
		return ids(db.Query(ctx, listAll, args...))
	case 1:
		return ids(db.Query(ctx, listOneTag, append(args, search.Tags)...))
	}
	return ids(db.Query(ctx, listTags, append(args, search.Tags, Signature(search.Tags...))...))
}

// Match gives the ids that ref may mean: the dataset with that id, or else the newest with that name, or else up to
// limit whose ids start with it.
func Match(ctx context.Context, db DB, tenant, ref string, limit int) ([]string, error) {
	return ids(db.Query(ctx, `
		WITH exact AS (
			SELECT id FROM datasets WHERE id = $2 AND tenant_id || '' = $1
			UNION ALL (SELECT id FROM datasets WHERE name = $2 AND tenant_id = $1 ORDER BY n DESC LIMIT 1)
			LIMIT 1
		)
		SELECT id FROM exact UNION ALL (
			-- Appending to tenant_id keeps the planner on the index of ids.
			SELECT id FROM datasets WHERE id >= $2 AND id < $2 || '~' AND tenant_id || '' = $1 AND NOT EXISTS (SELECT FROM exact)
			ORDER BY id LIMIT $3
		)`, tenant, ref, limit))
}
