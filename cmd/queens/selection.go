package main

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/internal/spec"
)

// A question holds the flags that the commands about stored timings share.
type question struct {
	app.Selection
	clock  report.Clock
	format report.Format
	raw    bool
	plot   string
}

func newQuestion(cmd *cobra.Command, moreFormats ...report.Format) *question {
	q := &question{clock: report.CPUTime, format: report.FormatTable}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		if name == "method" { // as a selection spells it
			return "methods"
		}
		return pflag.NormalizedName(name)
	})
	flags.Var((*filterList)(&q.Batch), "batch", "only these batches, such as 7 or 7-9,12")
	flags.VarP((*filterList)(&q.Sizes), "n", "n", "only these board sizes, such as 4-12,16")
	flags.VarP((*filterList)(&q.Methods), "methods", "m", "only these methods")
	flags.Var((*filter)(&q.Goal), "goal", "only this goal: count, all or first")
	flags.Var((*filter)(&q.Label), "label", "only batches with this label")
	flags.Var((*filter)(&q.Machine), "machine", "only this host, or CPU models whose name contains this")
	flags.Var((*filter)(&q.Build), "build", "only builds whose name starts with this")
	flags.Var((*filter)(&q.Kernel), "kernel", "only this vector kernel")
	flags.Var((*filter)(&q.Since), "since", `only batches submitted from then on: 2026-03-01, "1 March", yesterday, 7d`)
	flags.Var((*filter)(&q.Until), "until", "only batches submitted up to then, that day included")
	choiceVar(cmd, &q.clock, "time", "which clock to read", report.CPUTime, report.WallTime)
	choiceVar(cmd, &q.format, "format", "how to print the result",
		append([]report.Format{report.FormatTable, report.FormatMarkdown, report.FormatCSV, report.FormatJSON}, moreFormats...)...)
	return q
}

// newSeriesQuestion is for a command that can also export its runs, or plot them.
func newSeriesQuestion(cmd *cobra.Command) *question {
	q := newQuestion(cmd, report.FormatBench)
	cmd.Flags().BoolVar(&q.raw, "raw", false, "print each single run, not their summary")
	cmd.Flags().StringVar(&q.plot, "plot", "", "also draw the result in this .svg or .png `file`")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if q.plot != "" && q.image() != report.SVG && q.image() != report.PNG {
			return spec.Errorf("cannot plot to %q: end the file's name in .svg or .png", q.plot)
		}
		if q.plot != "" && q.wantsRuns() {
			return spec.Errorf("--plot draws a summary: drop it, or drop --raw and --format bench")
		}
		return nil
	}
	return q
}

// A filter is a flag that refuses an empty value, which an unset shell variable
// would otherwise turn into "everything".
type filter string

func (f *filter) String() string { return string(*f) }
func (f *filter) Type() string   { return "text" }

func (f *filter) Set(text string) error {
	if strings.TrimSpace(text) == "" {
		return errors.New("give a value, or leave the flag out")
	}
	*f = filter(text)
	return nil
}

// A filterList is a filter that adds up when it is given twice.
type filterList string

func (l *filterList) String() string { return string(*l) }
func (l *filterList) Type() string   { return "list" }

func (l *filterList) Set(text string) error {
	var item filter
	err := item.Set(text)
	*l = filterList(strings.TrimPrefix(string(*l)+","+string(item), ","))
	return err
}

func (q *question) wantsRuns() bool { return q.raw || q.format == report.FormatBench }

func (q *question) image() report.Image {
	return report.Image(strings.ToLower(strings.TrimPrefix(filepath.Ext(q.plot), ".")))
}

func (q *question) exportRuns(cmd *cobra.Command, a *app.App) error {
	out := bufio.NewWriter(cmd.OutOrStdout())
	export, err := a.ExportRuns(cmd.Context(), out, q.Selection, q.format, q.clock)
	if err := cmp.Or(err, out.Flush()); err != nil {
		return err
	}
	q.noteAside(cmd, export.Scope, export.Warnings)
	return app.IfDisputed(export.Disputed)
}

// noteAside says on standard error what the chosen format has no place for.
func (q *question) noteAside(cmd *cobra.Command, scope string, warnings []string) {
	if q.Selection == (app.Selection{}) && scope != "" {
		note(cmd, "%s", scope)
	}
	for _, warning := range warnings {
		note(cmd, "%s", warning)
	}
}

func (q *question) print(cmd *cobra.Command, result report.Result, scope string, warnings []string) error {
	if q.format == report.FormatCSV {
		q.noteAside(cmd, scope, warnings)
	}
	return report.Write(cmd.OutOrStdout(), q.format, result)
}

// draw leaves an existing file alone unless there is a picture to put in it.
func (q *question) draw(writePlot func(io.Writer, report.Image) error) error {
	if q.plot == "" {
		return nil
	}
	var picture bytes.Buffer
	if err := writePlot(&picture, q.image()); err != nil {
		return spec.Errorf("%w: widen the filters", err)
	}
	if err := os.WriteFile(q.plot, picture.Bytes(), 0o666); err != nil {
		return spec.Errorf("cannot write the plot: %w; choose a folder that exists and is writable", err)
	}
	return nil
}
