package app

import (
	"cmp"
	"context"
	"io"

	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A ReportQuery asks for methods side by side. An empty selection means the latest batch.
type ReportQuery struct {
	Selection
	// Clock is CPU time if it is empty.
	Clock report.Clock
	// Baseline is the method that ratios refer to. Empty means the fastest.
	Baseline string
}

// Report sums up the selected jobs.
func (a *App) Report(ctx context.Context, query ReportQuery) (report.Report, error) {
	baseline, err := a.parseBaseline(query.Baseline)
	if err != nil {
		return report.Report{}, err
	}
	selection, scope, err := a.orLatest(ctx, query.Selection)
	if err != nil {
		return report.Report{}, err
	}
	timings, err := a.timings(ctx, selection, query.Clock)
	if err != nil {
		return report.Report{}, err
	}
	result := timings.Report(baseline)
	if result.Scope = scope; timings.Empty() {
		result.Warnings = []string{nothingMatches(selection)}
	}
	return result, nil
}

func (a *App) parseBaseline(text string) (solver.Name, error) {
	if text == "" {
		return "", nil
	}
	names, err := spec.ParseMethods([]string{text}, a.methods)
	if err != nil {
		return "", err
	}
	if len(names) != 1 {
		return "", spec.Errorf("the baseline %.40q is not one method: name one, as `queens methods` lists them", text)
	}
	return names[0], nil
}

// An Export says what [App.ExportRuns] wrote.
type Export struct {
	// Scope says which jobs it covers.
	Scope    string
	Disputed bool
	Warnings []string
}

// ExportRuns streams each selected job. An empty selection means the latest batch.
func (a *App) ExportRuns(ctx context.Context, w io.Writer, selection Selection, format report.Format, clock report.Clock) (Export, error) {
	selection, scope, err := a.orLatest(ctx, selection)
	if err != nil {
		return Export{}, err
	}
	export := Export{Scope: scope, Warnings: []string{nothingMatches(selection)}}
	out := report.NewRunWriter(w, format, cmp.Or(clock, report.CPUTime))
	err = a.eachRun(ctx, selection, store.OldestFirst, func(run store.Run) error {
		export.Warnings, export.Disputed = nil, export.Disputed || run.Check == store.Disputed
		return out.Write(run)
	})
	if err != nil {
		return Export{}, err
	}
	return export, out.Close()
}
