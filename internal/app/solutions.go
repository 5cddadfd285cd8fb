package app

import (
	"context"
	"fmt"
	"iter"

	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A SolutionQuery picks a run of a job's solutions.
type SolutionQuery struct {
	Offset int64
	// Limit is the most to give. Zero means no limit.
	Limit int64
	// Unique keeps one of each set of rotations and reflections. Offset and
	// Limit then count those.
	Unique bool
}

type solutionStream = iter.Seq2[solver.Solution, error]

// Solutions streams a job's solutions in its method's order. The listing's job
// is the repeat that keeps them.
func (a *App) Solutions(ctx context.Context, id store.JobID, query SolutionQuery) (report.Listing, error) {
	if query.Offset < 0 || query.Limit < 0 {
		return report.Listing{}, spec.Errorf("an offset or limit cannot be negative")
	}
	keeper, err := a.store.Keeper(ctx, id)
	if err != nil {
		return report.Listing{}, aboutJob(id, err)
	}
	listing := report.Listing{Offset: query.Offset, Unique: query.Unique}
	if listing.Job, err = a.store.Job(ctx, keeper); err != nil {
		return report.Listing{}, aboutJob(id, err)
	}
	if listing.Job.Goal == solver.GoalCount {
		return report.Listing{}, spec.Errorf("job %d only counted, and kept no boards: `queens run -n %d --goal all` keeps them", id, listing.Job.N)
	}
	if listing.Problem, err = a.store.ProblemOf(ctx, keeper); err != nil {
		return report.Listing{}, aboutJob(id, err)
	}
	if query.Unique {
		all := a.store.Solutions(ctx, listing.Job, 0)
		listing.Solutions = window(all, solver.UniqueFilter(listing.Problem, listing.Complete()), query.Offset, query.Limit)
	} else {
		rest := a.store.Solutions(ctx, listing.Job, query.Offset)
		listing.Solutions = window(rest, func(solver.Solution) bool { return true }, 0, query.Limit)
	}
	return listing, nil
}

// window gives up to limit of the solutions that are wanted, after skipping some of them.
func window(solutions solutionStream, wanted func(solver.Solution) bool, skip, limit int64) solutionStream {
	return func(yield func(solver.Solution, error) bool) {
		var seen int64
		for solution, err := range solutions {
			if err != nil {
				yield(nil, err)
				return
			}
			if !wanted(solution) {
				continue
			}
			if seen++; seen > skip && (!yield(solution, nil) || seen-skip == limit) {
				return
			}
		}
	}
}

// SolutionsCaveat says what a job's stored solutions are, if they are not
// simply its answer. Otherwise it is empty.
func SolutionsCaveat(job store.Job) string {
	switch {
	case job.State != store.JobDone:
		return fmt.Sprintf("job %d is not done (%s), and has kept %s solutions so far", job.ID, job.State, job.Subtotal)
	case job.CutShort:
		return fmt.Sprintf("job %d was cut short at its limit of %s solutions: there may be more", job.ID, job.Subtotal)
	case job.Subtotal.Int().Sign() == 0:
		return fmt.Sprintf("job %d proved that there is no solution", job.ID)
	default:
		return ""
	}
}
