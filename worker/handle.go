package worker

import (
	"context"
	"errors"
	"log/slog"

	"github.com/nqueens-batch/queens/store"
)

// Reasons for stopping a solve while the worker itself keeps running.
var (
	errLeaseLost = errors.New("the shard is no longer this worker's")
	errTimedOut  = errors.New("the job's timeout has run out")
)

// handle claims a ticket's shard, solves it and queues its commit. It uses the worker's contexts
// and not asynq's, because an outage of Redis would cancel that one.
func (w *Worker) handle(working, saving context.Context, ticket store.Ticket) {
	if !w.handling.TryRLock() {
		w.decline(saving, ticket)
		return
	}
	defer w.handling.RUnlock()
	if err := w.slots.Acquire(working, 1); err != nil {
		w.decline(saving, ticket)
		return
	}
	defer w.slots.Release(1)

	claim, granted, err := w.claim(saving, ticket)
	if err != nil {
		w.outage.Note(err) // the scheduler will find the shard unclaimed
	}
	if !granted {
		return
	}
	ctx, stop := context.WithCancelCause(working)
	defer stop(nil)
	shard := w.tracker.add(claim, stop)

	err = w.solveAndQueueCommit(ctx, shard)
	switch {
	case err == nil:
		return // commitLoop removes the shard from the tracker
	case ctx.Err() != nil:
		w.metrics.count(claim.Method, "handed_back")
		w.Log.Info("handing a shard back", "job", ticket.Job, "shard", ticket.Shard, "reason", context.Cause(ctx))
		// If this fails, the shard is dispatched again when its lease runs out.
		_ = w.retry(saving, func(ctx context.Context) error { return w.member.HandBack(ctx, claim) })
	default:
		w.fail(saving, claim, err)
	}
	w.tracker.remove(shard)
}

func (w *Worker) claim(ctx context.Context, ticket store.Ticket) (claim store.Claim, granted bool, err error) {
	endClaiming := w.tracker.beginClaiming(ticket)
	defer endClaiming()
	if err := w.claims.Acquire(ctx, 1); err != nil {
		return claim, false, err
	}
	defer w.claims.Release(1)
	err = w.retry(ctx, func(ctx context.Context) (err error) {
		claim, granted, err = w.member.Claim(ctx, ticket)
		return err
	})
	return claim, granted, err
}

// solveAndQueueCommit solves the shard, with no other shard running if it must run alone, and sends
// the outcome to commitLoop.
func (w *Worker) solveAndQueueCommit(ctx context.Context, shard *claimedShard) error {
	cores := int64(1)
	if shard.Exclusive || shard.Suspect {
		cores = int64(w.Slots)
	}
	if err := w.cores.Acquire(ctx, cores); err != nil {
		return err
	}
	defer w.cores.Release(cores)
	if shard.Suspect {
		if err := w.retry(ctx, func(ctx context.Context) error { return w.member.MarkAlone(ctx, shard.Claim) }); err != nil {
			return err
		}
	}

	outcome, err := w.solve(ctx, shard)
	if err != nil {
		return err
	}
	committed := make(chan struct{})
	w.finished <- finishedShard{shard: shard, outcome: outcome, committed: committed}
	// Wait for the commit in three cases. A suspect shard is only cleared by its commit. The commit of
	// a timeout skips the larger boards, and this slot must not start one of those first. And large
	// sets of solutions must not pile up in memory.
	if shard.Suspect || outcome.TimedOut || outcome.Bytes() > maxUnawaitedBytes {
		<-committed
	}
	return nil
}

// decline leaves a ticket's shard to be dispatched again. If that fails, a scheduler later finds the shard unclaimed.
func (w *Worker) decline(ctx context.Context, ticket store.Ticket) {
	_ = w.retry(ctx, func(ctx context.Context) error { return w.member.Recall(ctx, ticket) })
}

func (w *Worker) fail(ctx context.Context, claim store.Claim, cause error) {
	w.metrics.count(claim.Method, "failed")
	attempts, level := store.MaxAttempts, slog.LevelError
	if _, final := errors.AsType[finalError](cause); final {
		attempts, level = 1, slog.LevelInfo // the fault is not this worker's
	}
	w.Log.Log(ctx, level, "a shard failed", "job", claim.Job, "shard", claim.Shard, "error", cause)
	w.outage.Note(w.retry(ctx, func(ctx context.Context) error { return w.member.Fail(ctx, claim, cause.Error(), attempts) }))
}
