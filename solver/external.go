package solver

import (
	"context"
	"fmt"
)

// An External is a user's own program, known by its name alone. It can be planned like any
// method, but only a process that has the program's command can solve it.
type External Name

// Describe says that the program takes every goal.
func (e External) Describe() Description {
	return Description{
		Name:     Name(e),
		Summary:  "a program of your own",
		Goals:    []Goal{GoalCount, GoalAll, GoalFirst},
		External: true,
	}
}

// Accepts takes empty boards only.
func (e External) Accepts(task Task) error {
	if !task.Problem.Empty() {
		return fmt.Errorf("%s is a program and is told only N, so it takes no given queens or blocked squares", e)
	}
	return acceptSize(Name(e), MaxN, task.Problem)
}

// Cost is unknown.
func (External) Cost(Task) float64 { return 0 }

// Split gives one shard.
func (External) Split(Task, int) []Shard { return []Shard{{}} }

// Solve fails, since the command is not known.
func (e External) Solve(context.Context, Task, Range, Options) (Result, error) {
	return Result{}, fmt.Errorf("this process was not given the program %s", e)
}
