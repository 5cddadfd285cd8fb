package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/store"
)

func statusCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "status [BATCH]", Short: "List the batches, or show one with its jobs", Args: arguments(0, 1)}
	format := formatFlag(cmd, formatTable, formatJSON)
	latest := cmd.Flags().Uint16("last", 20, "how many of the latest batches to list, besides the unfinished ones")
	showOne := onBatch(func(cmd *cobra.Command, a *app.App, id store.BatchID) error {
		status, err := a.Status(cmd.Context(), id)
		if err != nil {
			return err
		}
		return printStatus(cmd, status, *format)
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 1 {
			return showOne(cmd, args)
		}
		return withApp(cmd, func(a *app.App) error {
			batches, err := a.Summaries(cmd.Context(), int(*latest))
			if err != nil {
				return err
			}
			return printBatches(cmd, batches, *format)
		})
	}
	return cmd
}

func waitCommand() *cobra.Command {
	cmd := batchCommand("wait", "Wait for a batch to end, and print its report")
	follow := newFollower(cmd).bounded()
	cmd.RunE = onBatch(func(_ *cobra.Command, a *app.App, id store.BatchID) error { return follow.toEnd(a, id) })
	return cmd
}

func printStatus(cmd *cobra.Command, status app.Status, format format) error {
	out := cmd.OutOrStdout()
	if format == formatJSON {
		return writeJSON(out, status)
	}
	fmt.Fprintf(out, "%s\n\n", headline(status.Summary))
	if err := status.Report().WriteText(out); err != nil || len(status.Mismatches) == 0 {
		return err
	}
	table := report.Table{Columns: columns("units", ">job", ">subtotal", "worker", "kernel", ">recount", ">subtotal", "worker", "kernel")}
	for _, m := range status.Mismatches {
		table.Add(fmt.Sprintf("%d-%d", m.FirstUnit, m.LastUnit), fmt.Sprint(m.Job), m.Subtotal.String(), m.Worker, string(m.Kernel),
			fmt.Sprint(m.RecountJob), m.RecountSubtotal.String(), m.RecountWorker, string(m.RecountKernel))
	}
	fmt.Fprint(out, "\nRanges on which a recount differs:\n")
	return table.WriteText(out)
}

func printState(cmd *cobra.Command, a *app.App, id store.BatchID, format format) error {
	summary, err := a.Summary(cmd.Context(), id)
	if err != nil {
		return err
	}
	if format == formatJSON {
		return writeJSON(cmd.OutOrStdout(), summary)
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), headline(summary))
	return err
}

func headline(batch app.Summary) string {
	name := fmt.Sprintf("Batch %d", batch.Batch)
	if batch.Label != "" {
		name += " (" + report.Printable(batch.Label) + ")"
	}
	lines := []string{fmt.Sprintf("%s: %s", name, batch.State)}
	if !batch.State.Ended() {
		lines[0] += fmt.Sprintf(", %d%%, %s", int(100*batch.Progress.Share), batch.Progress)
	}
	for _, reason := range batch.Progress.Stalled {
		lines = append(lines, "Held up: "+report.Printable(reason))
	}
	return strings.Join(lines, "\n")
}

func printBatches(cmd *cobra.Command, batches []app.Summary, format format) error {
	if format == formatJSON {
		return writeJSON(cmd.OutOrStdout(), struct {
			Batches []app.Summary `json:"batches"`
		}{batches})
	}
	if len(batches) == 0 {
		note(cmd, "There are no batches yet: `queens run -n 8` makes one.")
		return nil
	}
	table := report.Table{Columns: columns(">batch", "state", "submitted", "label", "pool", ">N", "methods", ">jobs", "progress")}
	for _, batch := range batches {
		progress, pool := "", string(batch.Pool)
		if !batch.State.Ended() {
			progress = fmt.Sprintf("%d%%, %s", int(100*batch.Progress.Share), describe(batch.Progress))
		}
		if batch.Pool.Private() {
			pool = ""
		}
		table.Add(fmt.Sprint(batch.Batch), string(batch.State), batch.CreatedAt.Local().Format(time.DateTime), batch.Label,
			pool, batch.Sizes(), report.Join(batch.Methods, ","), fmt.Sprint(batch.Progress.Jobs), progress)
	}
	return table.WriteText(cmd.OutOrStdout())
}
