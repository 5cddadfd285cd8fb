package worker

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/nqueens-batch/queens/solver"
)

type metrics struct {
	shards, solvingSeconds *prometheus.CounterVec
}

func newMetrics(config Config, tracker *shardTracker) metrics {
	factory := promauto.With(config.Metrics)
	factory.NewGauge(prometheus.GaugeOpts{Name: "queens_worker_slots", Help: "Slots that this worker has."}).Set(float64(config.Slots))
	factory.NewGaugeFunc(prometheus.GaugeOpts{Name: "queens_worker_solving_slots", Help: "Slots that are solving."},
		func() float64 { return float64(tracker.heartbeat().Solving) })
	return metrics{
		shards: factory.NewCounterVec(prometheus.CounterOpts{
			Name: "queens_worker_shards_total",
			Help: "Shards claimed, by outcome: done, timeout, failed, handed_back or stale.",
		}, []string{"method", "outcome"}),
		solvingSeconds: factory.NewCounterVec(prometheus.CounterOpts{
			Name: "queens_worker_solving_seconds_total",
			Help: "CPU time spent on finished shards.",
		}, []string{"method"}),
	}
}

func (m metrics) count(method solver.Name, outcome string) {
	m.shards.WithLabelValues(string(method), outcome).Inc()
}
