package report

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

func batchText(t *testing.T, groups ...[]store.Job) string {
	t.Helper()
	jobs := render.Map(numbered(1, groups...), func(run store.Job) store.Job { return run })
	return as(t, render.FormatTable, collected(jobs).ShortReport())
}

func permuted(n int, examined int64, milliseconds ...float64) []store.Job {
	return with(runsOf("permute", n, milliseconds...), func(run *store.Job) {
		run.Examined = count(examined)
		run.Phases = map[solver.Phase]float64{"generate": run.CPUSeconds / 4, "check": run.CPUSeconds * 3 / 4}
	})
}

func TestBatchReportSetsMethodsSideBySide(t *testing.T) {
	text := batchText(t,
		permuted(10, 3628800, 41, 40, 39, 40, 44, 40),
		with(runsOf("backtrack", 10, 4, 4, 4, 4, 4, 4), func(run *store.Job) { run.Examined = count(348150) }),
		with(runsOf("colour", 10, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1), func(run *store.Job) { run.Kernel = "avx2" }))
	t.Log("\n" + text)
	expect(t, text,
		`^10 +backtrack +724 +published +4 ms +±0% +40\.0× +7,…,12$`,
		`^10 +permute +724 +published +40 ms +±10% +400× +1,…,6$`,
		`25% to generate and 75% to check`, `median of 6 runs`, `Laptop CPU.*kernel avx2, build abc123`)
	for line := range strings.Lines(text) {
		if utf8.RuneCountInString(line) > 90 {
			t.Errorf("too wide: %s", line)
		}
	}
}

func TestBatchReportShowsEachOutcomeAsWhatItIs(t *testing.T) {
	partial := func(run *store.Job) {
		run.Solutions, run.Subtotal, run.Check = store.Count{}, count(3), store.Unchecked
	}
	cases := map[string]struct {
		change func(*store.Job)
		want   []string
	}{
		"timeout":         {timedOut, []string{`timed out +> 30 s`, `!5 ms`}},
		"skipped":         {unanswered(store.JobSkipped, "too slow before"), []string{`bitboard +skipped +1$`, `Job 1: skipped \(too slow before\)`}},
		"failed":          {unanswered(store.JobFailed, "boom\x1b[2J"), []string{`bitboard +failed +1$`, `failed \(boom\\x1b`}},
		"cancelled":       {func(r *store.Job) { partial(r); r.State = store.JobCancelled }, []string{`subtotal`, `cancelled +3 +1$`}},
		"limit":           {func(r *store.Job) { partial(r); r.Limit, r.CutShort = 3, true }, []string{`subtotal`, `cut short +3 +5 ms`}},
		"units":           {func(r *store.Job) { partial(r); r.Units = &solver.Range{Last: 9} }, []string{`0-9 +partial +3 +5 ms`}},
		"found":           {func(r *store.Job) { r.Goal, r.Solutions = solver.GoalFirst, count(1) }, []string{`found +published`}},
		"none":            {func(r *store.Job) { r.Goal, r.Solutions = solver.GoalFirst, count(0) }, []string{`none +published`}},
		"disputed":        {func(r *store.Job) { r.Solutions, r.Check = count(91), store.Disputed }, []string{`91 +disputed`, `DISPUTED`}},
		"mixed":           {func(r *store.Job) { r.Mixed = true }, []string{`5 ms +mixed`}},
		"unique":          {func(r *store.Job) { r.Unique = count(12) }, []string{`unique`, `92 +12 +published`}},
		"recount":         {func(r *store.Job) { partial(r); r.RecountOf = 7 }, []string{`partial +3 +5 ms +recount`, `a recount of job 7`, `!ratio`}},
		"recount differs": {func(r *store.Job) { partial(r); r.RecountOf, r.Check = 7, store.Disputed }, []string{`partial +3 +disputed`, `DISPUTED.*recount`}},
		"board":           {func(r *store.Job) { r.Board = "corner.txt" }, []string{`^corner.txt +8 +bitboard`}},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) { expect(t, batchText(t, with(runsOf("bitboard", 8, 5), c.change)), c.want...) })
	}
}

func TestUnlikeRunsAreNeverPooled(t *testing.T) {
	cases := map[string]func(*store.Job){
		"CPU":    func(r *store.Job) { r.CPU = "Server CPU" },
		"kernel": func(r *store.Job) { r.Kernel = "avx2" },
		"build":  func(r *store.Job) { r.Build = "def456" },
		"Go":     func(r *store.Job) { r.GoVersion = "go1.27.0" },
		"goal":   func(r *store.Job) { r.Goal = solver.GoalAll },
		"board":  func(r *store.Job) { r.Problem, r.Board = 99, "corner.txt" },
		"seed":   func(r *store.Job) { r.Seed = 7 },
		"units":  func(r *store.Job) { r.Units = &solver.Range{Last: 9} },
		"limit":  func(r *store.Job) { r.Limit = 3 },
		"mixed":  func(r *store.Job) { r.Mixed = true },
	}
	for name, change := range cases {
		t.Run(name, func(t *testing.T) {
			like := func(ms float64) []store.Job {
				return with(runsOf("colour", 8, ms), func(r *store.Job) { r.Kernel, r.Seed = "portable", 1 })
			}
			report := collected(numbered(1, like(10), with(like(30), change))).Report("", MeasureTime)
			table := strings.Split(as(t, render.FormatTable, report), "\n\n")[1]
			expect(t, table, ` 10 ms`, ` 30 ms`, `!20 ms`, `\b`+name+`\b`)
		})
	}
}

func TestOrderOfArrivalDoesNotMatter(t *testing.T) {
	runs := numbered(1, steady(8, 6, 1), with(steady(8, 6, 2), func(r *store.Job) { r.Build = "def456" }), permuted(7, 1, 3, 4))
	output := func() string {
		return as(t, render.FormatJSON, collected(runs).Report("", MeasureTime)) + as(t, render.FormatJSON, collected(runs).History())
	}
	forwards := output()
	slices.Reverse(runs)
	if backwards := output(); backwards != forwards {
		t.Errorf("forwards:\n%s\nbackwards:\n%s", forwards, backwards)
	}
}

func TestTimeoutsRankAsTheSlowestRuns(t *testing.T) {
	timeouts := func(runs int, limit float64) []store.Job {
		return with(steady(8, runs, 1), func(r *store.Job) { timedOut(r); r.TimeoutSeconds = limit })
	}
	finished := runsOf("bitboard", 8, 10, 20, 30)
	expect(t, batchText(t, finished, timeouts(2, 30)), `92 +published +30 ms`, `2 of the 5 runs`)
	expect(t, batchText(t, finished, timeouts(3, 30)), `92 +published +> 30 s`)
	expect(t, batchText(t, finished, timeouts(9, 0.001)), `92 +published +> 1 ms`, `9 of the 12 runs`)
	expect(t, batchText(t, timeouts(1, 30), timeouts(2, 0.001)), `> 1 ms`)
}

func TestReport(t *testing.T) {
	noisy := runsOf("bitboard", 8, 10, 11, 12, 13, 14, 30)
	cases := map[string]struct {
		runs     []store.Job
		baseline solver.Name
		want     []string
	}{
		"growth": {
			numbered(1, steady(7, 1, 99), steady(8, 1, 1), steady(9, 1, 5), steady(11, 1, 125)), "",
			[]string{`bitboard +5\.00× +8-11 +N = 12: 625 ms +N = 14: 15\.. s`},
		},
		"baseline":         {numbered(1, steady(8, 1, 1), permuted(8, 1, 4)), "permute", []string{`1 ms +0\.250×`, `ratio to permute`}},
		"missing baseline": {steady(8, 1, 1), "permute", []string{`No time of permute`}},
		"wrong answer is no yardstick": {
			numbered(1, with(steady(8, 1, 1), func(r *store.Job) { r.Check = store.Disputed }), permuted(8, 1, 4)), "", []string{`!×`},
		},
		"few runs":      {steady(8, 5, 1), "", []string{`Use --repeat 6 or more`}},
		"enough":        {steady(8, 6, 1), "", []string{`±\d%`, `!Use `}},
		"noisy":         {noisy, "", []string{`Noisy: bitboard at N = 8`}},
		"sharedMachine": {with(noisy, func(r *store.Job) { r.Beside = 3 }), "", []string{`Use --exclusive`}},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			expect(t, as(t, render.FormatTable, collected(c.runs).Report(c.baseline, MeasureTime)), c.want...)
		})
	}
}

func TestUnitsOfTwoMethodsGetNoRatio(t *testing.T) {
	units := func(r *store.Job) { r.Units, r.Solutions = &solver.Range{First: 1, Last: 9}, store.Count{} }
	report := collected(numbered(1, with(runsOf("colour", 20, 1), units), with(runsOf("bitboard", 20, 3), units))).Report("", MeasureTime)
	if len(report.Rows) != 2 || report.Rows[0].Ratio != 0 || report.Rows[1].Ratio != 0 {
		t.Errorf("got %+v", report.Rows)
	}
}

func TestAdviceCarriesItsFlagsAndIsTextInJSON(t *testing.T) {
	report := collected(steady(8, 5, 1)).Report("", MeasureTime)
	if len(report.Warnings) != 1 || !slices.Contains(report.Warnings[0].Args, any(input.Flag("--repeat 6"))) {
		t.Errorf("got %#v", report.Warnings)
	}
	expect(t, as(t, render.FormatJSON, report), `"warnings": \[\s+"Too few runs.* Use --repeat 6 or more\."\s+\]`)
}
