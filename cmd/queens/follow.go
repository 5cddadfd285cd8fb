package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/store"
)

var errWaitedEnough = errors.New("--max-wait has passed")

// A follower sees a batch to its end and prints it.
type follower struct {
	cmd     *cobra.Command
	format  *format
	maxWait time.Duration
	// slots is nil for a command that never works on a batch itself.
	slots *app.Slots
	wait  bool
}

func newFollower(cmd *cobra.Command) *follower {
	return &follower{cmd: cmd, format: formatFlag(cmd, formatTable, formatJSON)}
}

// working lets the command work on a private batch in this process.
func (f *follower) working() *follower {
	f.slots = &app.Slots{}
	addSlotsFlags(f.cmd, f.slots)
	f.cmd.PreRunE = func(*cobra.Command, []string) error { return f.slots.Check() }
	return f
}

// optional leaves a fleet's batch alone unless the user asks to wait.
func (f *follower) optional() *follower {
	f.cmd.Flags().BoolVar(&f.wait, "wait", false, "wait for the fleet to finish the batch, and print its report")
	return f.bounded()
}

func (f *follower) bounded() *follower {
	durationVar(f.cmd, &f.maxWait, "max-wait", "give up waiting after this long, with exit status 1")
	return f
}

// newBatch follows a batch that was just made, or else prints its id.
func (f *follower) newBatch(a *app.App, id store.BatchID) error {
	return f.toEndOr(a, id, func() error {
		if *f.format == formatJSON {
			return printState(f.cmd, a, id, formatJSON)
		}
		_, err := fmt.Fprintln(f.cmd.OutOrStdout(), id)
		return err
	})
}

// reopenedBatch follows a batch that has work again, or else prints its state.
func (f *follower) reopenedBatch(a *app.App, id store.BatchID) error {
	return f.toEndOr(a, id, func() error { return printState(f.cmd, a, id, *f.format) })
}

func (f *follower) worksOn(batch store.Batch) bool { return f.slots != nil && batch.Pool.Private() }

func (f *follower) toEndOr(a *app.App, id store.BatchID, otherwise func() error) error {
	batch, err := a.Batch(f.cmd.Context(), id)
	switch {
	case err != nil:
		return err
	case f.worksOn(batch):
	case f.wait || f.maxWait > 0:
		note(f.cmd, "waiting for batch %d", id)
	default:
		return otherwise()
	}
	return f.toEnd(a, id)
}

func (f *follower) toEnd(a *app.App, id store.BatchID) error {
	ctx := f.cmd.Context()
	batch, err := a.Batch(ctx, id)
	if err != nil {
		return err
	}
	waitErr := f.await(ctx, a, id)
	switch {
	case ctx.Err() != nil && f.worksOn(batch):
		return fmt.Errorf("%w: `queens resume %d` continues the batch", context.Cause(ctx), id)
	case ctx.Err() != nil:
		return fmt.Errorf("%w: the batch goes on, and `queens wait %d` follows it", context.Cause(ctx), id)
	case waitErr != nil && !errors.Is(waitErr, errWaitedEnough):
		return waitErr
	}
	status, err := a.Status(ctx, id)
	if err != nil {
		return err
	}
	if err := printStatus(f.cmd, status, *f.format); err != nil {
		return err
	}
	if !status.State.Ended() {
		return app.Verdictf("batch %d has not ended after %s: it is %s", id, f.maxWait, status.State)
	}
	if *f.format == formatTable {
		if err := drawFirstBoards(f.cmd, a, status); err != nil {
			return err
		}
	}
	return status.Verdict()
}

func (f *follower) await(ctx context.Context, a *app.App, id store.BatchID) error {
	if f.maxWait > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, f.maxWait, errWaitedEnough)
		defer cancel()
	}
	display := newProgressDisplay(f.cmd.ErrOrStderr(), id)
	defer display.close()
	if f.slots == nil {
		return a.Wait(ctx, id, display.show)
	}
	return a.Finish(ctx, id, *f.slots, display.show)
}
