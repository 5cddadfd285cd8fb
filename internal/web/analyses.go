package web

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/internal/selection"
)

// An analysis is a report, a comparison or a history. Its page and its API route take the same query.
type analysis struct {
	Name, Title, Purpose string
	// Prompt is shown in place of a result until something is asked. Without one, an empty query is answered.
	Prompt string
	// own are the fields that it has besides the filters.
	own []field
	// main are the keys of the fields that the page always shows. It folds the others away.
	main []string
	// required are the keys that a query must have, and note is any other rule for it. The API's description gives both.
	required []string
	note     string
	run      runner[report.Result]
}

// A field is one key of a query.
type field struct {
	Key, Title, Example string
}

var (
	reportAnalysis = analysis{
		Name: "report", Title: "Report", Purpose: "Show the stored answers and times of methods side by side",
		own:  []field{{"baseline", "Give ratios to this method", "backtrack"}},
		main: []string{"batch", "n", "method"},
		run:  anyResult(runReport),
	}
	compareAnalysis = analysis{
		Name: "compare", Title: "Compare", Purpose: "Test two batches or selections for a change in time",
		Prompt:   "Name the two sides above: each is a batch id such as `7`, or a selection such as `label=nightly,build=abc123`.",
		own:      []field{{"old", "Old batch or selection", "7"}, {"new", "New batch or selection", "9"}, {"fail_over", "Fail on a slowdown of more than", "10%"}},
		main:     []string{"old", "new"},
		required: []string{"old", "new"},
		run:      anyResult(runComparison),
	}
	historyAnalysis = analysis{
		Name: "history", Title: "History", Purpose: "Follow a time across builds, and find where it changed",
		Prompt: "Say above what to follow, such as the size `12` and the method `bitboard`. Each batch that ran it becomes a point.",
		main:   []string{"n", "method"},
		note:   "At least one filter must say what to follow.",
		run:    anyResult(runHistory),
	}
)

type runner[Result report.Result] func(context.Context, *app.App, url.Values) (Result, error)

func anyResult[Result report.Result](run runner[Result]) runner[report.Result] {
	return func(ctx context.Context, a *app.App, query url.Values) (report.Result, error) {
		return run(ctx, a, query)
	}
}

func (a analysis) fields() []field {
	filters := render.Map(selection.Filters, func(f selection.Filter) field { return field{string(f.Key), f.Title, f.Example} })
	return slices.Concat(filters, []field{{"time", "Clock: cpu or wall", "cpu"}}, a.own)
}

// Fields lists the main fields, or the others.
func (a analysis) Fields(main bool) []field {
	return slices.DeleteFunc(a.fields(), func(f field) bool { return slices.Contains(a.main, f.Key) != main })
}

// read drops a query's empty fields. It refuses what would otherwise be ignored,
// since a mistyped filter would select everything.
func (a analysis) read(address url.URL) (url.Values, error) {
	given, err := url.ParseQuery(address.RawQuery)
	if err != nil {
		return nil, input.Errorf("the query is malformed (%w): percent-encode its values, so that 10%% is 10%%25", err)
	}
	keys := render.Map(a.fields(), func(f field) string { return f.Key })
	query := url.Values{}
	for key, values := range given {
		switch value := strings.TrimSpace(values[0]); {
		case !slices.Contains(keys, key):
			return nil, input.Errorf("%s has no field %.40q: use %s", a.Name, key, input.Alternatives(keys))
		case len(values) > 1:
			return nil, input.Errorf("%s is given twice: give it once, with commas between its values", key)
		case key == "time" && !slices.Contains([]report.Clock{"", report.CPUTime, report.WallTime}, report.Clock(value)):
			return nil, input.Errorf("there is no clock %.40q: choose %s or %s", value, report.CPUTime, report.WallTime)
		case value != "":
			query.Set(key, value)
		}
	}
	return query, nil
}

func analysisOf(query url.Values) app.Analysis {
	selected := selection.Selection{}
	for _, key := range selection.Keys() {
		if query.Has(string(key)) {
			selected[key] = query.Get(string(key))
		}
	}
	return app.Analysis{Selection: selected, Clock: report.Clock(query.Get("time"))}
}

func runReport(ctx context.Context, a *app.App, query url.Values) (report.Report, error) {
	return a.Report(ctx, analysisOf(query), query.Get("baseline"))
}

func runComparison(ctx context.Context, a *app.App, query url.Values) (report.Comparison, error) {
	if !query.Has("old") || !query.Has("new") {
		return report.Comparison{}, input.Errorf("a comparison has two sides: give both old and new")
	}
	return a.Compare(ctx, app.CompareQuery{Analysis: analysisOf(query), Old: query.Get("old"), New: query.Get("new"), FailOver: query.Get("fail_over")})
}

func runHistory(ctx context.Context, a *app.App, query url.Values) (report.History, error) {
	return a.History(ctx, analysisOf(query))
}
