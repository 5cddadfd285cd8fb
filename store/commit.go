package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/nqueens-batch/queens/solver"
)

// An Outcome is the result of running a shard to its end or to its job's timeout.
type Outcome struct {
	Ticket
	// Token is that of the shard's claim.
	Token Token `json:"token"`
	// TimedOut means that only the timing holds.
	TimedOut bool  `json:"timed_out"`
	Subtotal Count `json:"subtotal"`
	CutShort bool  `json:"cut_short"`
	Examined Count `json:"examined"`
	// Digest is the sum of the solutions' hashes.
	Digest uint64  `json:"digest"`
	Blocks []Block `json:"-"`

	CPUSeconds  float64                  `json:"cpu_seconds"`
	WallSeconds float64                  `json:"wall_seconds"`
	Phases      map[solver.Phase]float64 `json:"phases,omitempty"`
	// SlotSeconds is how long the shard held its slot.
	SlotSeconds float64       `json:"slot_seconds"`
	Kernel      solver.Kernel `json:"kernel"`
	// Beside is the most other shards that ran on the machine at one time.
	Beside int `json:"beside"`
	// ProgramBuild is set if the method is a user's own program. It takes the place of the worker's build.
	ProgramBuild string `json:"program_build,omitempty"`
}

// Commit stores the worker's outcomes together, closes the jobs and batches that
// they complete, and returns the tickets that it accepted. An outcome with a
// stale ticket or token changes nothing, so a commit may be repeated.
func (m *Member) Commit(ctx context.Context, outcomes []Outcome) ([]Ticket, error) {
	const action = "commit shards"
	var jobs []JobID
	var withBlocks []Outcome
	for _, outcome := range outcomes {
		jobs = append(jobs, outcome.Job)
		if len(outcome.Blocks) > 0 {
			withBlocks = append(withBlocks, outcome)
		}
	}
	var accepted []Ticket
	queueCommit := func(statements *pgx.Batch) *pgx.Batch {
		statements.Queue(lockBatches, jobs)
		collect(statements.Queue(acceptOutcomes, outcomes, m.ID()), &accepted)
		statements.Queue(skipAfterTimeouts, jobs)
		statements.Queue(closeBatches(batchesOfJobs), jobs)
		return statements
	}
	if len(withBlocks) == 0 {
		err := m.store.send(ctx, action, queueCommit(pipeline(byIndex)))
		return accepted, err
	}
	// The solutions go first, so that no lock is held while they cross the network.
	err := m.store.transact(ctx, action, begin, func(conn *pgx.Conn) (*pgx.Batch, error) {
		statements := queueCommit(pipeline())
		statements.Queue(dropRefusedBlocks, withBlocks)
		return statements, copyBlocks(ctx, conn, withBlocks)
	})
	if codeOf(err) == codeDuplicateKey { // an earlier call, whose connection was lost, has just stored them
		return m.Commit(ctx, outcomes)
	}
	return accepted, err
}

// acceptOutcomes finishes the shards, and adds them to their jobs and batches.
// Searches for symmetric solutions stay out of a job's own sums.
// Work that was finished is kept even if its job has ended meanwhile.
var acceptOutcomes = `
	WITH accepted AS ( -- the outcomes whose tickets are still current, written to their shards
		UPDATE shards s SET state = CASE WHEN t.timed_out THEN 'waiting' ELSE 'done' END, worker_id = $2,
			subtotal = t.subtotal, cpu_seconds = t.cpu_seconds, wall_seconds = t.wall_seconds, kernel = t.kernel, beside = t.beside
		FROM jsonb_to_recordset($1) AS t (
			job bigint, shard int, dispatch int, token text, timed_out boolean, subtotal numeric, cut_short boolean, examined numeric,
			digest numeric, cpu_seconds float8, wall_seconds float8, phases jsonb, slot_seconds float8,
			kernel text, beside int, program_build text)
		WHERE ` + claimHolds + `
		RETURNING t.*, s.cost, s.started_at, s.turn, s.recounts
	), counted AS ( -- for each job, the sums over the shards of its own count
		SELECT job, bool_or(timed_out) AS timed_out, count(*) FILTER (WHERE NOT timed_out) AS shards,
			sum(cost) FILTER (WHERE NOT timed_out) AS cost, sum(subtotal) AS subtotal, bool_or(cut_short) AS cut_short,
			sum(examined) AS examined, sum(digest) AS digest, sum(cpu_seconds) AS cpu_seconds, sum(wall_seconds) AS wall_seconds,
			array_agg(phases) FILTER (WHERE phases IS NOT NULL) AS phases,
			min(started_at) AS started_at, max(started_at + make_interval(secs => slot_seconds)) AS finished_at,
			min(nullif(kernel, '')) AS kernel, max(nullif(kernel, '')) AS other_kernel, max(beside) AS beside, min(program_build) AS program_build,
			$2::bigint AS worker_id, (SELECT environment_id FROM processes WHERE id = $2) AS environment_id
		FROM accepted WHERE turn IS NULL GROUP BY job
	), extras AS ( -- for each job, its slot time, its symmetric solutions, and where a recount differs
		SELECT a.job, sum(least(a.slot_seconds, ` + usageMemory + `)) AS slot_seconds, count(a.turn) AS turn_shards,
			sum(CASE a.turn WHEN 'half' THEN a.subtotal WHEN 'quarter' THEN 2 * a.subtotal ELSE 0 END) AS unturned,
			count(*) FILTER (WHERE a.recounts IS NOT NULL AND a.subtotal <> (
				SELECT o.subtotal FROM shards o WHERE o.job_id = (SELECT recount_of FROM jobs WHERE id = a.job) AND o.number = a.recounts
			)) AS mismatches
		FROM accepted a GROUP BY a.job
	), total AS MATERIALIZED ( -- those two side by side
		SELECT job, slot_seconds, turn_shards, unturned, mismatches, timed_out, coalesce(shards, 0) AS shards,
			coalesce(cost, 0) AS cost, coalesce(subtotal, 0) AS subtotal, cut_short IS TRUE AS cut_short, examined,
			coalesce(digest, 0) AS digest, coalesce(cpu_seconds, 0) AS cpu_seconds, coalesce(wall_seconds, 0) AS wall_seconds,
			phases, started_at, finished_at, kernel, other_kernel, beside, program_build, worker_id, environment_id
		FROM extras LEFT JOIN counted USING (job)
	), updated_jobs AS ( -- adds the totals to the jobs, and ends those that are complete or out of time
		UPDATE jobs j SET
			state = CASE WHEN j.state <> 'open' THEN j.state
				WHEN j.shards_done + t.shards = j.shards THEN CASE WHEN j.turn_shards_left > t.turn_shards THEN 'open' ELSE 'done' END
				WHEN t.timed_out OR j.cpu_seconds + t.cpu_seconds >= j.timeout_seconds THEN 'timeout'
				ELSE 'open' END,
			shards_done = j.shards_done + t.shards, cost_done = j.cost_done + t.cost,
			subtotal = j.subtotal + t.subtotal, cut_short = j.cut_short OR t.cut_short,
			examined = coalesce(j.examined + t.examined, j.examined, t.examined),
			digest = (j.digest + t.digest) % 18446744073709551616,
			cpu_seconds = j.cpu_seconds + t.cpu_seconds, wall_seconds = j.wall_seconds + t.wall_seconds,
			turn_shards_left = j.turn_shards_left - t.turn_shards, unturned = j.unturned + t.unturned,
			mismatches = j.mismatches + t.mismatches,
			phases = CASE WHEN t.phases IS NULL THEN j.phases ELSE (
				SELECT jsonb_object_agg(key, seconds) FROM (
					SELECT key, sum(value::float8) AS seconds FROM unnest(t.phases || j.phases) part, jsonb_each(part) GROUP BY key
				) sums) END,
			started_at = least(j.started_at, t.started_at), finished_at = greatest(j.finished_at, t.finished_at),
			worker_id = coalesce(j.worker_id, t.worker_id), environment_id = coalesce(j.environment_id, t.environment_id),
			kernel = coalesce(j.kernel, t.kernel), beside = greatest(j.beside, t.beside), program_build = coalesce(t.program_build, j.program_build),
			several_hosts = j.several_hosts OR (j.worker_id <> t.worker_id) IS TRUE
				AND (SELECT min(host) <> max(host) FROM processes WHERE id IN (j.worker_id, t.worker_id)),
			untrained = true, keeps_own_solutions = t.program_build IS NOT NULL,
			mixed = (j.mixed OR j.environment_id <> t.environment_id OR j.kernel <> t.kernel OR t.kernel <> t.other_kernel) IS TRUE
		FROM total t WHERE j.id = t.job
		RETURNING j.batch_id, t.shards, t.slot_seconds
	), updated_batches AS ( -- adds the shards and the slot time to the batches
		UPDATE batches b SET shards_done = b.shards_done + t.shards, recent_at = now(),
			recent_seconds = b.recent_seconds * ` + decay + ` + t.slot_seconds,
			recent_shards = b.recent_shards * ` + decay + ` + t.shards
		FROM (SELECT batch_id, sum(shards) AS shards, sum(slot_seconds) AS slot_seconds FROM updated_jobs GROUP BY batch_id) t
		WHERE b.id = t.batch_id
	), updated_worker AS ( -- adds the shards to what the worker has finished
		INSERT INTO worker_totals AS w (worker_id, shards, cpu_seconds)
		SELECT $2, count(*), coalesce(sum(cpu_seconds), 0) FROM accepted WHERE turn IS NULL AND NOT timed_out HAVING count(*) > 0
		ON CONFLICT (worker_id) DO UPDATE SET shards = w.shards + excluded.shards, cpu_seconds = w.cpu_seconds + excluded.cpu_seconds
	)
	SELECT job, shard, dispatch FROM accepted`

// skipAfterTimeouts skips the unstarted jobs that are bound to time out too.
const skipAfterTimeouts = `
	WITH slow AS MATERIALIZED (
		SELECT j.batch_id, j.method, min(p.n) AS n FROM jobs j JOIN problems p ON p.id = j.problem_id
		WHERE j.id = ANY ($1) AND j.state = 'timeout' AND j.goal <> 'first' AND p.empty
		GROUP BY j.batch_id, j.method
	)
	UPDATE jobs j SET state = 'skipped', cause = format('%s timed out at N = %s', slow.method, slow.n)
	FROM slow
	WHERE j.batch_id = slow.batch_id AND j.method = slow.method AND j.state = 'open' AND j.shards_done = 0
		AND (SELECT p.empty AND p.n > slow.n FROM problems p WHERE p.id = j.problem_id)
		AND NOT EXISTS (SELECT FROM shards s WHERE s.job_id = j.id AND s.state = 'running')`

const batchesOfJobs = `b.id = ANY (ARRAY(SELECT DISTINCT batch_id FROM jobs WHERE id = ANY ($1)))`

// lockBatches leaves alone a batch that has ended, unless one of these jobs has a running
// shard. A late commit has nothing to change in such a batch, and need not wait while it is deleted.
const lockBatches = `
	SELECT FROM batches b WHERE ` + batchesOfJobs + ` AND (b.state IN ('running', 'paused') OR EXISTS (
		SELECT FROM shards s WHERE s.job_id = ANY ($1) AND s.state = 'running' AND ` + batchOfShard + ` = b.id))
	ORDER BY b.id FOR NO KEY UPDATE`

// closeBatches notes which methods still have an open job in the batches b that meet the condition, and ends those that have none.
func closeBatches(condition string) string {
	return `
	WITH still_open AS MATERIALIZED (
		SELECT b.id, ARRAY(SELECT m FROM unnest(b.methods) m WHERE (
			-- Jobs end in the order of their ids, so the last one is the quickest to find.
			SELECT j.id FROM jobs j WHERE j.batch_id = b.id AND j.method BETWEEN m AND m AND j.state = 'open'
			ORDER BY j.method DESC, j.id DESC LIMIT 1) IS NOT NULL) AS methods
		FROM batches b WHERE ` + condition + ` AND b.state NOT IN ('done', 'cancelled', 'failed')
	)
	UPDATE batches b SET open_methods = o.methods, ended_at = CASE WHEN o.methods = '{}' THEN now() END,
		state = CASE WHEN o.methods <> '{}' THEN b.state
			WHEN EXISTS (SELECT FROM jobs j WHERE j.batch_id = b.id AND j.state = 'failed') THEN 'failed' ELSE 'done' END
	FROM still_open o WHERE b.id = o.id AND o.methods <> ` + openMethods
}

// Bytes is the size of the outcome's solutions.
func (o Outcome) Bytes() int {
	total := 0
	for _, block := range o.Blocks {
		total += block.Bytes()
	}
	return total
}

// Bytes is the block's size.
func (b Block) Bytes() int { return len(b.packed) }
