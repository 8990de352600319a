# A worker listens on nothing, so it has no port, service or probe: its lease is its health check. It has no password
# for the database either, only a certificate for the servers.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: sat-worker
spec:
  replicas: 3
  minReadySeconds: 10
  strategy:
    # No surge, so that a roll needs no room for a fourth large pod.
    rollingUpdate: { maxUnavailable: 1, maxSurge: 0 }
  selector:
    matchLabels: { app: sat-worker }
  template:
    metadata:
      labels: { app: sat-worker }
    spec:
      # On SIGTERM it reports each best plan and hands its datasets back.
      terminationGracePeriodSeconds: 30
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        fsGroup: 65532
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: worker
          image: satisfactory
          args:
            - work
            - --url=https://sat-leases:8443
            - --ca=/etc/sat/tls/ca.crt
            - --cert=/etc/sat/tls/worker.crt
            - --key=/etc/sat/tls/worker.key
            - --slots=7 # one fewer than the cores
          env:
            - { name: SAT_LOG_FORMAT, value: json }
            - { name: GOMEMLIMIT, value: 7GiB }
          resources:
            requests: { cpu: "8", memory: 8Gi }
            limits: { cpu: "8", memory: 8Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tls, mountPath: /etc/sat/tls, readOnly: true }
      volumes:
        - name: tls
          secret: { secretName: sat-worker-tls, defaultMode: 288 } # 0440
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: sat-worker
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: sat-worker }
---
# Nothing comes in. Only DNS and the servers' worker port can be reached.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: sat-worker
spec:
  podSelector:
    matchLabels: { app: sat-worker }
  policyTypes: [Ingress, Egress]
  egress:
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
    - ports: [{ port: 8443 }]
      to:
        - podSelector:
            matchLabels: { app: sat-server }
