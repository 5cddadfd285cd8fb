package worker

import (
	"context"
	"errors"
	"time"

	"github.com/nqueens-batch/queens/store"
)

// heartbeatLoop renews the worker's leases until ctx ends. A failed renewal
// stops nothing: the solves go on, and Postgres judges their tickets later.
func (w *Worker) heartbeatLoop(ctx context.Context, stopWork context.CancelCauseFunc) {
	for {
		pause := store.HeartbeatInterval(w.Lease)
		err := w.beat(ctx)
		if store.Dismissed(err) {
			stopWork(err)
			return
		}
		w.outage.Note(err)
		if err == nil {
			w.notReady.Store(new(w.redis.Trouble()))
		} else {
			w.notReady.Store(new(err.Error()))
			pause /= 4 // to be back well within the scheduler's grace
		}
		if w.ExitWhenIdle > 0 && w.held.unusedFor() >= w.ExitWhenIdle {
			stopWork(errors.New("the worker is idle"))
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}

func (w *Worker) beat(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, w.Lease/2)
	defer cancel()
	beat := w.held.heartbeat()
	beat.Process, beat.Lease, beat.Trouble = w.id, w.Lease, w.redis.Trouble()
	reply, err := w.Store.Beat(ctx, beat)
	if err == nil {
		w.held.apply(beat, reply)
	}
	return err
}
