package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "export [BATCHES] -o FILE", Short: "Write batches to a file, with all that they stored",
		Long: "Write batches to a file, with all that they stored. With no filter, it writes every batch that has ended.",
		Example: `  queens export -o history.jsonl.gz
  queens export --label nightly --since 90d -o nightly.jsonl`,
	}
	selected, out := addBatchSelection(cmd), newPrinter(cmd)
	path := cmd.Flags().StringP("output", "o", "", "the `file` to write, which is gzipped if its name ends in .gz; - is standard output")
	checkFirst(cmd, func() error {
		if *path == "" {
			return input.Errorf("name the file to write, as in -o history.jsonl.gz, or use -o - for standard output")
		}
		return nil
	})
	cmd.RunE = withApp(func(cmd *cobra.Command, a *app.App) error {
		var exported app.Exported
		err := writeFile(cmd, *path, func(w io.Writer) (err error) {
			exported, err = a.Export(cmd.Context(), w, selected, strings.HasSuffix(input.Fold(*path), ".gz"))
			return err
		})
		if err != nil {
			return err
		}
		if left := exported.Unfinished; len(left) > 0 {
			note(cmd, "Left out, for not having ended: %s, starting with batch %d.", render.Counted(len(left), "batch"), left[0])
		}
		if *path == "-" {
			return nil
		}
		batches, jobs := render.Counted(exported.Batches, "batch"), render.Counted(exported.Jobs, "job")
		return printLines(out, exported, fmt.Sprintf("Exported %s with %s to %s.", batches, jobs, *path))
	})
	return cmd
}

func importCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "import FILE...", Short: "Check and add the batches of export files, and print their new ids", Args: arguments(1, math.MaxInt),
		Example: `  queens import history.jsonl.gz
  ssh server queens export -o - | queens import -`,
	}
	out := newPrinter(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		var totals struct {
			Batches []app.ImportedBatch `json:"batches"`
			Added   int                 `json:"added"`
			Existed int                 `json:"existed"`
		}
		totals.Batches = []app.ImportedBatch{}
		var difference error
		run := func(show func(app.ImportedBatch) error) error {
			return app.Import(cmd.Context(), configFor(cmd), paths, stdin(cmd), func(batch app.ImportedBatch) error {
				if batch.Existed {
					totals.Existed++
				} else {
					totals.Added++
				}
				difference = cmp.Or(difference, batch.Err())
				return show(batch)
			})
		}
		if out.format == render.FormatJSON {
			err := render.WriteJSONAround(cmd.OutOrStdout(), &totals, render.JSONIndent, "batches", run)
			return cmp.Or(err, difference)
		}
		table := render.StreamTables(cmd.OutOrStdout(), out.format, func(page []app.ImportedBatch) render.Table {
			return render.Tabulate(page, importFields)
		})
		err := run(table.Write)
		closeErr := table.Close() // it shows the batches that were added before a failure
		if err := cmp.Or(err, closeErr); err != nil {
			return err
		}
		note(cmd, "Added %s. Already here: %d.", render.Counted(totals.Added, "batch"), totals.Existed)
		return difference
	}
	return cmd
}

var importFields = []render.Field[app.ImportedBatch]{
	render.Left("file", func(b app.ImportedBatch) string { return b.File }),
	render.Right("batch there", func(b app.ImportedBatch) string { return render.Int(b.From) }),
	render.Right("batch here", func(b app.ImportedBatch) string { return render.Int(b.To) }),
	render.Left("jobs there", func(b app.ImportedBatch) string {
		return jobRanges(b.Jobs, func(m store.JobMapping) store.JobID { return m.From })
	}),
	render.Left("jobs here", func(b app.ImportedBatch) string {
		return jobRanges(b.Jobs, func(m store.JobMapping) store.JobID { return m.To })
	}),
	render.Left("result", func(b app.ImportedBatch) string {
		switch {
		case b.Differs != nil:
			return "already here, but with another answer"
		case b.Outdated:
			return "already here, but with less done: delete it, and import again"
		case b.Existed:
			return "already here"
		default:
			return "added"
		}
	}),
}

// jobRanges writes the first few ranges of ids on one side of a mapping. JSON has them all.
func jobRanges(mappings []store.JobMapping, first func(store.JobMapping) store.JobID) string {
	const most = 3
	var ranges []string
	for _, m := range mappings[:min(len(mappings), most)] {
		ids := render.Int(first(m))
		if m.Count > 1 {
			ids += "-" + render.Int(first(m)+store.JobID(m.Count-1))
		}
		ranges = append(ranges, ids)
	}
	if len(mappings) > most {
		ranges = append(ranges, "…")
	}
	return strings.Join(ranges, ",")
}
