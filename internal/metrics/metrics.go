// Package metrics tells Prometheus how the queue, the workers, webhooks and requests fare. No label holds anything
// that a tenant chose.
package metrics

import (
	"cmp"
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"satisfactory/internal/queue"
	"satisfactory/protocol"
)

// Metrics is one server's.
type Metrics struct {
	http.Handler
	requests *prometheus.HistogramVec
}

// New reads the database on each scrape, and not before.
func New(totals *Totals, models []string) *Metrics {
	registry := prometheus.NewRegistry()
	m := &Metrics{
		Handler: promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
		requests: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "sat_http_request_duration_seconds", Help: "How long this server took to answer, streams apart.",
			Buckets: []float64{.001, .005, .025, .1, .25, 1, 2.5, 10, 60},
		}, []string{"method", "route", "status"}),
	}
	registry.MustRegister(m.requests, installation{totals, models}, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

// Observe counts a request. route is its path's pattern, or "" if it matched none.
func (m *Metrics) Observe(method, route string, status int, took time.Duration) {
	if route == "" {
		method = "" // the caller could make up any number of them
	}
	m.requests.WithLabelValues(method, route, strconv.Itoa(status)).Observe(took.Seconds())
}

// installation collects what is the same on every server.
type installation struct {
	totals *Totals
	models []string
}

// Describe says nothing, which leaves the collector unchecked and spares a query at start-up.
func (installation) Describe(chan<- *prometheus.Desc) {}

func (in installation) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	emit := func(kind prometheus.ValueType, name, help string, value float64, labels prometheus.Labels) {
		out <- prometheus.MustNewConstMetric(prometheus.NewDesc(name, help, nil, labels), kind, value)
	}
	const gauge, counter = prometheus.GaugeValue, prometheus.CounterValue

	lines, linesErr := queue.Lines(ctx, in.totals.pool)
	workers, workersErr := queue.Workers(ctx, in.totals.pool, "")
	totals, totalsErr := in.totals.read(ctx)
	up := 1.0
	if cmp.Or(linesErr, workersErr, totalsErr) != nil {
		up = 0
	}
	if emit(gauge, "sat_database_up", "Whether this scrape could read the database.", up, nil); up == 0 {
		return
	}

	for _, model := range in.models { // an empty line is a zero, and not a missing series
		for _, wait := range []protocol.Wait{protocol.WaitWorker, protocol.WaitTenantLimit, protocol.WaitPaused} {
			if line := (queue.Line{Model: model, Wait: wait}); lines[line].Depth == 0 {
				lines[line] = protocol.Queue{}
			}
		}
	}
	for line, length := range lines {
		labels := prometheus.Labels{"model": line.Model, "waiting_for": string(line.Wait)}
		emit(gauge, "sat_queue_depth", "Datasets that wait.", float64(length.Depth), labels)
		emit(gauge, "sat_queue_oldest_wait_seconds", "How long the oldest of them has waited.", time.Duration(length.OldestWait).Seconds(), labels)
	}

	var serving, busy, free int
	for _, w := range workers {
		if busy += w.BusySlots; w.Alive && !w.Draining {
			serving, free = serving+1, free+max(0, w.Slots-w.BusySlots)
		}
	}
	emit(gauge, "sat_workers", "Workers that are alive and not drained.", float64(serving), nil)
	for state, slots := range map[string]int{"busy": busy, "free": free} {
		emit(gauge, "sat_slots", "Workers' slots.", float64(slots), prometheus.Labels{"state": state})
	}

	emit(counter, "sat_lost_leases_total", "Leases that were not renewed in time.", totals[LostLeases], nil)
	emit(counter, "sat_refused_reports_total", "Reports from workers that no longer held the lease.", totals[RefusedReports], nil)
	for outcome, name := range map[string]string{"delivered": WebhooksDelivered, "failed": WebhooksFailed, "exhausted": WebhooksExhausted} {
		emit(counter, "sat_webhook_attempts_total", "Attempts at deliveries. A failed one is tried again, and an exhausted one is not.", totals[name], prometheus.Labels{"outcome": outcome})
	}
}
