package spec

import (
	"fmt"
	"math/bits"

	"github.com/nqueens-batch/queens/solver"
)

const (
	// maxStoredBytes is the most that one job stores without --yes.
	maxStoredBytes = 1 << 30
	// maxHeldBytes is the same for a job of one shard, whose worker holds every
	// solution in memory until it commits.
	maxHeldBytes = 256 << 20
)

// boundSolutions keeps a job of goal all within the disk and a worker's
// memory. It refuses one that is predicted not to fit, and sets a limit on one
// that cannot be predicted.
func boundSolutions(w *Work, confirmed bool) error {
	task := &w.Task
	if task.Goal != solver.GoalAll {
		return nil
	}
	bytesEach := float64(task.Problem.N * ((bits.Len(uint(task.Problem.N)) + 7) / 8))
	mostHeld := int64(maxHeldBytes / bytesEach)
	solutions, known := solver.PredictSolutions(task.Problem)
	if !known {
		// It has no more than the empty board.
		solutions, _ = solver.PredictSolutions(solver.Problem{N: task.Problem.N})
		if task.Limit == 0 && solutions > float64(mostHeld) {
			task.Limit = mostHeld
		}
	}
	if task.Limit > 0 {
		solutions = min(solutions, float64(task.Limit))
	}
	if confirmed {
		return nil
	}
	size := solutions * bytesEach
	if size > maxStoredBytes {
		return Errorf("all solutions %s are predicted to take %s, past the limit of %s: use --goal count or --limit, or confirm it with --yes",
			w.place(), byteSize(size), byteSize(maxStoredBytes))
	}
	if size > maxHeldBytes && (task.Limit > 0 || w.Method.Cost(*task) == 0) {
		return Errorf("%s %s would run as one shard, which is predicted to hold %s in memory: use --limit %d or less, or confirm it with --yes",
			w.Method.Describe().Name, w.place(), byteSize(size), mostHeld)
	}
	return nil
}

// byteSize words a number of bytes to three figures.
func byteSize(size float64) string {
	for _, unit := range []string{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"} {
		if size < 999.5 {
			return fmt.Sprintf("%.3g %s", size, unit)
		}
		size /= 1024
	}
	return "more than 1000 EiB"
}
