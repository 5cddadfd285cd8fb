apiVersion: apps/v1
kind: Deployment
metadata:
  name: queens-worker
  labels: &labels
    app.kubernetes.io/name: queens
    app.kubernetes.io/component: worker
spec:
  # The autoscaler sets the replicas. A rollout stops old pods before it starts new
  # ones, so that it needs no spare CPUs.
  strategy:
    rollingUpdate: { maxSurge: 0, maxUnavailable: 25% }
  selector:
    matchLabels: *labels
  template:
    metadata:
      labels: *labels
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9464"
    spec:
      # A worker may need 15 s to commit its finished shards and hand back the rest.
      terminationGracePeriodSeconds: 30
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      volumes:
        - name: authority
          configMap: { name: queens-authority, optional: true }
      initContainers:
        # Several migrate commands can safely run at once. They do nothing if the schema is current.
        - name: migrate
          image: queens
          args: [migrate]
          envFrom: &settings
            - secretRef: { name: queens }
          volumeMounts: &mounts
            - { name: authority, mountPath: /etc/queens, readOnly: true }
          securityContext: &confined
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
      containers:
        - name: worker
          image: queens
          args: [worker, --pool=default, --slots=4, --log-format=json, "--metrics=:9464"]
          envFrom: *settings
          volumeMounts: *mounts
          securityContext: *confined
          resources:
            # One CPU for each slot. There is no CPU limit, since it would also delay lease renewals.
            requests: { cpu: "4", memory: 512Mi }
            limits: { memory: 2Gi }
          ports:
            - { name: metrics, containerPort: 9464 }
          startupProbe:
            httpGet: { path: /healthz, port: metrics }
            periodSeconds: 2
            failureThreshold: 30
          livenessProbe:
            httpGet: { path: /healthz, port: metrics }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /readyz, port: metrics }
            timeoutSeconds: 5
