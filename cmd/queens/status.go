package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/selection"
	"github.com/nqueens-batch/queens/store"
)

const mostUnfinishedListed = 100

func statusCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "status [BATCHES]", Short: "List the batches, or show one with its jobs",
		Long: "List the batches, or show one with its jobs. With ranges or filters, it lists every batch that has a job which matches.",
		Example: `  queens status 7
  queens status 7-9,12
  queens status --label nightly --since 7d`,
	}
	selected := addBatchSelection(cmd)
	out := newPrinter(cmd)
	latest := cmd.Flags().Uint32("last", 20, "list this `number` of the latest batches; without filters, the unfinished ones are listed too")
	cmd.RunE = withApp(func(cmd *cobra.Command, a *app.App) error {
		if len(selected) == 0 {
			return listLatestBatches(out, a, int(*latest))
		}
		id, err := strconv.ParseInt(strings.TrimSpace(selected[selection.Batch]), 10, 64)
		if err == nil && len(selected) == 1 && cmd.Flags().NArg() == 1 {
			status, err := a.Status(cmd.Context(), store.BatchID(id))
			if err != nil {
				return err
			}
			return printStatus(out, a, status)
		}
		batches, err := a.SelectBatches(cmd.Context(), selected)
		if err != nil {
			return err
		}
		slices.Reverse(batches)
		if cmd.Flags().Changed("last") {
			batches = batches[:min(len(batches), int(*latest))]
		}
		return listBatches(out, a, batches, "No batch matches: widen the filters."+a.LabelHint(cmd.Context(), selected))
	})
	return cmd
}

func listLatestBatches(out *printer, a *app.App, latest int) error {
	unfinished := mostUnfinishedListed
	if out.format == render.FormatJSON {
		unfinished = math.MaxInt32
	}
	batches, leftOut, err := a.LatestBatches(out.cmd.Context(), latest, unfinished)
	if err != nil {
		return err
	}
	if leftOut > 0 {
		defer note(out.cmd, "Another %d unfinished batches are not listed: a larger --last, or --format json, lists them.", leftOut)
	}
	return listBatches(out, a, batches, "There are no batches yet: `queens run -n 8` makes one.")
}

func listBatches(out *printer, a *app.App, batches []store.Batch, ifNone string) error {
	if out.format == render.FormatJSON {
		return a.WriteSummaries(out.cmd.Context(), out.cmd.OutOrStdout(), batches)
	}
	listed, err := a.ListBatches(out.cmd.Context(), batches)
	if err != nil {
		return err
	}
	fields := render.Within(func(b app.ListedBatch) app.Summary { return b.Summary }, batchFields...)
	check := render.Left("check", func(b app.ListedBatch) string {
		if b.Disputed {
			return string(store.Disputed)
		}
		return ""
	})
	return printTable(out, listed, listed, append(fields, check), ifNone)
}

func waitCommand() *cobra.Command {
	cmd := batchCommand("wait", "Wait for a batch to end, and print its report")
	waiter := newWaiter(cmd, maxWaitFlag|allReportFlags)
	cmd.RunE = withID("batch", func(_ *cobra.Command, a *app.App, id store.BatchID) error {
		return waiter.waitAndReport(a, id)
	})
	return cmd
}

func printStatus(out *printer, a *app.App, status app.Status) error {
	ctx, w := out.cmd.Context(), out.cmd.OutOrStdout()
	if out.format == render.FormatJSON {
		return a.WriteStatus(ctx, w, status, render.JSONIndent)
	}
	short, err := a.ShortReport(ctx, status)
	if err != nil {
		return err
	}
	head := render.Section{Notes: headlines(status.Summary)}
	jobs := []render.Section{groupsSection(status)}
	if short != nil {
		if status.State.Ended() {
			head.Conclusion = short.Conclusion
		}
		short.Conclusion = ""
		jobs = short.Sections()
	}
	sections := append([]render.Section{head}, jobs...)
	if len(status.Mismatches) > 0 {
		sections = append(sections, mismatchSection(status))
	}
	return render.WriteSections(w, out.format, sections...)
}

func groupsSection(status app.Status) render.Section {
	type group = store.JobGroup
	return render.Section{
		Table: render.Tabulate(status.Groups, []render.Field[group]{
			render.Left("method", func(g group) string { return string(g.Method) }),
			render.Left("state", func(g group) string { return string(g.State) }),
			render.Left("check", func(g group) string {
				if g.State != store.JobDone && g.Check != store.Disputed {
					return ""
				}
				return string(g.Check)
			}),
			render.Right("jobs", func(g group) string { return render.Int(g.Jobs) }),
			render.Right("N", func(g group) string { return app.Summary{MinN: g.MinN, MaxN: g.MaxN}.Sizes() }),
			render.Right("CPU time in all", func(g group) string { return render.SecondsUnlessZero(g.CPUSeconds) }),
			render.Right("first job", func(g group) string { return render.Int(g.First) }),
		}),
		Notes: []string{fmt.Sprintf("This batch is large, so only sums are shown. `queens report --batch %d` shows its answers and times.", status.Batch)},
	}
}

func mismatchSection(status app.Status) render.Section {
	type mismatch = store.Mismatch
	return render.Section{
		Heading: "Ranges on which a recount differs:",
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
	}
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
	first := fmt.Sprintf("Batch %d%s: %s", batch.Batch, render.Aside(batch.Label), batch.State)
	if batch.Imported {
		first += ", imported"
	}
	if !batch.State.Ended() {
		first += fmt.Sprintf(", %d%%, %s", batch.Progress.Percent(), batch.Progress)
	}
	stalls := render.Map(batch.Progress.Stalled, func(reason string) string { return "Held up: " + reason })
	return append([]string{first}, stalls...)
}

var batchFields = []render.Field[app.Summary]{
	render.Right("batch", func(b app.Summary) string { return render.Int(b.Batch) }),
	render.Left("state", func(b app.Summary) string { return string(b.State) }),
	render.Left("submitted", func(b app.Summary) string { return render.Minute(b.CreatedAt) }),
	render.Left("label", func(b app.Summary) string { return b.Label }),
	render.Left("pool", func(b app.Summary) string {
		if b.Pool.Private() {
			return ""
		}
		return string(b.Pool)
	}),
	render.Left("origin", func(b app.Summary) string {
		if !b.Imported {
			return ""
		}
		return "imported"
	}),
	render.Right("N", app.Summary.Sizes),
	render.Left("methods", func(b app.Summary) string { return render.Join(b.Methods, ",") }),
	render.Right("jobs", func(b app.Summary) string { return render.Int(b.Progress.Jobs) }),
	render.Left("progress", func(b app.Summary) string {
		if b.State.Ended() {
			return ""
		}
		return fmt.Sprintf("%d%%, %s", b.Progress.Percent(), describe(b.Progress))
	}),
}
