package main

import (
	"math"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/ledger"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

func ledgerCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "ledger JOB|FILE|FOLDER...", Args: arguments(1, math.MaxInt),
		Short: "Print a job's shards and subtotals, or join the ledgers of a count's parts",
		Long: `Print each shard's units and subtotal, and check that they cover the job once.

Given files, folders of them, or several jobs, it joins their ledgers: it adds up the subtotals, names the lines
that conflict, and prints the commands that count what is missing. Files need no server.
A number is a job, so write ./31 for a file of that name.`,
		Example: `  queens ledger 31 --format csv > part1.csv
  queens ledger part1.csv part2.csv
  queens ledger parts --complete`,
	}
	out, ledgers := newPrinter(cmd, render.FormatCSV), addLedgerFlags(cmd)
	complete := cmd.Flags().Bool("complete", false, "exit with status 1 if any of the board's units is missing")
	printLedger := func(l *ledger.Ledger) error {
		write := printShards
		if l.Job == 0 && out.format == render.FormatTable {
			write = printSources
		}
		if err := write(out, l); err != nil || !*complete {
			return err
		}
		return l.ErrUnlessComplete()
	}
	ofJob := func(cmd *cobra.Command, a *app.App, id store.JobID) error {
		own, err := a.OpenLedger(cmd.Context(), id)
		if err != nil {
			return err
		}
		return printLedger(own)
	}
	joined := func(query app.LedgerQuery) error {
		join, err := app.JoinLedgers(cmd.Context(), configFor(cmd), query)
		if err != nil {
			return err
		}
		return printLedger(join.Joined)
	}
	cmd.RunE = ledgers.body(ofJob, joined)
	return cmd
}

// ledgerFlags say what a ledger file counts, if it does not say so itself.
type ledgerFlags struct{ app.LedgerQuery }

func addLedgerFlags(cmd *cobra.Command) *ledgerFlags {
	f := &ledgerFlags{}
	cmd.Flags().IntVarP(&f.N, "n", "n", 0, "the board's `size`, for an old ledger file that does not say")
	cmd.Flags().StringVarP(&f.Method, "method", "m", "", "the method's `name`, for an old ledger file that does not say")
	return f
}

// body calls ofJob if the arguments are just one job, and otherwise joined.
func (f *ledgerFlags) body(ofJob func(*cobra.Command, *app.App, store.JobID) error, joined func(app.LedgerQuery) error) body {
	return func(cmd *cobra.Command, args []string) error {
		if _, isJob := app.JobIn(args[0]); !isJob || len(args) > 1 {
			f.Sources, f.Stdin = args, stdin(cmd)
			return joined(f.LedgerQuery)
		}
		if f.N != 0 || f.Method != "" {
			return input.Errorf("%s and %s are for old ledger files: a job knows its size and method",
				input.Flag("-n"), input.Flag("-m"))
		}
		return withID("job", ofJob)(cmd, args)
	}
}

func printShards(out *printer, l *ledger.Ledger) error {
	if err := l.Write(out.cmd.OutOrStdout(), out.format); err != nil {
		return err
	}
	if err := l.Err(); err != nil {
		return err
	}
	for _, line := range l.Findings() {
		note(out.cmd, "%s", line)
	}
	return nil
}

// printSources has a row for each of the ledgers that were joined.
func printSources(out *printer, l *ledger.Ledger) error {
	if err := l.Sum(); err != nil {
		return err
	}
	sources := render.Tabulate(l.Sources, []render.Field[ledger.Source]{
		render.Left("ledger", func(s ledger.Source) string { return s.Name }),
		render.Right("units", func(s ledger.Source) string { return s.Covers.String() }),
		render.Right("shards done", func(s ledger.Source) string { return render.Int(s.Shards) }),
		render.Right("subtotal", func(s ledger.Source) string { return s.Subtotal.String() }),
	})
	section := render.Section{Table: sources, Notes: l.Findings()}
	if err := render.WriteSections(out.cmd.OutOrStdout(), out.format, section); err != nil {
		return err
	}
	return l.Err()
}
