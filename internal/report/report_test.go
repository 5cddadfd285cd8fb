package report

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

func batchText(t *testing.T, groups ...[]store.Run) string {
	t.Helper()
	jobs := mapped(numbered(1, groups...), func(run store.Run) store.Job { return run.Job })
	return written(t, OfJobs(jobs, solver.Methods()).WriteText)
}

func permuted(n int, examined int64, milliseconds ...float64) []store.Run {
	return with(runsOf("permute", n, milliseconds...), func(run *store.Run) {
		run.Examined = count(examined)
		run.Phases = map[solver.Phase]float64{"generate": run.CPUSeconds / 4, "check": run.CPUSeconds * 3 / 4}
	})
}

func TestBatchReportSetsMethodsSideBySide(t *testing.T) {
	text := batchText(t,
		permuted(10, 3628800, 41, 40, 39, 40, 44, 40),
		with(runsOf("backtrack", 10, 4, 4, 4, 4, 4, 4), func(run *store.Run) { run.Examined = count(348150) }),
		with(runsOf("colour", 10, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1), func(run *store.Run) { run.Kernel = "avx2" }))
	t.Log("\n" + text)
	expect(t, text,
		`^10 +backtrack +724 +published +4 ms +±0% +40\.0× +348150 +7,…,12$`,
		`^10 +permute +724 +published +40 ms +±10% +400× +3628800 +10 ms \+ +30 ms +1,…,6$`,
		`generate \+ check`, `median of 6 runs`, `Laptop CPU.*kernel avx2, build abc123`,
		`squares tried by backtrack, permutations examined by permute`)
	for line := range strings.Lines(text) {
		if utf8.RuneCountInString(line) > 110 {
			t.Errorf("too wide: %s", line)
		}
	}
}

func TestBatchReportShowsEachOutcomeAsWhatItIs(t *testing.T) {
	partial := func(run *store.Run) { run.Solutions, run.Subtotal, run.Check = store.Count{}, count(3), store.Unchecked }
	cases := map[string]struct {
		change func(*store.Run)
		want   []string
	}{
		"timeout":   {timedOut, []string{`timed out +> 30 s`, `!5 ms`}},
		"skipped":   {unanswered(store.JobSkipped, "too slow before"), []string{`bitboard +skipped +1$`, `Job 1: skipped: too slow before`}},
		"failed":    {unanswered(store.JobFailed, "boom\x1b[2J"), []string{`bitboard +failed +1$`, `failed: boom\\x1b`}},
		"cancelled": {func(r *store.Run) { partial(r); r.State = store.JobCancelled }, []string{`subtotal`, `cancelled +3 +1$`}},
		"limit":     {func(r *store.Run) { partial(r); r.Limit, r.CutShort = 3, true }, []string{`subtotal`, `cut short +3 +5 ms`}},
		"units":     {func(r *store.Run) { partial(r); r.Units = &solver.Range{Last: 9} }, []string{`0-9 +partial +3 +5 ms`}},
		"found":     {func(r *store.Run) { r.Goal, r.Solutions = solver.GoalFirst, count(1) }, []string{`found +published`}},
		"none":      {func(r *store.Run) { r.Goal, r.Solutions = solver.GoalFirst, count(0) }, []string{`none +published`}},
		"disputed":  {func(r *store.Run) { r.Solutions, r.Check = count(91), store.Disputed }, []string{`91 +disputed`, `DISPUTED`}},
		"mixed":     {func(r *store.Run) { r.Mixed = true }, []string{`5 ms +mixed`}},
		"board":     {func(r *store.Run) { r.Board = "corner.txt" }, []string{`^corner.txt +8 +bitboard`}},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) { expect(t, batchText(t, with(runsOf("bitboard", 8, 5), c.change)), c.want...) })
	}
}
