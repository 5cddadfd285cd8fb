package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

func solutionsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solutions JOB",
		Short: "Print the solutions that a job kept",
		Example: `  queens solutions 31 --limit 3
  queens solutions 31 --unique --format svg > unique.svg
  queens solutions 31 --format list | queens verify -`,
		Args: arguments(1, 1),
	}
	var query app.SolutionQuery
	cmd.Flags().Int64Var(&query.Offset, "offset", 0, "skip the first `K` solutions")
	cmd.Flags().Int64Var(&query.Limit, "limit", 0, "print at most `K` solutions")
	cmd.Flags().BoolVar(&query.Unique, "unique", false, "leave out solutions that are rotations or reflections of a printed one")
	format := render.FormatBoard
	addFormatFlag(cmd, &format, app.SolutionFormats...)
	cmd.RunE = withID("job", func(cmd *cobra.Command, a *app.App, id store.JobID) error {
		if err := refuseUnset(cmd, "limit"); err != nil {
			return err
		}
		listing, err := a.Solutions(cmd.Context(), id, query)
		if err != nil {
			return err
		}
		printed, solutions := false, listing.Solutions
		listing.Solutions = func(yield func(solver.Solution, error) bool) {
			solutions(func(solution solver.Solution, err error) bool {
				printed = true
				return yield(solution, err)
			})
		}
		if err := listing.Write(cmd.OutOrStdout(), format, isTerminal(os.Stdout)); err != nil {
			return err
		}
		if !printed && query.Offset > 0 {
			note(cmd, "--offset %d skips every solution: job %d has kept %s in all", query.Offset, id, listing.Kept)
		}
		if listing.Caveat != "" {
			note(cmd, "%s", listing.Caveat)
		}
		return nil
	})
	return cmd
}

// drawFirstBoards shows what a batch of one job with the goal "first" found.
func drawFirstBoards(cmd *cobra.Command, a *app.App, status app.Status) error {
	if status.Progress.Jobs > 1 || len(status.Groups) == 0 || status.Groups[0].Goal != solver.GoalFirst {
		return nil
	}
	listing, err := a.Solutions(cmd.Context(), status.Groups[0].First, app.SolutionQuery{})
	if err != nil || listing.Kept.Int().Sign() == 0 {
		return err
	}
	runtime.GC() // so that reading a huge board back reuses the memory that solved it
	fmt.Fprintln(cmd.OutOrStdout())
	// The report comes first, so the board is kept to a terminal's width wherever it goes.
	return listing.WriteBoards(cmd.OutOrStdout(), true)
}
