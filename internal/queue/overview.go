package queue

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"satisfactory/internal/journal"
	"satisfactory/protocol"
)

// Line is the datasets of one model that wait for one reason. More workers shorten only those that wait for a worker.
type Line struct {
	Model string
	Wait  protocol.Wait
}

// Lines measures every line that is not empty, over all tenants.
func Lines(ctx context.Context, db journal.DB) (map[Line]protocol.Queue, error) {
	rows, _ := db.Query(ctx, `
		SELECT model, (SELECT `+waitingFor+` FROM tenants t WHERE t.id = own.tenant_id), sum(depth)::bigint, greatest(now() - min(since), '0')
		FROM (SELECT tenant_id, model, count(*) AS depth, min(since) AS since FROM waiting GROUP BY 1, 2) own GROUP BY 1, 2`)
	var (
		line   Line
		length protocol.Queue
	)
	lines := map[Line]protocol.Queue{}
	_, err := pgx.ForEachRow(rows, []any{&line.Model, &line.Wait, &length.Depth, (*time.Duration)(&length.OldestWait)}, func() error {
		lines[line] = length
		return nil
	})
	return lines, err
}

// surplus is true of a lease l that its tenant's concurrency, having been lowered, no longer covers. The solves that
// have run longest stay. Its worker is told to hand it back, as in a drain, and it waits in its old place.
const surplus = `EXISTS (
	SELECT FROM tenants t WHERE t.id = l.tenant_id AND t.concurrency IS NOT NULL AND t.concurrency <= (
		SELECT count(*) FROM leases older WHERE older.tenant_id = t.id AND (older.began, older.dataset_id) < (l.began, l.dataset_id)))`
