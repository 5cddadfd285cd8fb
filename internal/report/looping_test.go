package report

import (
	"slices"
	"testing"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

// repeated is six runs from batches with that many repeats.
func repeated(repeats int, milliseconds float64) []store.Job {
	return with(steady(8, 6, milliseconds), func(r *store.Job) { r.Repeats = repeats })
}

func TestColdAndLoopedRunsArePooledOnlyIfLong(t *testing.T) {
	cases := map[string]struct {
		runs []store.Job
		want []int
	}{
		"short":                    {slices.Concat(repeated(1, 0.4), repeated(6, 0.1)), []int{6, 6}},
		"short only when warm":     {slices.Concat(repeated(1, 1.2), repeated(6, 0.8)), []int{6, 6}},
		"long":                     {slices.Concat(repeated(1, 5), repeated(6, 5)), []int{12}},
		"cold about the threshold": {slices.Concat(repeated(1, 0.9), repeated(1, 1.1)), []int{12}},
		"looped":                   {slices.Concat(repeated(2, 0.1), repeated(6, 0.1)), []int{12}},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			timings := collected(numbered(1, c.runs))
			inReport := render.Map(timings.Report("", MeasureTime).Rows, func(row Row) int { return row.Runs })
			inHistory := render.Map(timings.History().Series, func(line Timeline) int { return line.Builds[0].Runs })
			if !slices.Equal(inReport, c.want) || !slices.Equal(inHistory, c.want) {
				t.Errorf("got runs %v in the report and %v in the history, want %v", inReport, inHistory, c.want)
			}
		})
	}
}

func TestGateCannotJudgeColdAgainstLooped(t *testing.T) {
	cases := map[string]struct {
		before, after []store.Job
		want          []string
	}{
		"looped, then cold":  {repeated(6, 0.1), repeated(1, 0.4), []string{`differ in timing looped → cold`, `cannot decide`}},
		"cold, then looped":  {repeated(1, 0.4), repeated(6, 0.3), []string{`differ in timing cold → looped`, `cannot decide`}},
		"long":               {repeated(1, 5), repeated(6, 5), []string{`!differ`, `gate passed`}},
		"past the threshold": {repeated(1, 0.5), repeated(1, 5), []string{`!differ`, `gate failed`}},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			expect(t, as(t, render.FormatTable, compared(t, c.before, c.after, tenPercent)), c.want...)
		})
	}
}
