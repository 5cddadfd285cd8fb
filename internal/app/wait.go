package app

import (
	"context"
	"errors"
	"time"

	"github.com/nqueens-batch/queens/internal/queue"
	"github.com/nqueens-batch/queens/store"
)

const (
	firstPoll, slowestPoll = 10 * time.Millisecond, 200 * time.Millisecond
	progressInterval       = 250 * time.Millisecond
	// A frozen server, or a connection that died without a word, gives no error of its own.
	lookLimit = 10 * time.Second
)

// Wait returns once the batch has ended. Until then it shows the progress now
// and again, and sits out any outage of Postgres.
func (a *App) Wait(ctx context.Context, id store.BatchID, show func(Progress)) error {
	var progress Progress
	began := time.Now()
	showAt := began.Add(progressInterval)
	for {
		look, endLook := context.WithTimeout(ctx, lookLimit)
		batch, err := a.Batch(look, id)
		if err == nil && batch.State.Ended() {
			endLook()
			return nil
		}
		if now := time.Now(); err == nil && now.After(showAt) {
			var fresh Progress
			if fresh, err = a.progress(look, batch); err == nil {
				progress = fresh
				show(progress)
				// Summing up a large batch must not slow it down.
				showAt = time.Now().Add(min(max(progressInterval, 20*time.Since(now)), lookLimit))
			}
		}
		endLook()
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case store.Unavailable(err):
			progress.Stalled = []string{"Postgres cannot be reached: waiting for it"}
			show(progress)
		case err != nil:
			return err
		}
		select {
		case <-ctx.Done():
		case <-time.After(min(max(time.Since(began)/20, firstPoll), slowestPoll)):
		}
	}
}

// Finish waits for the batch. If its pool is private, this process does the
// work, and an interruption leaves the batch paused.
func (a *App) Finish(ctx context.Context, id store.BatchID, slots Slots, show func(Progress)) error {
	batch, err := a.Batch(ctx, id)
	if err != nil {
		return err
	}
	if !batch.Pool.Private() || batch.State.Ended() {
		return a.Wait(ctx, id, show)
	}
	broker, _, err := a.openBroker(ctx)
	if err != nil {
		return err
	}
	defer broker.Close()
	crew := crew{pool: batch.Pool, slots: slots, lease: DefaultLease}
	if crew.methods, err = a.methodsNamed(batch.Methods); err != nil {
		return err
	}
	worker, err := a.newWorker(ctx, broker, crew, nil)
	if err != nil {
		return err
	}

	wait := func(ctx context.Context) error { return a.Wait(ctx, id, show) }
	err = Together(ctx, worker.Run, a.newScheduler(broker, batch.Pool, DefaultLease, nil).Run, wait)
	a.leavePrivatePool(ctx, broker, batch)
	return err
}

// leavePrivatePool tidies up after this process's work. Whatever it fails to
// do, `resume` still works.
func (a *App) leavePrivatePool(ctx context.Context, broker *queue.Broker, batch store.Batch) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	if others, err := a.store.Processes(ctx); err != nil || slotsOf(batch.Pool, others) > 0 {
		return // another process may be working on it too
	}
	now, err := a.store.Batch(ctx, batch.ID)
	if err == nil && now.State == store.BatchRunning && now.Pool == batch.Pool {
		err = a.store.Pause(ctx, batch.ID)
	}
	if err := errors.Join(err, broker.DropPool(ctx, string(batch.Pool))); err != nil {
		a.log.Debug("could not tidy up a private pool", "batch", batch.ID, "error", err)
	}
}
