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
	Process ProcessID
	Lease   time.Duration
	// Trouble is why the process cannot work, if it cannot.
	Trouble string
	// Solving is the number of slots at work.
	Solving int
	// IdleFor is how long a slot has been free with no ticket arriving, or 0.
	IdleFor time.Duration
	Held    []HeldShard
}

// A HeldShard is a lease to renew.
type HeldShard struct {
	Ticket
	// Token is that of its claim.
	Token Token `json:"token,omitempty"`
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

// beat returns errForgotten if the database has gone back to before the process registered.
func (s *Store) beat(ctx context.Context, beat Heartbeat, token Token) (HeartbeatReply, error) {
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
			UPDATE processes p SET gone = false, seen_at = now(), alive_until = now() + $2, trouble = $3, solving = $4,
				idle_since = now() - nullif($5::interval, '0')
			WHERE `+isProcess("$1", "$6")+` RETURNING id, host
		)
		SELECT (SELECT coalesce(sum(p.solving), 0) FROM processes p WHERE `+alive+` AND p.host = own.host AND p.id <> own.id) FROM own`,
		beat.Process, beat.Lease, beat.Trouble, beat.Solving, beat.IdleFor, token).
		QueryRow(func(row pgx.Row) error {
			if err := row.Scan(&reply.Neighbours); !errors.Is(err, pgx.ErrNoRows) {
				return err
			}
			return errForgotten
		})
	if len(beat.Held) > 0 {
		queueRenewals(statements, beat, &reply.Renewed)
	}
	err := s.sendOnAnyConnection(ctx, "send a heartbeat", statements)
	return reply, err
}

func queueRenewals(statements *pgx.Batch, beat Heartbeat, renewed *[]Renewal) {
	// A locked shard is being committed. Waiting for it would delay the other leases.
	statements.Queue(`
		WITH renewable AS MATERIALIZED (
			SELECT t.* FROM jsonb_to_recordset($1) AS t (job bigint, shard int, dispatch int, token text, cpu_nanoseconds float8)
			JOIN shards s ON `+claimHolds+` FOR NO KEY UPDATE OF s SKIP LOCKED
		)
		UPDATE shards s SET lease_until = now() + $2, cpu_seconds = t.cpu_nanoseconds / 1e9 FROM renewable t WHERE `+ticketMatches,
		beat.Held, beat.Lease)
	collect(statements.Queue(`
		SELECT t.job, t.shard, t.dispatch, coalesce(t.token, '') AS token, `+timeoutLeft+` AS seconds_left
		FROM `+tickets+` JOIN shards s ON `+claimHolds+` JOIN jobs j ON j.id = t.job
		WHERE j.state = 'open' AND (SELECT b.state FROM batches b WHERE b.id = j.batch_id) <> 'cancelled'`, beat.Held), renewed)
}
