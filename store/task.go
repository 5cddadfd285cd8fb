package store

import "github.com/nqueens-batch/queens/solver"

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
