// Package ledger checks, writes, reads, joins and recounts the ledgers of counts, with no server. A ledger file is a
// stored format, which every later release must read. It serves the queens command alone.
package ledger

import (
	"math/big"

	"github.com/nqueens-batch/queens/solver"
)

// A Subject says what a ledger is of. In a file from release 1, some or all of it is missing.
type Subject struct {
	N      int         `json:"n"`
	Method solver.Name `json:"method"`
	Goal   solver.Goal `json:"goal"`
	// Board is empty for the empty board.
	Board string `json:"board,omitempty"`
	// Covers is the units that the ledger's job was to count.
	Covers *Units `json:"covers,omitempty"`
}

// A Check is how a total compares with the other evidence.
type Check string

// These are the checks that a ledger can make by itself. Its job may bring another.
const (
	Unchecked Check = "unchecked"
	Published Check = "published"
	Disputed  Check = "disputed"
)

// A Ledger is the shards of one job, or of several jobs and files together, with the result of checking them.
type Ledger struct {
	// Job is 0 if the ledger is joined from Sources.
	Job int64 `json:"job,omitempty"`
	Subject
	Sources []Source `json:"sources,omitempty"`
	// Sample is set for a recount of only some of a job's shards, which leaves gaps.
	Sample bool `json:"sample,omitempty"`
	// Shards is always empty. [Ledger.Read] streams them, and fills in the fields below.
	Shards []Entry `json:"shards"`

	// Total is the sum of the subtotals. It is the board's answer only if the ledger is Complete.
	Total    *Count `json:"total"`
	Complete bool   `json:"complete"`
	// Missing are the board's units that no finished shard covers.
	Missing    []Units `json:"missing"`
	Check      Check   `json:"check"`
	ShardsRead int     `json:"-"`
	ShardsDone int     `json:"shards_done"`
	// Confirmed is the number of shards on which a recount agrees.
	Confirmed int `json:"shards_confirmed"`
	// Flaws describes the first few of flawCount.
	Flaws     []string `json:"flaws"`
	flawCount int

	entries Entries
	// allUnits are those of the whole board.
	allUnits Units
	// job is nil for a join.
	job *Job
}

// Entries passes a ledger's entries to visit, in the order of their first units. It returns the total that was
// recorded apart from them, or nil if there is none.
type Entries func(visit func(Entry) error) (recorded *big.Int, err error)

// A Job is what an installation knows of a job, apart from its shards.
type Job struct {
	ID, Batch int64
	Method    solver.Method
	Task      solver.Task
	Board     string
	Check     Check
	// Sample is set if it recounts only some of another job's shards.
	Sample bool
	// CutShort is set if it stopped at its limit of solutions.
	CutShort bool
}

// OfJob returns a job's ledger, without reading its entries.
func OfJob(job Job, entries Entries) *Ledger {
	l := newLedger(job.Method, job.Task, entries)
	l.job, l.Job, l.Sample, l.Check = &job, job.ID, job.Sample, job.Check
	if !job.Task.Problem.Empty() {
		l.Board = job.Board
	}
	return l
}

// newLedger gets the units from the method, so that a shard missing from either end shows too.
func newLedger(method solver.Method, task solver.Task, entries Entries) *Ledger {
	covers := Units(method.Split(task, 1)[0].Range)
	task.Units = nil
	return &Ledger{
		Subject: Subject{N: task.Problem.N, Method: method.Describe().Name, Goal: task.Goal, Covers: &covers},
		Shards:  []Entry{}, Total: new(Count), Missing: []Units{}, Check: Unchecked, Flaws: []string{},
		entries: entries, allUnits: Units(method.Split(task, 1)[0].Range),
	}
}

// Read streams the entries in the order of their units, and checks them. Call it once. The flaws that it finds are
// not its error, but that of [Ledger.Err].
func (l *Ledger) Read(visit func(Entry) error) error {
	checker := newChecker(l)
	recorded, err := l.entries(func(entry Entry) error {
		checker.add(entry)
		return visit(entry)
	})
	if err != nil {
		return err
	}
	checker.end(recorded)
	return nil
}

// Sum is [Ledger.Read] for a caller that needs no entry.
func (l *Ledger) Sum() error {
	return l.Read(func(Entry) error { return nil })
}
