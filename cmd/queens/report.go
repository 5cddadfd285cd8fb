package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
)

func reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "report", Short: "Set methods' stored answers and times side by side", Args: arguments(0, 0),
		Long: "Set methods' stored answers and times side by side. With no filter, it shows the latest batch.",
		Example: `  queens report -n 8-12 --since 7d --baseline backtrack
  queens report --batch 7 --plot times.svg
  queens report --label nightly --raw --format csv`,
	}
	q := newSeriesQuestion(cmd)
	baseline := cmd.Flags().String("baseline", "", "give ratios to this `method`, not to the fastest")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return withApp(cmd, func(a *app.App) error {
			if q.wantsRuns() {
				return q.exportRuns(cmd, a)
			}
			result, err := a.Report(cmd.Context(), app.ReportQuery{Selection: q.Selection, Clock: q.clock, Baseline: *baseline})
			if err != nil {
				return err
			}
			return cmp.Or(q.print(cmd, result, result.Scope, result.Warnings), q.draw(result.WritePlot), app.IfDisputed(result.Disputed()))
		})
	}
	return cmd
}
