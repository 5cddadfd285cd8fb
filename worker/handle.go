package worker

import (
	"context"
	"errors"

	"github.com/nqueens-batch/queens/store"
)

// Why a solve was stopped, other than with its worker.
var (
	errLeaseLost = errors.New("the shard is no longer this worker's")
	errTimedOut  = errors.New("the job's timeout is spent")
)

// handle takes a ticket through claim, solve and commit. It works under the
// worker's contexts, never asynq's, which an outage of Redis would cancel.
func (w *Worker) handle(working, saving context.Context, ticket store.Ticket) {
	if !w.handling.TryRLock() {
		w.handBack(saving, ticket)
		return
	}
	defer w.handling.RUnlock()
	if w.slots.Acquire(working, 1) != nil {
		w.handBack(saving, ticket)
		return
	}
	defer w.slots.Release(1)
	defer w.held.occupySlot()()

	claim, granted, err := w.claim(saving, ticket)
	if err != nil {
		w.outage.Note(err) // the scheduler will find the shard unclaimed
	}
	if !granted {
		return
	}
	ctx, stop := context.WithCancelCause(working)
	defer stop(nil)
	shard := w.held.add(claim, stop)

	err = w.runAlongside(ctx, shard)
	switch {
	case err == nil:
		return // the commit lets go of the shard
	case ctx.Err() != nil:
		w.metrics.count(claim.Method, "handed_back")
		w.Log.Info("handing a shard back", "job", ticket.Job, "shard", ticket.Shard, "reason", context.Cause(ctx))
		w.handBack(saving, ticket)
	default:
		w.fail(saving, claim, err)
	}
	w.held.remove(shard)
}

func (w *Worker) claim(ctx context.Context, ticket store.Ticket) (claim store.Claim, granted bool, err error) {
	if err := w.claims.Acquire(ctx, 1); err != nil {
		return claim, false, err
	}
	defer w.claims.Release(1)
	err = w.persist(ctx, func(ctx context.Context) (err error) {
		claim, granted, err = w.Store.Claim(ctx, w.id, ticket, w.Lease)
		return err
	})
	return claim, granted, err
}

// runAlongside solves the shard with as much company as it may have, and
// passes the outcome on to be committed.
func (w *Worker) runAlongside(ctx context.Context, shard *heldShard) error {
	cores := int64(1)
	if shard.Exclusive || shard.Suspect {
		cores = int64(w.Slots)
	}
	if err := w.cores.Acquire(ctx, cores); err != nil {
		return err
	}
	defer w.cores.Release(cores)
	if shard.Suspect {
		if err := w.persist(ctx, func(ctx context.Context) error { return w.Store.MarkAlone(ctx, shard.Ticket) }); err != nil {
			return err
		}
	}

	outcome, err := w.solve(ctx, shard)
	if err != nil {
		return err
	}
	committed := make(chan struct{})
	w.finished <- finishedShard{shard: shard, outcome: outcome, committed: committed}
	// A suspect is not cleared until it commits, a timeout must skip the larger
	// boards before this slot starts one, and solutions must not pile up in memory.
	if shard.Suspect || outcome.TimedOut || outcome.Bytes() > maxUnawaitedBytes {
		<-committed
	}
	return nil
}

func (w *Worker) handBack(ctx context.Context, ticket store.Ticket) {
	// Should this fail, the lease runs out instead.
	_ = w.persist(ctx, func(ctx context.Context) error { return w.Store.Release(ctx, w.id, ticket) })
}

func (w *Worker) fail(ctx context.Context, claim store.Claim, cause error) {
	w.metrics.count(claim.Method, "failed")
	w.Log.Error("a shard failed", "job", claim.Job, "shard", claim.Shard, "error", cause)
	w.outage.Note(w.persist(ctx, func(ctx context.Context) error { return w.Store.Fail(ctx, claim.Ticket, cause.Error()) }))
}
