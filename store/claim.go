package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/nqueens-batch/queens/solver"
)

// notDurable lets a transaction commit without waiting for the disk. It is for changes
// whose loss in a crash costs only time.
const notDurable = `SELECT set_config('synchronous_commit', 'off', true)`

// A Claim is a leased shard and all that is needed to run it.
type Claim struct {
	Ticket
	Method solver.Name
	Task   solver.Task
	Piece  solver.Shard
	// SecondsLeft is what remains of the job's timeout, or nil if it has none.
	SecondsLeft *float64
	// Repeats is how many times the batch has this shard timed.
	Repeats int
	// KeepsSolutions is set for the one repeat whose solutions are stored.
	KeepsSolutions bool
	// AvoidKernel is, in a recount, the kernel that made the first count.
	AvoidKernel solver.Kernel
	// Exclusive asks that the worker's other slots be idle.
	Exclusive bool
	// Suspect is set if workers keep vanishing with the shard. It must run
	// alone, after [Store.MarkAlone].
	Suspect bool
}

// Claim leases a queued shard to a worker. It reports false for a stale
// ticket, and for a shard that may not start now, which goes back to waiting.
func (s *Store) Claim(ctx context.Context, worker ProcessID, ticket Ticket, lease time.Duration) (Claim, bool, error) {
	claim, granted := Claim{Ticket: ticket}, false
	statements := pipeline()
	statements.Queue(notDurable)
	statements.Queue(`
		UPDATE shards s SET state = CASE WHEN j.state = 'open' AND b.state = 'running' THEN 'running' ELSE 'waiting' END,
			worker_id = $4, started_at = now(), lease_until = now() + $5, alone = NULL, cpu_seconds = 0
		FROM (SELECT $1::bigint AS job, $2::int AS shard, $3::int AS dispatch) t,
			jobs j JOIN batches b ON b.id = j.batch_id JOIN problems p ON p.id = j.problem_id
		WHERE `+ticketMatches+` AND s.state = 'queued' AND j.id = t.job
		RETURNING s.state = 'running', j.method, `+taskColumns+`, s.first_unit, s.last_unit, s.cost, coalesce(s.turn, ''),
			`+timeoutLeft+`, CASE WHEN s.turn IS NULL THEN j.repeats ELSE 0 END, j.repeat = 1,
			coalesce((SELECT o.kernel FROM shards o WHERE o.job_id = j.recount_of AND o.number = s.recounts), ''),
			b.exclusive, coalesce(cardinality(s.lost_with) >= $6, false)`,
		ticket.Job, ticket.Shard, ticket.Dispatch, worker, lease, lossesBeforeSuspicion).
		QueryRow(func(row pgx.Row) error {
			var task taskRow
			fields := append([]any{&granted, &claim.Method}, task.fields()...)
			err := row.Scan(append(fields, &claim.Piece.First, &claim.Piece.Last, &claim.Piece.Cost, &claim.Piece.Turn,
				&claim.SecondsLeft, &claim.Repeats, &claim.KeepsSolutions, &claim.AvoidKernel, &claim.Exclusive, &claim.Suspect)...)
			if errors.Is(err, pgx.ErrNoRows) {
				return nil
			}
			claim.Task = task.task()
			return err
		})
	err := s.send(ctx, "claim a shard", statements)
	return claim, granted && err == nil, err
}

// MarkAlone records that a suspect shard is about to run with nothing beside it.
func (s *Store) MarkAlone(ctx context.Context, ticket Ticket) error {
	held := columnsOf(ticket)
	statements := pipeline()
	statements.Queue(`UPDATE shards s SET alone = true FROM `+tickets+` WHERE `+ticketMatches+` AND s.state = 'running'`,
		held.jobs, held.shards, held.dispatches)
	return s.send(ctx, "mark a shard as alone", statements)
}

// Release hands shards back to be dispatched again, without counting a failed attempt: those that
// are still queued, and those that this process is running.
func (s *Store) Release(ctx context.Context, process ProcessID, returned ...Ticket) error {
	statements := pipeline()
	queueRelease(statements, process, returned)
	return s.send(ctx, "hand shards back", statements)
}

func queueRelease(statements *pgx.Batch, process ProcessID, returned []Ticket) {
	held := columnsOf(returned...)
	statements.Queue(`
		UPDATE shards s SET state = 'waiting' FROM `+tickets+`
		WHERE `+ticketMatches+` AND (s.state = 'queued' OR (s.state = 'running' AND s.worker_id = $4))`,
		held.jobs, held.shards, held.dispatches, process)
}
