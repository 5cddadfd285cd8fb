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
	submission store.Submission
}

// Prepare plans a spec. It needs no server, so bad input never starts one.
func Prepare(asked spec.Spec, methods []solver.Method) (Plan, error) {
	request, err := asked.Resolve(methods)
	if err != nil {
		return Plan{}, err
	}
	submission, err := scheduler.Plan(request)
	return Plan{submission}, err
}

// Private gives the batch a pool of its own, which only [App.Finish] serves.
func (p Plan) Private() Plan {
	p.submission.Pool = ""
	return p
}

// Submit stores the batch, or finds the one that already has its key. Only a
// private batch needs Redis now, since this process is about to work on it.
func (a *App) Submit(ctx context.Context, plan Plan) (store.BatchID, error) {
	if plan.submission.Pool == "" {
		broker, _, err := a.openBroker(ctx)
		if err != nil {
			return 0, err
		}
		defer broker.Close()
	}
	return a.store.Submit(ctx, plan.submission)
}

// Rerun submits a batch's spec anew, to the pool that the batch is in.
func (a *App) Rerun(ctx context.Context, id store.BatchID) (store.BatchID, error) {
	batch, err := a.Batch(ctx, id)
	if err != nil {
		return 0, err
	}
	stored, err := a.store.Spec(ctx, id)
	if err != nil {
		return 0, aboutBatch(id, err)
	}
	if stored == nil {
		return 0, spec.Errorf("batch %d is a recount: `queens recount JOB` makes another", id)
	}
	var asked spec.Spec
	if err := json.Unmarshal(stored, &asked); err != nil {
		return 0, fmt.Errorf("read the spec of batch %d: %w", id, err)
	}
	asked.Key = ""
	plan, err := Prepare(asked, a.methods)
	if err != nil {
		return 0, err
	}
	return a.Submit(ctx, plan.beside(batch))
}

// beside puts the plan in the batch's pool, or in a private one if the batch's is.
func (p Plan) beside(batch store.Batch) Plan {
	if batch.Pool.Private() {
		return p.Private()
	}
	p.submission.Pool = batch.Pool
	return p
}
