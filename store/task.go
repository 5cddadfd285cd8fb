package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/nqueens-batch/queens/solver"
)

// taskColumns are the columns of job j and problem p that a taskRow scans.
const taskColumns = `p.n, p.queens, p.blocked, j.goal, coalesce(j.solution_limit, 0), coalesce(j.seed, 0), j.first_unit, j.last_unit`

// A taskRow is a [solver.Task] as it is stored.
type taskRow struct {
	scalars             solver.Task
	queens, blocked     []int
	firstUnit, lastUnit *int64
}

func (r *taskRow) fields() []any {
	return []any{
		&r.scalars.Problem.N, &r.queens, &r.blocked, &r.scalars.Goal, &r.scalars.Limit, &r.scalars.Seed, &r.firstUnit, &r.lastUnit,
	}
}

func (r *taskRow) task() solver.Task {
	task := r.scalars
	task.Problem.Queens, task.Problem.Blocked = squaresOf(r.queens), squaresOf(r.blocked)
	if r.firstUnit != nil {
		task.Units = &solver.Range{First: *r.firstUnit, Last: *r.lastUnit}
	}
	return task
}

// TaskOf reads what a job is to solve.
func (s *Store) TaskOf(ctx context.Context, id JobID) (solver.Task, error) {
	var task taskRow
	statements := pipeline(byIndex)
	statements.Queue(`SELECT `+taskColumns+` FROM jobs j JOIN problems p ON p.id = j.problem_id WHERE j.id = $1`, id).
		QueryRow(func(row pgx.Row) error { return notFoundIfNoRows(row.Scan(task.fields()...)) })
	err := s.send(ctx, "read the job's task", statements)
	return task.task(), err
}
