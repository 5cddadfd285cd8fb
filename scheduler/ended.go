package scheduler

import (
	"context"
	"log/slog"
	"time"

	"github.com/nqueens-batch/queens/store"
)

// logEndedBatches logs and counts each batch of a shared pool that has ended. Only one scheduler does so for each.
func (s *Scheduler) logEndedBatches(ctx context.Context) error {
	if s.Pool != "" {
		return nil
	}
	ended, err := s.Store.TakeEndedBatches(ctx)
	if err != nil {
		return err
	}
	for _, batch := range ended {
		level := slog.LevelInfo
		if batch.State == store.BatchFailed {
			level = slog.LevelWarn
		}
		s.metrics.ended.WithLabelValues(string(batch.State)).Inc()
		s.Log.Log(ctx, level, "batch ended", "batch", batch.ID, "state", batch.State, "label", batch.Label, "pool", batch.Pool,
			"jobs", batch.Jobs, "elapsed", time.Duration(batch.Seconds*float64(time.Second)).Round(time.Millisecond).String())
	}
	return nil
}
