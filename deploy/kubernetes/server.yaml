apiVersion: apps/v1
kind: Deployment
metadata:
  name: sat-server
spec:
  replicas: 3
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: { app: sat-server }
  template:
    metadata:
      labels: { app: sat-server }
    spec:
      # 5 s to leave the services, and up to 25 s to finish requests.
      terminationGracePeriodSeconds: 35
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        fsGroup: 65532
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app: sat-server }
      initContainers:
        - name: migrate
          image: satisfactory
          args: [migrate]
          envFrom:
            - secretRef: { name: sat }
          securityContext: &confined
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
      containers:
        - name: server
          image: satisfactory
          args:
            - serve
            - --listen=:8080
            - --worker-listen=:8443
            - --worker-ca=/etc/sat/tls/ca.crt
            - --worker-cert=/etc/sat/tls/server.crt
            - --worker-key=/etc/sat/tls/server.key
          envFrom:
            - secretRef: { name: sat }
          env:
            - { name: SAT_LOG_FORMAT, value: json }
            - { name: GOMEMLIMIT, value: 1750MiB }
          ports:
            - { name: api, containerPort: 8080 }
            - { name: workers, containerPort: 8443 }
          readinessProbe:
            httpGet: { path: /readyz, port: api }
            periodSeconds: 2
            timeoutSeconds: 2
          livenessProbe:
            httpGet: { path: /healthz, port: api }
            timeoutSeconds: 5
            failureThreshold: 6
          lifecycle:
            preStop:
              sleep: { seconds: 5 }
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { memory: 2Gi }
          securityContext: *confined
          volumeMounts:
            - { name: tls, mountPath: /etc/sat/tls, readOnly: true }
      volumes:
        - name: tls
          secret: { secretName: sat-server-tls, defaultMode: 288 } # 0440
---
apiVersion: v1
kind: Service
metadata:
  name: sat
spec:
  selector: { app: sat-server }
  ports:
    - { name: api, port: 8080, targetPort: api }
---
# Where workers reach the servers.
apiVersion: v1
kind: Service
metadata:
  name: sat-leases
spec:
  selector: { app: sat-server }
  ports:
    - { name: workers, port: 8443, targetPort: workers }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: sat-server
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: sat-server }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: sat-server
spec:
  podSelector:
    matchLabels: { app: sat-server }
  policyTypes: [Ingress]
  ingress:
    - ports: [{ port: 8080 }]
    - ports: [{ port: 8443 }]
      from:
        - podSelector:
            matchLabels: { app: sat-worker }
