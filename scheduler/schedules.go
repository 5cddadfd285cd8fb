package scheduler

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/store"
)

const (
	scheduleInterval = 250 * time.Millisecond

	// The longest wait for Postgres to answer, unless the lease is shorter. A submission
	// gets more for each shard, so that a large batch is not given up again and again.
	scheduleCallLimit   = 30 * time.Second
	submitLimitPerShard = time.Millisecond
)

// fireSchedules submits recurring batches as they fall due, until ctx ends. It
// runs beside the passes, which planning a large batch would hold up.
func (s *Scheduler) fireSchedules(ctx context.Context) {
	for {
		due, err := s.dueSchedules(ctx)
		for _, schedule := range due {
			err = errors.Join(err, s.fire(ctx, schedule))
		}
		if err != nil {
			s.outage.Note(err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(scheduleInterval):
		}
	}
}

// callLimit ends the wait for a Postgres that has gone silent. The next round tries again.
func (s *Scheduler) callLimit() time.Duration { return min(s.Lease, scheduleCallLimit) }

func (s *Scheduler) dueSchedules(ctx context.Context) ([]store.Schedule, error) {
	ctx, cancel := context.WithTimeout(ctx, s.callLimit())
	defer cancel()
	return s.Store.DueSchedules(ctx)
}

// fire makes one batch however many schedulers try, and whichever of them dies
// half way, because the batch's key names the firing. Firings that were missed
// while no scheduler ran make one batch between them.
func (s *Scheduler) fire(ctx context.Context, schedule store.Schedule) error {
	skip, err := s.shouldSkip(ctx, schedule)
	if err != nil {
		return err
	}
	if skip {
		s.Log.Info("skipped a firing, since the schedule has an open batch", "schedule", schedule.ID)
		return s.advance(ctx, schedule)
	}
	submission, err := s.planFiring(schedule)
	if err != nil {
		schedule.Error = err.Error()
		s.Log.Error("a schedule could not fire", "schedule", schedule.ID, "error", err)
		return s.advance(ctx, schedule)
	}
	schedule.Error = ""
	schedule.LastBatch, err = s.submitFiring(ctx, submission)
	if err != nil {
		return err
	}
	return s.advance(ctx, schedule)
}

func (s *Scheduler) shouldSkip(ctx context.Context, schedule store.Schedule) (bool, error) {
	if !schedule.SkipIfOpen {
		return false, nil
	}
	ctx, cancel := context.WithTimeout(ctx, s.callLimit())
	defer cancel()
	return s.Store.HasEarlierOpenBatch(ctx, schedule)
}

func (s *Scheduler) submitFiring(ctx context.Context, submission store.Submission) (store.BatchID, error) {
	shards := 0
	for _, work := range submission.Work {
		shards += len(work.Shards) * submission.Repeat
	}
	ctx, cancel := context.WithTimeout(ctx, s.callLimit()+time.Duration(shards)*submitLimitPerShard)
	defer cancel()
	id, _, err := s.Store.Submit(ctx, submission)
	return id, err
}

// advance records how a firing ended, and when the next is due.
func (s *Scheduler) advance(ctx context.Context, schedule store.Schedule) error {
	ctx, cancel := context.WithTimeout(ctx, s.callLimit())
	defer cancel()
	now, err := s.Store.Now(ctx)
	if err != nil {
		return err
	}
	next, err := NextFiring(schedule.Cron, now)
	if err != nil {
		return err
	}
	return s.Store.AdvanceSchedule(ctx, schedule, next)
}

func (s *Scheduler) planFiring(schedule store.Schedule) (store.Submission, error) {
	var asked spec.Spec
	if err := json.Unmarshal(schedule.Spec, &asked); err != nil {
		return store.Submission{}, fmt.Errorf("read the spec: %w", err)
	}
	asked.Key = schedule.FiringKey()
	request, err := asked.Resolve(s.Methods)
	if err != nil {
		return store.Submission{}, err
	}
	return PlanBatch(request)
}
