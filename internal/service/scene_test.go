package service_test

import (
	"crypto/rand"
	"testing"
	"time"

	"satisfactory/internal/app"
	"satisfactory/internal/app/apptest"
	"satisfactory/internal/lease"
	"satisfactory/internal/models/toy"
	"satisfactory/internal/service"
	"satisfactory/model"
	"satisfactory/protocol"

	. "satisfactory/internal/expect"
)

const tenant = service.DefaultTenant

// scene is a service on a fresh database, whose test plays the workers by hand.
type scene struct {
	*service.Service
	t    *testing.T
	app  *app.App
	desk service.Desk
}

func newScene(t *testing.T) *scene {
	t.Parallel()
	return sceneOn(t, app.Options{LeaseTTL: time.Hour})
}

func sceneOn(t *testing.T, options app.Options) *scene {
	a := apptest.Open(t, options)
	return &scene{Service: a.Service, t: t, app: a, desk: a.Service.Desk()}
}

func ref(id string) service.Ref { return service.Ref{Tenant: tenant, ID: id} }

func (s *scene) sql(query string) { Must(s.app.Pool.Exec(s.t.Context(), query)) }

func (s *scene) count(from string) (n int) {
	Check(s.app.Pool.QueryRow(s.t.Context(), "SELECT count(*) FROM "+from).Scan(&n))
	return n
}

func (s *scene) submit(input *toy.Input, submission protocol.Submission) string {
	return Must(s.Submit(s.t.Context(), tenant, "toy", input.Request(), submission)).ID
}

func (s *scene) submitAs(tenant string) string {
	return Must(s.Submit(s.t.Context(), tenant, "toy", toy.New(3).Request(), protocol.Submission{})).ID
}

func (s *scene) metadata(id string) protocol.Metadata {
	return Must(s.Metadata(s.t.Context(), service.Ref{Tenant: service.AnyTenant, ID: id}))
}

func worker(id string) lease.Worker {
	return lease.Worker{ID: id, Instance: id, Models: []string{"toy"}, Slots: 100}
}

func (s *scene) claim(w lease.Worker) *lease.Lease {
	return Must(s.desk.Claim(s.t.Context(), lease.Claim{Worker: w, Token: rand.Text()}))
}

// report offers a plan that has the first jobs in bin 1, with a medium score that says how many.
func (s *scene) report(l *lease.Lease, placed int) (bool, error) {
	plan := model.Plan{{}, {}}
	for job := range placed {
		plan[0] = append(plan[0], int32(job))
	}
	solution := lease.Solution{Plan: plan, Score: protocol.Score{Medium: int64(placed)}}
	return s.desk.Report(s.t.Context(), lease.Report{Progress: lease.Progress{Ref: l.Ref}, Solution: solution})
}

func (s *scene) complete(l *lease.Lease) error {
	return s.desk.Complete(s.t.Context(), lease.End{Progress: lease.Progress{Ref: l.Ref}})
}

// lapse makes every lease overdue, and short enough for Postgres to have been up for longer.
func (s *scene) lapse() { s.sql(`UPDATE leases SET expires_at = now() - interval '1 s', ttl = '1 ms'`) }
