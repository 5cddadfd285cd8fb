package spec

import (
	"regexp"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

// DefaultPool is the pool of a batch or worker that names none.
const DefaultPool = "default"

var poolName = regexp.MustCompile(`^[a-z0-9._-]{1,63}$`)

// ParsePool returns a pool's name in lower case. No name means [DefaultPool].
func ParsePool(text string) (string, error) {
	if text == "" {
		return DefaultPool, nil
	}
	pool := input.Fold(text)
	if !poolName.MatchString(pool) {
		return "", input.Errorf("%s cannot name a pool: use 1 to 63 letters a to z, digits, '.', '_' or '-'", input.Quote(text))
	}
	return pool, nil
}

// ParseGoal reads a goal. No goal means a count.
func ParseGoal(text string) (solver.Goal, error) {
	if text == "" {
		return solver.GoalCount, nil
	}
	return input.ParseWord("goal", text, []solver.Goal{solver.GoalCount, solver.GoalAll, solver.GoalFirst})
}

// ParseKernel reads a kernel's name. It accepts kernels that this CPU lacks, since another may have run them.
func ParseKernel(text string) (solver.Kernel, error) {
	return input.ParseWord("kernel", text, solver.KnownKernels())
}
