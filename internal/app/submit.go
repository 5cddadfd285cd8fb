package app

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/scheduler"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A Plan is a spec that has been checked and cut into shards.
type Plan struct {
	request    spec.Request
	submission store.Submission
}

// Prepare plans a spec. It needs no server, so bad input never starts one.
func Prepare(asked spec.Spec, methods []solver.Method) (Plan, error) {
	request, err := asked.Resolve(methods)
	if err != nil {
		return Plan{}, err
	}
	submission, err := scheduler.Plan(request)
	return Plan{request, submission}, err
}

// Private gives the batch a pool of its own, which only [App.Finish] serves.
func (p Plan) Private() Plan {
	p.submission.Pool = ""
	return p
}

// Submit stores the batch, or finds the one that already has its key.
func (a *App) Submit(ctx context.Context, plan Plan) (store.BatchID, error) {
	if err := a.checkWorkable(ctx, plan.submission.Pool); err != nil {
		return 0, err
	}
	return a.store.Submit(ctx, plan.submission)
}

// Displaced reports whether the plan's key found a batch with other jobs.
func (a *App) Displaced(ctx context.Context, plan Plan, id store.BatchID) (bool, error) {
	if plan.submission.Key == "" {
		return false, nil
	}
	found, err := a.storedSpec(ctx, id)
	if err != nil {
		return false, err
	}
	// A spec that this build refuses resolves to no jobs, and so differs.
	request, _ := found.Resolve(a.methods)
	return !request.SameJobs(plan.request), nil
}

// checkWorkable makes sure of Redis before a private batch is stored, since
// this process is about to work on it. A fleet's batch can wait for Redis.
func (a *App) checkWorkable(ctx context.Context, pool store.Pool) error {
	if pool != "" {
		return nil
	}
	broker, _, err := a.openBroker(ctx)
	if err != nil {
		return err
	}
	return broker.Close()
}

// Rerun submits a batch's spec anew, to the pool that the batch is in.
func (a *App) Rerun(ctx context.Context, id store.BatchID) (store.BatchID, error) {
	asked, err := a.storedSpec(ctx, id)
	if err != nil {
		return 0, err
	}
	asked.Key = ""
	plan, err := Prepare(asked, a.methods)
	if err != nil {
		return 0, err
	}
	if plan.submission.Pool, err = a.poolBeside(ctx, id, ""); err != nil {
		return 0, err
	}
	return a.Submit(ctx, plan)
}

func (a *App) storedSpec(ctx context.Context, id store.BatchID) (asked spec.Spec, err error) {
	stored, err := a.store.Spec(ctx, id)
	if err != nil {
		return asked, aboutBatch(id, err)
	}
	if stored == nil {
		return asked, spec.Errorf("batch %d is a recount: `queens recount JOB` makes another", id)
	}
	if err := json.Unmarshal(stored, &asked); err != nil {
		return asked, fmt.Errorf("read the spec of batch %d: %w", id, err)
	}
	return asked, nil
}

// poolBeside is the pool for work that follows from a batch: the one named, or
// else the batch's own. It is empty, for a new private pool, if the batch's is private.
func (a *App) poolBeside(ctx context.Context, id store.BatchID, named string) (store.Pool, error) {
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
