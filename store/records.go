package store

import (
	"encoding/json"
	"time"

	"github.com/nqueens-batch/queens/solver"
)

// The types in this file are a batch as it goes from one installation to another. Their JSON is the
// stored format that docs/internals/export-format.md describes, so a field may be added but never changed.

// A Record is one piece of a batch. Just one of its fields is set. The batch comes first, and
// then each job with its shards in the order of their units. Each shard is followed by its solutions.
type Record struct {
	Batch *BatchRecord `json:"batch,omitempty"`
	Job   *JobRecord   `json:"job,omitempty"`
	Shard *ShardRecord `json:"shard,omitempty"`
	// Solutions are the columns of solutions that lie back to back. A huge solution spans several records.
	Solutions []int32 `json:"solutions,omitempty"`
}

// An Origin identifies a batch in every installation, by where it was submitted.
type Origin struct {
	Installation string  `json:"installation"`
	Batch        BatchID `json:"batch"`
	// SubmittedAt tells it from a batch that got the same id after a failover, or in a copy of the database.
	SubmittedAt time.Time `json:"submitted_at"`
}

// A BatchRecord is a batch that has ended, with the problems and workers that its jobs refer to.
type BatchRecord struct {
	// ID is its id in the installation that exports it, like every id in a record but that of its origin.
	ID        BatchID         `json:"id"`
	Origin    Origin          `json:"origin"`
	State     BatchState      `json:"state"`
	EndedAt   time.Time       `json:"ended_at"`
	Label     string          `json:"label,omitempty"`
	Exclusive bool            `json:"exclusive,omitempty"`
	Spec      json.RawMessage `json:"spec,omitempty"`
	Problems  []ProblemRecord `db:"-" json:"problems"`
	Workers   []WorkerRecord  `db:"-" json:"workers"`
}

// A ProblemRecord is a board. Its squares are listed as row, column, row, column and so on.
type ProblemRecord struct {
	ID      ProblemID `json:"id"`
	N       int       `json:"n"`
	Queens  []int     `json:"queens,omitempty"`
	Blocked []int     `json:"blocked,omitempty"`
}

// Problem returns the board. Each list of squares must have an even length.
func (p ProblemRecord) Problem() solver.Problem {
	return solver.Problem{N: p.N, Queens: squaresOf(p.Queens), Blocked: squaresOf(p.Blocked)}
}

// A WorkerRecord is a worker, with the conditions under which it ran.
type WorkerRecord struct {
	ID   ProcessID `json:"id"`
	Name string    `json:"name,omitempty"`
	Identity
}

// A JobRecord is a job that has ended. Its fields mean the same as those of [Job].
type JobRecord struct {
	ID             JobID       `json:"id"`
	Problem        ProblemID   `json:"problem"`
	Board          string      `json:"board,omitempty"`
	Method         solver.Name `json:"method"`
	Goal           solver.Goal `json:"goal"`
	Repeat         int32       `json:"repeat"`
	Repeats        int32       `json:"repeats"`
	Limit          int64       `json:"limit,omitempty"`
	Seed           int64       `json:"seed,omitempty,string"`
	FirstUnit      *int64      `json:"first_unit,omitempty"`
	LastUnit       *int64      `json:"last_unit,omitempty"`
	TimeoutSeconds float64     `json:"timeout_seconds,omitempty"`
	RecountOf      *CountedJob `json:"recount_of,omitempty"`

	State     JobState `json:"state"`
	Cause     string   `json:"cause,omitempty"`
	Solutions Count    `json:"solutions,omitzero"`
	Subtotal  Count    `json:"subtotal"`
	CutShort  bool     `json:"cut_short,omitempty"`
	// Digest is the sum of each solution's [Hash], for the goal all.
	Digest   uint64 `json:"digest,omitempty,string"`
	Examined Count  `json:"examined,omitzero"`

	CPUSeconds  float64                  `json:"cpu_seconds"`
	WallSeconds float64                  `json:"wall_seconds"`
	Loops       int32                    `json:"loops"`
	Phases      map[solver.Phase]float64 `json:"phases,omitempty"`
	StartedAt   *time.Time               `json:"started_at,omitempty"`
	FinishedAt  *time.Time               `json:"finished_at,omitempty"`
	Worker      ProcessID                `json:"worker,omitempty"`
	Kernel      solver.Kernel            `json:"kernel,omitempty"`
	Mixed       bool                     `json:"mixed,omitempty"`
	Beside      int32                    `json:"beside,omitempty"`
	// ProgramBuild is set if the method is a user's own program. It takes the place of the worker's build.
	ProgramBuild string `json:"program_build,omitempty"`
	// Untrained is [Job.Untrained]. KeepsOwnSolutions is set for a later repeat that has solutions of its own.
	Untrained         bool `json:"untrained,omitempty"`
	KeepsOwnSolutions bool `json:"keeps_own_solutions,omitempty"`
}

// A CountedJob is the job that a recount checks. It is empty if that job has been deleted.
type CountedJob struct {
	Origin Origin `json:"origin,omitzero"`
	// Place is how many jobs of its batch come before it.
	Place int32 `json:"place"`
}

// A ShardRecord is a line of a job's ledger, or a search for symmetric solutions.
type ShardRecord struct {
	Number    int32       `json:"number"`
	FirstUnit int64       `json:"first_unit"`
	LastUnit  int64       `json:"last_unit"`
	Turn      solver.Turn `json:"turn,omitempty"`
	Attempts  int32       `json:"attempts,omitempty"`
	Errors    int32       `json:"failed_attempts,omitempty"`
	// Subtotal is absent, and the rest empty, unless the shard is done.
	Subtotal    Count         `json:"subtotal,omitzero"`
	CPUSeconds  float64       `json:"cpu_seconds,omitempty"`
	WallSeconds float64       `json:"wall_seconds,omitempty"`
	Worker      ProcessID     `json:"worker,omitempty"`
	Kernel      solver.Kernel `json:"kernel,omitempty"`
}
