package journal

import (
	"encoding/json"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"satisfactory/internal/lease"
)

// Write adds to a batch all that stores a change: the row, its tags, the events, and the blob if an event refers to
// one. The batch's transaction must hold the row's lock. A nil blob is one that was Put already.
func Write(batch *pgx.Batch, change Change, blob Blob) error {
	if err := writeRow(batch, change); err != nil {
		return err
	}
	writeTags(batch, change.Before, change.After)
	id := change.After.ID
	for _, event := range change.Events {
		data, err := json.Marshal(event)
		if err != nil {
			return err
		}
		batch.Queue(`INSERT INTO events (dataset_id, seq, at, kind, data) VALUES ($1, $2, $3, $4, $5)`, id, event.Seq, event.At, string(event.Kind), data)
		if event.Body != "" && blob != nil {
			Put(batch, id, event.Body, event.Seq, blob)
		}
	}
	if change.After.Erased() && !change.Before.Erased() {
		return erase(batch, change.After)
	}
	return nil
}

func writeRow(batch *pgx.Batch, change Change) error {
	s := change.After
	state, err := json.Marshal(s)
	if err != nil {
		return err
	}
	columns := []any{s.ID, s.Name, string(s.Status), s.Seq, s.Epoch, optional(s.Ended), s.Purged, optional(s.EraseAt), state}
	if change.Before.Seq == 0 {
		batch.Queue(`
			INSERT INTO datasets (id, name, status, seq, epoch, final_at, purged, erase_at, state, tenant_id, model)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)`, append(columns, s.Tenant, s.Model)...)
		return nil
	}
	// The epoch is proven once more where it is stored, in case a caller ever forgets the lock.
	fence := lease.Ref{Dataset: s.ID, Epoch: change.Before.Epoch}
	if first := change.Events[0]; first.Command != "" {
		fence.Epoch = first.Epoch
	}
	batch.Queue(`
		UPDATE datasets SET name = $2, status = $3, seq = $4, epoch = $5, final_at = $6, purged = $7, erase_at = $8, state = $9
		WHERE id = $1 AND seq = $10 AND epoch = $11`, append(columns, change.Before.Seq, fence.Epoch)...,
	).Exec(func(tag pgconn.CommandTag) error {
		if tag.RowsAffected() == 0 {
			return Fenced(fence)
		}
		return nil
	})
	return nil
}

func writeTags(batch *pgx.Batch, before, after State) {
	if before.Status == after.Status && before.Purged == after.Purged && slices.Equal(before.Tags, after.Tags) {
		return
	}
	if len(before.Tags) > 0 {
		batch.Queue(`
			DELETE FROM dataset_tags
			WHERE tenant_id = $1 AND tag = ANY ($2) AND model = $3 AND status = $4 AND purged = $5 AND n = (SELECT n FROM datasets WHERE id = $6)`,
			before.Tenant, before.Tags, before.Model, string(before.Status), before.Purged, before.ID)
	}
	if len(after.Tags) > 0 {
		batch.Queue(`
			INSERT INTO dataset_tags (tenant_id, tag, model, status, purged, n, dataset_id, signature)
			SELECT tenant_id, tag, model, status, purged, n, id, $3 FROM datasets, unnest($2::text[]) tag WHERE id = $1
			ON CONFLICT DO NOTHING`, after.ID, after.Tags, Signature(after.Tags...))
	}
}

// erase removes all that holds any of the dataset's content. That includes the sentences in its Validated event, which
// is the one time that an event is rewritten. The fold drops them too, so a replay ends in the same state.
func erase(batch *pgx.Batch, s State) error {
	summary, err := json.Marshal(s.Validation)
	batch.Queue(`DELETE FROM blobs WHERE dataset_id = $1`, s.ID)
	batch.Queue(`DELETE FROM log_lines WHERE dataset_id = $1`, s.ID)
	batch.Queue(`
		UPDATE events SET data = jsonb_set(replace(data::text, '\u0000', '\u0020')::jsonb, '{validation}', $2::text::jsonb)::json
		WHERE dataset_id = $1 AND kind = 'validated'`, s.ID, string(summary))
	return err
}
