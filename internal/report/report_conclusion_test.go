package report

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

func TestReportOpensWithItsConclusion(t *testing.T) {
	built := func(runs []store.Job, build string) []store.Job {
		return with(runs, func(r *store.Job) { r.Build = build })
	}
	cold := func(r *store.Job) { r.Repeats = 1 }
	three := slices.Concat(runsOf("backtrack", 8, 1), runsOf("permute", 8, 5.3), runsOf("bitboard", 8, 0.1))
	for want, c := range map[string]struct {
		runs     []store.Job
		baseline solver.Name
		measure  Measure
	}{
		"At N = 8, permute takes 53 times as long as bitboard.":      {runs: three},
		"At N = 8, backtrack takes 10 times as long as bitboard.":    {runs: three, baseline: "backtrack"},
		"At N = 8, permute takes 5.3 times as long as backtrack.":    {runs: slices.Concat(three[:2], runsOf("backtrack", 9, 7))},
		"At N = 8, bitboard finds 92 solutions in 100 µs.":           {runs: three[2:]},
		"At N = 3, bitboard finds that there is no solution in 0 s.": {runs: runsOf("bitboard", 3, 0)},
		"At N = 8, permute takes about as long as backtrack.":        {runs: slices.Concat(three[:1], runsOf("permute", 8, 1.02))},
		"At N = 8, the runs do not show whether backtrack or permute is faster.": {
			runs: slices.Concat(runsOf("backtrack", 8, 1, 2, 3, 4, 5, 6), runsOf("permute", 8, 3, 4, 5, 6, 7, 8)),
		},
		"At N = 8, permute timed out, so it takes more than 30000 times as long as backtrack.": {runs: slices.Concat(three[:1], with(three[1:2], timedOut))},
		"At N = 8, permute (build def) takes 5.3 times as long as backtrack (build abc123).":   {runs: slices.Concat(three[:1], built(three[1:2], "def"))},
		"At N = 8, permute takes 5.3 times as long as backtrack, on the latest machine and build.": {
			runs: slices.Concat(built(runsOf("permute", 8, 99), "old"), three[:2]),
		},
		"At N = 8, permute takes 2.0 times as long as backtrack in cold solves.": {
			runs: slices.Concat(runsOf("backtrack", 8, 0.1), runsOf("permute", 8, 0.5), with(slices.Concat(runsOf("backtrack", 8, 0.4), runsOf("permute", 8, 0.8)), cold)),
		},
		"At N = 8, backtrack finds 92 solutions in 100 µs.": {runs: slices.Concat(runsOf("backtrack", 8, 0.1), with(runsOf("permute", 8, 0.8), cold))},
		"At N = 8, backtrack finds 92 solutions in 1 ms.":   {runs: slices.Concat(three[:1], with(three[1:2], func(r *store.Job) { r.CPU = "Other" }))},
		"The answer of permute at N = 8 is disputed: it counted 91, but the published count is 92.": {
			runs: slices.Concat(three[:1], with(three[1:2], func(r *store.Job) { r.Check, r.Solutions = store.Disputed, count(91) })),
		},
		"At N = 8, the work done is 40320 permutations examined by permute.": {
			runs: slices.Concat(worked(8, 40320), built(worked(8, 40320), "def")), measure: MeasureExamined,
		},
		"At N = 8, backtrack timed out, so it takes more than 30 s.": {runs: with(three, timedOut)},
		"No job here has finished.":                                  {runs: with(three, unanswered(store.JobRunning, ""))},
	} {
		text := as(t, render.FormatTable, collected(numbered(1, c.runs)).Report(c.baseline, cmp.Or(c.measure, MeasureTime)))
		if first, _, _ := strings.Cut(text, "\n"); first != want {
			t.Errorf("want %q of:\n%s", want, text)
		}
	}
}

func TestUsualReportFits80Columns(t *testing.T) {
	var runs []store.Job
	for n := 8; n <= 16; n++ {
		runs = slices.Concat(runs, steady(n, 10, float64(n*n*n)), permuted(n, 1, 1, 1.1, 1.2, 1.3, 1.2, 2), runsOf("minconflicts", n, 1e9))
	}
	timings := collected(numbered(1, runs))
	for _, result := range []Result{timings.Report("", MeasureTime), timings.Report("", MeasureTime).Pivot(), timings.History(), compared(t, runs, runs, nil)} {
		expect(t, as(t, render.FormatTable, result), `^─{20}`, `!^─{81}`)
	}
}

func TestPivot(t *testing.T) {
	timings := collected(numbered(1, runsOf("backtrack", 8, 1), worked(8, 40320), runsOf("backtrack", 9, 7), with(worked(9, 1), timedOut),
		runsOf("backtrack", 10, 30), with(worked(10, 1), unanswered(store.JobSkipped, "slow"))))
	times := timings.Report("", MeasureTime).Pivot()
	expect(t, as(t, render.FormatTable, times), `^ N +backtrack +permute$`, `^ 8 +1 ms +5 ms$`, `^ 9 +7 ms +> 30 s$`, `^10 +30 ms +skipped$`)
	expect(t, as(t, render.FormatMarkdown, times), `^\| 8 \| 1 ms \| 5 ms \|$`)
	expect(t, as(t, render.FormatCSV, times), `\An,backtrack,permute\n8,0\.001,0\.005\n9,0\.007,timed out\n10,0\.03,timed out\n\z`)
	expect(t, as(t, render.FormatJSON, times), `"backtrack": 0\.007`, `"permute": "skipped"`)
	expect(t, as(t, render.FormatCSV, timings.Report("", MeasureExamined).Pivot()), `^8,,40320$`)

	twoBuilds := numbered(1, steady(8, 1, 1), with(steady(8, 1, 2), func(r *store.Job) { r.Build = "def" }))
	expect(t, as(t, render.FormatTable, collected(twoBuilds).Report("", MeasureTime).Pivot()), `bitboard, build abc123 +bitboard, build def$`, `^8 +1 ms +2 ms$`)
}
