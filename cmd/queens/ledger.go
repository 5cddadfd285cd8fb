package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/store"
)

func ledgerCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "ledger JOB", Short: "Print each shard's units and subtotal, and check that they tile the job", Args: arguments(1, 1)}
	format := formatFlag(cmd, formatTable, formatJSON, formatCSV)
	cmd.RunE = onJob(func(cmd *cobra.Command, a *app.App, id store.JobID) error {
		ledger, err := a.Ledger(cmd.Context(), id)
		if err != nil {
			return err
		}
		switch out := cmd.OutOrStdout(); *format {
		case formatJSON:
			err = writeJSON(out, ledger)
		case formatCSV:
			err = ledger.Table(true).WriteCSV(out)
		default:
			err = ledger.Table(false).WriteText(out)
		}
		if err := cmp.Or(err, ledger.Verdict()); err != nil {
			return err
		}
		tiling := "tile the job with no gap or overlap"
		if ledger.Sample {
			tiling = "are a sample, with no overlap"
		}
		note(cmd, "The ranges %s. %d of %d are done, and add up to %s. A recount has confirmed %d.",
			tiling, ledger.ShardsDone, len(ledger.Shards), ledger.Total, ledger.Confirmed)
		return nil
	})
	return cmd
}

func recountCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "recount JOB", Short: "Run a sample of a count's ranges again, on another kernel, and compare", Args: arguments(1, 1),
		Example: `  queens recount 31 --sample 1%
  queens recount 31 --sample 100% --pool auditors`,
	}
	sample := cmd.Flags().String("sample", "1%", "the `share` of the finished shards to run again")
	pool := cmd.Flags().String("pool", "", "run them in the pool of this `name` (default: where the count ran)")
	follow := newFollower(cmd).working().bounded()
	cmd.RunE = onJob(func(cmd *cobra.Command, a *app.App, id store.JobID) error {
		batch, err := a.Recount(cmd.Context(), id, *sample, *pool)
		if err != nil {
			return err
		}
		if err := follow.toEnd(a, batch); err != nil {
			return err
		}
		// This sample may agree while an earlier one did not, or the job may be gone.
		ledger, err := a.Ledger(cmd.Context(), id)
		if err := cmp.Or(err, ledger.Verdict()); err != nil {
			return err
		}
		note(cmd, "Every recounted range agrees. Recounts have now confirmed %d of job %d's %d.", ledger.Confirmed, id, len(ledger.Shards))
		return nil
	})
	return cmd
}
