package main

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

const (
	formatBoard format = "board"
	formatList  format = "list"
)

func solutionsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "solutions JOB", Short: "Print the boards that a job kept", Args: arguments(1, 1)}
	format := formatFlag(cmd, formatBoard, formatList)
	cmd.RunE = onJob(func(cmd *cobra.Command, a *app.App, id store.JobID) error { return printSolutions(cmd, a, id, *format) })
	return cmd
}

// drawFirstBoards shows what a small batch with the goal "first" found.
func drawFirstBoards(cmd *cobra.Command, a *app.App, status app.Status) error {
	if job := status.Jobs[0]; len(status.Jobs) == 1 && job.Goal == solver.GoalFirst && job.N <= 40 {
		return printSolutions(cmd, a, job.ID, formatBoard)
	}
	return nil
}

func printSolutions(cmd *cobra.Command, a *app.App, id store.JobID, format format) error {
	_, solutions, err := a.Solutions(cmd.Context(), id)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	for solution, err := range solutions {
		if err != nil {
			return err
		}
		if format == formatList {
			fmt.Fprintln(out, strings.Trim(fmt.Sprint(solution), "[]"))
		} else {
			draw(out, solution)
		}
	}
	return out.Flush()
}

func draw(w io.Writer, solution solver.Solution) {
	fmt.Fprintln(w)
	for _, column := range solution {
		fmt.Fprintln(w, strings.Repeat(". ", int(column)-1)+"Q"+strings.Repeat(" .", len(solution)-int(column)))
	}
}
