package main

import (
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/solver"
)

func estimateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "estimate -n N", Short: "Sample a count for a few seconds, and predict its answer and its cost", Args: arguments(0, 0),
		Example: `  queens estimate -n 28 --slots 512`,
	}
	size := cmd.Flags().StringP("n", "n", "", "the board's `size`")
	length := 5 * time.Second
	durationVar(cmd, &length, "for", "CPU time to sample for")
	slots := cmd.Flags().Int("slots", app.UsableCPUs, "slots like this machine's to predict the wall time for")
	var kernel solver.Kernel
	addKernelFlag(cmd, &kernel)
	format := formatFlag(cmd, formatTable, formatJSON)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		estimate, err := app.EstimateCount(cmd.Context(), *size, length, *slots, kernel)
		switch {
		case err != nil:
			return err
		case *format == formatJSON:
			return writeJSON(cmd.OutOrStdout(), estimate)
		}
		return printEstimate(cmd.OutOrStdout(), estimate)
	}
	return cmd
}

func printEstimate(out io.Writer, e app.Estimate) error {
	table := report.Table{Columns: columns("N = "+fmt.Sprint(e.N), ">estimate", "95% interval")}
	add := func(what string, interval app.Interval, word func(float64) string) {
		table.Add(what, word(interval.Value), word(interval.Low)+" to "+word(interval.High))
	}
	basis := fmt.Sprintf("From %d random pieces", e.Draws)
	if e.Draws == 0 {
		basis = "Counted whole"
		table.Add("solutions", fmt.Sprintf("%.0f", e.Solutions.Value), "exact")
	} else {
		add("solutions", e.Solutions, func(count float64) string { return fmt.Sprintf("%.3g", count) })
	}
	add("core time", e.CoreSeconds, report.Seconds)
	add(fmt.Sprintf("wall time, --slots %d", e.Slots), e.WallSeconds, report.Seconds)
	if err := table.WriteText(out); err != nil {
		return err
	}
	fmt.Fprintf(out, "\n%s on %s, kernel %s.\n", basis, e.CPU, e.Kernel)
	if !e.Published.IsZero() {
		fmt.Fprintf(out, "The published count is %s.\n", e.Published)
	}
	return nil
}
