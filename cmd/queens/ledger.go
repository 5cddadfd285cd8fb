package main

import (
	"strconv"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

func ledgerCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "ledger JOB", Short: "Print each shard's units and subtotal, and check that they cover the job once", Args: arguments(1, 1)}
	out := newPrinter(cmd, render.FormatCSV)
	cmd.RunE = withID("job", func(cmd *cobra.Command, a *app.App, id store.JobID) error {
		ledger, err := a.OpenLedger(cmd.Context(), id)
		if err != nil {
			return err
		}
		if err := printLedger(out, a, ledger); err != nil {
			return err
		}
		if err := ledger.Err(); err != nil {
			return err
		}
		coverage := "cover the job with no gap or overlap"
		if ledger.Sample {
			coverage = "are a sample, with no overlap"
		}
		note(cmd, "The shards %s. Shards done: %d of %d. Their subtotals add up to %s. Shards confirmed by a recount: %d.",
			coverage, ledger.ShardsDone, ledger.ShardsRead, ledger.Total, ledger.Confirmed)
		return nil
	})
	return cmd
}

func printLedger(out *printer, a *app.App, ledger *app.Ledger) error {
	w := out.cmd.OutOrStdout()
	read := func(add func(store.Entry) error) error { return a.ReadLedger(out.cmd.Context(), ledger, add) }
	if out.format == render.FormatJSON {
		return render.WriteJSONAround(w, ledger, render.JSONIndent, "shards", read)
	}
	shards := render.StreamTables(w, out.format, func(page []store.Entry) render.Table { return render.Tabulate(page, ledgerFields(3)) })
	if out.format == render.FormatCSV {
		shards = render.StreamCSV(w, ledgerFields(-1))
	}
	if err := read(shards.Write); err != nil {
		return err
	}
	return shards.Close()
}

// ledgerFields give seconds to that many decimal places, or with -1 unrounded. As CSV, they are a stored format.
func ledgerFields(places int) []render.Field[store.Entry] {
	return []render.Field[store.Entry]{
		render.Right("shard", func(s store.Entry) string { return render.Int(s.Shard) }),
		render.Right("first_unit", func(s store.Entry) string { return render.Int(s.FirstUnit) }),
		render.Right("last_unit", func(s store.Entry) string { return render.Int(s.LastUnit) }),
		render.Right("subtotal", func(s store.Entry) string { return s.Subtotal.String() }),
		render.Right("cpu_seconds", func(s store.Entry) string {
			return render.If(!s.Subtotal.Absent(), strconv.FormatFloat(s.CPUSeconds, 'f', places, 64))
		}),
		render.Left("worker", func(s store.Entry) string { return s.Worker }),
		render.Left("cpu", func(s store.Entry) string { return s.CPU }),
		render.Left("kernel", func(s store.Entry) string { return string(s.Kernel) }),
		render.Left("build", func(s store.Entry) string { return s.Build }),
		render.Right("confirmed", func(s store.Entry) string { return render.Int(s.Confirmed) }),
	}
}

func recountCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "recount JOB", Short: "Solve a sample of a count's shards again on another kernel, and compare the subtotals", Args: arguments(1, 1),
		Example: `  queens recount 31 --sample 1%
  queens recount 31 --sample 100% --pool auditors`,
	}
	sample := cmd.Flags().String("sample", "1%", "the `share` of the finished shards to run again")
	pool := cmd.Flags().String("pool", "", "run them in the pool of this `name` (default: where the count ran)")
	waiter := newWaiter(cmd, canSolve|maxWaitFlag)
	cmd.RunE = withID("job", func(cmd *cobra.Command, a *app.App, id store.JobID) error {
		batch, err := a.Recount(cmd.Context(), id, *sample, *pool)
		if err != nil {
			return err
		}
		if err := waiter.waitAndReport(a, batch); err != nil {
			return err
		}
		ledger, err := a.CheckRecounts(cmd.Context(), id)
		if err != nil {
			return err
		}
		note(cmd, "Every recounted shard agrees. Recounts have confirmed %d of the %d shards of job %d.", ledger.Confirmed, ledger.ShardsRead, id)
		return nil
	})
	return cmd
}
