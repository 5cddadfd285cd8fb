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
	// Seed fixes the choices of a method that draws at random.
	Seed int64
	// Units, if set, restricts a count to those units of a method that
	// numbers its work publicly. The result is then a subtotal.
	Units *Range
	// Unique adds to the plan the shards that a count up to rotation and
	// reflection needs. See [Turn].
	Unique bool
}

// wanted is the number of solutions after which the task stops, or 0 if it never does.
func (t Task) wanted() int64 {
	switch {
	case t.Goal == GoalFirst:
		return 1
	case t.Goal == GoalAll && t.Limit > 0:
		return t.Limit
	default:
		return 0
	}
}

// A Range is a run of a method's units of work, both ends included.
type Range struct {
	First, Last int64
}

func (r Range) size() int64 {
	return r.Last - r.First + 1
}

func (r Range) overlaps(other Range) bool {
	return r.First <= other.Last && other.First <= r.Last
}

func (r Range) covers(other Range) bool {
	return r.First <= other.First && other.Last <= r.Last
}

// part returns one of that many equal parts, counting from 0.
func (r Range) part(index, parts int) Range {
	size := r.size() / int64(parts)
	first := r.First + int64(index)*size
	return Range{First: first, Last: first + size - 1}
}

// A Shard is the piece of a task that one call of [Run] solves.
type Shard struct {
	Range
	// Cost is the predicted CPU time in seconds, or 0 if it is unknown.
	Cost float64
	// Turn, if set, makes the shard count only the solutions that this turn
	// leaves unchanged. Such a shard is no part of the task's own answer.
	Turn Turn
}
