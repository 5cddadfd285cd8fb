package store

import (
	"context"
	"fmt"
	"math"

	"github.com/nqueens-batch/queens/solver"
)

// An Entry is one shard of a job's ledger.
type Entry struct {
	Shard     int32 `json:"shard"`
	FirstUnit int64 `json:"first_unit"`
	LastUnit  int64 `json:"last_unit"`
	// Subtotal is absent, and the rest empty, until the shard is done.
	Subtotal   Count         `json:"subtotal"`
	CPUSeconds float64       `json:"cpu_seconds"`
	Worker     string        `json:"worker"`
	CPU        string        `json:"cpu"`
	Kernel     solver.Kernel `json:"kernel"`
	Build      string        `json:"build"`
	// Confirmed is the number of recounts that gave the same subtotal.
	Confirmed int `json:"confirmed"`
}

// workerName names process w to a person.
const workerName = `format('%s (worker %s, pid %s)', coalesce(w.name, w.host), w.id, w.pid)`

// selectEntries reads the shards s of job $1. Callers narrow it with AND.
const selectEntries = `
	SELECT s.number AS shard, s.first_unit, s.last_unit, done.subtotal, coalesce(done.cpu_seconds, 0) AS cpu_seconds,
		CASE WHEN w.id IS NULL THEN '' ELSE ` + workerName + ` END AS worker,
		coalesce(e.cpu, '') AS cpu, coalesce(done.kernel, '') AS kernel, coalesce((SELECT program_build FROM jobs WHERE id = $1), e.build, '') AS build, coalesce(again.times, 0) AS confirmed
	FROM shards s
	LEFT JOIN LATERAL (SELECT s.* WHERE s.state = 'done') done ON true
	LEFT JOIN processes w ON w.id = done.worker_id
	LEFT JOIN environments e ON e.id = w.environment_id
	LEFT JOIN (
		SELECT r.recounts, r.subtotal, count(*) AS times FROM jobs j JOIN shards r ON r.job_id = j.id
		WHERE j.recount_of = $1 AND r.state = 'done' GROUP BY 1, 2
	) again ON (again.recounts, again.subtotal) = (s.number, s.subtotal)
	WHERE s.job_id = $1 AND s.turn IS NULL`

// Ledger streams a job's shards in the order of their units, without its searches for symmetric solutions.
// It returns the job's own running total as of the same moment, which the subtotals must add up to.
func (s *Store) Ledger(ctx context.Context, id JobID, visit func(Entry) error) (recorded Count, err error) {
	type row struct {
		Entry
		Recorded Count
	}
	err = each(ctx, s, "read the ledger", func(r row) error {
		recorded = r.Recorded
		return visit(r.Entry)
	}, `SELECT e.*, (SELECT subtotal FROM jobs WHERE id = $1) AS recorded FROM (`+selectEntries+`) e ORDER BY e.first_unit, e.shard`, id)
	if err == nil && recorded.Absent() { // it has no shards, or does not exist
		return value[Count](ctx, s, "read the job's total", `SELECT subtotal FROM jobs WHERE id = $1`, id)
	}
	return recorded, err
}

// Recount makes a batch that runs a random share of a job's finished shards
// again, at least one. The pool is empty for a private one.
func (s *Store) Recount(ctx context.Context, job Job, share float64, pool Pool) (BatchID, error) {
	return value[BatchID](ctx, s, "submit a recount", `
		WITH sample AS MATERIALIZED (
			SELECT number, first_unit, last_unit, cost FROM shards
			WHERE job_id = $1 AND state = 'done' AND turn IS NULL ORDER BY random() LIMIT $2
		), size AS (
			SELECT count(*) AS shards, sum(cost) AS cost FROM sample HAVING count(*) > 0
		), batch AS (
			INSERT INTO batches (label, priority, shared_pool, methods, min_n, max_n, exclusive, jobs, shards, cost, recent_seconds)
			SELECT $3, own.priority, nullif($4, ''), ARRAY[j.method], p.n, p.n, false, 1, size.shards, size.cost, `+startingUsage("$4", "own.priority")+`
			FROM size, jobs j JOIN batches own ON own.id = j.batch_id JOIN problems p ON p.id = j.problem_id WHERE j.id = $1
			FOR KEY SHARE OF p -- or deleting the job's batch could take the board with it
			RETURNING id, shards, cost
		), job AS (
			INSERT INTO jobs (batch_id, problem_id, board, method, goal, repeat, seed, first_unit, last_unit,
				partial, recount_of, counted_job, shards, cost)
			SELECT b.id, j.problem_id, j.board, j.method, j.goal, 1, j.seed, j.first_unit, j.last_unit,
				j.partial OR b.shards < j.shards, j.id, `+countedJob("j.id")+`, b.shards, b.cost
			FROM batch b, jobs j WHERE j.id = $1
			RETURNING id
		), copied AS (
			INSERT INTO shards (job_id, number, first_unit, last_unit, cost, recounts)
			SELECT job.id, row_number() OVER (), s.first_unit, s.last_unit, s.cost, s.number FROM job, sample s
		)
		SELECT id FROM batch`,
		job.ID, max(1, int(math.Round(share*float64(job.ShardsDone)))), fmt.Sprintf("recount of job %d", job.ID), pool)
}

// A Mismatch is a range of units on which a job and its recount differ.
type Mismatch struct {
	FirstUnit int64 `json:"first_unit"`
	LastUnit  int64 `json:"last_unit"`

	Job      JobID         `json:"job"`
	Subtotal Count         `json:"subtotal"`
	Worker   string        `json:"worker"`
	Kernel   solver.Kernel `json:"kernel"`

	RecountJob      JobID         `json:"recount_job"`
	RecountSubtotal Count         `json:"recount_subtotal"`
	RecountWorker   string        `json:"recount_worker"`
	RecountKernel   solver.Kernel `json:"recount_kernel"`
}

// Mismatches lists where the batch's jobs differ from their recounts, or from what they recount.
func (s *Store) Mismatches(ctx context.Context, batch BatchID) ([]Mismatch, error) {
	return list[Mismatch](ctx, s, "list mismatches", `
		SELECT o.first_unit, o.last_unit,
			o.job_id AS job, o.subtotal, (SELECT `+workerName+` FROM processes w WHERE w.id = o.worker_id) AS worker, o.kernel,
			r.job_id AS recount_job, r.subtotal AS recount_subtotal,
			(SELECT `+workerName+` FROM processes w WHERE w.id = r.worker_id) AS recount_worker, r.kernel AS recount_kernel
		FROM jobs recount
		JOIN jobs counted ON counted.id = recount.recount_of
		JOIN shards r ON r.job_id = recount.id AND r.state = 'done'
		JOIN shards o ON o.job_id = counted.id AND o.number = r.recounts
		WHERE recount.mismatches > 0 AND $1 IN (recount.batch_id, counted.batch_id) AND o.subtotal <> r.subtotal
		ORDER BY o.job_id, o.first_unit, r.job_id`, batch)
}
