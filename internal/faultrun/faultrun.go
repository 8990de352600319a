// Package faultrun puts real sat processes and a real Postgres through crashes, freezes and broken networks while
// datasets flow, and then checks that nothing was lost. All of it runs on loopback. Tests and benchmarks use it; the
// product does not.
package faultrun

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"satisfactory/internal/format"
	"satisfactory/internal/nap"
	"satisfactory/internal/service"
	"satisfactory/protocol"
)

const (
	leaseTTL       = 2 * time.Second
	workers, slots = 3, 2
	limitedTenant  = "limited"
	tenantLimit    = 3
	// patience is how long anything may take that should take a few lease lengths, on a machine that is very busy.
	patience = 2 * time.Minute
)

// Options describe a run. The seed fixes the datasets and the faults; how they interleave is up to the machine.
type Options struct {
	// Sat is the binary, and Dir an empty folder for the processes' logs.
	Sat, Dir         string
	Seed             uint64
	Datasets, Faults int
	// Servers, if any, stand behind one address between the workers and Postgres.
	Servers int
	Fsync   bool
	// Hurry skips the minutes that webhooks wait between attempts.
	Hurry bool
}

// Report says what a run went through.
type Report struct {
	Faults   map[string]int
	Statuses map[protocol.Status]int
	// LostLeases expired, Releases were handed back, and Plans were recorded.
	LostLeases, Releases, Plans int
	Deliveries                  Deliveries
	// Broken lists each promise that was not kept.
	Broken []string
}

// run is a cluster with what its user has seen.
type run struct {
	*cluster
	chance   *rand.Rand
	accepted []service.Ref

	mu sync.Mutex
	// seen is the latest frame of each dataset that a live stream gave.
	seen map[string]*protocol.Metadata
}

// Run gives an error if the run itself could not be carried out.
func Run(ctx context.Context, options Options) (report Report, err error) {
	if !Supported {
		return report, fmt.Errorf("the fault run needs Linux: %w", errors.ErrUnsupported)
	}
	r := &run{cluster: &cluster{Options: options}, chance: rand.New(rand.NewPCG(options.Seed, 0)), seen: map[string]*protocol.Metadata{}}
	defer func() { err = errors.Join(err, r.close()) }()
	if err := r.start(ctx); err != nil {
		return report, err
	}
	receiver, err := r.subscribe(ctx)
	if err != nil {
		return report, err
	}
	ctx, stop := context.WithCancel(ctx)
	var watching sync.WaitGroup
	defer watching.Wait()
	defer stop()
	for _, tenant := range []string{service.DefaultTenant, limitedTenant} {
		feed := r.app.Service.Feed(tenant)
		watching.Go(func() { r.watch(ctx, feed) })
	}

	if report.Faults, err = r.storm(ctx); err != nil {
		return report, err
	}
	if err := r.backlogBelow(ctx, 1); err != nil {
		report.Broken = append(report.Broken, "not every dataset ended: "+err.Error())
	} else if err := r.fillEverySlot(ctx); err != nil {
		report.Broken = append(report.Broken, "a slot was lost: "+err.Error())
	}
	receiver.judge(ctx, r.accepted, &report)
	return report, r.judge(ctx, &report)
}

func (r *run) watch(ctx context.Context, feed *service.Stream) {
	defer feed.Close()
	for frame, err := feed.Next(ctx); err == nil; frame, err = feed.Next(ctx) {
		r.mu.Lock()
		r.seen[frame.Metadata.ID] = frame.Metadata
		r.mu.Unlock()
	}
}

// storm keeps a short queue fed, spreads the faults evenly among the datasets, and returns once the last has healed.
func (r *run) storm(ctx context.Context) (struck map[string]int, err error) {
	struck = map[string]int{}
	striking, ctx := errgroup.WithContext(ctx)
	defer func() { err = errors.Join(err, striking.Wait()) }()
	deck, dealt := r.deck(r.chance, r.Faults), 0
	for i := range r.Datasets {
		if err := errors.Join(r.backlogBelow(ctx, 2*workers*slots), r.submitOne(ctx, striking)); err != nil {
			return struck, err
		}
		for ; dealt < (i+1)*r.Faults/r.Datasets; dealt++ {
			fault, target := deck[dealt], &node{name: "Postgres"}
			if fault.on != nil {
				nodes := fault.on(r.cluster)
				target = nodes[r.chance.IntN(len(nodes))]
			}
			// Some faults are over within a lease, and some outlast it.
			length := leaseTTL/4 + time.Duration(r.chance.Int64N(int64(3*leaseTTL/2)))
			if err := r.underWay(ctx); err != nil {
				return struck, err
			}
			struck[fault.name]++
			striking.Go(func() error {
				target.faulted.Lock()
				defer target.faulted.Unlock()
				ctx, cancel := context.WithTimeout(ctx, patience)
				defer cancel()
				r.letItWork(ctx, target)
				if err := fault.strike(ctx, r.cluster, target, length); err != nil {
					return fmt.Errorf("%s on %s: %w", fault.name, target.name, err)
				}
				return nil
			})
		}
	}
	return struck, nil
}

func (r *run) await(ctx context.Context, what, from string, wanted func(count int) bool) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return Until(ctx, what, func() (bool, error) {
		count, err := r.count(ctx, from)
		return wanted(count), err
	})
}

const unfinished = `(SELECT FROM waiting UNION ALL SELECT FROM leases) unfinished`

func (r *run) backlogBelow(ctx context.Context, most int) error {
	return r.await(ctx, "the queue shrinks", unfinished, func(count int) bool { return count < most })
}

// underWay waits until a fault would have something to hit.
func (r *run) underWay(ctx context.Context) error {
	return r.await(ctx, "a solve is under way", `(SELECT WHERE EXISTS (SELECT FROM leases) OR NOT EXISTS (SELECT FROM waiting)) yes`,
		func(count int) bool { return count > 0 })
}

// letItWork gives a worker that is just out of its last fault a moment to take a dataset.
func (r *run) letItWork(ctx context.Context, n *node) {
	ctx, cancel := context.WithTimeout(ctx, leaseTTL/2)
	defer cancel()
	_ = Until(ctx, "it works", func() (bool, error) { // the fault strikes either way
		held, err := r.count(ctx, `leases WHERE worker_id = $1`, n.name)
		return held > 0 || !slices.Contains(r.workers, n), err
	})
}

// submitOne submits a demo problem with a short limit. Now and then it is only to be scored, or is stopped early.
func (r *run) submitOne(ctx context.Context, background *errgroup.Group) error {
	tenant := []string{service.DefaultTenant, service.DefaultTenant, limitedTenant}[r.chance.IntN(3)]
	submission := protocol.Submission{Priority: new(4 + r.chance.IntN(2)), Tags: []string{"storm"}}
	if r.chance.IntN(20) == 0 {
		submission.Operation = protocol.OperationNone
	}
	ref, err := r.submit(ctx, tenant, time.Duration(50+r.chance.IntN(750))*time.Millisecond, submission)
	if after, force := time.Duration(r.chance.IntN(1500))*time.Millisecond, r.chance.IntN(2) == 0; r.chance.IntN(10) == 0 && err == nil {
		background.Go(func() error {
			nap.For(ctx, after)
			return r.terminate(ctx, ref, force)
		})
	}
	return err
}

// submit tries until it is answered, as a client with an idempotency key does.
func (r *run) submit(ctx context.Context, tenant string, limit time.Duration, submission protocol.Submission) (service.Ref, error) {
	m, ref := r.app.Catalog[r.chance.IntN(len(r.app.Catalog))], service.Ref{Tenant: tenant}
	config := protocol.Config{Run: protocol.RunConfig{Seed: new(r.chance.Int64()), Termination: protocol.Termination{SpentLimit: protocol.Duration(limit)}}}
	document, err := format.NewDocument(m, m.Demos[0].Input(), config)
	if err != nil {
		return ref, err
	}
	request, err := document.Request()
	if err != nil {
		return ref, err
	}
	submission.IdempotencyKey = strconv.Itoa(len(r.accepted))
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	err = Until(ctx, "a dataset is accepted", func() (bool, error) {
		dataset, err := r.app.Service.Submit(ctx, tenant, m.Name, request, submission)
		ref.ID = dataset.ID
		return true, err
	})
	r.accepted = append(r.accepted, ref)
	return ref, err
}

func (r *run) terminate(ctx context.Context, ref service.Ref, force bool) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return Until(ctx, ref.ID+" is terminated", func() (bool, error) {
		dataset, err := r.app.Service.Terminate(ctx, ref, force)
		return dataset.Final, err
	})
}

// fillEverySlot shows that all of the workers' slots, and all of the limited tenant's, can still be used at once.
func (r *run) fillEverySlot(ctx context.Context) (err error) {
	first := len(r.accepted)
	for i := range workers * slots {
		tenant := service.DefaultTenant
		if i < tenantLimit {
			tenant = limitedTenant
		}
		if _, err := r.submit(ctx, tenant, time.Hour, protocol.Submission{}); err != nil {
			return err
		}
	}
	err = r.await(ctx, "every slot is busy", "leases", func(count int) bool { return count == workers*slots })
	for _, ref := range r.accepted[first:] {
		err = errors.Join(err, r.terminate(ctx, ref, false))
	}
	return err
}
