package main

import (
	"math"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/store"
)

func recountCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "recount JOB|FILE|FOLDER...", Args: arguments(1, math.MaxInt),
		Short: "Solve a sample of a count's shards again on another kernel, and compare the subtotals",
		Long: `Solve a sample of a count's shards again on another kernel, and compare the subtotals.

The recount of one job is a new batch. Ledger files are recounted in this process, with no server, and nothing is stored.`,
		Example: `  queens recount 31 --sample 1%
  queens recount 31 --sample 100% --pool auditors
  queens recount part1.csv part2.csv --sample 1%`,
	}
	sample := cmd.Flags().String("sample", "1%", "the `share` of the finished shards to run again")
	pool := cmd.Flags().String("pool", "", "run a job's shards in the pool of this `name` (default: where the count ran)")
	waiter, ledgers := newWaiter(cmd, canSolve|canUseGPUs|maxWaitFlag), addLedgerFlags(cmd)
	ofJob := func(cmd *cobra.Command, a *app.App, id store.JobID) error {
		if err := waiter.slots.Check(); err != nil {
			return err
		}
		batch, err := a.Recount(cmd.Context(), id, *sample, *pool)
		if err != nil {
			return err
		}
		if err := waiter.waitAndReport(a, batch); err != nil {
			return err
		}
		own, err := a.CheckRecounts(cmd.Context(), id)
		if err != nil {
			return err
		}
		note(cmd, "Every recounted shard agrees. Recounts have confirmed %d of the %d shards of job %d.",
			own.Confirmed, own.ShardsRead, id)
		return nil
	}
	joined := func(query app.LedgerQuery) error {
		if *pool != "" || waiter.maxWait > 0 {
			return input.Errorf("%s and %s are for the recount of one job: files are recounted in this process",
				input.Flag("--pool"), input.Flag("--max-wait"))
		}
		display := newProgressDisplay("recount")
		recount, err := app.RecountLedgers(cmd.Context(), configFor(cmd), query, *sample, *waiter.slots, display.show)
		display.close()
		if err != nil {
			return err
		}
		if err := recount.Write(cmd.OutOrStdout(), waiter.format); err != nil {
			return err
		}
		return recount.Err()
	}
	cmd.RunE = ledgers.body(ofJob, joined)
	return cmd
}
