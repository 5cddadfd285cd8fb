package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nqueens-batch/queens/internal/machine"
	"github.com/nqueens-batch/queens/internal/queue"
	"github.com/nqueens-batch/queens/internal/service"
	"github.com/nqueens-batch/queens/scheduler"
	"github.com/nqueens-batch/queens/store"
	"github.com/nqueens-batch/queens/worker"
)

const (
	firstPoll, slowestPoll = 10 * time.Millisecond, 200 * time.Millisecond
	progressInterval       = 250 * time.Millisecond
	// A frozen server, or a connection that has silently died, gives no error of its own.
	pollLimit = 10 * time.Second
)

// Wait returns once the batch has ended. Until then it shows the progress now
// and again, and keeps trying through any outage of Postgres.
func (a *App) Wait(ctx context.Context, batch store.Batch, show func(Progress)) error {
	var progress Progress
	began := time.Now()
	showAt := began.Add(progressInterval)
	poll := func() (ended bool, err error) {
		ctx, cancel := context.WithTimeout(ctx, pollLimit)
		defer cancel()
		state, err := a.store.StateOf(ctx, batch)
		now := time.Now()
		if err != nil || state.Ended() || now.Before(showAt) {
			return err == nil && state.Ended(), err
		}
		summary, err := a.Summary(ctx, batch.ID)
		if err == nil && !summary.State.Ended() {
			progress = summary.Progress
			show(progress)
			// Summing up a large batch must not slow it down.
			showAt = time.Now().Add(min(max(progressInterval, 20*time.Since(now)), pollLimit))
		}
		return false, err
	}
	for {
		ended, err := poll()
		switch {
		case ended:
			return nil
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case store.Unavailable(err):
			progress.Stalled = []string{cmp.Or(store.WhyNoWrites(err), "Postgres cannot be reached: waiting for it")}
			show(progress)
		case errors.Is(err, store.ErrNotFound):
			return fmt.Errorf("batch %d is no longer in the database: it was deleted, or lost in a failover or a restore", batch.ID)
		case err != nil:
			return err
		}
		select {
		case <-ctx.Done():
		case <-time.After(min(max(time.Since(began)/20, firstPoll), slowestPoll)):
		}
	}
}

// CheckCanFinish returns the error that [App.Finish] would meet as it starts, if the batch is
// private and has work left. A command calls it before it reopens a batch, so that its failure changes nothing.
func (a *App) CheckCanFinish(ctx context.Context, id store.BatchID, slots Slots) error {
	batch, err := a.Batch(ctx, id)
	if err != nil || !batch.Pool.Private() || batch.State == store.BatchDone {
		return err
	}
	if _, err := a.methodsNamed(batch.Methods...); err != nil {
		return err
	}
	if _, err := machine.TestedKernels(ctx, slots.Kernel); err != nil {
		return err
	}
	return a.checkRedisIfPrivate(ctx, "")
}

// Finish waits for the batch. If its pool is private, this process does the
// work, and an interruption leaves the batch paused.
func (a *App) Finish(ctx context.Context, batch store.Batch, slots Slots, show func(Progress)) error {
	if !batch.Pool.Private() || batch.State.Ended() {
		return a.Wait(ctx, batch, show)
	}
	broker, _, err := a.openBroker(ctx)
	if err != nil {
		return err
	}
	defer broker.Close()
	methods, err := a.methodsNamed(batch.Methods...)
	if err != nil {
		return err
	}
	defer a.leavePrivatePool(ctx, broker, batch)
	return service.Run(ctx, service.Config{
		Store: a.store, Broker: broker, Log: a.log, Lease: DefaultLease, Kernel: slots.Kernel,
		Scheduler: &scheduler.Config{Pool: batch.Pool, Methods: a.methods},
		Worker:    &worker.Config{Pool: batch.Pool, Methods: methods, Slots: slots.Count},
	}, func(ctx context.Context) error { return a.Wait(ctx, batch, show) })
}

// leavePrivatePool pauses an unfinished batch and removes its queues. If that fails, `resume` still works.
func (a *App) leavePrivatePool(ctx context.Context, broker *queue.Broker, batch store.Batch) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	others, err := a.store.Processes(ctx)
	if err != nil || (fleetState{processes: others}).slots(batch.Pool) > 0 {
		return // another process may be working on it too
	}
	now, err := a.store.Batch(ctx, batch.ID)
	if err == nil && now.State == store.BatchRunning && now.Pool == batch.Pool && now.CreatedAt.Equal(batch.CreatedAt) {
		err = a.store.Pause(ctx, batch.ID)
	}
	dropErr := broker.DropPool(ctx, string(batch.Pool))
	if err := errors.Join(err, dropErr); err != nil {
		a.log.Debug("could not tidy up a private pool", "batch", batch.ID, "error", err)
	}
}
