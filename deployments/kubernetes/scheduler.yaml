apiVersion: apps/v1
kind: Deployment
metadata:
  name: queens-scheduler
  labels: &labels
    app.kubernetes.io/name: queens
    app.kubernetes.io/component: scheduler
spec:
  replicas: 2
  selector:
    matchLabels: *labels
  template:
    metadata:
      labels: *labels
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9464"
    spec:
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
        - name: scheduler
          image: queens
          args: [scheduler, --log-format=json, "--metrics=:9464"]
          envFrom: *settings
          volumeMounts: *mounts
          securityContext: *confined
          resources:
            requests: { cpu: 250m, memory: 128Mi }
            limits: { memory: 512Mi }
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
