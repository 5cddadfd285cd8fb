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
	// Trouble is why the process cannot use Redis, if it cannot.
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
	// CPU is the shard's solving time so far.
	CPU time.Duration
}

// A Renewal is a lease that still stands.
type Renewal struct {
	Ticket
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

// Beat keeps a process alive and renews its leases. It returns a [*SchemaError]
// once a migration has left this binary behind, and errForgotten if the
// database has gone back to before the process registered.
func (s *Store) Beat(ctx context.Context, beat Heartbeat) (HeartbeatReply, error) {
	var reply HeartbeatReply
	statements := pipeline()
	statements.Queue(notDurable)
	statements.Queue(`SELECT oldest_compatible FROM installation`).QueryRow(func(row pgx.Row) error {
		var oldestCompatible int64
		if err := row.Scan(&oldestCompatible); err != nil {
			return err
		}
		return checkNotOutdated(oldestCompatible)
	})
	statements.Queue(`
		UPDATE processes own SET gone = false, seen_at = now(), alive_until = now() + $2, trouble = $3, solving = $4,
			idle_since = now() - nullif($5::interval, '0')
		WHERE id = $1
		RETURNING (SELECT coalesce(sum(p.solving), 0) FROM processes p WHERE `+alive+` AND p.host = own.host AND p.id <> own.id)`,
		beat.Process, beat.Lease, beat.Trouble, beat.Solving, beat.IdleFor).
		QueryRow(func(row pgx.Row) error {
			if err := row.Scan(&reply.Neighbours); !errors.Is(err, pgx.ErrNoRows) {
				return err
			}
			return errForgotten
		})
	if len(beat.Held) > 0 {
		queueRenewals(statements, beat, &reply.Renewed)
	}
	return reply, s.send(ctx, "send a heartbeat", statements)
}

func queueRenewals(statements *pgx.Batch, beat Heartbeat, renewed *[]Renewal) {
	var held ticketColumns
	var seconds []float64
	for _, shard := range beat.Held {
		held.add(shard.Ticket)
		seconds = append(seconds, shard.CPU.Seconds())
	}
	// A locked shard is being committed. Waiting for it would delay the other leases.
	statements.Queue(`
		WITH renewable AS MATERIALIZED (
			SELECT t.* FROM unnest($1::bigint[], $2::int[], $3::int[], $4::float8[]) AS t (job, shard, dispatch, cpu_seconds)
			JOIN shards s ON `+ticketMatches+` WHERE s.state = 'running'
			FOR NO KEY UPDATE OF s SKIP LOCKED
		)
		UPDATE shards s SET lease_until = now() + $5, cpu_seconds = t.cpu_seconds FROM renewable t WHERE `+ticketMatches,
		held.jobs, held.shards, held.dispatches, seconds, beat.Lease)
	collect(statements.Queue(`
		SELECT t.job, t.shard, t.dispatch, `+timeoutLeft+` AS seconds_left
		FROM `+tickets+` JOIN shards s ON `+ticketMatches+` JOIN jobs j ON j.id = t.job
		WHERE s.state = 'running' AND j.state = 'open'`,
		held.jobs, held.shards, held.dispatches), renewed)
}
