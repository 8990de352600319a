package service

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"satisfactory/internal/journal"
	"satisfactory/internal/lease"
	"satisfactory/internal/queue"
	"satisfactory/internal/tenant"
	"satisfactory/protocol"
)

// Store keeps datasets for a tenant's use cases: in Postgres, or for sattest in memory. The reads are those of the same
// names in journal and queue. Each write is atomic, and is followed by Announce.
type Store interface {
	Ping(ctx context.Context) error
	Tenant(ctx context.Context, ref string) (queue.Tenant, error)
	Profile(ctx context.Context, tenant, model, ref string) (protocol.Config, error)
	Waits(ctx context.Context, tenants []string) (map[string]protocol.Wait, error)
	Depth(ctx context.Context, tenant string) (protocol.Queue, error)
	Standings(ctx context.Context, ids ...string) ([]queue.Standing, error)
	Bodies(ctx context.Context, id string, kinds ...lease.Body) (journal.State, map[lease.Body]journal.Blob, error)
	Events(ctx context.Context, after map[string]int64) (map[string][]journal.Event, error)
	Log(ctx context.Context, id string) (string, error)
	List(ctx context.Context, search journal.Search) ([]string, error)
	Match(ctx context.Context, tenant, ref string, limit int) ([]string, error)
	// Keyed gives the dataset that an idempotency key has made, or "".
	Keyed(ctx context.Context, tenant, key string) (id string, digest []byte, err error)

	Insert(ctx context.Context, birth Birth) (journal.State, error)
	Change(ctx context.Context, ref Ref, choose func(now time.Time) journal.Command) (journal.State, error)
	Terminate(ctx context.Context, ref Ref, force bool) (journal.State, error)
}

// Birth is all that is stored with a new dataset.
type Birth struct {
	Command journal.Submit
	Tenant  queue.Tenant
	Request journal.Blob
	// Key is the idempotency key, if any, and Digest that of the request.
	Key    string
	Digest []byte
	// Supersedes is the parent that ends as the dataset begins, if any.
	Supersedes string
}

// NewOn makes a service with no database. The store's Terminate must leave a dataset final. Only a tenant's use cases may be
// called: not the Desk, administration or upkeep.
func NewOn(store Store, options Options) *Service {
	s := New(nil, options)
	s.store = store
	return s
}

// Reaches refuses a dataset that the caller may not see. The zero State is one that does not exist.
func (r Ref) Reaches(s journal.State) error { return r.check(s, nil) }

type postgres struct{ *Service }

func (p postgres) Ping(ctx context.Context) error { return p.pool.Ping(ctx) }

func (p postgres) Tenant(ctx context.Context, ref string) (queue.Tenant, error) {
	return queue.FindTenant(ctx, p.pool, ref)
}

func (p postgres) Profile(ctx context.Context, tenantID, model, ref string) (protocol.Config, error) {
	return tenant.Settings(ctx, p.pool, tenantID, model, ref)
}

func (p postgres) Waits(ctx context.Context, tenants []string) (map[string]protocol.Wait, error) {
	return queue.Waits(ctx, p.pool, tenants)
}

func (p postgres) Depth(ctx context.Context, tenant string) (protocol.Queue, error) {
	return queue.Depth(ctx, p.pool, tenant)
}

func (p postgres) Standings(ctx context.Context, ids ...string) ([]queue.Standing, error) {
	return queue.Standings(ctx, p.pool, ids...)
}

func (p postgres) Bodies(ctx context.Context, id string, kinds ...lease.Body) (journal.State, map[lease.Body]journal.Blob, error) {
	return journal.Bodies(ctx, p.pool, id, kinds...)
}

func (p postgres) Events(ctx context.Context, after map[string]int64) (map[string][]journal.Event, error) {
	return journal.Events(ctx, p.pool, after)
}

func (p postgres) Log(ctx context.Context, id string) (string, error) {
	return queue.Log(ctx, p.pool, id)
}

func (p postgres) List(ctx context.Context, search journal.Search) ([]string, error) {
	return journal.List(ctx, p.pool, search)
}

func (p postgres) Match(ctx context.Context, tenant, ref string, limit int) ([]string, error) {
	return journal.Match(ctx, p.pool, tenant, ref, limit)
}

func (p postgres) Keyed(ctx context.Context, tenant, key string) (id string, digest []byte, err error) {
	err = p.pool.QueryRow(ctx, `SELECT dataset_id, digest FROM idempotency_keys WHERE tenant_id = $1 AND key = $2 AND expires_at > now()`,
		tenant, key).Scan(&id, &digest)
	if errors.Is(err, pgx.ErrNoRows) {
		return "", nil, nil
	}
	return id, digest, err
}

func (p postgres) Insert(ctx context.Context, b Birth) (journal.State, error) {
	var created journal.Change
	err := p.transact(ctx, func(t *transaction) (err error) {
		origin := b.Command.Origin
		journal.Put(&t.Batch, origin.ID, lease.BodyRequest, 1, b.Request)
		idempotencyKey{b.Key, b.Digest}.take(&t.Batch, origin.Tenant, origin.ID)
		if b.Supersedes != "" {
			if err := t.supersede(ctx, b.Supersedes, origin.ID); err != nil {
				return err
			}
		}
		created, err = t.apply(journal.State{}, b.Tenant.Now, b.Command, nil)
		if b.Tenant.Metered {
			t.countSubmit(origin.Tenant)
		}
		return err
	})
	return created.After, err
}

func (p postgres) Change(ctx context.Context, ref Ref, choose func(time.Time) journal.Command) (journal.State, error) {
	return p.change(ctx, ref, func(_ *transaction, _ journal.State, now time.Time) (journal.Command, error) { return choose(now), nil })
}

func (p postgres) Terminate(ctx context.Context, ref Ref, force bool) (journal.State, error) {
	return p.change(ctx, ref, func(t *transaction, state journal.State, _ time.Time) (journal.Command, error) {
		if err := t.auditTerminate(ctx, ref, state); err != nil {
			return nil, err
		}
		usage, err := t.lastWord(ctx, state)
		return journal.Terminate{Reason: lease.ReasonTerminated, Force: force, Usage: usage}, err
	})
}
