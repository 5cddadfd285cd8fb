package main

import (
	"bufio"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/report"
)

// analysisFlags are the flags that report, compare and history share.
type analysisFlags struct {
	app.Analysis
	*printer
	raw  bool
	plot string
}

func addAnalysisFlags(cmd *cobra.Command, moreFormats ...render.Format) *analysisFlags {
	f := &analysisFlags{Analysis: app.Analysis{Selection: addFilterFlags(cmd), Clock: report.CPUTime}}
	choiceVar(cmd, &f.Clock, "time", "whether to show CPU time or wall-clock time", report.CPUTime, report.WallTime)
	f.printer = newPrinter(cmd, append([]render.Format{render.FormatMarkdown, render.FormatCSV}, moreFormats...)...)
	return f
}

// addSeriesFlags is for a command that can also export its runs, or plot them.
func addSeriesFlags(cmd *cobra.Command) *analysisFlags {
	f := addAnalysisFlags(cmd, render.FormatBench)
	cmd.Flags().BoolVar(&f.raw, "raw", false, "print every job separately, instead of a summary")
	cmd.Flags().StringVar(&f.plot, "plot", "", "also draw the result in this .svg or .png `file`")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if f.plot != "" && f.image() != report.SVG && f.image() != report.PNG {
			return input.Errorf("cannot plot to %q: end the file's name in .svg or .png", f.plot)
		}
		if f.plot != "" && f.wantsRuns() {
			return input.Errorf("--plot draws a summary, so it cannot be used with --raw or --format bench")
		}
		return nil
	}
	return f
}

func (f *analysisFlags) wantsRuns() bool { return f.raw || f.format == render.FormatBench }

func (f *analysisFlags) image() report.Image {
	return report.Image(strings.ToLower(strings.TrimPrefix(filepath.Ext(f.plot), ".")))
}

func (f *analysisFlags) exportRuns(a *app.App) error {
	out := bufio.NewWriter(f.cmd.OutOrStdout())
	export, err := a.ExportRuns(f.cmd.Context(), out, f.Analysis, f.format)
	if err := errors.Join(err, out.Flush()); err != nil {
		return err
	}
	f.noteWarnings(export.Scope, export.Warnings)
	return app.DisputeError(export.Disputed)
}

// noteWarnings says on standard error what the chosen format has no place for.
func (f *analysisFlags) noteWarnings(scope string, warnings []string) {
	if len(f.Selection) == 0 && scope != "" {
		note(f.cmd, "%s", scope)
	}
	for _, warning := range warnings {
		note(f.cmd, "%s", warning)
	}
}

// print writes the result, and its plot if one was asked for. It then returns the result's own error, if it has one.
func (f *analysisFlags) print(result report.Result, scope string, warnings []string, resultErr error) error {
	if f.format == render.FormatCSV {
		f.noteWarnings(scope, warnings)
	}
	if err := report.Write(f.cmd.OutOrStdout(), f.format, result); err != nil {
		return err
	}
	if plotter, plots := result.(report.Plotter); plots && f.plot != "" {
		// An existing file is left alone unless there is a picture to put in it.
		var picture bytes.Buffer
		if err := plotter.WritePlot(&picture, f.image()); err != nil {
			return input.Errorf("%w: widen the filters", err)
		}
		if err := os.WriteFile(f.plot, picture.Bytes(), 0o666); err != nil {
			return input.Errorf("cannot write the plot: %w; choose a folder that exists and is writable", err)
		}
	}
	return resultErr
}
