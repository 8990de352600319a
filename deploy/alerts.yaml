# Example Prometheus rules. Every server reports the same queue, slots and totals, so those are taken with max.
groups:
  - name: satisfactory
    rules:
      # What a pool that kept up would have. Scale workers on it.
      - record: sat:slots_wanted
        expr: max(sat_slots{state="busy"}) + sum(max by (model) (sat_queue_depth{waiting_for="worker"}))

      - alert: SatNotScraped
        expr: absent(sat_database_up)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No server gives metrics. Check that one runs, and that Prometheus sends its SAT_METRICS_TOKEN.

      - alert: SatDatabaseAway
        expr: sat_database_up == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot read Postgres."

      - alert: SatNoWorkers
        expr: max(sat_workers) == 0 and sum(sat_queue_depth{waiting_for="worker"}) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Datasets wait, and every worker is dead or drained. See sat workers.

      # The for: keeps a queue that was just resumed, whose datasets are all old, from firing it.
      - alert: SatQueueSlow
        expr: max by (model) (sat_queue_oldest_wait_seconds{waiting_for="worker"}) > 300
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "A {{ $labels.model }} dataset has waited {{ $value | humanizeDuration }}. Add workers that have this model."

      - alert: SatQueueLeftPaused
        expr: max(sat_queue_oldest_wait_seconds{waiting_for="paused"}) > 4 * 3600
        labels: {severity: warning}
        annotations:
          summary: A tenant's datasets have waited four hours in a paused queue. sat tenant list shows whose.

      - alert: SatLosingLeases
        expr: max(increase(sat_lost_leases_total[15m])) > 3
        labels: {severity: warning}
        annotations:
          summary: Workers die or lose their connection in mid-solve. See whether they run out of memory.

      - alert: SatStaleWorkers
        expr: max(increase(sat_refused_reports_total[15m])) > 3
        labels: {severity: warning}
        annotations:
          summary: Workers report on leases that they have lost. They are frozen, throttled or cut off for longer than SAT_LEASE_TTL.

      - alert: SatWebhooksExhausted
        expr: max(increase(sat_webhook_attempts_total{outcome="exhausted"}[1h])) > 0
        labels: {severity: warning}
        annotations:
          summary: A delivery has run out of attempts. The server's log names the tenant and the webhook.

      - alert: SatServerErrors
        expr: sum(rate(sat_http_request_duration_seconds_count{status=~"5.."}[5m])) / sum(rate(sat_http_request_duration_seconds_count[5m])) > 0.02
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of requests fail."

      - alert: SatSlowReads
        expr: histogram_quantile(0.99, sum by (le) (rate(sat_http_request_duration_seconds_bucket{method="GET", route=~".*/metadata"}[5m]))) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The slowest 1% of metadata reads take over {{ $value | humanizeDuration }}. Look at Postgres."
