package report

import (
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

// These are the columns of CSV output. Programs rely on their names.

var workloadRecord = []render.Field[Workload]{
	render.Right("n", func(w Workload) string { return render.Int(w.N) }),
	render.Left("board", func(w Workload) string { return w.Board }),
	render.Left("method", func(w Workload) string { return string(w.Method) }),
	render.Left("goal", func(w Workload) string { return string(w.Goal) }),
	render.Right("seed", func(w Workload) string { return render.UnlessZero(w.Seed) }),
	render.Right("limit", func(w Workload) string { return render.UnlessZero(w.Limit) }),
	render.Left("units", func(w Workload) string { return w.Units }),
}

// problemRecord tells apart boards of the same name. It comes last, since programs may rely on the places of the other columns.
func problemRecord[Item interface{ identity() Workload }]() render.Field[Item] {
	return render.Right("problem", func(item Item) string { return render.Int(item.identity().Problem) })
}

func clockRecord[Item any](clock Clock) render.Field[Item] {
	return render.Left("clock", func(Item) string { return string(clock) })
}

func conditionsRecord[Item any](prefix string, of func(Item) Conditions) []render.Field[Item] {
	return render.Map(recordedProperties, func(f property) render.Field[Item] {
		return render.Left(prefix+f.key, func(item Item) string { return f.value(setting{Conditions: of(item)}) })
	})
}

func timingRecord[Item any](prefix string, of func(Item) Timing) []render.Field[Item] {
	bound := func(end func(Interval) float64) func(Timing) string {
		return func(t Timing) string { return ifPresent(t.Interval, func(i Interval) string { return exact(end(i)) }) }
	}
	return render.Within(of,
		render.Right(prefix+"runs", func(t Timing) string { return render.Int(t.Runs) }),
		render.Right(prefix+"timeouts", func(t Timing) string { return render.Int(t.Timeouts) }),
		render.Right(prefix+"median_seconds", func(t Timing) string { return ifPresent(t.Median, exact) }),
		render.Right(prefix+"low_seconds", bound(func(i Interval) float64 { return i.Low })),
		render.Right(prefix+"high_seconds", bound(func(i Interval) float64 { return i.High })),
		render.Right(prefix+"more_than_seconds", func(t Timing) string { return exactUnlessZero(t.MoreThan) }),
	)
}

func phasesRecord(phases []PhaseTime) string {
	return strings.Join(render.Map(phases, func(p PhaseTime) string { return string(p.Phase) + "=" + exact(p.Seconds) }), " ")
}

// WriteCSV implements [Result].
func (r Report) WriteCSV(w io.Writer) error {
	return render.WriteCSV(w, r.ShownRows(), slices.Concat(
		render.Within(func(row Row) Workload { return row.Workload }, workloadRecord...),
		[]render.Field[Row]{
			render.Left("state", func(row Row) string { return string(row.State) }),
			render.Right("solutions", func(row Row) string { return row.Solutions.String() }),
			render.Right("subtotal", func(row Row) string { return row.Subtotal.String() }),
			render.Right("unique_solutions", func(row Row) string { return row.Unique.String() }),
			render.Left("check", func(row Row) string { return string(row.Check) }),
		},
		timingRecord("", func(row Row) Timing { return row.Timing }),
		[]render.Field[Row]{
			render.Right("ratio", func(row Row) string { return exactUnlessZero(row.Ratio) }),
			render.Right("examined", func(row Row) string { return row.Examined.String() }),
			render.Left("phases", func(row Row) string { return phasesRecord(row.Phases) }),
		},
		conditionsRecord("", func(row Row) Conditions { return row.Conditions }),
		[]render.Field[Row]{
			render.Left("mixed", func(row Row) string { return strconv.FormatBool(row.Mixed) }),
			render.Right("recount_of", func(row Row) string { return render.UnlessZero(row.RecountOf) }),
			render.Left("cause", func(row Row) string { return row.Cause }),
			render.Left("jobs", func(row Row) string { return jobsRecord(row.Jobs) }),
			problemRecord[Row](),
			render.Left("host", func(row Row) string { return row.Host }),
			clockRecord[Row](r.Clock),
		},
	))
}

// jobsRecord separates ids by spaces, which no spreadsheet reads as one number.
func jobsRecord(ids []store.JobID) string { return strings.Join(render.Map(ids, render.Int), " ") }

// WriteCSV implements [Result].
func (c Comparison) WriteCSV(w io.Writer) error {
	return render.WriteCSV(w, c.Rows, slices.Concat(
		render.Within(func(p Pair) Workload { return p.Workload }, workloadRecord...),
		timingRecord("old_", func(p Pair) Timing { return p.Old.Timing }),
		timingRecord("new_", func(p Pair) Timing { return p.New.Timing }),
		[]render.Field[Pair]{
			render.Right("change", func(p Pair) string { return ifPresent(p.Change, exact) }),
			render.Right("p", func(p Pair) string { return ifPresent(p.P, exact) }),
			render.Left("verdict", func(p Pair) string { return string(p.Verdict) }),
		},
		conditionsRecord("old_", func(p Pair) Conditions { return p.Old.Conditions }),
		conditionsRecord("new_", func(p Pair) Conditions { return p.New.Conditions }),
		[]render.Field[Pair]{problemRecord[Pair](), clockRecord[Pair](c.Clock)},
	))
}

// WriteCSV implements [Result].
func (h History) WriteCSV(w io.Writer) error {
	type entry struct {
		Workload
		Point
	}
	var entries []entry
	for _, line := range h.Series {
		for _, point := range line.Points {
			entries = append(entries, entry{line.Workload, point})
		}
	}
	return render.WriteCSV(w, entries, slices.Concat(
		render.Within(func(e entry) Workload { return e.Workload }, workloadRecord...),
		[]render.Field[entry]{
			render.Left("at", func(e entry) string { return e.At.UTC().Format(time.RFC3339) }),
			render.Right("batch", func(e entry) string { return render.Int(e.Batch) }),
		},
		timingRecord("", func(e entry) Timing { return e.Timing }),
		conditionsRecord("", func(e entry) Conditions { return e.Conditions }),
		[]render.Field[entry]{
			problemRecord[entry](),
			render.Right("step", func(e entry) string { return ifPresent(e.Step, func(s Step) string { return exact(s.Change) }) }),
			render.Left("host", func(e entry) string { return e.Host }),
			clockRecord[entry](h.Clock),
		},
	))
}
