package queue

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	"satisfactory/internal/certs"
	"satisfactory/internal/faultrun"
	"satisfactory/internal/service"
	"satisfactory/protocol"
)

// submitToClaim times from before the submit until the submitter's own stream shows the claim.
func submitToClaim(ctx context.Context, s *stage) error {
	feed := s.Service.Feed(service.DefaultTenant)
	defer feed.Close()
	request, err := s.demo()
	if err == nil {
		_, err = s.Worker(ctx, "w1")
	}
	if err != nil {
		return err
	}
	latencyHeader()
	return measure("submit to claim", 100, 10*time.Millisecond, median, func() (took time.Duration, err error) {
		time.Sleep(20 * time.Millisecond)
		began := time.Now()
		_, err = s.Service.Submit(ctx, service.DefaultTenant, s.Catalog[0].Name, request, protocol.Submission{Operation: protocol.OperationNone})
		for err == nil {
			var frame service.Frame
			if frame, err = feed.Next(ctx); err != nil || frame.Metadata.Final {
				break
			}
			if frame.Metadata.WorkerID != "" && took == 0 {
				took = time.Since(began)
			}
		}
		return took, err
	})
}

// stopping times a way to stop a solve that has been going for a moment.
func (s *stage) stopping(ctx context.Context, stop func(service.Ref) error) func() (time.Duration, error) {
	return func() (time.Duration, error) {
		ref, err := s.solving(ctx)
		if err != nil {
			return 0, err
		}
		time.Sleep(50 * time.Millisecond)
		began := time.Now()
		err = stop(ref)
		took := time.Since(began)
		if dataset, unread := s.Service.Metadata(ctx, ref); err == nil && dataset.SolverStatus != protocol.StatusCompleted {
			err = errors.Join(unread, fmt.Errorf("it is %s", dataset.SolverStatus))
		}
		return took, err
	}
}

func stopToFinal(ctx context.Context, s *stage) error {
	if _, err := s.Worker(ctx, "w1"); err != nil {
		return err
	}
	latencyHeader()
	return measure("the whole of sat stop", 20, 100*time.Millisecond, worst, s.stopping(ctx, func(ref service.Ref) error { return s.Command(ctx, "stop", ref.ID) }))
}

// stopOverHTTP times until the dataset is final, which is after the order has reached the worker and been obeyed.
func stopOverHTTP(ctx context.Context, s *stage) error {
	files, err := certs.Generate(filepath.Join(s.Scratch, "stop-http"))
	if err != nil {
		return err
	}
	address, err := faultrun.FreeAddress()
	if err != nil {
		return err
	}
	_, serving := s.Start("server", []string{s.Setting()}, faultrun.ServeArgs(address, files.Server)...)
	_, working := s.Start("w1", nil, "work", "--id", "w1", "--url", "https://"+address, "--ca", files.Worker.CA, "--cert", files.Worker.Cert, "--key", files.Worker.Key)
	if err := errors.Join(serving, working, s.Joined(ctx, "w1")); err != nil {
		return err
	}
	latencyHeader()
	return measure("terminate to final, over mutual TLS", 20, 200*time.Millisecond, worst, s.stopping(ctx, func(ref service.Ref) error {
		_, err := s.Service.Terminate(ctx, ref, false)
		return err
	}))
}

// handover passes one solve back and forth between two workers. The next worker is solving once it has logged its
// first plan.
func handover(ctx context.Context, s *stage) (err error) {
	workers := map[string]*faultrun.Process{}
	for _, id := range []string{"w1", "w2"} {
		if workers[id], err = s.Worker(ctx, id); err != nil {
			return err
		}
	}
	ref, err := s.solving(ctx)
	if err != nil {
		return err
	}
	passing := func(away func(id string) error) func() (time.Duration, error) {
		return func() (time.Duration, error) {
			held, err := s.Service.Metadata(ctx, ref)
			if err != nil {
				return 0, err
			}
			began := time.Now()
			err = errors.Join(away(held.WorkerID),
				s.Until(ctx, `EXISTS (SELECT FROM log_lines WHERE dataset_id = $1 AND epoch > $2 AND line LIKE '% best %')`, ref.ID, held.Attempt))
			took := time.Since(began)
			err = errors.Join(err, s.Joined(ctx, held.WorkerID))
			_, undraining := s.Service.Undrain(ctx, held.WorkerID)
			return took, errors.Join(err, undraining)
		}
	}
	latencyHeader()
	return errors.Join(
		measure("sat drain to another worker solving", 10, 250*time.Millisecond, worst, passing(func(id string) error { return s.Command(ctx, "drain", id) })),
		measure("SIGTERM to another worker solving", 10, 250*time.Millisecond, worst, passing(func(id string) error {
			<-workers[id].Signal(syscall.SIGTERM)
			return nil
		})))
}

// expiry kills a worker that is River's leader, or is not, and times from its lease's deadline to the dataset's next claim.
func expiry(ctx context.Context, s *stage) error {
	const shortLease = "SAT_LEASE_TTL=1s"
	dying := func(leader bool) func() (time.Duration, error) {
		return func() (late time.Duration, err error) {
			_, err = s.Pool.Exec(ctx, `TRUNCATE river_leader, workers`)
			first, starting := s.Worker(ctx, "w1", shortLease)
			err = errors.Join(err, starting, s.Until(ctx, `EXISTS (SELECT FROM river_leader)`))
			second, starting := s.Worker(ctx, "w2", shortLease)
			victim, heir := first, "w2"
			if !leader {
				victim, heir = second, "w1"
			}
			_, draining := s.Service.Drain(ctx, heir)
			ref, solving := s.solving(ctx)
			_, undraining := s.Service.Undrain(ctx, heir)
			if err := errors.Join(err, starting, draining, solving, undraining); err != nil {
				return 0, err
			}
			time.Sleep(rand.N(500 * time.Millisecond)) // so that deaths fall anywhere between two sweeps
			exited, up := victim.Down(syscall.SIGKILL)
			<-exited
			var deadline time.Time
			err = errors.Join(
				s.Pool.QueryRow(ctx, `SELECT expires_at FROM leases WHERE dataset_id = $1`, ref.ID).Scan(&deadline),
				s.Until(ctx, `EXISTS (SELECT FROM leases WHERE dataset_id = $1 AND worker_id = $2)`, ref.ID, heir))
			late = time.Since(deadline)
			up()
			_, stopping := s.Service.Terminate(ctx, ref, true)
			return late, errors.Join(err, stopping, s.StopProcesses())
		}
	}
	latencyHeader()
	return errors.Join(
		measure("expiry to claimed again", 4, time.Second, worst, dying(false)),
		measure("the same when River's leader died", 4, time.Second, worst, dying(true)))
}

// heartbeats has the database note when each beat arrives, while a solve runs on every core.
func heartbeats(ctx context.Context, s *stage) error {
	const beats, interval = 50, 200 * time.Millisecond
	_, err := s.Worker(ctx, "w1", fmt.Sprint("SAT_SLOTS=", runtime.NumCPU()), "SAT_HEARTBEAT="+interval.String())
	for range runtime.NumCPU() {
		_, solving := s.solving(ctx)
		err = errors.Join(err, solving)
	}
	_, noting := s.Pool.Exec(ctx, `
		CREATE TABLE beats (gap interval);
		CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO beats VALUES (NEW.last_seen - OLD.last_seen); RETURN NULL; END';
		CREATE TRIGGER note AFTER UPDATE ON workers FOR EACH ROW EXECUTE FUNCTION note()`)
	time.Sleep(beats * interval)
	var gaps []time.Duration
	if err := errors.Join(err, noting, s.Until(ctx, `(SELECT count(*) FROM beats) >= $1`, beats),
		s.Pool.QueryRow(ctx, `SELECT array_agg(gap) FROM beats`).Scan(&gaps)); err != nil {
		return err
	}
	latencyHeader()
	return measure("a heartbeat's lateness", len(gaps), 250*time.Millisecond, worst, func() (late time.Duration, _ error) {
		late, gaps = gaps[0]-interval, gaps[1:]
		return late, nil
	})
}
