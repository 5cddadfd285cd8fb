package export

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A jobChecker checks a job against the shards and solutions that follow it.
type jobChecker struct {
	store.JobRecord
	problem solver.Problem
	// units are what its shards must cover. They are nil if this release lacks the method.
	units *solver.Range

	shard        *store.ShardRecord // the latest
	numbers      []int32            // of all its shards
	covered      *solver.Range      // by its own shards so far
	subtotal     big.Int
	allDone      bool
	hasLongCount bool
	// turnUnits is how many units each search for symmetric solutions has covered so far.
	turnUnits            map[solver.Turn]int64
	solutions            solutionChecker
	solutionsBeforeShard int64
}

// work is what decides a job's units.
type work struct {
	problem store.ProblemID
	method  solver.Name
	goal    solver.Goal
	units   solver.Range
	isPart  bool
}

func (c *batchChecker) startJob(record store.JobRecord) error {
	problem, listed := c.problems[record.Problem]
	previous := c.job
	j := &jobChecker{JobRecord: record, problem: problem, allDone: true, turnUnits: map[solver.Turn]int64{}, solutions: solutionChecker{problem: problem}}
	c.job = j
	c.jobs++
	c.methodNames[j.Method] = true
	_, isBuiltIn := solver.Find(c.methods, j.Method)
	ran := j.State == store.JobDone || j.State == store.JobTimeout
	err := cmp.Or(
		require(previous == nil || previous.ID < j.ID, "it is repeated, or out of order"),
		require(previous == nil || j.RecountOf == nil, "a recount must be its batch's first job"),
		require(listed, "its problem is not one of its batch's"),
		checkWord("its method", j.Method),
		checkWord("its kernel", cmp.Or(j.Kernel, solver.KernelPortable)),
		checkOneOf("its goal", j.Goal, solver.GoalCount, solver.GoalAll, solver.GoalFirst),
		checkOneOf("its state", j.State, store.JobDone, store.JobTimeout, store.JobSkipped, store.JobCancelled, store.JobFailed),
		checkLength("its board's name", j.Board, maxText),
		checkLength("its cause", j.Cause, 100_000),
		require(j.Board != "" || problem.Empty(), "its board has squares but no name"),
		require(1 <= j.Repeat && j.Repeat <= j.Repeats && j.Loops >= 1 && j.Beside >= 0 && j.Limit >= 0, "its repeat, loops, beside or limit is out of range"),
		require((j.FirstUnit == nil) == (j.LastUnit == nil), "its range of units has only one end"),
		require(!j.Subtotal.Absent(), "it has no subtotal"),
		require(c.workers[j.Worker] || j.Worker == 0 && !ran, "its worker is not one of its batch's"),
		require(j.FinishedAt != nil || !ran, "it has no finished_at"),
		checkDate("its started_at", j.StartedAt),
		checkDate("its finished_at", j.FinishedAt),
		checkSeconds(j.CPUSeconds, j.WallSeconds, j.TimeoutSeconds),
		checkWord("its program_build", cmp.Or(j.ProgramBuild, "none")),
		require(j.ProgramBuild == "" || !isBuiltIn, "it has a program_build, but its method is built in"),
		checkCountedJob(j.RecountOf),
		require(len(j.Phases) <= 100, "it has too many phases"),
	)
	for phase, seconds := range j.Phases {
		err = cmp.Or(err, checkWord("one of its phases", phase), checkSeconds(seconds))
	}
	if err == nil {
		j.units, err = c.unitsOf(j)
	}
	return err
}

// checkCountedJob accepts nil, and the empty value that stands for a deleted job.
func checkCountedJob(counted *store.CountedJob) error {
	if counted == nil || *counted == (store.CountedJob{}) {
		return nil
	}
	return cmp.Or(
		require(counted.Place >= 0, "the place of the job that it recounts is negative"),
		checkWord("the installation of the job that it recounts", counted.Origin.Installation),
		checkDate("the submitted_at of the job that it recounts", &counted.Origin.SubmittedAt),
	)
}

// unitsOf also checks that the method can do the job. A method that this release lacks is taken at its word.
func (c *batchChecker) unitsOf(j *jobChecker) (*solver.Range, error) {
	key := work{problem: j.Problem, method: j.Method, goal: j.Goal}
	task := solver.Task{Problem: j.problem, Goal: j.Goal}
	if j.FirstUnit != nil {
		task.Units = &solver.Range{First: *j.FirstUnit, Last: *j.LastUnit}
		key.units, key.isPart = *task.Units, true
	}
	units, seen := c.unitsOfWork[key]
	method, known := solver.Find(c.methods, j.Method)
	if seen || !known {
		return units, nil
	}
	if err := solver.Supports(method, task); err != nil {
		return nil, err
	}
	units = &method.Split(task, 1)[0].Range
	c.unitsOfWork[key] = units
	return units, nil
}

// isSample reports whether the job is a recount of only some of another's shards.
func (j *jobChecker) isSample() bool { return j.RecountOf != nil && j.Solutions.Absent() }

func (j *jobChecker) addShard(shard store.ShardRecord, workers map[store.ProcessID]bool) error {
	if err := j.endShard(); err != nil {
		return err
	}
	done := !shard.Subtotal.Absent()
	j.hasLongCount = j.hasLongCount || done && shard.Subtotal.Int().BitLen() > maxCountBits
	err := cmp.Or(
		require(shard.Turn == "" || shard.Turn == solver.TurnHalf || shard.Turn == solver.TurnQuarter, "its turn is unknown"),
		require(0 <= shard.FirstUnit && shard.FirstUnit <= shard.LastUnit, "its units are not a range"),
		require(min(shard.Attempts, shard.Errors) >= 0, "its attempts are negative"),
		require(workers[shard.Worker] || shard.Worker == 0 && !done, "its worker is not one of its batch's"),
		checkWord("its kernel", cmp.Or(shard.Kernel, solver.KernelPortable)),
		checkSeconds(shard.CPUSeconds, shard.WallSeconds),
		// Release 2 stored whatever count a program printed. A sum of such counts might not fit in Postgres.
		require(!j.hasLongCount || j.shard == nil, "only a job of one shard may have a count of over 100 digits"),
	)
	if err == nil {
		err = j.cover(shard)
	}
	if err != nil {
		return fmt.Errorf("shard %d: %w", shard.Number, err)
	}
	j.shard = &shard
	j.numbers = append(j.numbers, shard.Number)
	j.allDone = j.allDone && done
	return nil
}

// cover adds a shard, which must follow on from the last of its kind.
func (j *jobChecker) cover(shard store.ShardRecord) error {
	switch {
	case shard.Turn != "" && shard.FirstUnit != j.turnUnits[shard.Turn]:
		return fmt.Errorf("its search for symmetric solutions should go on from unit %d", j.turnUnits[shard.Turn])
	case shard.Turn != "":
		j.turnUnits[shard.Turn] = shard.LastUnit + 1
		return nil
	case j.covered == nil:
		j.covered = &solver.Range{First: shard.FirstUnit}
	case shard.FirstUnit <= j.covered.Last:
		return fmt.Errorf("its units %d-%d overlap those of an earlier shard", shard.FirstUnit, shard.LastUnit)
	case shard.FirstUnit > j.covered.Last+1 && !j.isSample():
		return fmt.Errorf("no shard before it covers units %d-%d", j.covered.Last+1, shard.FirstUnit-1)
	}
	j.covered.Last = shard.LastUnit
	if !shard.Subtotal.Absent() {
		j.subtotal.Add(&j.subtotal, shard.Subtotal.Int())
	}
	return nil
}

func (j *jobChecker) expectsSolutions() bool {
	return j.shard != nil && j.shard.Turn == "" && j.KeepsSolutions()
}

func (j *jobChecker) addSolutions(columns []int32) ([]int32, error) {
	if !j.expectsSolutions() {
		return nil, errors.New("no solutions belong here")
	}
	return j.solutions.add(columns)
}

// endShard checks that the latest shard was followed by all its solutions.
func (j *jobChecker) endShard() error {
	if !j.expectsSolutions() {
		return nil
	}
	found := j.solutions.count - j.solutionsBeforeShard
	j.solutionsBeforeShard = j.solutions.count
	claimed := cmp.Or(j.shard.Subtotal.Int(), new(big.Int))
	if len(j.solutions.unfinished) > 0 {
		return fmt.Errorf("shard %d: its last solution is incomplete", j.shard.Number)
	}
	if claimed.Cmp(big.NewInt(found)) != 0 {
		return fmt.Errorf("shard %d: its subtotal is %s, but %d solutions follow it", j.shard.Number, claimed, found)
	}
	return nil
}

func (j *jobChecker) end() error {
	if j.covered == nil {
		return errors.New("it has no shards")
	}
	if err := j.endShard(); err != nil {
		return err
	}
	slices.Sort(j.numbers)
	for i, number := range j.numbers {
		if int(number) != i+1 {
			return fmt.Errorf("its shard %d is missing, or another is listed twice", i+1)
		}
	}
	hasAnswer := j.State == store.JobDone && j.FirstUnit == nil && !j.CutShort && !j.isSample()
	switch {
	case j.solutions.hasRepeats():
		return errors.New("one of its solutions is listed twice")
	case j.units != nil && *j.units != *j.covered && (!j.isSample() || j.covered.First < j.units.First || j.covered.Last > j.units.Last):
		return fmt.Errorf("its shards cover units %d-%d, but it has units %d-%d", j.covered.First, j.covered.Last, j.units.First, j.units.Last)
	case j.turnUnits[solver.TurnHalf] != j.turnUnits[solver.TurnQuarter]:
		return errors.New("its two searches for symmetric solutions do not cover the same units")
	case j.subtotal.Cmp(j.Subtotal.Int()) != 0:
		return fmt.Errorf("its subtotal is %s, but its shards add up to %s", j.Subtotal, &j.subtotal)
	case j.State == store.JobDone && !j.allDone:
		return errors.New("it is done, but one of its shards is not")
	case hasAnswer != !j.Solutions.Absent():
		return errors.New(`it must have "solutions" if it is done and covers its whole board, and otherwise must not`)
	case hasAnswer && j.Solutions.Int().Cmp(&j.subtotal) != 0:
		return fmt.Errorf("its answer is %s, but its shards add up to %s", j.Solutions, &j.subtotal)
	case j.Goal == solver.GoalFirst && j.subtotal.Cmp(big.NewInt(1)) > 0:
		return errors.New("its goal is first, but it has several solutions")
	case j.Goal == solver.GoalAll && j.KeepsSolutions() && j.Digest != j.solutions.digest:
		return errors.New("its digest is not that of its solutions")
	}
	return nil
}
