package store

import (
	"context"
	"time"

	"github.com/nqueens-batch/queens/solver"
)

// LoopBelow is the CPU time under which a repeated solve is mostly cold caches.
// It then serves as a warm-up, and the stored time comes from a loop.
const LoopBelow = time.Millisecond

// A JobID identifies a job.
type JobID int64

// A JobState is where a job stands.
type JobState string

// The states of a job. The first two are both stored as open.
const (
	JobWaiting   JobState = "waiting"
	JobRunning   JobState = "running"
	JobDone      JobState = "done"
	JobTimeout   JobState = "timeout"
	JobSkipped   JobState = "skipped"
	JobCancelled JobState = "cancelled"
	JobFailed    JobState = "failed"
)

// A Check is how a job's answer stands against other evidence.
type Check string

// The checks.
const (
	Unchecked Check = "unchecked"
	Agreed    Check = "agreed"
	Published Check = "published"
	Disputed  Check = "disputed"
)

// A Job is one problem, method, goal and repeat, with its answer and timing so far.
type Job struct {
	ID     JobID
	Batch  BatchID
	N      int
	Board  string
	Method solver.Name
	Goal   solver.Goal
	Repeat int
	// Units is nil unless the job counts only those units.
	Units          *solver.Range
	Limit          int64
	Seed           int64
	TimeoutSeconds float64
	// RecountOf is the job that this one checks, or 0.
	RecountOf JobID
	State     JobState
	// Cause is why the job was skipped, or why it failed.
	Cause string
	// Solutions is absent unless it is the whole answer.
	Solutions Count
	Subtotal  Count
	CutShort  bool
	// Unique is the count up to rotation and reflection, absent unless it was asked for.
	Unique   Count
	Check    Check
	Examined Count

	Shards     int
	ShardsDone int
	// Share is the part of the job's predicted cost that is done, from 0 to 1.
	Share float64

	CPUSeconds     float64
	WallSeconds    float64
	ElapsedSeconds float64
	Loops          int
	Phases         map[solver.Phase]float64
	FinishedAt     *time.Time

	// The conditions are empty until a shard has finished.
	Host string
	Environment
	Kernel solver.Kernel
	Beside int
	Mixed  bool
}

// selectJobs reads the jobs j that a condition picks. Each problem's answers
// are checked once, however many jobs gave them.
func selectJobs(condition string) string {
	return `
	WITH checked AS MATERIALIZED (
		SELECT p.problem_id, a.* FROM (SELECT DISTINCT j.problem_id FROM jobs j WHERE ` + condition + `) p,
			checked_answers_to(p.problem_id) a
	)
	SELECT j.id, j.batch_id, p.n, j.board, j.method, j.goal, j.repeat,
		CASE WHEN j.first_unit IS NOT NULL THEN jsonb_build_object('First', j.first_unit, 'Last', j.last_unit) END,
		coalesce(j.solution_limit, 0), coalesce(j.seed, 0), coalesce(j.timeout_seconds, 0), coalesce(j.recount_of, 0),
		CASE WHEN j.state <> 'open' THEN j.state
			WHEN j.shards_done > 0 OR j.id IN (SELECT job_id FROM shards WHERE state = 'running') THEN 'running'
			ELSE 'waiting' END,
		j.cause, j.solutions, j.subtotal, j.cut_short, j.unique_solutions,
		CASE WHEN refuted(j) THEN 'disputed' ELSE coalesce(c.verdict, 'unchecked') END, j.examined,
		j.shards, j.shards_done, CASE WHEN j.cost > 0 THEN least(j.cost_done / j.cost, 1) ELSE j.shards_done::float8 / j.shards END,
		j.cpu_seconds, j.wall_seconds, coalesce(extract(epoch FROM j.finished_at - j.started_at), 0)::float8,
		j.loops, j.phases, j.finished_at,
		coalesce(w.host, ''), coalesce(e.cpu, ''), coalesce(e.cores, 0), coalesce(e.os, ''), coalesce(e.build, ''),
		coalesce(e.go_version, ''), coalesce(j.kernel, ''), j.beside, j.mixed
	FROM jobs j
	JOIN problems p ON p.id = j.problem_id
	LEFT JOIN processes w ON w.id = j.worker_id
	LEFT JOIN environments e ON e.id = j.environment_id
	LEFT JOIN checked c ON (c.problem_id, c.method, c.goal, c.solutions, c.digest) = (j.problem_id, j.method, j.goal, j.solutions, j.digest)
	WHERE ` + condition + ` ORDER BY j.id`
}

// Job reads one job.
func (s *Store) Job(ctx context.Context, id JobID) (Job, error) {
	return one(list[Job](ctx, s, "read the job", selectJobs(`j.id = $1`), id))
}

// Jobs lists a batch's jobs in the order of handing out.
func (s *Store) Jobs(ctx context.Context, batch BatchID) ([]Job, error) {
	return list[Job](ctx, s, "list the batch's jobs", selectJobs(`j.batch_id = $1`), batch)
}
