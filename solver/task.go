package solver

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
	// Units, if set, restricts a count to those units of a method that
	// numbers its work publicly. The result is then a subtotal.
	Units *Range
}

// A Range is a run of a method's units of work, both ends included.
type Range struct {
	First, Last int64
}

// A Shard is the piece of a task that one call of [Run] solves.
type Shard struct {
	Range
	// Cost is the predicted CPU time in seconds, or 0 if it is unknown.
	Cost float64
}
