package runner_test

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"satisfactory/internal/lease"
	"satisfactory/internal/models/toy"
	"satisfactory/protocol"
)

// script is a Channel in memory. It hands out the leases that a test queues, fails the calls that the test tells it
// to, and writes down what it is told, with the fake clock's time.
type script struct {
	began  time.Time
	queued chan lease.Lease
	orders chan lease.Orders

	mu       sync.Mutex
	requests map[string][]byte
	failures map[string]error // by the call's name
	calls    []string
	beats    []time.Duration
	tokens   []string
	log      map[int]string
	last     lease.Usage
}

func newScript() *script {
	return &script{
		began: time.Now(), queued: make(chan lease.Lease, 10), orders: make(chan lease.Orders),
		requests: map[string][]byte{}, failures: map[string]error{}, log: map[int]string{},
	}
}

// queue offers a dataset. A lease's token is its dataset's id.
func (s *script) queue(id string, input *toy.Input, adjust ...func(*lease.Lease)) {
	granted := lease.Lease{Ref: lease.Ref{Dataset: id, Epoch: 1, Token: id}, Model: "toy", Mode: lease.ModeFull, Solve: true, TTL: lease.DefaultTTL}
	for _, change := range adjust {
		change(&granted)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests[id] = input.Request()
	s.queued <- granted
}

// errStall makes a call hang until it is given up.
var errStall = fmt.Errorf("stalled")

// fail makes the named calls give err, until it is called again with nil.
func (s *script) fail(err error, calls ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, call := range calls {
		s.failures[call] = err
	}
}

// story is the calls that were answered, but for heartbeats, fetches and those named.
func (s *script) story(without ...string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return strings.Join(slices.DeleteFunc(slices.Clone(s.calls), func(call string) bool {
		return slices.Contains(append(without, "heartbeat", "fetch"), strings.Fields(call)[1])
	}), "; ")
}

func (s *script) note(ctx context.Context, call string, progress lease.Progress, detail string) error {
	s.mu.Lock()
	err := cmp.Or(ctx.Err(), s.failures[call])
	if err == nil {
		s.calls = append(s.calls, strings.TrimSpace(fmt.Sprint(time.Since(s.began), " ", call, " ", progress.Dataset, " ", detail)))
		s.hear(progress)
	}
	s.mu.Unlock()
	if err == errStall { //nolint:errorlint // it is never wrapped
		<-ctx.Done()
	}
	return err
}

func (s *script) hear(progress lease.Progress) {
	s.last = s.last.Max(progress.Usage)
	for _, line := range progress.Log {
		s.log[line.N] = line.Text
	}
}

func (s *script) Register(ctx context.Context, _ lease.Worker) (lease.Terms, error) {
	return lease.Terms{TTL: lease.DefaultTTL}, s.note(ctx, "register", lease.Progress{}, "")
}

func (s *script) Deregister(ctx context.Context, _ lease.Worker) error {
	return s.note(ctx, "deregister", lease.Progress{}, "")
}

func (s *script) Claim(ctx context.Context, claim lease.Claim) (*lease.Lease, error) {
	s.mu.Lock()
	s.tokens = append(s.tokens, claim.Token)
	err := s.failures["claim"]
	s.mu.Unlock()
	if err != nil {
		return nil, err
	}
	select {
	case granted := <-s.queued:
		return &granted, s.note(ctx, "claim", lease.Progress{Ref: granted.Ref}, "")
	case <-time.After(claim.Wait):
		return nil, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (s *script) Fetch(ctx context.Context, ref lease.Ref, body lease.Body) ([]byte, error) {
	err := s.note(ctx, "fetch", lease.Progress{Ref: ref}, "")
	if body == lease.BodyPlan {
		return []byte("[[0,1,2],[]]"), err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.requests[ref.Dataset], err
}

func (s *script) Phase(ctx context.Context, phase lease.Phase) error {
	return s.note(ctx, "phase", phase.Progress, string(protocol.Validated(phase.Check.Issues).Status))
}

func (s *script) Report(ctx context.Context, report lease.Report) (bool, error) {
	return true, s.note(ctx, "report", report.Progress, fmt.Sprint(report.Solution.KPIs["placed"], " placed"))
}

func (s *script) Heartbeat(ctx context.Context, beat lease.Beat) (lease.Orders, error) {
	if err := s.note(ctx, "heartbeat", lease.Progress{}, ""); err != nil {
		return nil, err
	}
	s.mu.Lock()
	s.beats = append(s.beats, time.Since(s.began))
	for _, held := range beat.Held {
		s.hear(held.Progress)
	}
	s.mu.Unlock()
	select {
	case orders := <-s.orders:
		return orders, nil
	case <-time.After(beat.Wait):
		return nil, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (s *script) Complete(ctx context.Context, end lease.End) error {
	return s.note(ctx, "complete", end.Progress, "")
}

func (s *script) Fail(ctx context.Context, end lease.End) error {
	return s.note(ctx, "fail", end.Progress, end.Message)
}

func (s *script) Release(ctx context.Context, end lease.End) error {
	return s.note(ctx, "release", end.Progress, string(end.Reason))
}
