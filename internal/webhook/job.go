package webhook

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"satisfactory/protocol"
)

const (
	// Queue is River's queue of deliveries. Having its own keeps a slow receiver away from lease expiry.
	Queue = "webhooks"
	// fetchCooldown is the least time between two fetches, and between two of a process's notices of new jobs.
	fetchCooldown = 20 * time.Millisecond
	// keptAttempts bounds the log of a delivery that is retried by hand again and again.
	keptAttempts = 50
)

// QueueConfig says how to work Queue. A job that waits for its receiver costs only a goroutine, so there is room for
// the lanes of many receivers that hang. The poll finds the jobs whose notice fell in a cooldown.
func QueueConfig() river.QueueConfig {
	return river.QueueConfig{MaxWorkers: workers, FetchCooldown: fetchCooldown, FetchPollInterval: 200 * time.Millisecond}
}

// Job is the River job of one round of a delivery.
type Job struct {
	Delivery string `json:"delivery"`
	Webhook  string `json:"webhook"`
	Round    int    `json:"round"`
	Tenant   string `json:"tenant"`
}

// Kind names the job in River's table.
func (Job) Kind() string { return "deliver-webhook" }

// InsertOpts lets River try for as long as it can count. A receiver's failures are the delivery's own attempts, for
// which the job snoozes; River's are crashes and a database that is away, which must not use a delivery up.
func (Job) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: Queue, MaxAttempts: math.MaxInt16}
}

// Worker works Queue.
func (h *Hooks) Worker() river.Worker[Job] { return &worker{Hooks: h} }

type worker struct {
	river.WorkerDefaults[Job]
	*Hooks
}

// NextRetry is soon, where River's own would grow to days.
func (*worker) NextRetry(*river.Job[Job]) time.Time { return time.Now().Add(2 * time.Second) }

// delivery is a job with all that an attempt needs.
type delivery struct {
	Job
	event    protocol.Event
	hook     protocol.Webhook
	attempts []protocol.DeliveryAttempt
	// early is how long it is until the attempt is due.
	early time.Duration
}

func (w *worker) Work(ctx context.Context, job *river.Job[Job]) error {
	leave, later := w.lanes.enter(ctx, job.Args)
	if leave == nil {
		return river.JobSnooze(later)
	}
	defer leave()
	d, err := w.load(ctx, job.Args)
	switch {
	case errors.Is(err, pgx.ErrNoRows): // it is over, or was retried by hand, or its webhook is gone
		return nil
	case err != nil:
		return err
	case d.early > 0: // a crash came between the last attempt's record and its snooze
		return river.JobSnooze(d.early)
	}
	attempt := w.send(ctx, d)
	if attempt.Error != "" && ctx.Err() != nil { // this process is stopping, which is not the receiver's failure
		return river.JobSnooze(0)
	}
	recording, cancel := context.WithTimeout(context.WithoutCancel(ctx), attemptTimeout)
	defer cancel()
	return w.record(recording, d, attempt)
}

func (h *Hooks) load(ctx context.Context, job Job) (delivery, error) {
	d := delivery{Job: job}
	var body []byte
	err := h.pool.QueryRow(ctx, `
		SELECT body, attempts, next_at - now(), settings, secret FROM deliveries d, LATERAL (SELECT * FROM webhooks WHERE id = d.webhook_id OFFSET 0) w
		WHERE d.id = $1 AND round = $2 AND status = 'pending'`, job.Delivery, job.Round,
	).Scan(&body, &d.attempts, &d.early, &d.hook, &d.hook.Secret)
	if err == nil {
		err = json.Unmarshal(body, &d.event)
	}
	return d, err
}

// record stores an attempt and what follows from it, and tells River when the job is next wanted.
func (h *Hooks) record(ctx context.Context, d delivery, attempt protocol.DeliveryAttempt) error {
	// An attempt that a manual retry has overtaken is logged, and decides nothing.
	const store = `
		UPDATE deliveries SET attempts = CASE WHEN jsonb_array_length(attempts) < $6 THEN attempts ELSE attempts - 0 END || $3::jsonb,
			status = CASE WHEN round = $2 THEN $4 ELSE status END, next_at = CASE WHEN round = $2 THEN now() + $5::interval ELSE next_at END
		WHERE id = $1`
	args := func(status protocol.DeliveryStatus, pause *time.Duration) []any {
		return []any{d.Delivery, d.Round, attempt, status, pause, keptAttempts}
	}
	if attempt.Error == "" {
		h.Outcomes.Delivered.Add(1)
		_, err := h.pool.Exec(ctx, store, args(protocol.DeliveryDelivered, nil)...)
		return err
	}
	if made := len(d.attempts); made < len(h.Pauses) {
		h.Outcomes.Failed.Add(1)
		if _, err := h.pool.Exec(ctx, store, args(protocol.DeliveryPending, &h.Pauses[made])...); err != nil {
			return err
		}
		return river.JobSnooze(h.Pauses[made])
	}
	h.Outcomes.Exhausted.Add(1)
	h.log.Warn("a webhook delivery has run out of attempts", "tenant", d.event.Tenant, "webhook", d.Webhook, "delivery", d.Delivery)
	return pgx.BeginFunc(ctx, h.pool, func(tx pgx.Tx) error {
		// The webhook's row comes before the delivery's, as it does when the webhook is deleted.
		if d.event.Type != protocol.EventWebhookFailing {
			if err := h.reportFailing(ctx, tx, d); err != nil {
				return err
			}
		}
		_, err := tx.Exec(ctx, store, args(protocol.DeliveryExhausted, nil)...)
		return err
	})
}
