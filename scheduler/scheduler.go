// Package scheduler plans a batch into jobs and shards, feeds Redis from
// Postgres, and repairs what was lost. Any number may run at once. It serves
// the queens command alone.
package scheduler

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/nqueens-batch/queens/internal/queue"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// The pause between passes.
const (
	// The window was empty: shards are quicker than their predictions.
	shortPause  = 5 * time.Millisecond
	busyPause   = 40 * time.Millisecond
	idlePause   = 50 * time.Millisecond
	failedPause = 500 * time.Millisecond
)

const passLimit = 30 * time.Second

// Config is what a scheduler needs.
type Config struct {
	Store  *store.Store
	Broker *queue.Broker
	// Pool is the one pool to serve. Empty means every pool that is not private.
	Pool     store.Pool
	Identity store.Identity
	// Methods are for planning recurring batches.
	Methods []solver.Method
	// Lease is the workers' lease, from which the scheduler's own waits follow.
	Lease time.Duration
	Log   *slog.Logger
	// Metrics may be nil.
	Metrics prometheus.Registerer
}

// A Scheduler keeps each pool's window full.
type Scheduler struct {
	Config
	member  *store.Member
	redis   *queue.Watch
	outage  store.OutageLog
	metrics metrics
	// enqueueError is why the last enqueue failed, which a probe may not reveal.
	enqueueError    string
	enqueueFailedAt time.Time
	// overdue is the tickets whose leases have run out, and missing those that are not in Redis.
	overdue, missing sightings
	repairedAt       time.Time
	notReady         atomic.Pointer[string]
}

// New returns a scheduler that is ready to Run.
func New(config Config) *Scheduler {
	s := &Scheduler{Config: config, outage: store.OutageLog{Log: config.Log}, metrics: newMetrics(config)}
	s.notReady.Store(new("the scheduler is starting"))
	return s
}

// Run makes passes until ctx ends, through any outage of either server.
func (s *Scheduler) Run(ctx context.Context) error {
	var firing sync.WaitGroup
	defer firing.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var err error
	s.member, err = s.Store.Join(ctx, store.Registration{Role: store.RoleScheduler, Identity: s.Identity, Pool: s.Pool}, s.Lease)
	if err != nil {
		return err
	}
	defer s.deregister(ctx)
	s.redis = s.Broker.Watch(ctx, store.HeartbeatInterval(s.Lease), s.Log)
	if s.Pool == "" {
		firing.Go(func() { s.fireSchedules(ctx) })
	}
	s.Log.Info("scheduler started", "id", s.member.ID())

	for {
		pause, err := s.pass(ctx)
		if store.IsFatal(err) {
			return err
		}
		s.outage.Note(err)
		s.notReady.Store(new(s.trouble()))
		if err != nil {
			s.notReady.Store(new(err.Error()))
			// Workers could not renew either, so their grace period starts again.
			s.overdue, s.missing, pause = nil, nil, failedPause
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(pause):
		}
	}
}

// NotReady says why the scheduler cannot do its work, or nothing if it can.
func (s *Scheduler) NotReady() string { return *s.notReady.Load() }

func (s *Scheduler) trouble() string {
	return cmp.Or(s.redis.Trouble(), s.enqueueError, s.outage.Trouble())
}

// pass does one round of duties and says how long to pause before the next.
func (s *Scheduler) pass(ctx context.Context) (time.Duration, error) {
	ctx, cancel := context.WithTimeout(ctx, passLimit)
	defer cancel()
	if time.Since(s.repairedAt) >= store.HeartbeatInterval(s.Lease)/2 {
		if _, err := s.member.Beat(ctx, store.Heartbeat{Trouble: s.trouble()}); err != nil {
			return 0, err
		}
		if err := s.repair(ctx); err != nil {
			return 0, err
		}
		if err := s.logEndedBatches(ctx); err != nil {
			return 0, err
		}
		s.repairedAt = time.Now()
	}
	if s.redis.Trouble() != "" {
		return idlePause, nil
	}
	return s.feed(ctx)
}

func (s *Scheduler) deregister(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	s.outage.Note(s.logEndedBatches(ctx))
	s.outage.Note(s.member.Leave(ctx))
	s.Log.Info("scheduler stopped")
}
