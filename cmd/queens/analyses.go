package main

import (
	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/selection"
)

func reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "report", Short: "Show the stored answers and times of methods side by side", Args: arguments(0, 0),
		Long: "Show the stored answers and times of methods side by side. With no filter, it shows the latest batch.",
		Example: `  queens report -n 8-12 --since 7d --baseline backtrack
  queens report --batch 7 --pivot --format markdown --plot times.svg
  queens report --label nightly --raw --format csv`,
	}
	flags := addReportFlags(cmd, addFilterFlags(cmd))
	cmd.RunE = withApp(func(_ *cobra.Command, a *app.App) error { return flags.printReport(a) })
	return cmd
}

func compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "compare OLD NEW", Short: "Test two batches or selections for a change in time", Args: arguments(2, 2),
		Long: `Test two batches or selections for a change in time.

OLD and NEW are each a batch id, latest, previous, or a selection written as KEY=VALUE,KEY=VALUE. The keys are
` + render.Join(selection.Keys(), ", ") + `.
A filter that is given as a flag applies to both sides.`,
		Example: `  queens compare 7 9
  queens compare previous latest --label nightly --fail-over 10%
  queens compare method=old method=new
  queens compare label=nightly,build=abc123 label=nightly,build=def456 --fail-over 10%`,
	}
	flags := addAnalysisFlags(cmd, addFilterFlags(cmd))
	failOver := cmd.Flags().String("fail-over", "",
		"exit with status 1 on a significant slowdown of more than this `percentage`, or 2 if the runs could not show one")
	strict := cmd.Flags().Bool("strict", false, "with --fail-over, pass only if a larger slowdown is ruled out")
	cmd.RunE = withApp(func(cmd *cobra.Command, a *app.App) error {
		if err := refuseUnset(cmd, "fail-over"); err != nil {
			return err
		}
		sides := cmd.Flags().Args()
		comparison, err := a.Compare(cmd.Context(), app.CompareQuery{Analysis: flags.Analysis, Old: sides[0], New: sides[1], FailOver: *failOver, Strict: *strict})
		if err != nil {
			return err
		}
		return flags.print(comparison, "", comparison.Warnings, app.ComparisonError(comparison))
	})
	return cmd
}

func historyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "history", Short: "Follow a time from batch to batch, and find where it changed", Args: arguments(0, 0),
		Example: `  queens history -n 12 -m bitboard
  queens history -n 12 -m bitboard --since 90d --plot history.png`,
	}
	flags := addSeriesFlags(cmd, addFilterFlags(cmd))
	cmd.RunE = withApp(func(cmd *cobra.Command, a *app.App) error {
		if flags.wantsRuns() {
			return flags.exportRuns(a)
		}
		history, err := a.History(cmd.Context(), flags.Analysis)
		if err != nil {
			return err
		}
		return flags.print(history, history.Scope, history.Warnings, app.DisputeError(history.Disputed))
	})
	return cmd
}
