package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

const (
	formatBoard format = "board"
	formatList  format = "list"
	formatSVG   format = "svg"
)

func solutionsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solutions JOB",
		Short: "Print the boards that a job kept",
		Example: `  queens solutions 31 --limit 3
  queens solutions 31 --unique --format svg > unique.svg
  queens solutions 31 --format list | queens verify -`,
		Args: arguments(1, 1),
	}
	var query app.SolutionQuery
	cmd.Flags().Int64Var(&query.Offset, "offset", 0, "skip the first `K` solutions")
	cmd.Flags().Int64Var(&query.Limit, "limit", 0, "print at most `K` solutions")
	cmd.Flags().BoolVar(&query.Unique, "unique", false, "print one of each set of rotations and reflections")
	format := formatFlag(cmd, formatBoard, formatList, formatCSV, formatJSON, formatSVG)
	cmd.RunE = onJob(func(cmd *cobra.Command, a *app.App, id store.JobID) error {
		if err := refuseZero(cmd, "limit"); err != nil {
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
		if err := writeListing(cmd.OutOrStdout(), listing, *format); err != nil {
			return err
		}
		if !printed && query.Offset > 0 {
			note(cmd, "--offset %d skips every solution: job %d has kept %s in all", query.Offset, id, listing.Job.Subtotal)
		}
		if caveat := app.SolutionsCaveat(listing.Job); caveat != "" {
			note(cmd, "%s", caveat)
		}
		return nil
	})
	return cmd
}

func writeListing(w io.Writer, listing report.Listing, format format) error {
	switch format {
	case formatList:
		return listing.WriteList(w)
	case formatCSV:
		return listing.WriteCSV(w)
	case formatJSON:
		return listing.WriteJSON(w)
	case formatSVG:
		err := listing.WriteSVG(w)
		if errors.Is(err, report.ErrTooWideToPicture) {
			return spec.Errorf("%w: use --format list", err)
		}
		if errors.Is(err, report.ErrTooMuchToPicture) {
			return spec.Errorf("%w: pick fewer with --limit, or use --format list", err)
		}
		return err
	default:
		file, isFile := w.(*os.File)
		return listing.WriteBoards(w, isFile && term.IsTerminal(int(file.Fd())))
	}
}

// drawFirstBoards shows what a batch of one job with the goal "first" found.
func drawFirstBoards(cmd *cobra.Command, a *app.App, status app.Status) error {
	job := status.Jobs[0]
	if len(status.Jobs) > 1 || job.Goal != solver.GoalFirst {
		return nil
	}
	listing, err := a.Solutions(cmd.Context(), job.ID, app.SolutionQuery{})
	if err != nil || listing.Job.Subtotal.Int().Sign() == 0 {
		return err
	}
	fmt.Fprintln(cmd.OutOrStdout())
	// The report comes first, so the board is kept to a terminal's width wherever it goes.
	return listing.WriteBoards(cmd.OutOrStdout(), true)
}
