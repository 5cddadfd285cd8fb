package worker

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/nqueens-batch/queens/store"
)

// heartbeatLoop renews the worker's leases until ctx ends. If Postgres cannot be reached, solving
// continues, and each commit later finds out whether the shard is still this worker's.
func (w *Worker) heartbeatLoop(ctx context.Context, stopWork context.CancelCauseFunc) {
	for {
		pause := store.HeartbeatInterval(w.Lease)
		err := w.sendHeartbeat(ctx)
		if store.IsFatal(err) {
			stopWork(err)
			return
		}
		w.outage.Note(err)
		if err == nil {
			w.notReady.Store(new(w.trouble()))
		} else {
			w.notReady.Store(new(err.Error()))
			pause /= 4 // so that once Postgres is back, a heartbeat arrives before the scheduler expires the leases
		}
		if w.ExitWhenIdle > 0 && w.tracker.idleFor() >= w.ExitWhenIdle {
			stopWork(errors.New("the worker is idle"))
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}

func (w *Worker) trouble() string { return cmp.Or(w.redis.Trouble(), w.outage.Trouble()) }

func (w *Worker) sendHeartbeat(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, w.Lease/2)
	defer cancel()
	beat := w.tracker.heartbeat()
	beat.Trouble = w.trouble()
	id := w.member.ID()
	reply, err := w.member.Beat(ctx, beat)
	if w.member.ID() != id {
		w.Log.Warn("the database had lost this worker, as it may in a failover, so it has registered again", "id", w.member.ID())
	}
	if err == nil {
		w.tracker.apply(beat, reply)
	}
	return err
}
