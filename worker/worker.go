// Package worker claims shards, runs and times them, and commits what they
// found. It serves the queens command alone.
package worker

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/sync/semaphore"

	"github.com/nqueens-batch/queens/internal/queue"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

const (
	// How long a stopping worker tries to save its work, and then waits for Redis.
	saveLimit  = 10 * time.Second
	redisLimit = 2 * time.Second
)

// Config is what a worker needs.
type Config struct {
	Store   *store.Store
	Broker  *queue.Broker
	Pool    store.Pool
	Methods []solver.Method
	Slots   int
	// Kernels are in order of preference. Only a recount uses any but the first.
	Kernels  []solver.Kernel
	Identity store.Identity
	// Lease is how long the worker may be silent before it loses its shards.
	Lease time.Duration
	// ExitWhenIdle, if set, ends the worker once it has had no work for that long.
	ExitWhenIdle time.Duration
	Log          *slog.Logger
	// Metrics may be nil.
	Metrics prometheus.Registerer
}

// A Worker runs shards in a fixed number of slots.
type Worker struct {
	Config
	id      store.ProcessID
	redis   *queue.Watch
	outage  store.OutageLog
	metrics metrics
	held    *holdings
	// slots is taken before a claim, and cores for the solve: one, or all of
	// them for a shard that must run alone.
	slots, cores *semaphore.Weighted
	// claims bounds the connections that claiming may take from renewal and commit.
	claims   *semaphore.Weighted
	finished chan finishedShard
	// handling is read-locked by each handler, and locked for good to drain.
	handling sync.RWMutex
	notReady atomic.Pointer[string]
}

// New returns a worker that is ready to Run.
func New(config Config) *Worker {
	w := &Worker{
		Config:   config,
		outage:   store.OutageLog{Log: config.Log},
		held:     newHoldings(config.Slots),
		slots:    semaphore.NewWeighted(int64(config.Slots)),
		cores:    semaphore.NewWeighted(int64(config.Slots)),
		claims:   semaphore.NewWeighted(2),
		finished: make(chan finishedShard, maxCommitGroup),
	}
	w.metrics = newMetrics(config, w.held)
	w.notReady.Store(new("the worker is starting"))
	return w
}

// Run works until ctx ends, through any outage of either server. It then
// commits the shards that are finished and hands back the rest.
func (w *Worker) Run(ctx context.Context) error {
	var names []solver.Name
	var routes []queue.Route
	for _, method := range w.Methods {
		name := method.Describe().Name
		names = append(names, name)
		routes = append(routes, queue.Route{Pool: string(w.Pool), Method: string(name)})
	}
	var err error
	w.id, err = w.Store.Register(ctx, store.Registration{
		Role: store.RoleWorker, Identity: w.Identity, Pool: w.Pool, Methods: names, Slots: w.Slots, Kernel: w.Kernels[0],
	}, w.Lease)
	if err != nil {
		return err
	}

	// Solving ends at once when the worker is told to stop; saving gets longer.
	working, stopWork := context.WithCancelCause(ctx)
	defer stopWork(nil)
	saving, stopSaving := context.WithCancel(context.WithoutCancel(ctx))
	defer stopSaving()

	w.redis = w.Broker.Watch(working, store.HeartbeatInterval(w.Lease), w.Log)
	consumer, err := w.Broker.Consume(routes, w.Slots, func(task queue.Ticket) {
		w.handle(working, saving, store.Ticket{Job: store.JobID(task.Job), Shard: task.Shard, Dispatch: task.Dispatch})
	})
	if err != nil {
		return errors.Join(fmt.Errorf("start consuming: %w", err), w.Store.Deregister(ctx, w.id))
	}
	var committing, beating sync.WaitGroup
	committing.Go(func() { w.commitLoop(saving) })
	beats, stopBeats := context.WithCancel(saving)
	beating.Go(func() { w.heartbeatLoop(beats, stopWork) })
	w.Log.Info("worker started", "id", w.id, "pool", w.Pool, "slots", w.Slots, "kernel", w.Kernels[0])

	<-working.Done()
	defer time.AfterFunc(saveLimit, stopSaving).Stop()
	within(saving, redisLimit, consumer.Stop)
	w.handling.Lock()
	close(w.finished)
	committing.Wait()
	stopBeats()
	beating.Wait()
	w.notReady.Store(new("the worker has stopped"))
	within(saving, redisLimit, func(ctx context.Context) { w.outage.Note(w.Store.Deregister(ctx, w.id)) })
	within(saving, redisLimit, consumer.Shutdown)
	w.Log.Info("worker stopped", "reason", context.Cause(working))

	if cause := context.Cause(working); store.Dismissed(cause) {
		return cause
	}
	return nil
}

// Ready says why the worker cannot take work, if it cannot.
func (w *Worker) Ready() error {
	if reason := *w.notReady.Load(); reason != "" {
		return errors.New(reason)
	}
	return nil
}

func within(ctx context.Context, limit time.Duration, do func(context.Context)) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	do(ctx)
}

// persist repeats a call to the store for as long as Postgres is unavailable.
func (w *Worker) persist(ctx context.Context, call func(context.Context) error) error {
	const attemptLimit, maxPause = 2 * time.Minute, 500 * time.Millisecond
	for pause := 10 * time.Millisecond; ; pause = min(2*pause, maxPause) {
		var err error
		within(ctx, attemptLimit, func(ctx context.Context) { err = call(ctx) })
		if err == nil || !store.Unavailable(err) {
			return err
		}
		w.outage.Note(err)
		select {
		case <-ctx.Done():
			return err
		case <-time.After(pause):
		}
	}
}
