package app

import (
	"context"
	"iter"

	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// Solutions returns the job that keeps this job's solutions, and streams them in its method's order.
func (a *App) Solutions(ctx context.Context, id store.JobID) (store.Job, iter.Seq2[solver.Solution, error], error) {
	keeper, err := a.store.Keeper(ctx, id)
	if err != nil {
		return store.Job{}, nil, aboutJob(id, err)
	}
	job, err := a.store.Job(ctx, keeper)
	if err != nil {
		return store.Job{}, nil, aboutJob(id, err)
	}
	if job.Goal == solver.GoalCount {
		return job, nil, spec.Errorf("job %d only counted, and kept no boards: `queens run -n %d --goal all` keeps them", id, job.N)
	}
	return job, a.store.Solutions(ctx, job, 0), nil
}
