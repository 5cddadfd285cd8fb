package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/store"
)

func batchCommand(name, short string) *cobra.Command {
	return &cobra.Command{Use: name + " BATCH", Short: short, Args: arguments(1, 1)}
}

// stopCommand makes pause or cancel.
func stopCommand(name, short string, stop func(*app.App, context.Context, store.BatchID) error) *cobra.Command {
	cmd := batchCommand(name, short)
	out := newPrinter(cmd)
	cmd.RunE = withID("batch", func(cmd *cobra.Command, a *app.App, id store.BatchID) error {
		if err := stop(a, cmd.Context(), id); err != nil {
			return err
		}
		return printSummary(out, a, id, headlines)
	})
	return cmd
}

func resumeCommand() *cobra.Command {
	cmd := batchCommand("resume", "Continue a paused batch or an interrupted run")
	pool := cmd.Flags().String("pool", "", "move the batch to the pool of this `name`")
	waiter := newWaiter(cmd, canSolve|waitFlag|maxWaitFlag)
	cmd.RunE = withID("batch", func(cmd *cobra.Command, a *app.App, id store.BatchID) error {
		if *pool == "" {
			if err := a.CheckCanFinish(cmd.Context(), id, *waiter.slots); err != nil {
				return err
			}
		}
		if err := a.Resume(cmd.Context(), id, *pool); err != nil {
			return err
		}
		return waiter.waitOrPrint(a, id, headlines)
	})
	return cmd
}

func retryCommand() *cobra.Command {
	cmd := batchCommand("retry", "Reopen a batch's failed and cancelled jobs, keeping their finished shards")
	waiter := newWaiter(cmd, canSolve|waitFlag|maxWaitFlag)
	cmd.RunE = withID("batch", func(cmd *cobra.Command, a *app.App, id store.BatchID) error {
		if err := a.CheckCanFinish(cmd.Context(), id, *waiter.slots); err != nil {
			return err
		}
		if err := a.Retry(cmd.Context(), id); err != nil {
			return err
		}
		return waiter.waitOrPrint(a, id, headlines)
	})
	return cmd
}
