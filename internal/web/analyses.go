package web

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/internal/selection"
	"github.com/nqueens-batch/queens/store"
)

// An analysis is a report, a comparison or a history. Its page and its API route take the same query.
type analysis struct {
	Name, Title, Purpose string
	// Prompt is shown in place of a result until something is asked. Without one, an empty query is answered.
	Prompt string
	// own are the fields that it has besides the filters, and pageOnly those that the API lacks.
	own, pageOnly []field
	// main are the keys of the fields that the page always shows. It folds the others away.
	main []string
	// required are the keys that a query must have, and note is any other rule for it. The API's description gives both.
	required []string
	note     string
	answer   runner[report.Result]
}

// A field is one key of a query.
type field struct {
	Key, Title, Example string
	// Choices are its only values, if it has few. The first is the default.
	Choices []string
}

func choiceField[Word ~string](key, title string, choices ...Word) field {
	return field{key, title, string(choices[0]), render.Map(choices, func(word Word) string { return string(word) })}
}

// likeKey narrows a history to one row of a report. The form has no such field, so that it cannot outlast a change of the filters.
const likeKey = "like"

var byField = choiceField("by", "Keep times apart by", "none", "host")

var (
	reportAnalysis = analysis{
		Name: "report", Title: "Report", Purpose: "Show the stored answers and times of methods side by side",
		own: []field{
			{Key: "baseline", Title: "Give ratios to this method", Example: "backtrack"},
			choiceField("measure", "Show the time, or the work done", report.MeasureTime, report.MeasureExamined),
			byField,
		},
		pageOnly: []field{
			choiceField("pivot", "A column for each method", "false", "true"),
			choiceField("rank", "Rank the methods", "false", "true"),
		},
		main:   []string{"batch", "n", "method"},
		answer: runShapedReport,
	}
	compareAnalysis = analysis{
		Name: "compare", Title: "Compare", Purpose: "Test two batches or selections for a change in time",
		Prompt: "Name the two sides above: each is a batch id such as `7`, or a selection such as `label=nightly,build=abc123`. " +
			"`latest` and `previous` are the last two batches that the filters select.",
		own: []field{
			{Key: "old", Title: "Old batch or selection", Example: "previous"},
			{Key: "new", Title: "New batch or selection", Example: "latest"},
			{Key: "fail_over", Title: "Fail on a slowdown of more than", Example: "10%"},
			choiceField("strict", "Pass only if that is ruled out", "false", "true"),
		},
		main:     []string{"old", "new"},
		required: []string{"old", "new"},
		note:     "A side is a batch id, a selection, or latest or previous among the batches that the filters select.",
		answer:   anyResult(runComparison),
	}
	historyAnalysis = analysis{
		Name: "history", Title: "History", Purpose: "Follow a time from batch to batch, and find where it changed",
		Prompt:   "Say above what to follow, such as the size `12` and the method `bitboard`. Each batch that ran it becomes a point.",
		main:     []string{"n", "method"},
		own:      []field{byField},
		pageOnly: []field{{Key: likeKey, Title: "Only the workload and CPU of job", Example: "31"}},
		note:     "At least one filter must say what to follow.",
		answer:   anyResult(runHistory),
	}
)

type runner[Result report.Result] func(context.Context, *app.App, query) (Result, error)

func anyResult[Result report.Result](answer runner[Result]) runner[report.Result] {
	return func(ctx context.Context, a *app.App, q query) (report.Result, error) {
		return answer(ctx, a, q)
	}
}

func (a analysis) fields() []field {
	var fields []field
	for _, filter := range selection.Filters {
		fields = append(fields, field{Key: string(filter.Key), Title: filter.Title, Example: filter.Example})
	}
	fields = append(fields, choiceField("time", "Clock", report.CPUTime, report.WallTime))
	return append(fields, a.own...)
}

func (a analysis) pageFields() []field { return append(a.fields(), a.pageOnly...) }

// Fields lists the page's main fields, or the others.
func (a analysis) Fields(main bool) []field {
	return slices.DeleteFunc(a.pageFields(), func(f field) bool { return f.Key == likeKey || slices.Contains(a.main, f.Key) != main })
}

func analysisOf(q query) app.Analysis {
	selected := selection.Selection{}
	for _, key := range selection.Keys() {
		if q.Has(string(key)) {
			selected[key] = q.Get(string(key))
		}
	}
	return app.Analysis{Selection: selected, Clock: report.Clock(q.Get("time")), ByHost: q.Has("by"), AsOf: q.asOf}
}

func runReport(ctx context.Context, a *app.App, q query) (report.Report, error) {
	measure := report.Measure(q.Get("measure"))
	return a.Report(ctx, app.ReportQuery{Analysis: analysisOf(q), Baseline: q.Get("baseline"), Measure: measure})
}

// runShapedReport gives the report, its pivot or its ranking.
func runShapedReport(ctx context.Context, a *app.App, q query) (report.Result, error) {
	if q.Has("rank") && (q.Has("pivot") || q.Has("by") || q.Has("measure")) {
		return nil, input.Errorf("a ranking gives each method one row of times, so it cannot be used with %s, %s or %s",
			input.Flag("--pivot"), input.Flag("--by"), input.Flag("--measure"))
	}
	whole, err := runReport(ctx, a, q)
	switch {
	case err != nil:
		return nil, err
	case q.Has("rank"):
		return whole.Rank(), nil
	case q.Has("pivot"):
		return whole.Pivot(), nil
	default:
		return whole, nil
	}
}

func runComparison(ctx context.Context, a *app.App, q query) (report.Comparison, error) {
	if !q.Has("old") || !q.Has("new") {
		return report.Comparison{}, input.Errorf("a comparison has two sides: give both old and new")
	}
	return a.Compare(ctx, app.CompareQuery{
		Analysis: analysisOf(q), Old: q.Get("old"), New: q.Get("new"),
		FailOver: q.Get("fail_over"), Strict: q.Get("strict") == "true",
	})
}

func runHistory(ctx context.Context, a *app.App, q query) (report.History, error) {
	asked := analysisOf(q)
	like, err := strconv.ParseInt(cmp.Or(q.Get(likeKey), "0"), 10, 64)
	if err != nil {
		return report.History{}, input.Errorf("%.40q is not a job id: give its number", q.Get(likeKey))
	}
	asked.Like = store.JobID(like)
	return a.History(ctx, asked)
}
