package solver

import "github.com/nqueens-batch/queens/solver/internal/units"

// A Goal is what a task wants to know of its problem.
type Goal string

// The goals.
const (
	GoalCount Goal = "count" // the number of solutions
	GoalAll   Goal = "all"   // the solutions themselves
	GoalFirst Goal = "first" // one solution, or proof that there is none
)

// A Task is a problem and what is wanted of it.
type Task struct {
	Problem Problem
	Goal    Goal
	// Limit stops GoalAll after that many solutions. Zero means no limit.
	Limit int64
	// Seed fixes the choices of a method that draws at random.
	Seed int64
	// Units, if set, restricts a count to those units, and the result is then a subtotal. The method
	// must have [Description.PublicUnits].
	Units *Range
	// Unique adds the shards that [Combine] needs in order to count unique solutions.
	Unique bool
}

// stopAfter is the number of solutions after which the task stops, or 0 if there is no limit.
func (t Task) stopAfter() int64 {
	switch {
	case t.Goal == GoalFirst:
		return 1
	case t.Goal == GoalAll && t.Limit > 0:
		return t.Limit
	default:
		return 0
	}
}

// A Range is consecutive units of a method's work. Its int64 fields First and Last are both included.
type Range = units.Range

// A Shard is the piece of a task that one call of [Run] solves.
type Shard struct {
	Range
	// Cost is the predicted CPU time in seconds, or 0 if it is unknown.
	Cost float64
	// Turn, if set, makes the shard count only the solutions that this turn leaves unchanged. That
	// count must not be added to the task's own.
	Turn Turn
}
