package faultrun

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"strings"
	"sync"
	"syscall"
	"time"

	"satisfactory/internal/service"
	"satisfactory/protocol"
)

const (
	// retriedWithin is the promise about a delivery that a crash cut off.
	retriedWithin = 2 * time.Minute
	// crashes is about how many times in a run a server is killed in mid-delivery.
	crashes = 4
)

// Deliveries says how a run's webhooks fared.
type Deliveries struct {
	Delivered, Refused, CutOff int
	// LongestGap is the longest time from a crash to the next attempt at the delivery that it cut off.
	LongestGap time.Duration
}

// receiver refuses a third of its requests at random, and now and then kills the server that is waiting for its answer.
type receiver struct {
	*cluster
	mu     sync.Mutex
	chance *rand.Rand
	Deliveries
	// By dataset.
	tries    map[string]int
	cutAt    map[string]time.Time
	accepted map[string]protocol.Status
}

// webhookSettings let a server reach the receiver, and make its links say which server it is.
func webhookSettings(name string) []string {
	return []string{"SAT_WEBHOOK_ALLOW=127.0.0.1", "SAT_PUBLIC_URL=http://" + name}
}

// subscribe starts a receiver for both tenants. It gives nil if there is no server to deliver.
func (c *cluster) subscribe(ctx context.Context) (*receiver, error) {
	if c.Servers == 0 {
		return nil, nil
	}
	listener, err := net.Listen("tcp", anyLoopbackPort)
	if err != nil {
		return nil, err
	}
	c.closers = append(c.closers, listener.Close)
	var secrets []string
	for _, tenant := range []string{service.DefaultTenant, limitedTenant} {
		hook, err := c.app.Webhooks.Create(ctx, tenant, protocol.Webhook{URL: "http://" + listener.Addr().String()})
		if err != nil {
			return nil, err
		}
		secrets = append(secrets, hook.Secret)
	}
	r := &receiver{
		cluster: c, chance: rand.New(rand.NewPCG(c.Seed, 1)),
		tries: map[string]int{}, cutAt: map[string]time.Time{}, accepted: map[string]protocol.Status{},
	}
	go http.Serve(listener, protocol.RequireSignature(secrets...)(r)) //nolint:errcheck // it ends with its listener
	return r, nil
}

func (r *receiver) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	var event protocol.Event
	if json.NewDecoder(request.Body).Decode(&event) != nil {
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	if status := r.answer(event.Data); status != 0 {
		w.WriteHeader(status)
		return
	}
	for _, server := range r.servers {
		if strings.HasPrefix(event.Data.OutputLink, "http://"+server.name+"/") {
			<-server.Signal(syscall.SIGKILL)
		}
	}
}

// answer gives 0 for a crash. A third try is always accepted, since the pauses go on to last hours.
func (r *receiver) answer(dataset protocol.EventData) (status int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if cut, ok := r.cutAt[dataset.ID]; ok {
		r.LongestGap = max(r.LongestGap, time.Since(cut))
		delete(r.cutAt, dataset.ID)
	}
	r.tries[dataset.ID]++
	switch tries := r.tries[dataset.ID]; {
	case tries == 1 && len(r.tries)%(r.Datasets/crashes+1) == 0:
		r.cutAt[dataset.ID], r.CutOff = time.Now(), r.CutOff+1
		return 0
	case tries < 3 && r.chance.IntN(3) == 0:
		r.Refused++
		return http.StatusServiceUnavailable
	}
	r.accepted[dataset.ID] = dataset.Status
	return http.StatusNoContent
}

// judge waits for the last deliveries, and checks that every dataset's end was told.
func (r *receiver) judge(ctx context.Context, datasets []service.Ref, report *Report) {
	if r == nil {
		return
	}
	waiting, cancel := context.WithTimeout(ctx, retriedWithin+patience)
	defer cancel()
	var hurried time.Time
	if err := Until(waiting, "no delivery is pending", func() (bool, error) {
		if r.Hurry && time.Since(hurried) > 2*time.Second {
			hurried = time.Now()
			r.hurry(waiting)
		}
		pending, err := r.count(waiting, `deliveries WHERE status <> 'delivered'`)
		return pending == 0, err
	}); err != nil {
		report.Broken = append(report.Broken, err.Error())
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, ref := range datasets {
		if dataset, err := r.app.Service.Metadata(ctx, ref); err != nil || dataset.SolverStatus != r.accepted[ref.ID] {
			report.Broken = append(report.Broken, fmt.Sprintf("%s: it ended as %q, and the receiver has %q", ref.ID, dataset.SolverStatus, r.accepted[ref.ID]))
		}
	}
	if r.LongestGap > retriedWithin {
		report.Broken = append(report.Broken, fmt.Sprintf("a delivery that a crash cut off was tried again after %s", r.LongestGap))
	}
	r.Delivered = len(r.accepted)
	report.Deliveries = r.Deliveries
}

// hurry ends the pauses between attempts, and makes the jobs that crashes left behind look old. River's leader rescues
// them every 30 s and when it takes office, so an election is called as well.
func (r *receiver) hurry(ctx context.Context) {
	_, _ = r.app.Pool.Exec(ctx, `
		UPDATE deliveries SET next_at = now() WHERE status = 'pending';
		UPDATE river_job SET state = 'available', scheduled_at = now() WHERE queue = 'webhooks' AND state IN ('available', 'scheduled', 'retryable');
		UPDATE river_job SET attempted_at = attempted_at - interval '1 hour' WHERE queue = 'webhooks' AND state = 'running';
		DELETE FROM river_leader WHERE elected_at < now() - interval '3 s'`) // it is done again if it fails
}
