package store

import (
	"context"
	"time"

	"github.com/nqueens-batch/queens/solver"
)

// ShortSolve is the CPU time under which a solve only warms the caches, and the stored time comes from a second one.
const ShortSolve = time.Millisecond

// A ProblemID identifies a problem by its content, whatever it was named.
type ProblemID int64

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

// A Check is how a job's answer compares with the other evidence.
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
	ID    JobID
	Batch BatchID
	// Label is its batch's.
	Label   string
	Problem ProblemID
	N       int
	Board   string
	Method  solver.Name
	Goal    solver.Goal
	// Repeat is its number among the Repeats jobs with the same task and method.
	Repeat, Repeats int
	// Units is nil unless the job counts only those units.
	Units          *solver.Range
	Limit          int64
	Seed           int64
	TimeoutSeconds float64
	// RecountOf is the job that this one checks, or 0.
	RecountOf JobID
	State     JobState
	// Paused is set if it has started, and its batch is paused.
	Paused bool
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

	CPUSeconds     float64
	WallSeconds    float64
	ElapsedSeconds float64
	Loops          int
	Phases         map[solver.Phase]float64
	FinishedAt     *time.Time

	// The conditions are empty until a shard has finished.
	Host string
	// SeveralHosts is set, and Host is empty, if its shards ran on more than one.
	SeveralHosts bool
	// Untrained is false if an earlier release timed it, which makes a difference to a short solve.
	Untrained bool
	Environment
	Kernel solver.Kernel
	Beside int
	Mixed  bool
	// Program is set if the method is a user's own program. Build is then that program's, and GoVersion is empty.
	Program bool
}

// PartialCount is what the job has counted, if that is not a whole answer. It is absent until a shard has finished.
func (j Job) PartialCount() Count {
	if j.Solutions.Absent() && j.ShardsDone > 0 {
		return j.Subtotal
	}
	return Count{}
}

// These describe job j of batch b.
const (
	storedState = `CASE WHEN j.state = 'open' AND b.state = 'cancelled' THEN 'cancelled' ELSE j.state END`
	jobState    = `CASE WHEN j.state <> 'open' OR b.state = 'cancelled' THEN ` + storedState + `
		WHEN j.shards_done > 0 OR j.id IN (SELECT job_id FROM shards WHERE state = 'running') THEN 'running' ELSE 'waiting' END`
	// isRefuted reads its few jobs into an array. Given IN, a planner without statistics expects very many, and searches them once for each job.
	isRefuted = `j.id = ANY (ARRAY(SELECT id FROM refuted_jobs))`
	// onlyWorker joins the worker w that it is credited to.
	onlyWorker = `w.id = j.worker_id AND NOT j.several_hosts`
	// joinCheck adds the check c of its answer. It needs the table that checkedAnswers makes.
	joinCheck = `LEFT JOIN checked c ON (c.problem_id, c.method, c.goal, c.solutions, c.digest) = (j.problem_id, j.method, j.goal, j.solutions, j.digest)`
)

// checkOf is a job's [Check]. It needs joinCheck, and a condition that holds if the job is refuted.
func checkOf(refuted string) string {
	return `CASE WHEN ` + refuted + ` THEN 'disputed' ELSE coalesce(c.verdict, 'unchecked') END`
}

// checkedAnswers checks the answers to the problems p that meet the condition once, however many jobs gave them.
func checkedAnswers(problems string) string {
	return `checked AS MATERIALIZED (SELECT * FROM checked_answers WHERE problem_id = ANY (ARRAY(SELECT p.id FROM problems p WHERE ` + problems + `)))`
}

// selectJobs is the one query for a [Job]. It reads the jobs j that meet a condition. Another condition must hold for each of their problems p.
func selectJobs(problems, jobs string) string {
	return `
	WITH ` + checkedAnswers(problems) + `
	SELECT j.id, j.batch_id AS batch, b.label, j.problem_id AS problem, p.n, j.board, j.method, j.goal, j.repeat, j.repeats,
		CASE WHEN j.first_unit IS NOT NULL THEN jsonb_build_object('First', j.first_unit, 'Last', j.last_unit) END AS units,
		coalesce(j.solution_limit, 0) AS limit, coalesce(j.seed, 0) AS seed,
		coalesce(j.timeout_seconds, 0) AS timeout_seconds, coalesce(j.recount_of, 0) AS recount_of,
		` + jobState + ` AS state, b.state = 'paused' AND ` + jobState + ` = 'running' AS paused,
		j.cause, j.solutions, j.subtotal, j.cut_short, j.unique_solutions AS unique, j.examined, j.shards, j.shards_done,
		` + checkOf(isRefuted) + ` AS check,
		j.cpu_seconds, j.wall_seconds, coalesce(date_part('epoch', j.finished_at - j.started_at), 0) AS elapsed_seconds,
		j.loops, j.phases, j.finished_at, coalesce(w.host, '') AS host, j.several_hosts, j.untrained,
		 coalesce(e.cpu, '') AS cpu, coalesce(e.cores, 0) AS cores,
		coalesce(e.os, '') AS os, coalesce(j.program_build, e.build, '') AS build, j.program_build IS NOT NULL AS program,
		CASE WHEN j.program_build IS NULL THEN coalesce(e.go_version, '') ELSE '' END AS go_version,
		coalesce(j.kernel, '') AS kernel, j.beside, j.mixed
	FROM jobs j
	JOIN batches b ON b.id = j.batch_id
	JOIN problems p ON p.id = j.problem_id
	LEFT JOIN processes w ON ` + onlyWorker + `
	LEFT JOIN environments e ON e.id = j.environment_id
	` + joinCheck + `
	WHERE ` + jobs
}

// problemsOfJobs holds for the problems p of the jobs j that meet a condition.
func problemsOfJobs(condition string) string {
	return `p.id IN (SELECT j.problem_id FROM jobs j WHERE ` + condition + `)`
}

func (s *Store) jobsWhere(ctx context.Context, condition string, args ...any) ([]Job, error) {
	return list[Job](ctx, s, "read jobs", selectJobs(problemsOfJobs(condition), condition)+string(OldestFirst), args...)
}

// Job reads one job.
func (s *Store) Job(ctx context.Context, id JobID) (Job, error) {
	return one(s.jobsWhere(ctx, `j.id = $1`, id))
}

// A JobGroup sums up those of a batch's jobs that have the same method, goal, state and check.
type JobGroup struct {
	Method     solver.Name
	Goal       solver.Goal
	State      JobState
	Check      Check
	Jobs       int
	MinN, MaxN int
	CPUSeconds float64
	// First is the group's first job.
	First JobID
}

// JobGroups sums up a batch's jobs, in the order of each group's first job.
func (s *Store) JobGroups(ctx context.Context, batch BatchID) ([]JobGroup, error) {
	return listAfter[JobGroup](ctx, s, "sum up the batch's jobs", pipeline(byArguments, avoidSorting), `
		WITH answers AS MATERIALIZED (
			SELECT j.problem_id, j.method, j.goal, j.solutions, j.digest, `+jobState+` AS state, `+isRefuted+` AS refuted,
				count(*) AS jobs, sum(j.cpu_seconds) AS cpu_seconds, min(j.id) AS first
			FROM jobs j JOIN batches b ON b.id = j.batch_id WHERE j.batch_id = $1 GROUP BY 1, 2, 3, 4, 5, 6, 7
		), `+checkedAnswers(`p.id IN (SELECT problem_id FROM answers)`)+`
		SELECT j.method, j.goal, j.state, `+checkOf(`j.refuted`)+` AS check,
			sum(j.jobs) AS jobs, min(p.n) AS min_n, max(p.n) AS max_n, sum(j.cpu_seconds) AS cpu_seconds, min(j.first) AS first
		FROM answers j JOIN problems p ON p.id = j.problem_id `+joinCheck+`
		GROUP BY 1, 2, 3, 4 ORDER BY first`, batch)
}
