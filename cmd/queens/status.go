package main

import (
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

func statusCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "status [BATCH]", Short: "List the batches, or show one with its jobs", Args: arguments(0, 1)}
	out := newPrinter(cmd)
	latest := cmd.Flags().Uint32("last", 20, "list this `number` of the latest batches, besides the unfinished ones")
	showOne := withID("batch", func(cmd *cobra.Command, a *app.App, id store.BatchID) error {
		status, err := a.Status(cmd.Context(), id)
		if err != nil {
			return err
		}
		return printResult(out, status, statusSections)
	})
	list := withApp(func(cmd *cobra.Command, a *app.App) error {
		batches, err := a.Summaries(cmd.Context(), int(*latest))
		if err != nil {
			return err
		}
		return printTable(out, map[string][]app.Summary{"batches": batches}, batches, batchFields, "There are no batches yet: `queens run -n 8` makes one.")
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 1 {
			return showOne(cmd, args)
		}
		return list(cmd, args)
	}
	return cmd
}

func waitCommand() *cobra.Command {
	cmd := batchCommand("wait", "Wait for a batch to end, and print its report")
	waiter := newWaiter(cmd, maxWaitFlag)
	cmd.RunE = withID("batch", func(_ *cobra.Command, a *app.App, id store.BatchID) error { return waiter.waitAndReport(a, id) })
	return cmd
}

func statusSections(status app.Status) []render.Section {
	type mismatch = store.Mismatch
	return slices.Concat([]render.Section{{Notes: headlines(status.Summary)}}, status.Report().Sections(), []render.Section{{
		Heading: render.If(len(status.Mismatches) > 0, "Ranges on which a recount differs:"),
		Table: render.Tabulate(status.Mismatches, []render.Field[mismatch]{
			render.Left("units", func(m mismatch) string { return fmt.Sprintf("%d-%d", m.FirstUnit, m.LastUnit) }),
			render.Right("job", func(m mismatch) string { return render.Int(m.Job) }),
			render.Right("subtotal", func(m mismatch) string { return m.Subtotal.String() }),
			render.Left("worker", func(m mismatch) string { return m.Worker }),
			render.Left("kernel", func(m mismatch) string { return string(m.Kernel) }),
			render.Right("recount", func(m mismatch) string { return render.Int(m.RecountJob) }),
			render.Right("subtotal", func(m mismatch) string { return m.RecountSubtotal.String() }),
			render.Left("worker", func(m mismatch) string { return m.RecountWorker }),
			render.Left("kernel", func(m mismatch) string { return string(m.RecountKernel) }),
		}),
	}})
}

// printSummary prints a batch's summary as JSON, or else those lines about it.
func printSummary(out *printer, a *app.App, id store.BatchID, lines func(app.Summary) []string) error {
	summary, err := a.Summary(out.cmd.Context(), id)
	if err != nil {
		return err
	}
	return printLines(out, summary, lines(summary)...)
}

func bareID(batch app.Summary) []string { return []string{render.Int(batch.Batch)} }

func headlines(batch app.Summary) []string {
	first := fmt.Sprintf("Batch %d%s: %s", batch.Batch, render.If(batch.Label != "", " ("+batch.Label+")"), batch.State)
	if !batch.State.Ended() {
		first += fmt.Sprintf(", %d%%, %s", batch.Progress.Percent(), batch.Progress)
	}
	return append([]string{first}, render.Map(batch.Progress.Stalled, func(reason string) string { return "Held up: " + reason })...)
}

var batchFields = []render.Field[app.Summary]{
	render.Right("batch", func(b app.Summary) string { return render.Int(b.Batch) }),
	render.Left("state", func(b app.Summary) string { return string(b.State) }),
	render.Left("submitted", func(b app.Summary) string { return b.CreatedAt.Local().Format(time.DateTime) }),
	render.Left("label", func(b app.Summary) string { return b.Label }),
	render.Left("pool", func(b app.Summary) string { return render.If(!b.Pool.Private(), string(b.Pool)) }),
	render.Right("N", app.Summary.Sizes),
	render.Left("methods", func(b app.Summary) string { return render.Join(b.Methods, ",") }),
	render.Right("jobs", func(b app.Summary) string { return render.Int(b.Progress.Jobs) }),
	render.Left("progress", func(b app.Summary) string {
		return render.If(!b.State.Ended(), fmt.Sprintf("%d%%, %s", b.Progress.Percent(), describe(b.Progress)))
	}),
}
