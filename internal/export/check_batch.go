package export

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// These limits are those of a batch that is submitted here, or wider.
const (
	maxN       = 50_000_000
	maxJobs    = 1_000_000
	maxShards  = 6_000_000
	maxMethods = 1000
	maxText    = 300
	maxSeconds = 1e12
	// maxCountBits is a little over 100 digits.
	maxCountBits = 333
)

// A batchChecker checks that a batch's records are valid and fit together. It believes no total that it can work out.
type batchChecker struct {
	methods  []solver.Method
	problems map[store.ProblemID]solver.Problem
	workers  map[store.ProcessID]bool
	// unitsOfWork saves asking a method for the units of each repeat.
	unitsOfWork  map[work]*solver.Range
	methodNames  map[solver.Name]bool
	job          *jobChecker // the latest
	jobs, shards int
}

func newBatchChecker(batch store.BatchRecord, methods []solver.Method) (*batchChecker, error) {
	c := &batchChecker{
		methods: methods, problems: map[store.ProblemID]solver.Problem{}, workers: map[store.ProcessID]bool{},
		unitsOfWork: map[work]*solver.Range{}, methodNames: map[solver.Name]bool{},
	}
	err := cmp.Or(
		checkOneOf("the batch's state", batch.State, store.BatchDone, store.BatchCancelled, store.BatchFailed),
		checkWord("the batch's installation", batch.Origin.Installation),
		checkDate("the batch's submitted_at", &batch.Origin.SubmittedAt),
		checkDate("the batch's ended_at", &batch.EndedAt),
		checkLength("the batch's label", batch.Label, maxText),
		checkSpec(batch.Spec),
		require(len(batch.Problems) > 0, "the batch has no problems"),
	)
	if err != nil {
		return nil, err
	}
	for _, problem := range batch.Problems {
		if err := c.addProblem(problem); err != nil {
			return nil, fmt.Errorf("problem %d: %w", problem.ID, err)
		}
	}
	for _, worker := range batch.Workers {
		if err := c.checkWorker(worker); err != nil {
			return nil, fmt.Errorf("worker %d: %w", worker.ID, err)
		}
		c.workers[worker.ID] = true
	}
	return c, nil
}

func (c *batchChecker) addProblem(record store.ProblemRecord) error {
	_, repeated := c.problems[record.ID]
	switch {
	case repeated:
		return errors.New("it is listed twice")
	case record.N > maxN:
		return fmt.Errorf("N = %d is past the limit of %d", record.N, maxN)
	case len(record.Queens)%2 == 1 || len(record.Blocked)%2 == 1:
		return errors.New("a square has a row but no column")
	}
	c.problems[record.ID] = record.Problem()
	return c.problems[record.ID].Validate()
}

func (c *batchChecker) checkWorker(worker store.WorkerRecord) error {
	for _, text := range []string{worker.Name, worker.Host, worker.CPU, worker.OS, worker.Build, worker.GoVersion} {
		if len(text) > maxText || strings.ContainsFunc(text, isControl) {
			return fmt.Errorf("%s is not a short, printable text", input.Quote(text))
		}
	}
	return cmp.Or(
		require(worker.ID > 0 && !c.workers[worker.ID], "its id is missing, or is listed twice"),
		require(worker.Host != "", "it has no host"),
		require(0 <= worker.PID && worker.PID <= math.MaxInt32, "its pid is out of range"),
		require(0 <= worker.Cores && worker.Cores <= math.MaxInt32, "its cores are out of range"),
	)
}

// isControl reports whether a character could control a terminal or reorder a line.
func isControl(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// check returns the record. Of solutions it returns only whole ones, and keeps the rest for the next call.
func (c *batchChecker) check(record store.Record) (store.Record, error) {
	if record.Job != nil && c.job != nil {
		if err := c.endJob(); err != nil {
			return record, err
		}
	}
	var err error
	switch {
	case record.Job != nil:
		err = c.startJob(*record.Job)
	case c.job == nil:
		return record, errors.New("the file is damaged: a job should come here")
	case record.Shard != nil:
		c.shards++
		err = c.job.addShard(*record.Shard, c.workers)
	default:
		record.Solutions, err = c.job.addSolutions(record.Solutions)
	}
	if err != nil {
		return record, fmt.Errorf("job %d: %w", c.job.ID, err)
	}
	if c.jobs > maxJobs || c.shards > maxShards || len(c.methodNames) > maxMethods {
		return record, fmt.Errorf("the batch is past the limit of %d jobs, %d shards or %d methods", maxJobs, maxShards, maxMethods)
	}
	return record, nil
}

func (c *batchChecker) endJob() error {
	if c.job == nil {
		return errors.New("the batch has no jobs")
	}
	if err := c.job.end(); err != nil {
		return fmt.Errorf("job %d, which ends before this line: %w", c.job.ID, err)
	}
	return nil
}

func require(holds bool, otherwise string) error {
	if holds {
		return nil
	}
	return errors.New(otherwise)
}

func checkOneOf[Word ~string](field string, word Word, allowed ...Word) error {
	if slices.Contains(allowed, word) {
		return nil
	}
	return fmt.Errorf("%s is %s, but must be %s", field, input.Quote(string(word)), input.Alternatives(allowed))
}

var plainWord = regexp.MustCompile(`^[a-z0-9][a-z0-9_.+-]{0,39}$`)

// checkWord is for a name that this release may not know, such as that of a newer method.
func checkWord[Word ~string](field string, word Word) error {
	if plainWord.MatchString(string(word)) {
		return nil
	}
	return fmt.Errorf("%s is %s, but must be one short word in lower case", field, input.Quote(string(word)))
}

func checkLength(field, text string, most int) error {
	if utf8.RuneCountInString(text) <= most {
		return nil
	}
	return fmt.Errorf("%s has more than %d characters", field, most)
}

// checkDate accepts nil.
func checkDate(field string, date *time.Time) error {
	if date == nil || date.Unix() >= 0 && date.UTC().Year() < 9999 {
		return nil
	}
	return fmt.Errorf("%s is missing, or is not a likely date", field)
}

func checkSeconds(seconds ...float64) error {
	return require(slices.Min(seconds) >= 0 && slices.Max(seconds) <= maxSeconds, "one of its times is negative or far too long")
}
