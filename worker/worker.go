// Package worker claims shards, solves and times them, and commits the results. Only the queens
// command uses it.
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
	// A stopping worker has saveLimit in all to save its work, and callLimit for each other call.
	saveLimit = 10 * time.Second
	callLimit = 2 * time.Second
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
	// Name, if set, stands for the worker in ledgers and lists, in place of its host.
	Name string
	// Lease is how long the worker may go without a heartbeat before it loses its shards.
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
	member  *store.Member
	redis   *queue.Watch
	outage  store.OutageLog
	metrics metrics
	tracker *shardTracker
	// A ticket takes one of slots before its claim. Its solve then takes one of cores, or all of them
	// if the shard must run alone.
	slots, cores *semaphore.Weighted
	// claims limits concurrent claims, to leave connections free for heartbeats and commits.
	claims   *semaphore.Weighted
	finished chan finishedShard
	// Each running handler holds a read lock on handling. A stopping worker takes the write lock and
	// keeps it, which waits for those handlers and turns new ones away.
	handling sync.RWMutex
	notReady atomic.Pointer[string]
}

// New returns a worker that is ready to Run.
func New(config Config) *Worker {
	w := &Worker{
		Config:   config,
		outage:   store.OutageLog{Log: config.Log},
		tracker:  newShardTracker(),
		slots:    semaphore.NewWeighted(int64(config.Slots)),
		cores:    semaphore.NewWeighted(int64(config.Slots)),
		claims:   semaphore.NewWeighted(2),
		finished: make(chan finishedShard, maxCommitGroup),
	}
	w.metrics = newMetrics(config, w.tracker)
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
	w.member, err = w.Store.Join(ctx, store.Registration{
		Role: store.RoleWorker, Identity: w.Identity, Name: w.Name, Pool: w.Pool, Methods: names, Slots: w.Slots, Kernel: w.Kernels[0],
	}, w.Lease)
	if err != nil {
		return err
	}

	// When the worker is told to stop, working ends at once, and saving after saveLimit.
	working, stopWork := context.WithCancelCause(ctx)
	defer stopWork(nil)
	saving, stopSaving := context.WithCancel(context.WithoutCancel(ctx))
	defer stopSaving()

	w.redis = w.Broker.Watch(working, store.HeartbeatInterval(w.Lease), w.Log)
	consumer, err := w.Broker.Consume(routes, w.Slots, func(ticket queue.Ticket) {
		w.handle(working, saving, store.Ticket{Job: store.JobID(ticket.Job), Shard: ticket.Shard, Dispatch: ticket.Dispatch})
	})
	if err != nil {
		return errors.Join(fmt.Errorf("start taking tickets from Redis: %w", err), w.member.Leave(ctx))
	}
	var committing, heartbeating sync.WaitGroup
	committing.Go(func() { w.commitLoop(saving) })
	heartbeats, stopHeartbeats := context.WithCancel(saving)
	heartbeating.Go(func() { w.heartbeatLoop(heartbeats, stopWork) })
	w.Log.Info("worker started", "id", w.member.ID(), "pool", w.Pool, "slots", w.Slots, "kernel", w.Kernels[0])

	<-working.Done()
	defer time.AfterFunc(saveLimit, stopSaving).Stop()
	withTimeout(saving, callLimit, consumer.Stop)
	w.handling.Lock()
	close(w.finished)
	committing.Wait()
	stopHeartbeats()
	heartbeating.Wait()
	w.notReady.Store(new("the worker has stopped"))
	withTimeout(saving, callLimit, func(ctx context.Context) { w.outage.Note(w.member.Leave(ctx)) })
	withTimeout(saving, callLimit, consumer.Shutdown)
	w.Log.Info("worker stopped", "reason", context.Cause(working))

	if cause := context.Cause(working); store.IsFatal(cause) {
		return cause
	}
	return nil
}

// NotReady says why the worker cannot take work, or nothing if it can.
func (w *Worker) NotReady() string { return *w.notReady.Load() }

func withTimeout(ctx context.Context, limit time.Duration, do func(context.Context)) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	do(ctx)
}

// retry repeats a call to the store for as long as Postgres is unavailable.
func (w *Worker) retry(ctx context.Context, call func(context.Context) error) error {
	const attemptLimit, maxPause = 2 * time.Minute, 500 * time.Millisecond
	for pause := 10 * time.Millisecond; ; pause = min(2*pause, maxPause) {
		var err error
		withTimeout(ctx, attemptLimit, func(ctx context.Context) { err = call(ctx) })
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
