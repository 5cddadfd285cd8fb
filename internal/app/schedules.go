package app

import (
	"context"
	"errors"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/scheduler"
	"github.com/nqueens-batch/queens/store"
)

// AddSchedule makes the schedulers submit a batch's spec at each time that the schedule's Cron names.
func (a *App) AddSchedule(ctx context.Context, schedule store.Schedule, batch PreparedBatch) (store.Schedule, error) {
	if batch.submission.Key != "" {
		return store.Schedule{}, input.Errorf("a key names one batch, and a schedule makes many: drop --key, and use --label")
	}
	now, err := a.store.Now(ctx)
	if err != nil {
		return store.Schedule{}, err
	}
	schedule.Spec = batch.submission.Spec
	schedule.Cron = strings.Join(strings.Fields(schedule.Cron), " ")
	schedule.NextAt, err = scheduler.FirstFiring(schedule.Cron, now)
	if err != nil {
		return store.Schedule{}, input.Errorf("%w", err)
	}
	return a.store.AddSchedule(ctx, schedule)
}

// Schedules lists the recurring batches.
func (a *App) Schedules(ctx context.Context) ([]store.Schedule, error) {
	return a.store.Schedules(ctx)
}

// RemoveSchedule ends a recurring batch. The batches that it made stay.
func (a *App) RemoveSchedule(ctx context.Context, id store.ScheduleID) error {
	err := a.store.RemoveSchedule(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return input.Errorf("there is no schedule %d: `queens schedule list` shows them", id)
	}
	return err
}
