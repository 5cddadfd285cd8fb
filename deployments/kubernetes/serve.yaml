# The web view and the API, reachable only inside the cluster.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: queens-serve
  labels: &labels
    app.kubernetes.io/name: queens
    app.kubernetes.io/component: serve
spec:
  replicas: 1
  selector:
    matchLabels: *labels
  template:
    metadata:
      labels: *labels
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
          envFrom:
            - secretRef: { name: queens }
          volumeMounts: &mounts
            - { name: authority, mountPath: /etc/queens, readOnly: true }
          securityContext: &confined
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
      containers:
        - name: serve
          image: queens
          args: [serve, --log-format=json, "--listen=:8080"]
          envFrom:
            - secretRef: { name: queens }
            # This holds QUEENS_TOKEN.
            - secretRef: { name: queens-token }
          volumeMounts: *mounts
          securityContext: *confined
          resources:
            requests: { cpu: 100m, memory: 128Mi }
            limits: { memory: 1Gi }
          ports:
            - { name: web, containerPort: 8080 }
          # A static file needs neither the token nor Postgres.
          startupProbe:
            httpGet: &static { path: /static/icon.svg, port: web }
            periodSeconds: 2
            failureThreshold: 30
          livenessProbe:
            httpGet: *static
            timeoutSeconds: 5
          readinessProbe:
            httpGet: *static
            timeoutSeconds: 5
---
apiVersion: v1
kind: Service
metadata:
  name: queens-serve
spec:
  selector:
    app.kubernetes.io/name: queens
    app.kubernetes.io/component: serve
  ports:
    - { name: web, port: 8080, targetPort: web }
