package runner

import (
	"context"
	"time"

	"satisfactory/internal/lease"
	"satisfactory/internal/nap"
	"satisfactory/protocol"
)

// Channel is all that a worker knows of the world. Every call is safe to repeat after a lost reply. One about a lease
// that has ended gives a *protocol.Error with the code conflict.
type Channel interface {
	Register(ctx context.Context, worker lease.Worker) (lease.Terms, error)
	// Claim gives nil if no work came in time.
	Claim(ctx context.Context, claim lease.Claim) (*lease.Lease, error)
	Fetch(ctx context.Context, ref lease.Ref, body lease.Body) ([]byte, error)
	Phase(ctx context.Context, phase lease.Phase) error
	Report(ctx context.Context, report lease.Report) (recorded bool, err error)
	// Heartbeat renews at once, and holds its answer until there is an order or beat.Wait is over.
	Heartbeat(ctx context.Context, beat lease.Beat) (lease.Orders, error)
	Complete(ctx context.Context, end lease.End) error
	Fail(ctx context.Context, end lease.End) error
	Release(ctx context.Context, end lease.End) error
	Deregister(ctx context.Context, worker lease.Worker) error
}

const (
	firstRetry = 50 * time.Millisecond
	// longestCall is the most that a call is given, however often it has run out of time.
	longestCall = 5 * time.Minute
)

// retry repeats a call until it gets an answer that repeating would not change, or ctx ends. A try is cut off well
// within a lease, in case its connection has stalled; one that was cut off is given longer next time, in case its body
// is large.
func (r *runner) retry(ctx context.Context, name string, call func(context.Context) error) error {
	patience := r.ttl() / 4
	for pause := firstRetry; ; pause = min(2*pause, r.ttl()/20) {
		try, cancel := context.WithTimeout(ctx, patience)
		err := call(try)
		if try.Err() != nil {
			patience = min(2*patience, longestCall)
		}
		cancel()
		if err == nil || refused(err) || name == "register" && unwelcome(err) {
			r.reached()
			return err
		}
		if ctx.Err() == nil {
			r.unreachable(name, err)
		}
		if !nap.For(ctx, pause) {
			return context.Cause(ctx)
		}
	}
}

func fenced(err error) bool { return protocol.HasCode(err, protocol.CodeConflict) }

func refused(err error) bool {
	return fenced(err) || protocol.HasCode(err, protocol.CodeBadRequest) || protocol.HasCode(err, protocol.CodeTooLarge)
}

// unwelcome is true of the answers that mean a wrong address or wrong credentials. They stop a worker from starting,
// but one that has solves to lose keeps trying.
func unwelcome(err error) bool {
	return protocol.HasCode(err, protocol.CodeUnauthorized) || protocol.HasCode(err, protocol.CodeForbidden) || protocol.HasCode(err, protocol.CodeNotFound)
}

// unreachable and reached log an outage once, and not once a call.
func (r *runner) unreachable(call string, err error) {
	if !r.away.Swap(true) {
		r.Logger.Warn("a call failed; solves carry on, and calls are retried", "call", call, "error", err)
	}
}

func (r *runner) reached() {
	if r.away.Swap(false) {
		r.Logger.Info("calls are answered again")
	}
}
