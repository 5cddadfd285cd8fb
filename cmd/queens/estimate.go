package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
)

func estimateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "estimate -n N", Short: "Sample a count for a few seconds, and predict its answer and its cost", Args: arguments(0, 0),
		Example: `  queens estimate -n 28 --slots 512
  queens estimate -n 28 -m colour`,
	}
	asked := app.EstimateRequest{Length: 5 * time.Second}
	cmd.Flags().StringVarP(&asked.Size, "n", "n", "", "the board's `size`")
	cmd.Flags().StringVarP(&asked.Method, "method", "m", "", "the `name` of the method that would count it (default: the fastest)")
	durationVar(cmd, &asked.Length, "for", "how much CPU time to spend on sampling")
	cmd.Flags().IntVar(&asked.Slots, "slots", 0, "predict the wall time on this many cores, or GPUs, like this machine's (default: as many as it has)")
	addKernelFlag(cmd, &asked.Kernel)
	addDeviceFlag(cmd, &asked.Devices)
	out := newPrinter(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := refuseUnset(cmd, "slots"); err != nil {
			return err
		}
		estimate, err := app.EstimateCount(cmd.Context(), asked, methods)
		if err != nil {
			return err
		}
		return printResult(out, estimate, estimateSections)
	}
	return cmd
}

func estimateSections(e app.Estimate) []render.Section {
	row := func(what string, v app.EstimatedValue, write func(float64) string) []string {
		return []string{what, write(v.Value), write(v.Low) + " to " + write(v.High)}
	}
	solutions := row("solutions", e.Solutions, func(count float64) string { return fmt.Sprintf("%.3g", count) })
	basis := fmt.Sprintf("Estimated from %d random samples", e.Draws)
	if e.Draws == 0 {
		solutions = []string{"solutions", fmt.Sprintf("%.0f", e.Solutions.Value), "exact"}
		basis = "Counted in full"
	}
	timeName := "core time"
	if e.Kernel == solver.KernelGPU {
		timeName = "device time"
	}
	notes := []string{fmt.Sprintf("%s with %s on %s, kernel %s.", basis, e.Method, e.CPU, e.Kernel)}
	if !e.Published.Absent() {
		notes = append(notes, fmt.Sprintf("The published count is %s.", e.Published))
	}
	return []render.Section{{Notes: notes, Table: render.Table{
		Columns: []render.Column{{Title: fmt.Sprint("N = ", e.N)}, {Title: "estimate", Numeric: true}, {Title: "95% interval"}},
		Rows: [][]string{
			solutions,
			row(timeName, e.CoreSeconds, render.Seconds),
			row(fmt.Sprintf("wall time, --slots %d", e.Slots), e.WallSeconds, render.Seconds),
		},
	}}}
}
