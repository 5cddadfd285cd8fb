package spec

import (
	"fmt"
	"math/bits"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

const (
	coreDay  = 24 * 60 * 60.0
	coreYear = 365.25 * coreDay
	// maxStoredBytes is the most that one job stores without --yes.
	maxStoredBytes = 1 << 30
	// maxHeldBytes is the same for a job of one shard, whose worker holds every
	// solution in memory until it commits.
	maxHeldBytes = 256 << 20
)

// boundSolutions keeps a job of goal all within the disk and a worker's
// memory. It refuses one that is predicted not to fit, and sets a limit on one
// that cannot be predicted.
func boundSolutions(job *JobSpec, confirmed bool) error {
	task := &job.Task
	if task.Goal != solver.GoalAll {
		return nil
	}
	bytesEach := float64(task.Problem.N * ((bits.Len(uint(task.Problem.N)) + 7) / 8))
	mostHeld := int64(maxHeldBytes / bytesEach)
	solutions, known := solver.PredictSolutions(task.Problem)
	if !known {
		// It has at most as many as the empty board.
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
		return input.Errorf("all solutions %s are predicted to take %s, past the limit of %s: "+
			"use %s count or %s, or confirm it with %s",
			job.place(), input.ByteSize(size), input.ByteSize(maxStoredBytes), goalFlag, limitFlag, yesFlag)
	}
	if size > maxHeldBytes && (task.Limit > 0 || job.Method.Cost(*task) == 0) {
		return input.Errorf("%s %s would run as one shard, and is predicted to hold %s in memory: "+
			"use %s %d or less, or confirm it with %s",
			job.Method.Describe().Name, job.place(), input.ByteSize(size), limitFlag, mostHeld, yesFlag)
	}
	return nil
}

// refuseLongJobs keeps a typo, such as -n 88 for -n 8, from occupying a fleet for years.
func refuseLongJobs(jobs []JobSpec) error {
	for _, job := range jobs {
		if cost := job.Method.Cost(job.Task); cost > coreDay {
			return input.Errorf("%s %s is predicted to take %s: bound it with %s, or confirm it with %s",
				job.Method.Describe().Name, job.place(), coreTime(cost), timeoutFlag, yesFlag)
		}
	}
	return nil
}

// coreTime puts a day or more of CPU seconds in words.
func coreTime(seconds float64) string {
	switch years := seconds / coreYear; {
	case years < 1:
		return roughly(seconds/coreDay, "core-days")
	case years < 1e3:
		return roughly(years, "core-years")
	case years < 1e6:
		return roughly(years/1e3, "thousand core-years")
	case years < 1e9:
		return roughly(years/1e6, "million core-years")
	default:
		return "more than a billion core-years"
	}
}

func roughly(amount float64, unit string) string {
	if amount < 10 {
		return fmt.Sprintf("about %.1f %s", amount, unit)
	}
	return fmt.Sprintf("about %.0f %s", amount, unit)
}
