package store

import (
	"context"
	"strings"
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
	UPDATE jobs j SET state = 'failed', cause = format('shard %s failed %s times: %s', c.number, c.attempts, c.cause)
	FROM attempted c WHERE j.id = c.job_id AND j.state = 'open' AND c.attempts >= $4`

// Fail counts a failed attempt against a shard, and makes it wait again. Its job fails, with
// the cause, once the attempts are spent.
func (s *Store) Fail(ctx context.Context, ticket Ticket, cause string) error {
	held := columnsOf(ticket)
	cause = strings.ReplaceAll(strings.ToValidUTF8(cause, "?"), "\x00", "?") // text cannot hold either
	statements := pipeline()
	queueLockBatches(statements, held.jobs)
	statements.Queue(`
		WITH attempted AS (
			UPDATE shards s SET state = 'waiting', errors = coalesce(s.errors, 0) + 1
			FROM `+tickets+` WHERE `+ticketMatches+` AND s.state = 'running'
			RETURNING s.job_id, s.number, s.errors AS attempts, $5::text AS cause
		)`+failJobs, held.jobs, held.shards, held.dispatches, MaxAttempts, cause)
	queueCloseBatches(statements, held.jobs)
	return s.send(ctx, "record a failure", statements)
}

// Overdue lists the running shards whose leases have run out. It looks at one
// pool, or with none named at every shared pool.
func (s *Store) Overdue(ctx context.Context, pool Pool) ([]Ticket, error) {
	var overdue []Ticket
	statements := pipeline()
	collect(statements.Queue(`
		SELECT s.job_id AS job, s.number AS shard, s.dispatch FROM shards s
		WHERE s.state = 'running' AND s.lease_until < now() AND `+servedBy("$1", poolOfShard), pool), &overdue)
	return overdue, s.send(ctx, "look for expired leases", statements)
}

// stillMissing keeps those of a list of workers that have not been heard from
// since they fell silent. The others were only cut off by an outage: no shard killed them.
func stillMissing(workers string) string {
	return `ARRAY(SELECT p.id FROM processes p WHERE p.id = ANY (` + workers + `) AND p.alive_until < now() AND p.seen_at <= p.silent_since)`
}

// Expire takes overdue shards from their workers, unless they have been renewed.
func (s *Store) Expire(ctx context.Context, overdue []Ticket) error {
	held := columnsOf(overdue...)
	statements := pipeline()
	queueLockBatches(statements, held.jobs)
	statements.Queue(`
		UPDATE processes p SET silent_since = p.seen_at FROM `+tickets+` JOIN shards s ON `+ticketMatches+`
		WHERE p.id = s.worker_id AND s.state = 'running' AND s.lease_until < now()`, held.jobs, held.shards, held.dispatches)
	statements.Queue(`
		WITH attempted AS (
			UPDATE shards s SET state = 'waiting',
				lost_with = `+stillMissing(`s.lost_with || s.worker_id`)+`,
				fatal_to = `+stillMissing(`s.fatal_to || CASE WHEN s.alone THEN s.worker_id END`)+`
			FROM `+tickets+` WHERE `+ticketMatches+` AND s.state = 'running' AND s.lease_until < now()
			RETURNING s.job_id, s.number, cardinality(s.fatal_to) AS attempts, (
				SELECT format('each worker that ran it alone died, the last being %s (pid %s)', host, pid)
				FROM processes WHERE id = s.worker_id) AS cause
		)`+failJobs, held.jobs, held.shards, held.dispatches, MaxAttempts)
	queueCloseBatches(statements, held.jobs)
	return s.send(ctx, "expire leases", statements)
}
