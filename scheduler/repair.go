package scheduler

import (
	"context"
	"time"

	"github.com/nqueens-batch/queens/store"
)

// repair takes back the shards of silent workers and those whose tickets were
// lost. It goes by Postgres alone, since Redis may have forgotten anything.
func (s *Scheduler) repair(ctx context.Context) error {
	if err := s.expireLeases(ctx); err != nil {
		return err
	}
	lost, err := s.Store.RecallLost(ctx, s.Pool, s.Lease/4, 4*s.Lease)
	if lost > 0 {
		s.metrics.lost.Add(float64(lost))
		s.Log.Info("dispatching unclaimed shards again", "shards", lost)
	}
	return err
}

// expireLeases waits a while after it first sees a lease overdue. When
// Postgres returns from an outage every lease is, and the workers are alive.
func (s *Scheduler) expireLeases(ctx context.Context) error {
	overdue, err := s.Store.Overdue(ctx, s.Pool)
	if err != nil {
		return err
	}
	since := make(map[store.Ticket]time.Time, len(overdue))
	var expired []store.Ticket
	for _, ticket := range overdue {
		first, seen := s.overdueSince[ticket]
		if !seen {
			first = time.Now()
		}
		since[ticket] = first
		if time.Since(first) >= s.Lease/4 {
			expired = append(expired, ticket)
		}
	}
	s.overdueSince = since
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
