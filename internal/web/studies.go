package web

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/internal/spec"
)

// A study is a question about stored timings. Its page and its API take the same query.
type study struct {
	Name, Title, Purpose string
	// Invitation stands in for the answer until something is asked. Without one, an empty query is answered.
	Invitation string
	// Main are the fields that the page always shows, and More those that it folds away.
	Main, More []field
	ask        func(context.Context, *app.App, url.Values) (report.Result, error)
}

// A field is one key of a query.
type field struct {
	Key, Label, Example string
}

var (
	workFields = []field{{"n", "Board sizes", "8-12"}, {"method", "Methods", "backtrack,bitboard"}}
	batchField = field{"batch", "Batches", "7-9,12"}
	moreFields = []field{
		{"goal", "Goal", "count"},
		{"label", "Label", "nightly"},
		{"machine", "Host, or part of a CPU's name", "EPYC"},
		{"build", "Build", "abc123"},
		{"kernel", "Vector kernel", "avx2"},
		{"since", "Since", "7d"},
		{"until", "Until", "2026-03-01"},
		{"time", "Clock: cpu or wall", "cpu"},
	}
)

var (
	reportStudy = study{
		Name: "report", Title: "Report", Purpose: "Set methods' stored answers and times side by side",
		Main: slices.Concat([]field{batchField}, workFields),
		More: slices.Concat(moreFields, []field{{"baseline", "Ratios to this method", "backtrack"}}),
		ask:  asResult(askReport),
	}
	compareStudy = study{
		Name: "compare", Title: "Compare", Purpose: "Test two batches or selections for a change in time",
		Invitation: "Name the two sides above: each is a batch id such as `7`, or a selection such as `label=nightly,build=abc123`.",
		Main:       []field{{"old", "Old batch or selection", "7"}, {"new", "New batch or selection", "9"}},
		More:       slices.Concat(workFields, moreFields, []field{{"fail_over", "Fail over a slowdown of", "10%"}}),
		ask:        asResult(askComparison),
	}
	historyStudy = study{
		Name: "history", Title: "History", Purpose: "Follow a time across builds, and find where it stepped",
		Invitation: "Name a series above, such as the size `12` and the method `bitboard`. Each batch that ran it becomes a point.",
		Main:       workFields,
		More:       slices.Concat([]field{batchField}, moreFields),
		ask:        asResult(askHistory),
	}
	studies = []study{reportStudy, compareStudy, historyStudy}
)

type asker[Result report.Result] func(context.Context, *app.App, url.Values) (Result, error)

func asResult[Result report.Result](ask asker[Result]) func(context.Context, *app.App, url.Values) (report.Result, error) {
	return func(ctx context.Context, a *app.App, query url.Values) (report.Result, error) {
		return ask(ctx, a, query)
	}
}

// read drops a query's empty fields. It refuses what would otherwise be ignored,
// since a mistyped filter would select everything.
func (s study) read(address url.URL) (url.Values, error) {
	given, err := url.ParseQuery(address.RawQuery)
	if err != nil {
		return nil, spec.Errorf("the query is malformed (%w): percent-encode its values, so that 10%% is 10%%25", err)
	}
	var keys []string
	for _, f := range slices.Concat(s.Main, s.More) {
		keys = append(keys, f.Key)
	}
	query := url.Values{}
	for key, values := range given {
		switch value := strings.TrimSpace(values[0]); {
		case !slices.Contains(keys, key):
			return nil, spec.Errorf("a %s has no field %.40q: use %s", s.Name, key, strings.Join(keys, ", "))
		case len(values) > 1:
			return nil, spec.Errorf("%s is given twice: give it once, with commas between its values", key)
		case key == "time" && !slices.Contains([]report.Clock{"", report.CPUTime, report.WallTime}, report.Clock(value)):
			return nil, spec.Errorf("there is no clock %.40q: choose %s or %s", value, report.CPUTime, report.WallTime)
		case value != "":
			query.Set(key, value)
		}
	}
	return query, nil
}

func selectionOf(query url.Values) app.Selection {
	return app.Selection{
		Batch: query.Get("batch"), Sizes: query.Get("n"), Methods: query.Get("method"), Goal: query.Get("goal"),
		Label: query.Get("label"), Machine: query.Get("machine"), Build: query.Get("build"), Kernel: query.Get("kernel"),
		Since: query.Get("since"), Until: query.Get("until"),
	}
}

func clockOf(query url.Values) report.Clock { return report.Clock(query.Get("time")) }

func askReport(ctx context.Context, a *app.App, query url.Values) (report.Report, error) {
	return a.Report(ctx, app.ReportQuery{Selection: selectionOf(query), Clock: clockOf(query), Baseline: query.Get("baseline")})
}

func askComparison(ctx context.Context, a *app.App, query url.Values) (report.Comparison, error) {
	if !query.Has("old") || !query.Has("new") {
		return report.Comparison{}, spec.Errorf("a comparison has two sides: give both old and new")
	}
	return a.Compare(ctx, app.CompareQuery{
		Old: query.Get("old"), New: query.Get("new"), Both: selectionOf(query), Clock: clockOf(query), FailOver: query.Get("fail_over"),
	})
}

func askHistory(ctx context.Context, a *app.App, query url.Values) (report.History, error) {
	return a.History(ctx, selectionOf(query), clockOf(query))
}
