// Package ledger checks, writes, reads, joins, counts and recounts the ledgers of counts, with no server. A ledger file is a
// stored format, which every later release must read. It serves the queens command alone.
package ledger

import (
	"fmt"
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

func (s Subject) describe() string {
	return fmt.Sprintf("units %s of %s at N = %d", s.Covers, s.Method, s.N)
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
	// Job and Batch are 0 if the ledger is joined from Sources.
	Job   int64 `json:"job,omitempty"`
	Batch int64 `json:"-"`
	Subject
	Sources []Source `json:"sources,omitempty"`
	// Sample is set for a recount of only some of a job's shards, which leaves gaps.
	Sample bool `json:"sample,omitempty"`
	// CutShort is set if the job stopped at its limit of solutions.
	CutShort bool `json:"-"`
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
	// Repeats is the number of lines that were not counted, since others have the same units and subtotal.
	Repeats int      `json:"lines_repeated"`
	Flaws   []string `json:"flaws"`
	// Folder is where the ledgers of the missing units should go.
	Folder string `json:"-"`

	cpuSeconds float64
	usedGPU    bool
	entries    Entries
	method     solver.Method
	problem    solver.Problem
	// allUnits are those of the whole board.
	allUnits Units
}

// Entries passes a ledger's entries to visit, in the order of their first units. It returns the total that was
// recorded apart from them, or nil if there is none.
type Entries func(visit func(Entry) error) (recorded *big.Int, err error)

// New returns a ledger that has not been read. Its units are the method's, so that a shard missing from either end shows.
func New(method solver.Method, task solver.Task, entries Entries) *Ledger {
	covers := Units(method.Split(task, 1)[0].Range)
	task.Units = nil
	return &Ledger{
		Subject: Subject{N: task.Problem.N, Method: method.Describe().Name, Goal: task.Goal, Covers: &covers},
		Shards:  []Entry{}, Total: new(Count), Missing: []Units{}, Check: Unchecked, Flaws: []string{},
		entries: entries, method: method, problem: task.Problem, allUnits: Units(method.Split(task, 1)[0].Range),
	}
}
