package scheduler

import (
	"context"
	"time"

	"github.com/nqueens-batch/queens/internal/queue"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

const (
	redisLimit           = 3 * time.Second
	enqueueErrorLifetime = 4 * failedPause
)

// feed refills the window of each pool that has work and workers, and says how soon to do so again.
func (s *Scheduler) feed(ctx context.Context) (time.Duration, error) {
	// With nothing left to send, no success would ever clear the error.
	if time.Since(s.enqueueFailedAt) > enqueueErrorLifetime {
		s.enqueueError = ""
	}
	pools, err := s.Store.PoolsToFeed(ctx, s.Pool)
	if err != nil || len(pools) == 0 {
		return idlePause, err
	}
	pause := busyPause
	for _, pool := range pools {
		wasEmpty := false
		dispatched, err := s.Store.FillWindow(ctx, pool, func(view store.PoolView) (store.Choice, error) {
			wasEmpty = len(view.Queued) == 0
			return choose(view)
		})
		if err != nil {
			return 0, err
		}
		if len(dispatched) == 0 {
			continue
		}
		if err := s.enqueue(ctx, pool, dispatched); err != nil || s.enqueueError != "" {
			return failedPause, err
		}
		if wasEmpty {
			pause = shortPause
		}
	}
	return pause, nil
}

// enqueue sends tickets that Postgres has already committed. If Redis fails,
// some may have arrived; taking them all back makes those stale.
func (s *Scheduler) enqueue(ctx context.Context, pool store.Pool, shards []store.Candidate) error {
	routed := make([]queue.RoutedTicket, len(shards))
	tickets := make([]store.Ticket, len(shards))
	for i, shard := range shards {
		tickets[i] = shard.Ticket
		routed[i] = routeTicket(pool, shard.Method, shard.Ticket)
	}
	sending, cancel := context.WithTimeout(ctx, redisLimit)
	defer cancel()
	err := s.Broker.Enqueue(sending, routed)
	if err == nil {
		s.enqueueError = ""
		s.metrics.dispatched.Add(float64(len(shards)))
		return nil
	}
	if s.enqueueError == "" && ctx.Err() == nil {
		s.Log.Warn("Redis refused tickets, which will be sent again", "error", err)
	}
	s.enqueueError, s.enqueueFailedAt = err.Error(), time.Now()
	return s.member.Recall(ctx, tickets...)
}

func routeTicket(pool store.Pool, method solver.Name, ticket store.Ticket) queue.RoutedTicket {
	return queue.RoutedTicket{
		Route:  queue.Route{Pool: string(pool), Method: string(method)},
		Ticket: queue.Ticket{Job: int64(ticket.Job), Shard: ticket.Shard, Dispatch: ticket.Dispatch},
	}
}
