package scheduler

import (
	"context"
	"time"

	"github.com/nqueens-batch/queens/internal/queue"
	"github.com/nqueens-batch/queens/store"
)

// repair takes back the shards of silent workers and those whose tickets were lost.
func (s *Scheduler) repair(ctx context.Context) error {
	if err := s.expireLeases(ctx); err != nil {
		return err
	}
	return s.recallLost(ctx)
}

// grace is how long a worker has to show that it holds a shard or a ticket, which is at least two heartbeats.
func (s *Scheduler) grace() time.Duration { return s.Lease / 4 }

// expireLeases waits a while after it first sees a lease overdue. When
// Postgres returns from an outage every lease is, and the workers are alive.
func (s *Scheduler) expireLeases(ctx context.Context) error {
	overdue, err := s.Store.Overdue(ctx, s.Pool)
	if err != nil {
		return err
	}
	expired := s.overdue.seenFor(s.grace(), overdue)
	if len(expired) == 0 {
		return nil
	}
	if err := s.Store.Expire(ctx, expired); err != nil {
		return err
	}
	s.metrics.expired.Add(float64(len(expired)))
	s.Log.Warn("took shards back from silent workers", "shards", len(expired))
	return nil
}

// recallLost takes back each queued shard whose ticket is neither in its queue nor with a live worker.
func (s *Scheduler) recallLost(ctx context.Context) error {
	if s.redis.Trouble() != "" {
		return nil // nothing could be sent again yet
	}
	queued, err := s.Store.QueuedFor(ctx, s.Pool, s.grace())
	if err != nil {
		return err
	}
	lost := s.missing.seenFor(s.grace(), s.missingFromRedis(ctx, queued))
	if len(lost) == 0 {
		return nil
	}
	recalled, err := s.Store.RecallLost(ctx, lost)
	if recalled > 0 {
		s.metrics.lost.Add(float64(recalled))
		s.Log.Info("dispatching unclaimed shards again", "shards", recalled)
	}
	return err
}

func (s *Scheduler) missingFromRedis(ctx context.Context, shards []store.QueuedShard) (missing []store.Ticket) {
	routed := make([]queue.RoutedTicket, len(shards))
	for i, shard := range shards {
		routed[i] = routeTicket(shard.Pool, shard.Method, shard.Ticket)
	}
	ctx, cancel := context.WithTimeout(ctx, redisLimit)
	defer cancel()
	for _, ticket := range s.Broker.Missing(ctx, routed) {
		missing = append(missing, store.Ticket{Job: store.JobID(ticket.Job), Shard: ticket.Shard, Dispatch: ticket.Dispatch})
	}
	return missing
}

// sightings holds when each ticket was first seen in some state, in which it has been at every look since.
type sightings map[store.Ticket]time.Time

// seenFor takes the tickets of a new look, and returns those that were first seen at least that long ago.
func (s *sightings) seenFor(span time.Duration, tickets []store.Ticket) (lasting []store.Ticket) {
	since := make(sightings, len(tickets))
	for _, ticket := range tickets {
		first, seen := (*s)[ticket]
		if !seen {
			first = time.Now()
		}
		since[ticket] = first
		if time.Since(first) >= span {
			lasting = append(lasting, ticket)
		}
	}
	*s = since
	return lasting
}
