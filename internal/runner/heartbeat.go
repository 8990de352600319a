package runner

import (
	"context"
	"time"

	"satisfactory/internal/lease"
	"satisfactory/internal/nap"
)

// beatGap is the least time from one beat to the next, so that orders for a lease that the worker has not heard of yet
// cannot make it spin.
const beatGap = 20 * time.Millisecond

// keepBeating always has one heartbeat out, which renews every lease and comes back with orders or when the next is due.
func (r *runner) keepBeating(ctx context.Context) {
	for pause := firstRetry; ctx.Err() == nil; {
		began := time.Now()
		if err := r.beat(ctx); err != nil {
			if ctx.Err() == nil {
				r.unreachable("heartbeat", err)
			}
			nap.For(ctx, pause)
			pause = min(2*pause, r.ttl()/20)
			continue
		}
		r.reached()
		pause = firstRetry
		nap.For(ctx, beatGap-time.Since(began))
	}
}

func (r *runner) beat(ctx context.Context) error {
	held := r.held()
	beat := lease.Beat{Worker: r.worker, Wait: min(r.Heartbeat, r.ttl()/4), Held: make([]lease.Held, len(held))}
	for i, a := range held {
		beat.Held[i] = lease.Held{Progress: a.progress(), Stopping: a.solving.Err() != nil}
	}
	ctx, cancel := context.WithTimeout(ctx, beat.Wait+r.ttl()/8)
	defer cancel()
	orders, err := r.channel.Heartbeat(ctx, beat)
	if err != nil {
		return err
	}
	for i, a := range held {
		a.delivered(beat.Held[i].Progress)
	}
	for _, a := range r.held() {
		switch orders[a.Token] {
		case lease.OrderTerminate:
			a.stop(errTerminated)
		case lease.OrderDrain:
			a.stop(errDrained)
		case lease.OrderFenced:
			a.fence()
		}
	}
	return nil
}
