# Needs KEDA, and a Prometheus that scrapes the schedulers.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: queens-worker
spec:
  scaleTargetRef:
    name: queens-worker
  # A job of unknown cost adds nothing to the backlog metric, so always keep one worker.
  minReplicaCount: 1
  # This many workers, plus the schedulers, stay within the 100 connections that
  # Postgres allows by default.
  maxReplicaCount: 16
  triggers:
    - type: prometheus
      metadata:
        serverAddress: http://prometheus.monitoring:9090
        # Every scheduler reports the whole backlog, so a sum would count it twice.
        query: max(queens_backlog_core_seconds{pool="default"})
        # One worker for this many core-seconds of backlog: five minutes of work for its four slots.
        threshold: "1200"
        # Do not treat a missing value, as after a failed scrape, as an empty backlog.
        ignoreNullValues: "false"
