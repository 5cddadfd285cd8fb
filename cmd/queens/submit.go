package main

import (
	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/store"
)

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run -n SIZES",
		Short: "Submit a batch, work on it in this process, and print its report",
		Example: `  queens run -n 4-10 -m backtrack,permute --repeat 5 --plot times.png
  queens run -n 8 --goal first
  queens run -n 20 -m colour
  queens run -n 6-10 --solver 'mine=python3 queens.py' -m mine,backtrack --repeat 5`,
	}
	flags := addSpecFlags(cmd)
	waiter := newWaiter(cmd, canSolve|allReportFlags)
	cobra.CheckErr(cmd.Flags().MarkHidden("pool"))
	runsHere := func(batch app.PreparedBatch) error { return batch.CheckRunsHere(allMethods()) }
	run := flags.withBatch(runsHere, func(a *app.App, batch app.PreparedBatch) error {
		id, err := submit(cmd, a, batch.Private())
		if err != nil {
			return err
		}
		return waiter.waitAndReport(a, id)
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed("pool") {
			return input.Errorf("run does the work itself, so it takes no --pool: use `queens submit --pool NAME --wait` for a fleet")
		}
		return run(cmd, args)
	}
	return cmd
}

func submitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "submit -n SIZES",
		Short:   "Submit a batch to a pool of workers, and print its id",
		Example: `  queens submit -n 22 -m colour --key q22 --wait`,
	}
	flags := addSpecFlags(cmd)
	waiter := newWaiter(cmd, waitFlag|maxWaitFlag)
	cmd.RunE = flags.withBatch(notePrograms(cmd), func(a *app.App, batch app.PreparedBatch) error {
		id, err := submit(cmd, a, batch)
		if err != nil {
			return err
		}
		return waiter.waitOrPrint(a, id, bareID)
	})
	return cmd
}

func rerunCommand() *cobra.Command {
	cmd := batchCommand("rerun", "Submit a batch's spec again, as a new batch")
	waiter := newWaiter(cmd, canSolve|waitFlag|maxWaitFlag)
	cmd.RunE = withID("batch", func(cmd *cobra.Command, a *app.App, id store.BatchID) error {
		again, err := a.Rerun(cmd.Context(), id)
		if err != nil {
			return err
		}
		return waiter.waitOrPrint(a, again, bareID)
	})
	return cmd
}

func submit(cmd *cobra.Command, a *app.App, batch app.PreparedBatch) (store.BatchID, error) {
	submitted, err := a.Submit(cmd.Context(), batch)
	if submitted.SpecDiffers {
		note(cmd, "%s", submitted.Warning())
	}
	return submitted.ID, err
}
