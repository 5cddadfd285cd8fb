package solver

import (
	"context"
	"math/bits"
	"slices"

	"github.com/nqueens-batch/queens/solver/internal/propagate"
)

const (
	// propagateNanoseconds is the time to place one queen.
	propagateNanoseconds = 80
	// Starting takes as long as placing propagateSetUp queens.
	propagateSetUp = 100
)

// propagateMethod is constraint search, for boards with given queens and blocked squares.
type propagateMethod struct{}

func (propagateMethod) Describe() Description {
	return Description{
		Name:     "propagate",
		Summary:  "constraint search, for given queens and blocked squares",
		Goals:    []Goal{GoalCount, GoalAll, GoalFirst},
		Examines: "queens placed",
	}
}

func (m propagateMethod) Accepts(task Task) error {
	return acceptSize(m.Describe().Name, propagate.MaxN, task.Problem)
}

func (propagateMethod) Cost(task Task) float64 {
	if task.stopAfter() > 0 {
		return 0
	}
	forecast, ok := propagate.Sample(task.Problem.openMasks())
	if !ok {
		return 0
	}
	return cpuSeconds(propagateSetUp+forecast.Placed, propagateNanoseconds)
}

func (m propagateMethod) Split(task Task, shards int) []Shard {
	return splitPrefixes(task.Problem, prefixUnits(task.Problem.N).Last, shards, m.Cost(task))
}

func (propagateMethod) Solve(ctx context.Context, task Task, units Range, opts Options) (Result, error) {
	n := task.Problem.N
	found := newCollector(ctx, task, opts)
	search := propagate.New(n, func(s []int32) bool { return found.add(s) }, found.keepGoing)
	solve := search.Each
	if task.Goal == GoalFirst {
		solve = search.First
	}

	// within searches only the shard's units, by leaving one square open in each of the first rows.
	// below is the range of units that start with those squares.
	var within func(row int, open []uint64, at masks, below Range) bool
	within = func(row int, open []uint64, at masks, below Range) bool {
		if units.Covers(below) {
			return found.keepGoing() && solve(open)
		}
		narrowed := slices.Clone(open)
		for left := open[row] & at.open(); left != 0; left &= left - 1 {
			narrowed[row] = left & -left
			subrange := below.Subrange(bits.TrailingZeros64(left), n)
			if units.Overlaps(subrange) && !within(row+1, narrowed, at.place(narrowed[row]), subrange) {
				return false
			}
		}
		return true
	}
	within(0, task.Problem.openMasks(), emptyMasks(n), prefixUnits(n))
	return found.result(Result{Examined: bigCount(search.Placed())})
}
