package app

import (
	"context"
	"errors"
	"fmt"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/store"
)

// Pause lets a batch's running shards finish and starts no more.
func (a *App) Pause(ctx context.Context, id store.BatchID) error {
	return explainBatchError(id, a.store.Pause(ctx, id))
}

// Resume lets a paused or interrupted batch go on, in another pool if one is named.
func (a *App) Resume(ctx context.Context, id store.BatchID, pool string) error {
	if pool != "" {
		var err error
		pool, err = spec.ParsePool(pool)
		if err != nil {
			return err
		}
	}
	return explainBatchError(id, ignoreAlreadyDone(a.store.Resume(ctx, id, store.Pool(pool))))
}

// Cancel ends a batch and stops its running shards.
func (a *App) Cancel(ctx context.Context, id store.BatchID) error {
	return explainBatchError(id, a.store.Cancel(ctx, id))
}

// Retry reopens a batch's failed and cancelled jobs, and keeps their finished shards.
func (a *App) Retry(ctx context.Context, id store.BatchID) error {
	return explainBatchError(id, ignoreAlreadyDone(a.store.Retry(ctx, id)))
}

// DeleteAll removes the batches one by one. If it fails, it says how far it came.
func (a *App) DeleteAll(ctx context.Context, batches []store.Batch) error {
	gone, err := a.store.Delete(ctx, idsOf(batches))
	if err != nil {
		return fmt.Errorf("deleted %d of %s: %w", gone, render.Counted(len(batches), "batch"), err)
	}
	return nil
}

// ignoreAlreadyDone accepts a request to continue a batch that is done, so that a script can repeat it.
func ignoreAlreadyDone(err error) error {
	if refusal, ok := errors.AsType[*store.StateError](err); ok && refusal.State == store.BatchDone {
		return nil
	}
	return err
}
