package main

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

func deleteCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "delete [BATCHES]", Short: "Delete batches with their solutions and timings",
		Long: "Delete batches with their solutions and timings. If one job of a batch matches the filters, the whole batch is deleted.",
		Example: `  queens delete 7-9,12
  queens delete --label trial --until 90d`,
	}
	selected := addBatchSelection(cmd)
	yes := cmd.Flags().BoolP("yes", "y", false, "do not ask first")
	checkFirst(cmd, func() error {
		if len(selected) == 0 {
			return input.Errorf("an argument is missing: say what to delete, as in `queens delete 7` or `queens delete --label trial`")
		}
		return nil
	})
	cmd.RunE = withApp(func(cmd *cobra.Command, a *app.App) error {
		batches, err := a.SelectBatches(cmd.Context(), selected)
		if err != nil {
			return err
		}
		if len(batches) == 0 {
			note(cmd, "No batch matches, so nothing was deleted.%s", a.LabelHint(cmd.Context(), selected))
			return nil
		}
		if err := showWhatWillBeDeleted(cmd, a, batches); err != nil {
			return err
		}
		agreed := *yes || confirmed(cmd, "Delete?")
		if !agreed {
			return input.Errorf("the selection was not deleted: to delete it, answer yes or pass --yes")
		}
		if err := a.DeleteAll(cmd.Context(), batches); err != nil {
			return err
		}
		note(cmd, "Deleted %s.", render.Counted(len(batches), "batch"))
		return nil
	})
	return cmd
}

// showWhatWillBeDeleted lists the newest of the batches, and sums up them all.
func showWhatWillBeDeleted(cmd *cobra.Command, a *app.App, batches []store.Batch) error {
	const mostListed = 20
	listed, err := a.Summarise(cmd.Context(), batches[max(len(batches)-mostListed, 0):]...)
	if err != nil {
		return err
	}
	slices.Reverse(listed)
	jobs, unfinished := 0, 0
	for _, batch := range batches {
		jobs += batch.Jobs
		if !batch.State.Ended() {
			unfinished++
		}
	}
	notes := []string{fmt.Sprintf("This deletes %s with %s, and their solutions and timings.",
		render.Counted(len(batches), "batch"), render.Counted(jobs, "job"))}
	if unfinished > 0 {
		notes = append(notes, fmt.Sprintf("That includes %s.", render.Counted(unfinished, "unfinished batch")))
	}
	if len(listed) < len(batches) {
		notes = append(notes, fmt.Sprintf("Only the newest %d are listed. `queens status` with the same filters lists them all.", len(listed)))
	}
	section := render.Section{Table: render.Tabulate(listed, batchFields), Notes: notes}
	return render.WriteSections(cmd.ErrOrStderr(), render.FormatTable, section)
}

func confirmed(cmd *cobra.Command, question string) bool {
	fmt.Fprint(cmd.ErrOrStderr(), question, " [y/N] ")
	answer, _ := bufio.NewReader(stdin(cmd)).ReadString('\n') // no answer is a no
	if !strings.HasSuffix(answer, "\n") {
		fmt.Fprintln(cmd.ErrOrStderr())
	}
	return slices.Contains([]string{"y", "yes"}, input.Fold(answer))
}
