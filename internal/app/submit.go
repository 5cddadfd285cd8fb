package app

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/scheduler"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A PreparedBatch is a spec that has been checked and cut into shards.
type PreparedBatch struct {
	request    spec.Request
	submission store.Submission
}

// Prepare checks and plans a spec. It needs no server, so bad input never starts one.
func Prepare(asked spec.Spec, methods []solver.Method) (PreparedBatch, error) {
	request, err := asked.Resolve(methods)
	if err != nil {
		return PreparedBatch{}, err
	}
	submission, err := scheduler.PlanBatch(request)
	if errors.Is(err, scheduler.ErrTooManyShards) {
		err = input.Errorf("%w", err)
	}
	return PreparedBatch{request, submission}, err
}

// Private gives the batch a pool of its own, which only [App.Finish] serves.
func (p PreparedBatch) Private() PreparedBatch {
	p.submission.Pool = ""
	return p
}

// A Submitted is the result of [App.Submit].
type Submitted struct {
	ID store.BatchID
	// Existed is set if a batch already had the key, and SpecDiffers if that batch's jobs are not those of the spec.
	Existed, SpecDiffers bool
}

// Warning says that the key found a batch with other jobs. It applies only if SpecDiffers is set.
func (s Submitted) Warning() string {
	return fmt.Sprintf("batch %d already has this key, and its jobs differ from this spec's: nothing was submitted", s.ID)
}

// Submit stores the batch, or finds the one that already has its key. If a private
// batch's key finds an interrupted run, that run is resumed.
func (a *App) Submit(ctx context.Context, batch PreparedBatch) (Submitted, error) {
	if err := a.checkRedisIfPrivate(ctx, batch.submission.Pool); err != nil {
		return Submitted{}, err
	}
	id, existed, err := a.store.Submit(ctx, batch.submission)
	if err != nil || !existed {
		return Submitted{ID: id}, err
	}
	stored, err := a.storedSpec(ctx, id)
	if err != nil {
		return Submitted{}, err
	}
	request, _ := stored.Resolve(a.methods) // a spec that this build refuses has no jobs, and so differs
	found, err := a.Batch(ctx, id)
	if err == nil && batch.submission.Pool == "" && found.Pool.Private() && found.State == store.BatchPaused {
		err = a.Resume(ctx, id, "")
	}
	return Submitted{ID: id, Existed: true, SpecDiffers: !request.SameJobs(batch.request)}, err
}

// checkRedisIfPrivate checks Redis before a private batch is stored, since
// this process is about to work on it. A fleet's batch can wait for Redis.
func (a *App) checkRedisIfPrivate(ctx context.Context, pool store.Pool) error {
	if pool != "" {
		return nil
	}
	broker, _, err := a.openBroker(ctx)
	if err != nil {
		return err
	}
	return broker.Close()
}

// Rerun submits a batch's spec again as a new batch, to the pool that the batch is in.
func (a *App) Rerun(ctx context.Context, id store.BatchID) (store.BatchID, error) {
	original, err := a.Batch(ctx, id)
	if err != nil {
		return 0, err
	}
	if original.Imported {
		return 0, explainBatchError(id, store.ErrImported)
	}
	asked, err := a.storedSpec(ctx, id)
	if err != nil {
		return 0, err
	}
	asked.Key = ""
	batch, err := Prepare(asked, a.methods)
	if err != nil {
		return 0, err
	}
	batch.submission.Pool, err = a.followUpPool(ctx, id, "")
	if err != nil {
		return 0, err
	}
	if batch.submission.Pool == "" {
		if _, err := a.methodsNamed(original.Methods...); err != nil {
			return 0, err
		}
	}
	again, err := a.Submit(ctx, batch)
	return again.ID, err
}

func (a *App) storedSpec(ctx context.Context, id store.BatchID) (asked spec.Spec, err error) {
	stored, err := a.store.Spec(ctx, id)
	if err != nil {
		return asked, explainBatchError(id, err)
	}
	if stored == nil {
		return asked, input.Errorf("batch %d is a recount: `queens recount JOB` makes another", id)
	}
	if err := json.Unmarshal(stored, &asked); err != nil {
		return asked, fmt.Errorf("read the spec of batch %d: %w", id, err)
	}
	return asked, nil
}

// followUpPool is the pool for work that follows from a batch: the one named, or
// else the batch's own. It is empty, for a new private pool, if the batch's is private.
func (a *App) followUpPool(ctx context.Context, id store.BatchID, named string) (store.Pool, error) {
	if named != "" {
		pool, err := spec.ParsePool(named)
		return store.Pool(pool), err
	}
	batch, err := a.Batch(ctx, id)
	if err != nil || batch.Pool.Private() {
		return "", err
	}
	return batch.Pool, nil
}
