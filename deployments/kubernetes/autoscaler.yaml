# Needs KEDA, and a Prometheus that scrapes the schedulers.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: queens-worker
spec:
  scaleTargetRef:
    name: queens-worker
  # Work of unknown cost adds nothing to the backlog, so one worker always stays.
  minReplicaCount: 1
  # With the schedulers, this fits the 100 connections that Postgres allows by default.
  maxReplicaCount: 16
  triggers:
    - type: prometheus
      metadata:
        serverAddress: http://prometheus.monitoring:9090
        # Every scheduler reports the whole backlog, so a sum would count it twice.
        query: max(queens_backlog_core_seconds{pool="default"})
        # Core-seconds for each worker: five minutes of work for four slots.
        threshold: "1200"
        # A failed scrape is not an empty backlog.
        ignoreNullValues: "false"
