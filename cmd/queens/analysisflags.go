package main

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/nqueens-batch/queens/internal/plot"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/internal/selection"
	"github.com/nqueens-batch/queens/internal/spool"
)

// analysisFlags are the flags that report, compare and history share.
type analysisFlags struct {
	app.Analysis
	*printer
	raw  bool
	plot string
}

func addAnalysisFlags(cmd *cobra.Command, selected selection.Selection, moreFormats ...render.Format) *analysisFlags {
	f := &analysisFlags{Analysis: app.Analysis{Selection: selected, Clock: report.CPUTime}}
	choiceVar(cmd, &f.Clock, "time", "whether to show CPU time or wall-clock time", report.CPUTime, report.WallTime)
	f.printer = newPrinter(cmd, append([]render.Format{render.FormatMarkdown, render.FormatCSV}, moreFormats...)...)
	return f
}

// addSeriesFlags is for a command that can also export its runs, or plot them.
func addSeriesFlags(cmd *cobra.Command, selected selection.Selection) *analysisFlags {
	f := addAnalysisFlags(cmd, selected, render.FormatBench)
	cmd.Flags().BoolVar(&f.raw, "raw", false, "print every job separately, instead of a summary")
	cmd.Flags().StringVar(&f.plot, "plot", "", "also draw the result in this .svg or .png `file`")
	var by string
	choiceVar(cmd, &by, "by", "keep the times of each host apart", "host")
	checkFirst(cmd, func() error {
		f.ByHost = by != ""
		return f.checkPlot()
	})
	return f
}

// checkPlot finds what it can before a batch is run for the plot.
func (f *analysisFlags) checkPlot() error {
	switch _, err := os.Stat(filepath.Dir(f.plot)); {
	case f.plot == "":
		return nil
	case f.image() != plot.SVG && f.image() != plot.PNG:
		return input.Errorf("cannot plot to %q: end the file's name in .svg or .png", f.plot)
	case f.wantsRuns():
		return input.Errorf("--plot draws a summary, so it cannot be used with --raw or --format bench")
	case err != nil:
		return input.Errorf("cannot write the plot: %w; choose a folder that exists", err)
	default:
		return nil
	}
}

func (f *analysisFlags) wantsRuns() bool { return f.raw || f.format == render.FormatBench }

func (f *analysisFlags) image() plot.Image {
	return plot.Image(strings.ToLower(strings.TrimPrefix(filepath.Ext(f.plot), ".")))
}

func (f *analysisFlags) exportRuns(a *app.App) error {
	var export app.Export
	err := spool.Write(f.cmd.OutOrStdout(), func(w io.Writer) (err error) {
		export, err = a.ExportRuns(f.cmd.Context(), w, f.Analysis, f.format)
		return err
	})
	if err != nil {
		return err
	}
	f.noteWarnings(export.Scope, export.Warnings)
	return app.DisputeError(export.Disputed)
}

// noteWarnings says on standard error what the chosen format has no place for.
func (f *analysisFlags) noteWarnings(scope string, warnings []render.Advice) {
	if scope != "" && (len(f.Selection) == 0 || f.Selection.Dates(time.Now()) != "") {
		note(f.cmd, "%s", scope)
	}
	for _, warning := range warnings {
		note(f.cmd, "%s", warning)
	}
}

// print writes the result, and its plot if one was asked for. It then returns the result's own error, if it has one.
func (f *analysisFlags) print(result report.Result, scope string, warnings []render.Advice, resultErr error) error {
	if f.format == render.FormatCSV {
		f.noteWarnings(scope, warnings)
	}
	if err := report.Write(f.cmd.OutOrStdout(), f.format, result); err != nil {
		return err
	}
	if plotter, plots := result.(report.Plotter); plots && f.plot != "" {
		return cmp.Or(f.writePlot(plotter.Plot()), resultErr)
	}
	return resultErr
}

func (f *analysisFlags) writePlot(picture plot.Plot) error {
	if err := picture.Err(); err != nil {
		return input.Errorf("%w", err)
	}
	noteAll(f.cmd, picture.Omissions)
	return writeFile(f.cmd, f.plot, func(w io.Writer) error { return picture.Write(w, f.image(), plot.Wide) })
}

// reportFlags are the flags that report, run and wait share.
type reportFlags struct {
	*analysisFlags
	baseline    string
	measure     report.Measure
	pivot, rank bool
}

func addReportFlags(cmd *cobra.Command, selected selection.Selection) *reportFlags {
	f := &reportFlags{analysisFlags: addSeriesFlags(cmd, selected), measure: report.MeasureTime}
	cmd.Flags().StringVar(&f.baseline, "baseline", "", "give ratios to this `method`, not to the fastest")
	choiceVar(cmd, &f.measure, "measure", "whether to show the time or the work done", report.MeasureTime, report.MeasureExamined)
	cmd.Flags().BoolVar(&f.pivot, "pivot", false, "give a row for each N and a column for each method")
	cmd.Flags().BoolVar(&f.rank, "rank", false, "give a row for each method, with its verdict and times, the best first")
	checkFirst(cmd, func() error {
		if f.wantsRuns() && (f.pivot || f.rank || f.measure != report.MeasureTime) {
			return input.Errorf("--pivot, --rank and --measure shape a summary, so they cannot be used with --raw or --format bench")
		}
		if f.rank && (f.pivot || f.ByHost || f.measure != report.MeasureTime) {
			return input.Errorf("--rank gives each method one row of times, so it cannot be used with --pivot, --by or --measure")
		}
		return nil
	})
	return f
}

func (f *reportFlags) read(a *app.App) (report.Report, error) {
	return a.Report(f.cmd.Context(), app.ReportQuery{Analysis: f.Analysis, Baseline: f.baseline, Measure: f.measure})
}

func (f *reportFlags) printReport(a *app.App) error {
	if f.wantsRuns() {
		return f.exportRuns(a)
	}
	whole, err := f.read(a)
	if err != nil {
		return err
	}
	var result report.Result = whole
	disputed := whole.Disputed()
	if f.pivot {
		result = whole.Pivot()
	} else if f.rank {
		ranking := whole.Rank()
		result, disputed = ranking, ranking.Disputed()
	}
	return f.print(result, whole.Scope, whole.Warnings, app.DisputeError(disputed))
}

// printBatch prints the batch's status, unless the flags ask for something that only a report has.
func (f *reportFlags) printBatch(a *app.App, status app.Status) error {
	f.Selection = selection.OfBatch(status.Batch)
	if f.wantsRuns() || f.format == render.FormatCSV || f.pivot || f.rank || f.ByHost || f.baseline != "" || f.measure != report.MeasureTime || f.Clock != report.CPUTime {
		return f.printReport(a)
	}
	if err := printStatus(f.printer, a, status); err != nil || f.plot == "" {
		return err
	}
	whole, err := f.read(a)
	if err != nil {
		return err
	}
	return f.writePlot(whole.Plot())
}
