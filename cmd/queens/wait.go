package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

var errWaitedEnough = errors.New("--max-wait has passed")

// A waiter waits for a batch to end, and prints its report.
type waiter struct {
	*printer
	maxWait time.Duration
	// slots is nil for a command that never works on a batch itself.
	slots *app.Slots
	wait  bool
	// printBatch prints the batch once it has ended.
	printBatch func(*app.App, app.Status) error
}

// waiterOptions say what a command's waiter offers.
type waiterOptions int

const (
	// canSolve lets the command work on a private batch in this process.
	canSolve waiterOptions = 1 << iota
	// canUseGPUs is for a command that may also solve with no batch. It must check the slots itself before it makes one.
	canUseGPUs
	waitFlag
	maxWaitFlag
	// allReportFlags gives the command the formats and the plot of `report`.
	allReportFlags
)

func newWaiter(cmd *cobra.Command, options waiterOptions) *waiter {
	w := &waiter{}
	if options&allReportFlags != 0 {
		flags := addReportFlags(cmd, nil)
		w.printer, w.printBatch = flags.printer, flags.printBatch
	} else {
		w.printer = newPrinter(cmd)
		w.printBatch = func(a *app.App, status app.Status) error { return printStatus(w.printer, a, status) }
	}
	if options&canSolve != 0 {
		w.slots = &app.Slots{}
		addSlotsFlags(cmd, w.slots)
		addSolverFlag(cmd)
	}
	switch {
	case options&canUseGPUs != 0:
		addDeviceFlag(cmd, &w.slots.Devices)
		checkFirst(cmd, func() error { return w.slots.CheckWithGPUs() })
	case options&canSolve != 0:
		checkFirst(cmd, func() error { return w.slots.Check() })
	}
	if options&waitFlag != 0 {
		cmd.Flags().BoolVar(&w.wait, "wait", false, "wait for the fleet to finish the batch, and print its report")
	}
	if options&maxWaitFlag != 0 {
		durationVar(cmd, &w.maxWait, "max-wait", "give up waiting after this long, with exit status 1")
	}
	return w
}

func (w *waiter) worksOn(batch store.Batch) bool { return w.slots != nil && batch.Pool.Private() }

// noteUnusedFlags says so if the user chose how to solve a batch that this process will not solve.
func (w *waiter) noteUnusedFlags(batch store.Batch) {
	for _, name := range []string{"kernel", "slots"} {
		if w.cmd.Flags().Changed(name) && !w.worksOn(batch) {
			note(w.cmd, "--%s is ignored, because the workers of pool %s solve batch %d with their own settings: give it to `queens worker`", name, batch.Pool, batch.ID)
		}
	}
}

// waitOrPrint waits if this process is to work on the batch, or if the user asked it to. Otherwise it prints a summary.
func (w *waiter) waitOrPrint(a *app.App, id store.BatchID, lines func(app.Summary) []string) error {
	batch, err := a.Batch(w.cmd.Context(), id)
	switch {
	case err != nil:
		return err
	case w.worksOn(batch):
	case w.wait || w.maxWait > 0:
		note(w.cmd, "waiting for batch %d", id)
	default:
		w.noteUnusedFlags(batch)
		return printSummary(w.printer, a, id, lines)
	}
	return w.waitAndReport(a, id)
}

func (w *waiter) waitAndReport(a *app.App, id store.BatchID) error {
	ctx := w.cmd.Context()
	batch, err := a.Batch(ctx, id)
	if err != nil {
		return err
	}
	w.noteUnusedFlags(batch)
	waitErr := w.await(ctx, a, batch)
	switch {
	case ctx.Err() != nil && w.worksOn(batch):
		return fmt.Errorf("%w: `queens resume %d` continues the batch%s", context.Cause(ctx), id, withTheSamePrograms())
	case ctx.Err() != nil:
		return fmt.Errorf("%w: the batch goes on, and `queens wait %d` waits for it again", context.Cause(ctx), id)
	case waitErr != nil && !errors.Is(waitErr, errWaitedEnough):
		return waitErr
	}
	status, err := a.Status(ctx, id)
	if err != nil {
		return err
	}
	if err := w.printBatch(a, status); err != nil {
		return cmp.Or(status.Err(), err)
	}
	if !status.State.Ended() {
		return fmt.Errorf("batch %d has not ended after %s: it is %s", id, w.maxWait, status.State)
	}
	if w.format == render.FormatTable {
		if err := drawFirstBoards(w.cmd, a, status); err != nil {
			return err
		}
	}
	return status.Err()
}

func (w *waiter) await(ctx context.Context, a *app.App, batch store.Batch) error {
	defer allowTimeToStop(timeToHandBack)()
	if w.maxWait > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, w.maxWait, errWaitedEnough)
		defer cancel()
	}
	display := newProgressDisplay(fmt.Sprint("batch ", batch.ID))
	defer display.close()
	if w.slots == nil {
		return a.Wait(ctx, batch, display.show)
	}
	return a.Finish(ctx, batch, *w.slots, display.show)
}
