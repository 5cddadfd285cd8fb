package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/nqueens-batch/queens/internal/boardfile"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A SolutionQuery picks some of a job's solutions.
type SolutionQuery struct {
	Offset int64
	// Limit is the most to give. Zero means no limit.
	Limit int64
	// Unique keeps one of each set of rotations and reflections. Offset and
	// Limit then count those.
	Unique bool
}

type solutionStream = iter.Seq2[solver.Solution, error]

// Solutions is some of a job's solutions.
type Solutions struct {
	boardfile.Listing
	// Kept is how many the job has stored in all.
	Kept store.Count
	// Caveat says what they are, if they are not simply the job's answer.
	Caveat string
}

// Solutions streams a job's solutions in its method's order.
func (a *App) Solutions(ctx context.Context, id store.JobID, query SolutionQuery) (Solutions, error) {
	if query.Offset < 0 || query.Limit < 0 {
		return Solutions{}, input.Errorf("an offset or limit cannot be negative")
	}
	task, err := a.store.TaskOf(ctx, id)
	if err != nil {
		return Solutions{}, explainJobError(id, err)
	}
	job, stream, err := a.solutionsOf(ctx, id, task)
	if err != nil {
		return Solutions{}, explainJobError(id, err)
	}
	if job.Goal == solver.GoalCount && job.Board != "" {
		return Solutions{}, input.Errorf("job %d only counted, and kept no solutions: run its board with the goal all to keep them", id)
	}
	if job.Goal == solver.GoalCount {
		return Solutions{}, input.Errorf("job %d only counted, and kept no solutions: `queens run -n %d --goal all` keeps them", id, job.N)
	}
	listing := boardfile.Listing{Problem: task.Problem, ListingHeader: boardfile.ListingHeader{
		Job: int64(job.ID), N: job.N, Unique: query.Unique, Offset: query.Offset,
		Complete: job.Goal == solver.GoalAll && !job.Solutions.Absent() && job.Check != store.Disputed,
		Disputed: job.Check == store.Disputed,
	}}
	if query.Unique {
		isFirstOfItsKind := solver.UniqueFilter(listing.Problem, listing.Complete)
		listing.Solutions = take(stream(0), isFirstOfItsKind, query.Offset, query.Limit)
	} else {
		always := func(solver.Solution) bool { return true }
		listing.Solutions = take(stream(query.Offset), always, 0, query.Limit)
	}
	return Solutions{Listing: listing, Kept: job.Subtotal, Caveat: caveatOf(job)}, nil
}

// solutionsOf finds the repeat whose solutions stand for the job's, and a way to read them from an offset.
func (a *App) solutionsOf(ctx context.Context, id store.JobID, task solver.Task) (store.Job, func(offset int64) solutionStream, error) {
	keeperID, err := a.store.Keeper(ctx, id)
	if err != nil {
		return store.Job{}, nil, err
	}
	jobs, err := a.store.Jobs(ctx, []store.JobID{keeperID, id})
	if err != nil || len(jobs) == 0 {
		return store.Job{}, nil, cmp.Or(err, store.ErrNotFound)
	}
	keeper, asked := jobs[0], jobs[len(jobs)-1]
	method, isBuiltIn := solver.Find(solver.Methods(), asked.Method)
	if keeper.State == store.JobDone || asked.State != store.JobDone || !isBuiltIn {
		return keeper, func(offset int64) solutionStream { return a.store.Solutions(ctx, keeper, offset) }, nil
	}
	return asked, func(offset int64) solutionStream { return solveAgain(ctx, method, task, offset) }, nil
}

// solveAgain gives the solutions of a finished repeat whose first repeat did not finish. A built-in method always finds the same.
func solveAgain(ctx context.Context, method solver.Method, task solver.Task, skip int64) solutionStream {
	return func(yield func(solver.Solution, error) bool) {
		wanted, stop := context.WithCancel(ctx)
		defer stop()
		goesOn := true
		_, err := solver.Run(wanted, method, task, method.Split(task, 1)[0], solver.Options{Emit: func(solution solver.Solution) {
			skip--
			if goesOn && skip < 0 && !yield(solution, nil) {
				goesOn = false
				stop()
			}
		}})
		if goesOn && err != nil {
			yield(nil, err)
		}
	}
}

// SolutionFormats are those that [Solutions.Write] takes.
var SolutionFormats = []render.Format{render.FormatBoard, render.FormatList, render.FormatCSV, render.FormatJSON, render.FormatSVG}

// Write streams the solutions. For a terminal, it does not draw a board that is too wide for one.
func (s Solutions) Write(w io.Writer, format render.Format, terminal bool) error {
	switch format {
	case render.FormatList:
		return s.WriteList(w)
	case render.FormatCSV:
		return s.WriteCSV(w)
	case render.FormatJSON:
		return s.WriteJSON(w)
	case render.FormatSVG:
		return s.WriteSVG(w)
	default:
		return s.WriteBoards(w, terminal)
	}
}

// take gives up to limit of the solutions that are wanted, after skipping some of them.
func take(solutions solutionStream, wanted func(solver.Solution) bool, skip, limit int64) solutionStream {
	return func(yield func(solver.Solution, error) bool) {
		var seen int64
		for solution, err := range solutions {
			if errors.Is(err, store.ErrNotFound) {
				err = errors.New("the job's batch was deleted while its solutions were being read, or lost in a failover, so they are incomplete")
			}
			if err != nil {
				yield(nil, err)
				return
			}
			if !wanted(solution) {
				continue
			}
			seen++
			if seen <= skip {
				continue
			}
			if !yield(solution, nil) || seen-skip == limit {
				return
			}
		}
	}
}

func caveatOf(job store.Job) string {
	switch {
	case job.State != store.JobDone:
		return fmt.Sprintf("job %d is not done (%s), and has kept %s solutions so far", job.ID, job.State, job.Subtotal)
	case job.Check == store.Disputed:
		return fmt.Sprintf("the answer of job %d is disputed: %s", job.ID, report.Dispute(job))
	case job.CutShort:
		return fmt.Sprintf("job %d was cut short at its limit of %s solutions: there may be more", job.ID, job.Subtotal)
	case job.Subtotal.Int().Sign() == 0:
		return fmt.Sprintf("job %d proved that there is no solution", job.ID)
	default:
		return ""
	}
}
