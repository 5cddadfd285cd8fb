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

// A Range is consecutive units of a method's work, with both ends included.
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
	// Turn, if set, makes the shard count only the solutions that this turn leaves unchanged. That
	// count must not be added to the task's own.
	Turn Turn
}
