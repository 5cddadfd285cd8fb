package app

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/internal/selection"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// An Analysis is what reports, comparisons and histories all ask: which jobs, and on which clock.
type Analysis struct {
	Selection selection.Selection
	// Clock is CPU time if it is empty.
	Clock report.Clock
	// ByHost keeps the times of different hosts apart.
	ByHost bool
	// AsOf is the present if it is zero.
	AsOf Snapshot
	// Like narrows the selection to the workload and the CPU of that job, if it is not 0.
	Like store.JobID
}

// A Snapshot fixes what a selection means, so that asking again later gives the same batches.
type Snapshot struct {
	// Now is what dates such as "7d" count back from.
	Now time.Time
	// LastBatch is the newest batch that may be selected, if it is not 0.
	LastBatch store.BatchID
}

// Snapshot describes the present.
func (a *App) Snapshot(ctx context.Context) (Snapshot, error) {
	latest, err := a.store.LatestBatch(ctx)
	return Snapshot{time.Now(), latest}, err
}

func (q Analysis) now() time.Time { return cmp.Or(q.AsOf.Now, time.Now()) }

// eachJob streams the selected jobs.
func (a *App) eachJob(ctx context.Context, query Analysis, order store.Order, visit func(store.Job) error) error {
	filter, err := a.resolve(ctx, query.Selection, query.now())
	if err != nil {
		return err
	}
	var example store.Job
	if query.Like != 0 {
		example, err = a.store.Job(ctx, query.Like)
		if err != nil {
			return explainJobError(query.Like, err)
		}
	}
	return a.store.EachJob(ctx, filter, order, func(job store.Job) error {
		tooNew := query.AsOf.LastBatch != 0 && job.Batch > query.AsOf.LastBatch
		if tooNew || query.Like != 0 && !report.InSameHistory(example, job) {
			return nil
		}
		return visit(job)
	})
}

func (a *App) timings(ctx context.Context, query Analysis) (*report.Timings, error) {
	timings := report.NewTimings(cmp.Or(query.Clock, report.CPUTime), a.methods)
	timings.ByHost = query.ByHost
	return timings, a.eachJob(ctx, query, store.AnyOrder, func(job store.Job) error {
		timings.Add(job)
		return nil
	})
}

// orLatest turns an empty selection into the latest batch. The scope says what is selected.
func (a *App) orLatest(ctx context.Context, query Analysis) (selected Analysis, scope string, err error) {
	if id, err := strconv.Atoi(query.Selection[selection.Batch]); err == nil && len(query.Selection) == 1 {
		return query, fmt.Sprintf("Batch %d.", id), nil
	}
	if len(query.Selection) > 0 {
		return query, "Jobs with " + query.Selection.Describe(query.now()) + ".", nil
	}
	if query.AsOf.LastBatch == 0 {
		query.AsOf, err = a.Snapshot(ctx)
	}
	if query.AsOf.LastBatch == 0 {
		return query, "", err
	}
	query.Selection = selection.OfBatch(query.AsOf.LastBatch)
	return query, fmt.Sprintf("Batch %d, the latest. Filters select others.", query.AsOf.LastBatch), nil
}

// nothingMatches says what to do about a selection that holds no job.
func (a *App) nothingMatches(ctx context.Context, s selection.Selection) []render.Advice {
	advice := render.Advise("No job matches: widen the filters, or see `queens status` for what is stored.%s", a.LabelHint(ctx, s))
	if len(s) == 0 {
		advice = render.Advise("There are no batches yet: `queens run -n 4-10 -m all --repeat 6` makes one.")
	}
	return []render.Advice{advice}
}

// A ReportQuery asks for a report.
type ReportQuery struct {
	Analysis
	// Baseline names the method that ratios are to. If it is empty, they are to the fastest.
	Baseline string
	// Measure is time if it is empty.
	Measure report.Measure
}

// Report sums up the selected jobs, or with no filter those of the latest batch.
func (a *App) Report(ctx context.Context, query ReportQuery) (report.Report, error) {
	baseline, err := a.parseBaseline(ctx, query.Baseline)
	if err != nil {
		return report.Report{}, err
	}
	selected, scope, err := a.orLatest(ctx, query.Analysis)
	if err != nil {
		return report.Report{}, err
	}
	timings, err := a.timings(ctx, selected)
	if err != nil {
		return report.Report{}, err
	}
	result := timings.Report(baseline, cmp.Or(query.Measure, report.MeasureTime))
	result.Scope = scope
	if timings.Empty() {
		result.Warnings = a.nothingMatches(ctx, selected.Selection)
	}
	return result, nil
}

func (a *App) parseBaseline(ctx context.Context, text string) (solver.Name, error) {
	names, err := spec.ParseMethods([]string{text}, a.methods)
	if err != nil || text == "" {
		return "", err
	}
	if len(names) != 1 {
		return "", input.Errorf("the baseline %.40q is not one method: name one, as `queens methods` lists them", text)
	}
	return names[0], a.checkMethodsExist(ctx, names...)
}

// An Export says what [App.ExportRuns] wrote.
type Export struct {
	// Scope says which jobs it covers.
	Scope    string
	Disputed bool
	Warnings []render.Advice
}

// ExportRuns streams each selected job. An empty selection means the latest batch.
func (a *App) ExportRuns(ctx context.Context, w io.Writer, query Analysis, format render.Format) (Export, error) {
	selected, scope, err := a.orLatest(ctx, query)
	if err != nil {
		return Export{}, err
	}
	export := Export{Scope: scope, Warnings: a.nothingMatches(ctx, selected.Selection)}
	out := report.StreamRuns(w, format, cmp.Or(query.Clock, report.CPUTime))
	err = a.eachJob(ctx, selected, store.OldestFirst, func(run store.Job) error {
		export.Warnings = nil
		export.Disputed = export.Disputed || run.Check == store.Disputed
		return out.Write(run)
	})
	if err != nil {
		return Export{}, err
	}
	return export, out.Close()
}

// History follows the selected workloads over time.
func (a *App) History(ctx context.Context, query Analysis) (report.History, error) {
	if len(query.Selection) == 0 {
		return report.History{}, input.Errorf("a history needs filters that say what to follow, such as %s %s",
			input.Flag("-n 12"), input.Flag("-m bitboard"))
	}
	timings, err := a.timings(ctx, query)
	if err != nil {
		return report.History{}, err
	}
	history := timings.History()
	history.Scope = query.Selection.Describe(query.now())
	if timings.Empty() {
		history.Warnings = a.nothingMatches(ctx, query.Selection)
	}
	return history, nil
}
