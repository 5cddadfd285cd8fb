package report

import (
	"testing"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

func asProgram(name solver.Name, n int, cpu, wall float64) []store.Job {
	return with(runsOf(name, n, cpu), func(r *store.Job) { r.Program, r.WallSeconds = true, wall/1000 })
}

func TestRanking(t *testing.T) {
	wrong := func(r *store.Job) { r.Solutions, r.Check = count(90), store.Disputed }
	ranking := collected(numbered(1,
		asProgram("slow", 6, 1, 1), with(asProgram("slow", 8, 1, 1), timedOut),
		asProgram("wrong", 6, 1, 1), with(asProgram("wrong", 8, 1, 1), wrong),
		asProgram("second", 6, 2, 2), asProgram("second", 8, 90, 90),
		with(asProgram("stuck", 6, 1, 1), timedOut),
		with(asProgram("crash", 6, 1, 1), unanswered(store.JobFailed, "crash at N = 6: it ended\nIts standard error ends:\n  boom")),
		with(asProgram("mended", 8, 1, 1), wrong),
		with(append(asProgram("mended", 6, 9, 9), asProgram("mended", 8, 20, 500)...), func(r *store.Job) { r.Batch, r.Build = 2, "later" }),
	)).Report("", MeasureTime).Rank()
	expect(t, as(t, render.FormatTable, ranking), `\Amended is first, with 20 ms of CPU time at N = 8\. Right: 3 of 6 methods\.`,
		`1 +mended +right +9 ms +20 ms \(500 ms wall time\)\n +2 +second +right .*\n +3 +slow +right +1 ms +timed out\n`+
			` +4 +stuck +timed out .*\n +5 +crash +failed .*\n +6 +wrong +wrong +1 ms +wrong$`,
		`^6\. wrong, at N = 8: it counted 90, but the published count is 92$`, `^  boom$`)
	expect(t, as(t, render.FormatCSV, ranking), `\Arank,method,verdict,N=6,N=8,cause,clock\n1,mended,right,0\.009,0\.02,,cpu\n`)
}

func TestACountThatNothingConfirmsIsNotRight(t *testing.T) {
	unchecked := func(r *store.Job) { r.Solutions, r.Check = count(1000), store.Unchecked }
	ranking := collected(numbered(1,
		asProgram("guess", 8, 1, 1), with(asProgram("guess", 28, 1, 1), unchecked),
		with(asProgram("late", 28, 2, 2), unchecked), with(asProgram("late", 29, 1, 1), timedOut),
		asProgram("honest", 8, 9, 9), with(asProgram("honest", 28, 1, 1), timedOut),
	)).Report("", MeasureTime).Rank()
	expect(t, as(t, render.FormatTable, ranking), `\Ahonest is first.* Right: 1 of 3`, `2 +guess +unchecked`, `3 +late +unchecked`,
		`^2\. guess, at N = 28: nothing confirms its count$`)
}

func TestProgramsDoNotConfirmEachOther(t *testing.T) {
	agreed := func(r *store.Job) { r.Solutions, r.Check = count(1000), store.Agreed }
	ranking := collected(numbered(1,
		with(asProgram("guess", 28, 1, 1), agreed), with(asProgram("copy", 28, 2, 2), agreed),
		with(runsOf("backtrack", 8, 9), agreed), with(runsOf("bitboard", 8, 3), agreed),
	)).Report("", MeasureTime).Rank()
	expect(t, as(t, render.FormatTable, ranking), `\Abitboard is first.* Right: 2 of 4`, `3 +guess +unchecked`, `4 +copy +unchecked`)
}

func TestClocksThatDisagreeAreBothShown(t *testing.T) {
	report := collected(numbered(1, asProgram("sleeps", 8, 3, 500), asProgram("works", 8, 80, 82))).Report("", MeasureTime)
	expect(t, as(t, render.FormatTable, report), `as long as sleeps, in CPU time; in wall time, sleeps takes 500 ms\.`, `3 ms +500 ms`)
}

func TestTwoMethodsAreComparedOnTheSameProblems(t *testing.T) {
	named := func(name solver.Name, first store.JobID, milliseconds float64) *Timings {
		return collected(numbered(first, with(steady(8, 6, milliseconds), func(r *store.Job) { r.Method = name })))
	}
	comparison, err := CompareMethods(named("old", 1, 10), named("new", 7, 20), &GateRule{FailOver: 0.1})
	if err != nil || comparison.Gate.Result != Failed {
		t.Fatal(comparison.Gate, err)
	}
	expect(t, as(t, render.FormatTable, comparison), `slower$`, `differ in method old → new`)
}

func TestHostsAreKeptApartOnRequest(t *testing.T) {
	timings := NewTimings(CPUTime, solver.Methods())
	timings.ByHost = true
	for i, run := range numbered(1, steady(8, 3, 10)) {
		run.Host, run.SeveralHosts = []string{"a", "b", ""}[i], i == 2
		timings.Add(run)
	}
	expect(t, as(t, render.FormatTable, timings.Report("", MeasureTime)), `bitboard +a `, `bitboard +b `, `bitboard +several hosts `)
}
