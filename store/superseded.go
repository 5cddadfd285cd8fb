package store

import (
	"context"
	"time"
)

// These were released, and so stay. The queens command no longer uses them: each has a successor that
// is safe through a failover, or that needs less time or memory.

// A Run is a job with three of its fields repeated.
//
// Deprecated: use [Job].
type Run struct {
	Job
	Problem ProblemID
	Label   string
	Repeats int
}

// EachRun streams the jobs that the filter picks.
//
// Deprecated: use [Store.EachJob].
func (s *Store) EachRun(ctx context.Context, filter Filter, order Order, visit func(Run) error) error {
	return s.EachJob(ctx, filter, order, func(job Job) error { return visit(Run{job, job.Problem, job.Label, job.Repeats}) })
}

// HasAnyBatch reports whether at least one of the batches exists.
//
// Deprecated: use [Store.EmptyBatchRanges].
func (s *Store) HasAnyBatch(ctx context.Context, ids []BatchID) (bool, error) {
	return value[bool](ctx, s, "look for batches", `SELECT EXISTS (SELECT FROM batches WHERE id = ANY ($1))`, ids)
}

// Dismissed reports whether the process must stop.
//
// Deprecated: use [IsFatal].
func Dismissed(err error) bool { return IsFatal(err) }

// Register adds a process, alive for one lease. [Store.Join] does so in a way that is safe through a failover.
func (s *Store) Register(ctx context.Context, r Registration, lease time.Duration) (ProcessID, error) {
	return s.register(ctx, r, newToken(), lease)
}

// Deregister is [Member.Leave] without the check of the token.
func (s *Store) Deregister(ctx context.Context, id ProcessID) error { return s.deregister(ctx, id, "") }

// Beat is [Member.Beat] without the check of the token. It fails if the database does not know the process.
func (s *Store) Beat(ctx context.Context, beat Heartbeat) (HeartbeatReply, error) {
	return s.beat(ctx, beat, "")
}

// Claim is [Member.Claim] without the check of the worker's token.
func (s *Store) Claim(ctx context.Context, worker ProcessID, ticket Ticket, lease time.Duration) (Claim, bool, error) {
	return s.claim(ctx, worker, "", ticket, lease)
}

// MarkAlone is [Member.MarkAlone] without the check of the token.
func (s *Store) MarkAlone(ctx context.Context, ticket Ticket) error {
	return s.markAlone(ctx, claimedTicket{Ticket: ticket})
}

// Fail is [Member.Fail] without the check of the token.
func (s *Store) Fail(ctx context.Context, ticket Ticket, cause string) error {
	return s.fail(ctx, claimedTicket{Ticket: ticket}, cause, MaxAttempts)
}

// Release is [Member.Recall] for the shards that are queued, and [Member.HandBack], without
// the check of the token, for those that the process is running.
func (s *Store) Release(ctx context.Context, process ProcessID, returned ...Ticket) error {
	return s.exec(ctx, "hand shards back", `UPDATE shards s SET state = 'waiting' FROM `+tickets+`
		WHERE `+ticketMatches+` AND (s.state = 'queued' OR (s.state = 'running' AND s.worker_id = $2))`, returned, process)
}

// BusyPools is [Store.PoolsToFeed], with the pools that have no live worker too.
func (s *Store) BusyPools(ctx context.Context, scope Pool) ([]Pool, error) {
	return value[[]Pool](ctx, s, "list pools", `
		SELECT ARRAY(SELECT DISTINCT pool FROM batches WHERE state = 'running' AND `+servedBy("pool")+`)`, scope)
}

// Dispatch is [Store.FillWindow], with every running batch of the pool in the view, by id.
func (s *Store) Dispatch(ctx context.Context, pool Pool, choose func(PoolView) (Choice, error)) ([]Candidate, error) {
	all, err := list[Contender](ctx, s, "list batches", `SELECT b.id, b.priority, b.methods, b.recent_seconds * `+decay+` AS recent_seconds
		FROM batches b WHERE b.pool = $1 AND b.state = 'running' ORDER BY b.id`, pool)
	if err != nil {
		return nil, err
	}
	return s.FillWindow(ctx, pool, func(view PoolView) (Choice, error) {
		view.Batches = all
		return choose(view)
	})
}
