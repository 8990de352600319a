package webhook

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"
)

const (
	// workers is how many jobs one process works at once.
	workers = 2000
	// A tenant always gets one worker. It gets another only while it holds less than one part in shares of those that
	// are free beyond the reserve, so tenants whose receivers hang divide the rest among themselves.
	shares, reserve = 3, 500
	// laneWidth is how many requests one webhook gets at once from one process.
	laneWidth = 16
	// patience is how long a job keeps one of River's workers while it waits for its lane.
	patience = 500 * time.Millisecond
	// farthest bounds how long a job is put off, so that a receiver that recovers soon has its backlog.
	farthest = 2 * time.Minute
)

// lanes keep a slow receiver, or a tenant with many, from taking every worker. A job whose lane is full goes back to the queue, for the time
// at which its turn should have come, so a backlog costs the others next to nothing.
type lanes struct {
	mu   sync.Mutex
	open map[string]*lane
	// held counts the users of each tenant's lanes, and taken those of all.
	held  map[string]int
	taken int
}

type lane struct {
	slots chan struct{}
	// users hold a slot or wait for one.
	users int
	// pace is the time from one free slot to the next, judged by the last attempt or, while it is full, by how long
	// none has ended.
	pace  time.Duration
	moved time.Time
	// booked is the turn of the last job that was put off.
	booked time.Time
}

// enter waits briefly for a slot in a webhook's lane. It gives either leave, or how long to put the job off.
func (ls *lanes) enter(ctx context.Context, job Job) (leave func(), later time.Duration) {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	if ls.open == nil {
		ls.open, ls.held = map[string]*lane{}, map[string]int{}
	}
	l, held := ls.open[job.Webhook], ls.held[job.Tenant]
	switch overShare := held > 0 && held*shares >= workers-reserve-ls.taken; {
	case overShare && l == nil:
		return nil, patience + rand.N(attemptTimeout)
	case overShare:
		return nil, l.book()
	case l == nil:
		l = &lane{slots: make(chan struct{}, laneWidth), moved: time.Now()}
		ls.open[job.Webhook] = l
	}
	ls.held[job.Tenant]++
	ls.taken++
	exit := func() {
		ls.taken--
		if ls.held[job.Tenant]--; ls.held[job.Tenant] == 0 {
			delete(ls.held, job.Tenant)
		}
		if l.users--; l.users == 0 {
			delete(ls.open, job.Webhook)
		}
	}
	if l.users++; time.Duration(l.users-laneWidth)*l.currentPace() > patience || !ls.wait(ctx, l) {
		exit()
		return nil, l.book()
	}
	began := time.Now()
	l.moved = began
	return func() {
		ls.mu.Lock()
		defer ls.mu.Unlock()
		<-l.slots
		l.pace = time.Since(began) / laneWidth
		exit()
	}, 0
}

// wait is called with the lock held, and gives it up meanwhile.
func (ls *lanes) wait(ctx context.Context, l *lane) (entered bool) {
	ls.mu.Unlock()
	defer ls.mu.Lock()
	select {
	case l.slots <- struct{}{}:
		return true
	case <-time.After(patience):
	case <-ctx.Done():
	}
	return false
}

func (l *lane) currentPace() time.Duration { return max(l.pace, time.Since(l.moved)/laneWidth) }

func (l *lane) book() time.Duration {
	later := max(time.Until(l.booked), patience) + l.currentPace()
	if later > farthest {
		return farthest/2 + rand.N(farthest/2)
	}
	l.booked = time.Now().Add(later)
	return later
}
