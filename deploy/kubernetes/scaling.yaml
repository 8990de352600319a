# Optional: scales the workers with KEDA, from a Prometheus that scrapes the servers' /metrics. Add it to
# kustomization.yaml, and take replicas out of worker.yaml.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: sat-worker
spec:
  scaleTargetRef: { name: sat-worker }
  minReplicaCount: 3
  maxReplicaCount: 20
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        scaleDown:
          stabilizationWindowSeconds: 600
          policies: [{ type: Pods, value: 1, periodSeconds: 60 }]
  triggers:
    - type: prometheus
      metadata:
        serverAddress: http://prometheus.monitoring:9090
        # The slots that are wanted: those in use, and one for each dataset that waits only for a worker. Every server
        # gives the whole installation's figures, hence max.
        query: sum(max by (model) (sat_queue_depth{waiting_for="worker"})) + max(sat_slots{state="busy"})
        threshold: "7" # a worker's slots
        # With no figures, as while Postgres is away, keep the workers. KEDA would otherwise read that as an empty queue.
        ignoreNullValues: "false"
