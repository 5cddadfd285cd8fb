package store

import (
	"context"
	"errors"
	"slices"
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

// Claim leases a queued shard. It reports false for a stale ticket, and for a shard whose job may not run now, which
// it puts back to waiting. A ticket from before a failover may name a job of another pool or method, so the worker's
// own are checked too.
func (m *Member) Claim(ctx context.Context, ticket Ticket) (Claim, bool, error) {
	claim := Claim{Ticket: ticket, Token: newToken()}
	var granted bool
	statements := pipeline(byIndex, notDurable)
	statements.Queue(`
		UPDATE shards s SET state = CASE WHEN j.state = 'open' AND b.state = 'running' THEN 'running' ELSE 'waiting' END,
			worker_id = $4, token = $8, started_at = now(), lease_until = now() + $5, alone = NULL, cpu_seconds = 0,
			attempts = coalesce(s.attempts, 0) + (j.state = 'open' AND b.state = 'running')::int
		FROM (SELECT $1::bigint AS job, $2::int AS shard, $3::int AS dispatch) t,
			jobs j JOIN batches b ON b.id = j.batch_id JOIN problems p ON p.id = j.problem_id
		WHERE `+ticketMatches+` AND s.state = 'queued' AND j.id = t.job
			AND (SELECT w.token = $7 AND w.pool = b.pool AND j.method = ANY (w.methods) FROM processes w WHERE w.id = $4)
		RETURNING s.state = 'running', b.created_at, j.method, `+taskColumns+`, s.first_unit, s.last_unit, s.cost, coalesce(s.turn, ''),
			`+timeoutLeft+`, j.repeat = 1,
			coalesce((SELECT o.kernel FROM shards o WHERE o.job_id = j.recount_of AND o.number = s.recounts), ''),
			b.exclusive, coalesce(cardinality(s.lost_with) >= $6, false)`,
		ticket.Job, ticket.Shard, ticket.Dispatch, m.ID(), m.lease, lossesBeforeSuspicion, m.token, claim.Token).
		QueryRow(func(row pgx.Row) error {
			var task taskRow
			err := row.Scan(slices.Concat(
				[]any{&granted, &claim.SubmittedAt, &claim.Method},
				task.fields(),
				[]any{&claim.Piece.First, &claim.Piece.Last, &claim.Piece.Cost, &claim.Piece.Turn, &claim.SecondsLeft},
				[]any{&claim.KeepsSolutions, &claim.AvoidKernel, &claim.Exclusive, &claim.Suspect},
			)...)
			if errors.Is(err, pgx.ErrNoRows) {
				return nil
			}
			claim.Task = task.task()
			return err
		})
	err := m.store.send(ctx, "claim a shard", statements)
	return claim, granted && err == nil, err
}

// asTickets is the claim as the argument of the table tickets.
func (c Claim) asTickets() []claimedTicket { return []claimedTicket{{c.Ticket, c.Token}} }

// MarkAlone records that a suspect shard is about to run with nothing beside it.
func (m *Member) MarkAlone(ctx context.Context, claim Claim) error {
	return m.store.exec(ctx, "mark a shard as alone",
		`UPDATE shards s SET alone = true FROM `+tickets+` WHERE `+claimHolds, claim.asTickets())
}

// HandBack gives up a claim, so that its shard is dispatched again. It does not count as a failed attempt.
func (m *Member) HandBack(ctx context.Context, claim Claim) error {
	return m.store.exec(ctx, "hand a shard back",
		`UPDATE shards s SET state = 'waiting' FROM `+tickets+` WHERE `+claimHolds, claim.asTickets())
}

// Recall makes queued shards wait again, for tickets that this process will not send or will not claim.
func (m *Member) Recall(ctx context.Context, unused ...Ticket) error {
	return m.store.exec(ctx, "recall shards", recallQueued, unused)
}
