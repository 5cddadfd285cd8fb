package store

import (
	"context"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/nqueens-batch/queens/solver"
)

const (
	// MaxAttempts is how often a shard may fail, or take down a worker that ran
	// nothing else, before its job fails.
	MaxAttempts = 3
	// A shard runs alone once this many workers have died while holding it. Doing so
	// after one death, which is common, would leave much of the fleet idle for no reason.
	lossesBeforeSuspicion = 2
)

// failJobs ends the jobs of the shards in a table `attempted` that are out of attempts.
const failJobs = `
	UPDATE jobs j SET state = 'failed',
		cause = CASE WHEN $2 = 1 THEN c.cause ELSE format('shard %s failed %s times: %s', c.number, c.attempts, c.cause) END
	FROM attempted c WHERE j.id = c.job_id AND j.state = 'open' AND c.attempts >= $2`

// Fail counts a failed attempt against a shard, and makes it wait again. Its job fails, with the cause, once
// that many attempts have failed.
func (m *Member) Fail(ctx context.Context, claim Claim, cause string, attempts int) error {
	cause = strings.ReplaceAll(strings.ToValidUTF8(cause, "?"), "\x00", "?") // text cannot hold either
	jobs := []JobID{claim.Job}
	statements := pipeline(byIndex)
	statements.Queue(lockBatches, jobs)
	statements.Queue(`
		WITH attempted AS (
			UPDATE shards s SET state = 'waiting', errors = coalesce(s.errors, 0) + 1 FROM `+tickets+` WHERE `+claimHolds+`
			RETURNING s.job_id, s.number, s.errors AS attempts, $3::text AS cause
		)`+failJobs, claim.asTickets(), attempts, cause)
	statements.Queue(closeBatches(batchesOfJobs), jobs)
	return m.store.send(ctx, "record a failure", statements)
}

// Overdue lists the running shards whose leases have run out. It looks at one
// pool, or with none named at every shared pool.
func (s *Store) Overdue(ctx context.Context, pool Pool) ([]Ticket, error) {
	return listAfter[Ticket](ctx, s, "look for expired leases", pipeline(byIndex), `
		SELECT s.job_id AS job, s.number AS shard, s.dispatch FROM shards s
		WHERE s.state = 'running' AND s.lease_until < now() AND `+servedBy(poolOfShard), pool)
}

// stillMissing keeps those of a list of workers that have not been heard from
// since they fell silent. The others were only cut off by an outage: no shard killed them.
func stillMissing(workers string) string {
	return `ARRAY(SELECT p.id FROM processes p WHERE p.id = ANY (` + workers + `) AND p.alive_until < now() AND p.seen_at <= p.silent_since)`
}

// Expire takes overdue shards from their workers, unless they have been renewed.
func (s *Store) Expire(ctx context.Context, overdue []Ticket) error {
	var jobs []JobID
	for _, ticket := range overdue {
		jobs = append(jobs, ticket.Job)
	}
	statements := pipeline(byIndex)
	statements.Queue(lockBatches, jobs)
	statements.Queue(`
		UPDATE processes p SET silent_since = p.seen_at FROM `+tickets+` JOIN shards s ON `+ticketMatches+`
		WHERE p.id = s.worker_id AND s.state = 'running' AND s.lease_until < now()`, overdue)
	statements.Queue(`
		WITH attempted AS (
			UPDATE shards s SET state = 'waiting',
				lost_with = `+stillMissing(`s.lost_with || s.worker_id`)+`,
				fatal_to = `+stillMissing(`s.fatal_to || CASE WHEN s.alone THEN s.worker_id END`)+`
			FROM `+tickets+` WHERE `+ticketMatches+` AND s.state = 'running' AND s.lease_until < now()
			RETURNING s.job_id, s.number, cardinality(s.fatal_to) AS attempts, (
				SELECT format('each worker that ran it alone died, the last being %s (pid %s)', coalesce(name, host), pid)
				FROM processes WHERE id = s.worker_id) AS cause
		)`+failJobs, overdue, MaxAttempts)
	statements.Queue(closeBatches(batchesOfJobs), jobs)
	return s.send(ctx, "expire leases", statements)
}

// A QueuedShard is a shard that has a ticket, and the pool and method whose queue that was sent to.
type QueuedShard struct {
	Ticket
	Pool   Pool
	Method solver.Name
}

// QueuedFor lists the queued shards whose tickets were sent, or last reported by a worker, at least that long ago.
func (s *Store) QueuedFor(ctx context.Context, scope Pool, age time.Duration) ([]QueuedShard, error) {
	return listAfter[QueuedShard](ctx, s, "list queued shards", pipeline(byIndex), `
		SELECT s.job_id AS job, s.number AS shard, s.dispatch, route.pool, route.method
		FROM shards s, LATERAL (
			SELECT b.pool, j.method FROM jobs j JOIN batches b ON b.id = j.batch_id WHERE j.id = s.job_id OFFSET 0) route
		WHERE s.state = 'queued' AND s.queued_at < now() - $2::interval AND `+servedBy("route.pool"), scope, age)
}

// stillQueued is a table t of those tickets of the first argument that nobody has claimed or is claiming. It locks their shards.
const stillQueued = `(
	SELECT t.* FROM ` + tickets + ` JOIN shards s ON ` + ticketMatches + ` AND s.state = 'queued' FOR NO KEY UPDATE OF s SKIP LOCKED) t`

// RecallLost makes the shards of lost tickets wait again, and returns how many of them were still queued.
func (s *Store) RecallLost(ctx context.Context, lost []Ticket) (recalled int64, err error) {
	statements := pipeline(byIndex)
	statements.Queue(`UPDATE shards s SET state = 'waiting' FROM `+stillQueued+` WHERE `+ticketMatches, lost).
		Exec(func(tag pgconn.CommandTag) error {
			recalled = tag.RowsAffected()
			return nil
		})
	err = s.send(ctx, "recall lost tickets", statements)
	return recalled, err
}

// Attempts says how often workers have started a job's shards.
type Attempts struct {
	// Started equals the number of shards, if the job is done and nothing went wrong.
	Started int64 `json:"attempts"`
	// Failed is the attempts that ended in an error, since the batch was last retried.
	Failed int64 `json:"failed_attempts"`
}

// shardAttempts takes shard s to have had one attempt if an earlier release ran it.
const shardAttempts = `coalesce(s.attempts, (s.started_at IS NOT NULL)::int)`

// AttemptsOf counts a job's attempts. It leaves out the searches for symmetric solutions.
func (s *Store) AttemptsOf(ctx context.Context, id JobID) (Attempts, error) {
	return one(list[Attempts](ctx, s, "count the job's attempts", `
		SELECT coalesce(sum(`+shardAttempts+`), 0) AS started, coalesce(sum(s.errors), 0) AS failed
		FROM shards s WHERE s.job_id = $1 AND s.turn IS NULL`, id))
}
