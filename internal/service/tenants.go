package service

import (
	"context"

	"satisfactory/internal/journal"
	"satisfactory/internal/queue"
	"satisfactory/internal/tenant"
	"satisfactory/protocol"
)

// Classify turns an error of the database into what a caller may know of it, for use cases that live elsewhere.
func Classify(err error) error { return classify(err) }

// countSubmit makes the transaction fail if its dataset is one more than the tenant may submit. It goes last, because
// the tenant's other submits wait from here until the commit.
func (t *transaction) countSubmit(tenantID string) { tenant.CountSubmit(&t.Batch, tenantID) }

// profile gives the settings of one of a tenant's profiles.
func (s *Service) profile(ctx context.Context, tenantID, model, ref string) (protocol.Config, error) {
	config, err := s.store.Profile(ctx, tenantID, model, ref)
	return config, classify(err)
}

// auditTerminate notes an operator's terminate. A tenant's own is not an act of administration.
func (t *transaction) auditTerminate(ctx context.Context, ref Ref, state journal.State) error {
	if ref.Tenant != AnyTenant || state.Final() {
		return nil
	}
	return t.audit(ctx, state.Tenant, tenant.Act{Action: "dataset.terminate", Target: state.ID})
}

func (t *transaction) audit(ctx context.Context, tenantID string, act tenant.Act) error {
	tx, err := t.Whole(ctx)
	if err != nil {
		return err
	}
	return tenant.Record(ctx, tx, tenantID, act)
}

// storeDraining drains or undrains a worker, and notes it.
func (s *Service) storeDraining(ctx context.Context, id string, draining bool) error {
	act := tenant.Act{Action: "worker.undrain", Target: id}
	if draining {
		act.Action = "worker.drain"
	}
	return s.transact(ctx, func(t *transaction) error {
		if err := queue.SetDraining(ctx, t, id, draining); err != nil {
			return err
		}
		return t.audit(ctx, "", act)
	})
}

// EnforceRetention erases the datasets that ended longer ago than their tenants' retention. A tenant with none loses
// nothing.
func (s *Service) EnforceRetention(ctx context.Context) error {
	for {
		due, err := tenant.PastRetention(ctx, s.pool)
		if err != nil || len(due) == 0 {
			return err
		}
		for _, id := range due {
			if err := s.transact(ctx, func(t *transaction) error { return t.retire(ctx, id) }); err != nil {
				return err
			}
		}
	}
}

// retire looks again under the lock, because a solve may have been asked for since, or the retention lifted.
func (t *transaction) retire(ctx context.Context, id string) error {
	state, now, err := journal.Lock(ctx, t, id)
	if err != nil || !state.Final() {
		return err
	}
	past, err := tenant.Outlived(ctx, t, state.Tenant, state.Ended)
	if past {
		_, err = t.apply(state, now, journal.Erase{}, nil)
	}
	return err
}

// ListEveryones gives an operator a page of one tenant's datasets or, given "", of everyone's.
func (s *Service) ListEveryones(ctx context.Context, tenantID string, statuses []protocol.Status, unfinished bool, paging protocol.Paging) (page protocol.PageOf[protocol.TenantDataset], err error) {
	if err := checkStatuses(statuses); err != nil {
		return page, err
	}
	if len(statuses) == 0 && unfinished {
		statuses = protocol.UnfinishedStatuses()
	} else if len(statuses) == 0 {
		statuses = protocol.Statuses()
	}
	ids, err := journal.ListEveryones(ctx, s.pool, journal.Search{
		Tenant: tenantID, Models: s.Catalog.Names(), Statuses: distinct(statuses), Offset: int64(paging.Offset()), Limit: int64(paging.Size) + 1,
	}, unfinished)
	if err != nil {
		return page, classify(err)
	}
	standings, err := queue.Standings(ctx, s.pool, ids...)
	datasets := make([]protocol.TenantDataset, len(standings))
	for i, standing := range standings {
		datasets[i] = protocol.TenantDataset{TenantID: standing.Tenant, Metadata: standing.Present()}
	}
	return protocol.NewPage(datasets, paging), classify(err)
}
