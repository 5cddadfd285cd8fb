package scheduler

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/nqueens-batch/queens/store"
)

type metrics struct {
	dispatched, lost, expired prometheus.Counter
	ended                     *prometheus.CounterVec
}

func newMetrics(config Config) metrics {
	if config.Metrics != nil {
		config.Metrics.MustRegister(backlog{config.Store})
	}
	counter := func(name, help string) prometheus.Counter {
		return promauto.With(config.Metrics).NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	ended := promauto.With(config.Metrics).NewCounterVec(
		prometheus.CounterOpts{Name: "queens_ended_batches_total", Help: "Batches that have ended, by their final state."}, []string{"state"})
	// An alert on an increase needs each counter to be seen at 0 first.
	for _, state := range []store.BatchState{store.BatchDone, store.BatchCancelled, store.BatchFailed} {
		ended.WithLabelValues(string(state))
	}
	return metrics{
		ended:      ended,
		dispatched: counter("queens_dispatched_shards_total", "Shards sent to Redis."),
		lost:       counter("queens_lost_tasks_total", "Queued shards that no worker claimed, and that were dispatched again."),
		expired:    counter("queens_expired_leases_total", "Shards taken back from silent workers."),
	}
}

var (
	backlogSeconds = prometheus.NewDesc("queens_backlog_core_seconds",
		"Predicted solving time left in a pool's running batches.", []string{"pool"}, nil)
	backlogShards = prometheus.NewDesc("queens_backlog_shards",
		"Unfinished shards in a pool's running batches.", []string{"pool"}, nil)
)

// backlog reads Postgres at each scrape, so every scheduler reports the same.
type backlog struct {
	store *store.Store
}

func (backlog) Describe(out chan<- *prometheus.Desc) {
	out <- backlogSeconds
	out <- backlogShards
}

func (b backlog) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	pools, err := b.store.Backlogs(ctx)
	if err != nil {
		out <- prometheus.NewInvalidMetric(backlogSeconds, err)
	}
	for _, pool := range pools {
		out <- prometheus.MustNewConstMetric(backlogSeconds, prometheus.GaugeValue, pool.Seconds, string(pool.Pool))
		out <- prometheus.MustNewConstMetric(backlogShards, prometheus.GaugeValue, float64(pool.Shards), string(pool.Pool))
	}
}
