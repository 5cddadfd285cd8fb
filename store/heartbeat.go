package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
)

// HeartbeatInterval is how often a process with that lease should beat. It is
// never above a second, since a heartbeat is also how a worker learns of a cancel.
func HeartbeatInterval(lease time.Duration) time.Duration { return min(lease/8, time.Second) }

// A Heartbeat is a process's regular message that it is alive.
type Heartbeat struct {
	// Trouble is why the process cannot work, if it cannot.
	Trouble string
	// Solving is the number of slots at work.
	Solving int
	// Claiming is the tickets that the worker has taken from Redis and is about to claim, which are therefore not lost.
	Claiming []Ticket
	Held     []HeldShard
}

// A HeldShard is a lease to renew.
type HeldShard struct {
	Ticket
	// Token is that of its claim.
	Token Token `json:"token"`
	// CPU is the shard's solving time so far.
	CPU time.Duration `json:"cpu_nanoseconds"`
}

// A Renewal is a lease that still stands.
type Renewal struct {
	Ticket
	Token Token
	// SecondsLeft is what remains of the job's timeout, or nil if it has none.
	SecondsLeft *float64
}

// A HeartbeatReply tells a worker what has changed around it.
type HeartbeatReply struct {
	// Renewed leaves out the shards that are no longer the worker's to run.
	Renewed []Renewal
	// Neighbours is the number of shards that other workers on its host are solving.
	Neighbours int
}

// timeoutLeft is what job j's finished and running shards have left of its
// timeout for shard s. Searches for symmetric solutions are not timed.
const timeoutLeft = `CASE WHEN j.timeout_seconds IS NOT NULL AND s.turn IS NULL THEN j.timeout_seconds - j.cpu_seconds -
	(SELECT coalesce(sum(r.cpu_seconds), 0) FROM shards r WHERE r.job_id = j.id AND r.state = 'running' AND r.turn IS NULL) END`

// Beat keeps the process alive and renews its leases. If the database has gone back to before the process registered,
// it registers again. It returns a [*SchemaError] once the binary is too old.
func (m *Member) Beat(ctx context.Context, beat Heartbeat) (HeartbeatReply, error) {
	var reply HeartbeatReply
	statements := pipeline(byIndex, notDurable)
	statements.Queue(`SELECT oldest_compatible FROM installation`).QueryRow(func(row pgx.Row) error {
		var oldestCompatible int64
		if err := row.Scan(&oldestCompatible); err != nil {
			return err
		}
		return checkNotOutdated(oldestCompatible)
	})
	statements.Queue(`
		WITH own AS (
			UPDATE processes p SET gone = false, seen_at = now(), alive_until = now() + $2, trouble = $3, solving = $4
			WHERE p.id = $1 AND p.token = $5 RETURNING id, host
		)
		SELECT (SELECT coalesce(sum(p.solving), 0) FROM processes p WHERE `+alive+` AND p.host = own.host AND p.id <> own.id) FROM own`,
		m.ID(), m.lease, beat.Trouble, beat.Solving, m.token).
		QueryRow(func(row pgx.Row) error { return notFoundIfNoRows(row.Scan(&reply.Neighbours)) })
	if len(beat.Claiming) > 0 {
		statements.Queue(`UPDATE shards s SET queued_at = now() FROM `+stillQueued+` WHERE `+ticketMatches, beat.Claiming)
	}
	if len(beat.Held) > 0 {
		queueRenewals(statements, beat.Held, m.lease, &reply.Renewed)
	}
	err := m.store.sendOnAnyConnection(ctx, "send a heartbeat", statements)
	if errors.Is(err, ErrNotFound) {
		// The database has lost the process, and its claims with it, so no lease is renewed.
		return HeartbeatReply{}, m.register(ctx)
	}
	return reply, err
}

func queueRenewals(statements *pgx.Batch, held []HeldShard, lease time.Duration, renewed *[]Renewal) {
	// A locked shard is being committed. Waiting for it would delay the other leases.
	statements.Queue(`
		WITH renewable AS MATERIALIZED (
			SELECT t.* FROM jsonb_to_recordset($1) AS t (job bigint, shard int, dispatch int, token text, cpu_nanoseconds float8)
			JOIN shards s ON `+claimHolds+` FOR NO KEY UPDATE OF s SKIP LOCKED
		)
		UPDATE shards s SET lease_until = now() + $2, cpu_seconds = t.cpu_nanoseconds / 1e9 FROM renewable t WHERE `+ticketMatches,
		held, lease)
	collect(statements.Queue(`
		SELECT t.job, t.shard, t.dispatch, t.token, `+timeoutLeft+` AS seconds_left
		FROM `+tickets+` JOIN shards s ON `+claimHolds+` JOIN jobs j ON j.id = t.job
		WHERE j.state = 'open' AND (SELECT b.state FROM batches b WHERE b.id = j.batch_id) <> 'cancelled'`, held), renewed)
}
