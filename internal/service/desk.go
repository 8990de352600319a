package service

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"
	"unicode"

	"github.com/jackc/pgx/v5"

	"satisfactory/internal/journal"
	"satisfactory/internal/lease"
	"satisfactory/internal/queue"
	"satisfactory/protocol"
)

const (
	maxIDLength = 128
	maxSlots    = 100_000
)

// Desk answers workers. Each call is safe to repeat, and one about a lease that has ended is a conflict.
type Desk struct{ service *Service }

// Desk is the service as workers see it.
func (s *Service) Desk() Desk { return Desk{s} }

func checkWorker(w lease.Worker) error {
	switch {
	case w.ID == "" || len(w.ID) > maxIDLength || strings.ContainsFunc(w.ID, unicode.IsControl):
		return badRequest("a worker's id is from 1 to %d bytes of text on one line", maxIDLength)
	case w.Slots < 1 || w.Slots > maxSlots:
		return badRequest("a worker has from 1 to %d slots", maxSlots)
	case len(w.Models) == 0:
		return badRequest("a worker needs at least one model")
	}
	return nil
}

// Register notes that a worker is alive, for one lease length.
func (d Desk) Register(ctx context.Context, worker lease.Worker) (lease.Terms, error) {
	if err := checkWorker(worker); err != nil {
		return lease.Terms{}, err
	}
	var batch pgx.Batch
	queue.Touch(&batch, worker, d.service.LeaseTTL)
	return lease.Terms{TTL: d.service.LeaseTTL}, d.send(ctx, &batch)
}

func (d Desk) send(ctx context.Context, batch *pgx.Batch) error {
	return classify(d.service.pool.SendBatch(ctx, batch).Close())
}

// Deregister forgets a worker, and releases what it still holds: a claim whose answer it never got.
func (d Desk) Deregister(ctx context.Context, worker lease.Worker) error {
	var batch pgx.Batch
	queue.Leave(&batch, worker)
	if err := d.send(ctx, &batch); err != nil {
		return err
	}
	defer d.service.AnnounceWork() // for a standby
	holdings, err := queue.Holdings(ctx, d.service.pool, worker)
	for _, holding := range holdings {
		release := lease.End{Progress: lease.Progress{Ref: holding.Ref}, Reason: lease.ReasonShutdown}
		if failed := d.Release(ctx, release); !protocol.HasCode(failed, protocol.CodeConflict) {
			err = errors.Join(err, failed)
		}
	}
	return classify(err)
}

// Fetch reads a body of a dataset that the caller holds.
func (d Desk) Fetch(ctx context.Context, ref lease.Ref, body lease.Body) ([]byte, error) {
	state, blobs, err := journal.Bodies(ctx, d.service.pool, ref.Dataset, body)
	switch {
	case errors.Is(err, pgx.ErrNoRows) || err == nil && !state.Holds(ref):
		return nil, journal.Fenced(ref)
	case err != nil:
		return nil, classify(err)
	case blobs[body] == nil:
		return nil, badRequest("%s has no %.20s", ref.Dataset, body)
	}
	return blobs[body].Unpack()
}

// Phase records the check of the input, and that the search is being set up.
func (d Desk) Phase(ctx context.Context, phase lease.Phase) error {
	issues, err := json.Marshal(phase.Check.Issues)
	if err == nil {
		_, err = d.work(ctx, phase.Progress, journal.Check(phase.Check), journal.Pack(issues))
	}
	return err
}

// Report offers a plan, and says whether it was recorded.
func (d Desk) Report(ctx context.Context, report lease.Report) (recorded bool, err error) {
	plan, err := json.Marshal(report.Solution.Plan)
	if err != nil {
		return false, err
	}
	recorded, err = d.work(ctx, report.Progress, journal.Report{Score: report.Solution.Score, KPIs: report.Solution.KPIs}, journal.Pack(plan))
	if protocol.HasCode(err, protocol.CodeConflict) {
		d.service.Counters.RefusedReports.Add(1)
	}
	return recorded, err
}

// Complete ends a dataset with its best plan.
func (d Desk) Complete(ctx context.Context, end lease.End) error {
	_, err := d.work(ctx, end.Progress, journal.Complete{}, nil)
	return err
}

// Fail ends a dataset as failed.
func (d Desk) Fail(ctx context.Context, end lease.End) error {
	_, err := d.work(ctx, end.Progress, journal.Fail{Message: lease.Redact(end.Message)}, nil)
	return err
}

// Release hands a dataset back to the queue. It is not a lost lease.
func (d Desk) Release(ctx context.Context, end lease.End) error {
	if end.Reason != lease.ReasonShutdown && end.Reason != lease.ReasonDrained {
		return badRequest("the reason for a release is %s or %s", lease.ReasonShutdown, lease.ReasonDrained)
	}
	_, err := d.work(ctx, end.Progress, journal.Release{Reason: end.Reason}, nil)
	return err
}

func (d Desk) work(ctx context.Context, progress lease.Progress, act journal.Act, blob journal.Blob) (changed bool, err error) {
	err = d.service.transact(ctx, func(t *transaction) error {
		state, now, err := journal.Lock(ctx, t, progress.Dataset)
		if errors.Is(err, pgx.ErrNoRows) {
			return journal.Fenced(progress.Ref)
		}
		if err != nil {
			return err
		}
		queue.AppendLog(&t.Batch, progress)
		change, err := t.apply(state, now, journal.Work{Ref: progress.Ref, Usage: progress.Usage, Act: act}, blob)
		changed = len(change.Events) > 0
		return err
	})
	return changed && err == nil, err
}

// Heartbeat renews a worker's leases at once, and then holds its answer for up to beat.Wait. It answers early when it
// has an order, and also when it has news of a lease that the beat does not name, so that the worker asks again.
func (d Desk) Heartbeat(ctx context.Context, beat lease.Beat) (lease.Orders, error) {
	s := d.service
	if err := checkWorker(beat.Worker); err != nil {
		return nil, err
	}
	deadline := time.Now().Add(min(beat.Wait, s.LeaseTTL/4))
	var news <-chan struct{}
	if beat.Wait > 0 {
		var unsubscribe func()
		news, unsubscribe = s.bus.Signal(topicWorker + beat.Worker.ID)
		defer unsubscribe()
	}
	var batch pgx.Batch
	queue.Renew(&batch, beat.Held)
	queue.Touch(&batch, beat.Worker, s.LeaseTTL)
	if err := d.send(ctx, &batch); err != nil {
		return nil, err
	}
	for heard := false; ; {
		holdings, err := queue.Holdings(ctx, s.pool, beat.Worker)
		if err != nil {
			return nil, classify(err)
		}
		if orders := ordersFor(beat, holdings); len(orders) > 0 || heard {
			return orders, nil
		}
		if heard, err = s.pause(ctx, news, time.Until(deadline)); err != nil || time.Until(deadline) <= 0 {
			return lease.Orders{}, err
		}
	}
}

func ordersFor(beat lease.Beat, holdings []queue.Holding) lease.Orders {
	orders, stopping := lease.Orders{}, map[lease.Ref]bool{}
	for _, held := range beat.Held {
		orders[held.Token], stopping[held.Ref] = lease.OrderFenced, held.Stopping
	}
	for _, holding := range holdings {
		switch token := holding.Ref.Token; {
		case holding.Stopping && !stopping[holding.Ref]:
			orders[token] = lease.OrderTerminate
		case holding.Draining && !stopping[holding.Ref]:
			orders[token] = lease.OrderDrain
		default:
			delete(orders, token)
		}
	}
	return orders
}
