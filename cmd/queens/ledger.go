package main

import (
	"cmp"
	"math"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

func ledgerCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "ledger JOB|FILE...", Short: "Print a job's shards and subtotals, or join the ledgers of a count's parts", Args: arguments(1, math.MaxInt),
		Long: `Print each shard's units and subtotal, and check that they cover the job once.

Given files, or several jobs, it joins their ledgers: it adds up the subtotals, and names the units that
are missing or counted twice. Files need no server. A number is a job, so write ./31 for a file of that name.`,
		Example: `  queens ledger 31 --format csv > part1.csv
  queens ledger part1.csv part2.csv`,
	}
	out, ledgers := newPrinter(cmd, render.FormatCSV), addLedgerFlags(cmd)
	cmd.RunE = ledgers.body(func(cmd *cobra.Command, a *app.App, id store.JobID) error {
		ledger, err := a.OpenLedger(cmd.Context(), id)
		if err != nil {
			return err
		}
		return printLedger(out, ledger)
	}, func(query app.LedgerQuery) error {
		ledger, err := app.JoinLedgers(cmd.Context(), configFor(cmd), query)
		if err != nil {
			return err
		}
		return printLedger(out, ledger)
	})
	return cmd
}

// ledgerFlags say what a ledger file counts, if it does not say so itself.
type ledgerFlags struct{ app.LedgerQuery }

func addLedgerFlags(cmd *cobra.Command) *ledgerFlags {
	f := &ledgerFlags{}
	cmd.Flags().StringVarP(&f.Size, "n", "n", "", "the board's `size`, for an old ledger file that does not say")
	cmd.Flags().StringVarP(&f.Method, "method", "m", "", "the method's `name`, for an old ledger file that does not say")
	return f
}

// body calls the first action if the arguments are just one job, and otherwise the second.
func (f *ledgerFlags) body(oneJob func(*cobra.Command, *app.App, store.JobID) error, joined func(app.LedgerQuery) error) body {
	return func(cmd *cobra.Command, args []string) error {
		if _, isJob := app.JobIn(args[0]); isJob && len(args) == 1 {
			if f.Size+f.Method != "" {
				return input.Errorf("-n and -m are for old ledger files: a job knows its size and method")
			}
			return withID("job", oneJob)(cmd, args)
		}
		f.Sources, f.Stdin = args, stdin(cmd)
		return joined(f.LedgerQuery)
	}
}

func printLedger(out *printer, ledger *app.Ledger) error {
	if ledger.Job == 0 && out.format == render.FormatTable {
		return printJoin(out, ledger)
	}
	if err := ledger.Write(out.cmd.OutOrStdout(), out.format); err != nil {
		return err
	}
	if err := ledger.Err(); err != nil {
		return err
	}
	for _, line := range ledger.Findings() {
		note(out.cmd, "%s", line)
	}
	return nil
}

// printJoin has a row for each of the ledgers, not for each shard.
func printJoin(out *printer, ledger *app.Ledger) error {
	if err := ledger.Read(func(store.Entry) error { return nil }); err != nil {
		return err
	}
	sources := render.Tabulate(ledger.Sources, []render.Field[app.LedgerSource]{
		render.Left("ledger", func(s app.LedgerSource) string { return s.Name }),
		render.Right("units", func(s app.LedgerSource) string { return s.Covers.String() }),
		render.Right("shards done", func(s app.LedgerSource) string { return render.Int(s.Shards) }),
		render.Right("subtotal", func(s app.LedgerSource) string { return s.Subtotal.String() }),
	})
	return cmp.Or(render.WriteSections(out.cmd.OutOrStdout(), out.format, render.Section{Table: sources, Notes: ledger.Findings()}), ledger.Err())
}
