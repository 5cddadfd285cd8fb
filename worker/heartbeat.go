package worker

import (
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
			w.notReady.Store(new(w.redis.Trouble()))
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

func (w *Worker) sendHeartbeat(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, w.Lease/2)
	defer cancel()
	beat := w.tracker.heartbeat()
	beat.Process, beat.Lease, beat.Trouble = w.id, w.Lease, w.redis.Trouble()
	reply, err := w.Store.Beat(ctx, beat)
	if err == nil {
		w.tracker.apply(beat, reply)
	}
	return err
}
