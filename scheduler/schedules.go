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

const scheduleInterval = 250 * time.Millisecond

// fireSchedules submits recurring batches as they fall due, until ctx ends. It
// runs beside the passes, which planning a large batch would hold up.
func (s *Scheduler) fireSchedules(ctx context.Context) {
	for {
		due, err := s.Store.DueSchedules(ctx)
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

// fire makes one batch however many schedulers try, and whichever of them dies
// half way, because the batch's key names the firing. Firings that were missed
// while no scheduler ran make one batch between them.
func (s *Scheduler) fire(ctx context.Context, schedule store.Schedule) error {
	submission, err := s.planFiring(schedule)
	schedule.Error = ""
	if err != nil {
		schedule.Error = err.Error()
		s.Log.Error("a schedule could not fire", "schedule", schedule.ID, "error", err)
	} else if schedule.LastBatch, err = s.Store.Submit(ctx, submission); err != nil {
		return err
	}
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
	asked.Key = fmt.Sprintf("schedule %d at %s", schedule.ID, schedule.NextAt.UTC().Format(time.RFC3339))
	request, err := asked.Resolve(s.Methods)
	if err != nil {
		return store.Submission{}, err
	}
	return PlanBatch(request)
}
