package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/nqueens-batch/queens/solver"
)

// A Claim is a leased shard and all that is needed to run it.
type Claim struct {
	Ticket
	// Token names this claim. Its renewals and its outcome must carry it.
	Token Token
	// SubmittedAt tells the job from any other that has had its id, before a failover.
	SubmittedAt time.Time
	Method      solver.Name
	Task        solver.Task
	Piece       solver.Shard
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
	// alone, after [Member.MarkAlone].
	Suspect bool
}

// claim puts a shard back to waiting if its job may not run now. A ticket from before a
// failover may name a job of another pool or method, so the worker's own are checked too.
func (s *Store) claim(ctx context.Context, worker ProcessID, workerToken Token, ticket Ticket, lease time.Duration) (Claim, bool, error) {
	claim, granted := Claim{Ticket: ticket, Token: newToken()}, false
	statements := pipeline(byIndex, notDurable)
	statements.Queue(`
		UPDATE shards s SET state = CASE WHEN j.state = 'open' AND b.state = 'running' THEN 'running' ELSE 'waiting' END,
			worker_id = $4, token = $8, started_at = now(), lease_until = now() + $5, alone = NULL, cpu_seconds = 0,
			attempts = coalesce(s.attempts, 0) + (j.state = 'open' AND b.state = 'running')::int
		FROM (SELECT $1::bigint AS job, $2::int AS shard, $3::int AS dispatch) t,
			jobs j JOIN batches b ON b.id = j.batch_id JOIN problems p ON p.id = j.problem_id
		WHERE `+ticketMatches+` AND s.state = 'queued' AND j.id = t.job
			AND ($7 = '' OR (SELECT w.token = $7 AND w.pool = b.pool AND j.method = ANY (w.methods) FROM processes w WHERE w.id = $4))
		RETURNING s.state = 'running', b.created_at, j.method, `+taskColumns+`, s.first_unit, s.last_unit, s.cost, coalesce(s.turn, ''),
			`+timeoutLeft+`, CASE WHEN s.turn IS NULL THEN j.repeats ELSE 0 END, j.repeat = 1,
			coalesce((SELECT o.kernel FROM shards o WHERE o.job_id = j.recount_of AND o.number = s.recounts), ''),
			b.exclusive, coalesce(cardinality(s.lost_with) >= $6, false)`,
		ticket.Job, ticket.Shard, ticket.Dispatch, worker, lease, lossesBeforeSuspicion, workerToken, claim.Token).
		QueryRow(func(row pgx.Row) error {
			var task taskRow
			fields := append([]any{&granted, &claim.SubmittedAt, &claim.Method}, task.fields()...)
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

func (s *Store) markAlone(ctx context.Context, held claimedTicket) error {
	statements := pipeline(byIndex)
	statements.Queue(`UPDATE shards s SET alone = true FROM `+tickets+` WHERE `+claimHolds, []claimedTicket{held})
	return s.send(ctx, "mark a shard as alone", statements)
}
