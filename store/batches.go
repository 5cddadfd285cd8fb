package store

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/nqueens-batch/queens/solver"
)

// A BatchID identifies a batch.
type BatchID int64

// A BatchState is where a batch stands.
type BatchState string

// The states of a batch.
const (
	BatchRunning   BatchState = "running"
	BatchPaused    BatchState = "paused"
	BatchDone      BatchState = "done"
	BatchCancelled BatchState = "cancelled"
	BatchFailed    BatchState = "failed"
)

// Ended reports whether all of the batch's jobs have ended.
func (s BatchState) Ended() bool { return s != BatchRunning && s != BatchPaused }

// A Pool names a set of workers.
type Pool string

// Private reports whether the pool belongs to one batch, and is served only by
// the process that works on that batch.
func (p Pool) Private() bool { return strings.HasPrefix(string(p), "run:") }

// A Batch is one submission.
type Batch struct {
	ID         BatchID
	State      BatchState
	Label      string
	Priority   int
	Pool       Pool
	Methods    []solver.Name
	MinN, MaxN int
	Jobs       int
	Shards     int64
	ShardsDone int64
	// Cost is the predicted core-seconds of all its jobs, each at most its timeout.
	Cost float64
	// ShardsPerSecond is the rate at which shards have lately been finishing.
	ShardsPerSecond float64
	// Rivals is the number of other batches that have lately competed for its pool's slots.
	Rivals int
	// SecondsSinceCommit is how long ago one of its shards last finished, or it was opened.
	SecondsSinceCommit float64
	CreatedAt          time.Time
	// Imported is set if it came from an export file. It can then never run.
	Imported bool
}

// selectBatches reads the batches that a query of the table gives. Their rivals are counted once for each pool and priority.
func selectBatches(chosen string) string {
	isRecent := `.recent_at > now() - ` + usageMemory + ` * interval '1 second'`
	return `
	WITH b AS MATERIALIZED (` + chosen + `), level AS MATERIALIZED (
		SELECT pool, priority, (SELECT count(*) FROM batches r
			WHERE r.state = 'running' AND r.pool = l.pool AND r.priority >= l.priority AND r` + isRecent + `) AS competing
		FROM (SELECT DISTINCT pool, priority FROM b WHERE state IN ('running', 'paused')) l
	)
	SELECT b.id, b.state, b.label, b.priority, b.pool, b.methods, b.min_n, b.max_n, b.jobs, b.shards, b.shards_done, b.cost,
		b.recent_shards * ` + decay + ` / (` + usageMemory + ` *
			(1 - exp(-least(greatest(date_part('epoch', now() - b.opened_at), 0.001) / ` + usageMemory + `, 50)))) AS shards_per_second,
		coalesce(level.competing, 0) - (b.state = 'running' AND b` + isRecent + `)::int AS rivals,
		date_part('epoch', now() - b.recent_at) AS seconds_since_commit, b.created_at, b.origin_installation IS NOT NULL AS imported
	FROM b LEFT JOIN level USING (pool, priority)`
}

const unfinished = `state IN ('running', 'paused')`

// Batch reads one batch.
func (s *Store) Batch(ctx context.Context, id BatchID) (Batch, error) {
	return one(list[Batch](ctx, s, "read the batch", selectBatches(`SELECT * FROM batches WHERE id = $1`), id))
}

// Batches lists the latest batches and the oldest of those that have not ended, newest first.
func (s *Store) Batches(ctx context.Context, latest, oldestUnfinished int) ([]Batch, error) {
	return list[Batch](ctx, s, "list batches", selectBatches(`SELECT * FROM batches WHERE id IN (
		(SELECT id FROM batches ORDER BY id DESC LIMIT $1) UNION (SELECT id FROM batches WHERE `+unfinished+` ORDER BY id LIMIT $2))`)+`
		ORDER BY b.id DESC`, latest, oldestUnfinished)
}

// A BatchGroup is the unfinished batches that wait for the same things.
type BatchGroup struct {
	Pool  Pool
	State BatchState
	// Methods are those that still have an open job.
	Methods []solver.Name
	Batches int
	First   BatchID
}

// UnfinishedBatches sums up the batches that have not ended, in the order of each group's first batch.
func (s *Store) UnfinishedBatches(ctx context.Context) ([]BatchGroup, error) {
	return list[BatchGroup](ctx, s, "sum up the unfinished batches", `
		SELECT b.pool, b.state, `+openMethods+` AS methods, count(*) AS batches, min(b.id) AS first
		FROM batches b WHERE `+unfinished+` GROUP BY 1, 2, 3 ORDER BY first`)
}

// StateOf is a quick look at a batch, for a caller that waits for it. It returns [ErrNotFound]
// if the id now belongs to another batch, as it may after a failover.
func (s *Store) StateOf(ctx context.Context, batch Batch) (BatchState, error) {
	return value[BatchState](ctx, s, "read the batch's state", `SELECT state FROM batches WHERE id = $1 AND created_at = $2`, batch.ID, batch.CreatedAt)
}

// Spec returns what the batch was submitted with, or nil for a recount.
func (s *Store) Spec(ctx context.Context, id BatchID) (json.RawMessage, error) {
	return value[json.RawMessage](ctx, s, "read the spec", `SELECT spec FROM batches WHERE id = $1`, id)
}

// Remaining is what a batch has yet to do with one method.
type Remaining struct {
	Batch   BatchID
	Method  solver.Name
	Jobs    int
	Shards  int64
	Running int
	// Cost is the planner's prediction of the unfinished shards, in core-seconds.
	Cost float64
	// Seconds is that prediction corrected by how long finished shards took.
	Seconds float64
	// Unpredictable is set if some job's cost is unknown.
	Unpredictable bool
	// Estimate is the count that the finished shards point to, once there are a few.
	Estimate float64
}

// What job j has yet to do. A search for symmetric solutions is planned at about a second a shard.
const (
	shardsLeft  = `j.shards - j.shards_done + coalesce(j.turn_shards_left, 0)`
	secondsLeft = `coalesce(j.turn_shards_left, 0) + least(
		greatest(j.cost - j.cost_done, 0) * CASE WHEN j.cost_done > 0 THEN j.wall_seconds / j.cost_done ELSE 1 END,
		greatest(coalesce(j.timeout_seconds, 'infinity') - j.cpu_seconds, 0))`
	costLeft = `greatest(least(j.cost - j.cost_done, j.timeout_seconds - j.cpu_seconds), 0)`
)

// Remaining sums up the open jobs of several batches, by batch and method.
func (s *Store) Remaining(ctx context.Context, ids []BatchID) ([]Remaining, error) {
	return list[Remaining](ctx, s, "read the batch's progress", `
		WITH running AS (SELECT job_id, count(*) AS shards FROM shards WHERE state = 'running' GROUP BY job_id)
		SELECT j.batch_id AS batch, j.method, count(*) AS jobs, sum(`+shardsLeft+`) AS shards, coalesce(sum(r.shards), 0) AS running,
			sum(`+costLeft+`) AS cost, sum(`+secondsLeft+`) AS seconds, bool_or(j.cost = 0) AS unpredictable,
			coalesce(sum(j.subtotal::float8 * j.shards / j.shards_done) FILTER (WHERE j.shards_done >= 10), 0) AS estimate
		FROM jobs j LEFT JOIN running r ON r.job_id = j.id
		WHERE j.batch_id = ANY ($1) AND j.state = 'open' AND j.batch_id NOT IN (SELECT id FROM batches WHERE id = ANY ($1) AND state = 'cancelled')
		GROUP BY 1, 2 ORDER BY 1, 2`, ids)
}

// A Backlog is the work that one shared pool has yet to do.
type Backlog struct {
	Pool    Pool
	Shards  int64
	Seconds float64
}

// Backlogs sums up the running batches of each shared pool. A pool with live
// workers and no work is listed too, so that its backlog reads 0.
func (s *Store) Backlogs(ctx context.Context) ([]Backlog, error) {
	return list[Backlog](ctx, s, "read the backlog", `
		SELECT pool, sum(shards) AS shards, sum(seconds) AS seconds FROM (
			SELECT b.pool, `+shardsLeft+` AS shards, `+secondsLeft+` AS seconds
			FROM batches b JOIN jobs j ON j.batch_id = b.id AND j.state = 'open' WHERE b.state = 'running'
			UNION ALL
			SELECT p.pool, 0, 0 FROM processes p WHERE p.role = 'worker' AND `+alive+`
		) work
		WHERE pool NOT LIKE 'run:%' GROUP BY pool`)
}

// An EndedBatch is a batch that has just ended.
type EndedBatch struct {
	ID    BatchID
	State BatchState
	Label string
	Pool  Pool
	Jobs  int
	// Seconds is the time from its submission to its end.
	Seconds float64
}

// TakeEndedBatches returns some of the shared pools' batches that have ended. It returns each end once, to one caller.
func (s *Store) TakeEndedBatches(ctx context.Context) ([]EndedBatch, error) {
	return listAfter[EndedBatch](ctx, s, "look for batches that have ended", pipeline(byIndex), `
		UPDATE batches SET end_logged = true WHERE id = ANY (ARRAY(
			SELECT id FROM batches WHERE NOT end_logged AND shared_pool IS NOT NULL AND state NOT IN ('running', 'paused')
			ORDER BY id LIMIT 2000 FOR NO KEY UPDATE SKIP LOCKED))
		RETURNING id, state, label, pool, jobs, coalesce(date_part('epoch', ended_at - created_at), 0) AS seconds`)
}
