package report

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nqueens-batch/queens/store"
)

// These are the columns of CSV output. Programs rely on their names.

var workRecord = []field[Work]{
	right("n", func(w Work) string { return strconv.Itoa(w.N) }),
	left("board", func(w Work) string { return w.Board }),
	left("method", func(w Work) string { return string(w.Method) }),
	left("goal", func(w Work) string { return string(w.Goal) }),
	right("seed", func(w Work) string { return unlessZero(w.Seed) }),
	right("limit", func(w Work) string { return unlessZero(w.Limit) }),
	left("units", func(w Work) string { return w.Units }),
}

func conditionsRecord[Item any](prefix string, of func(Item) Conditions) []field[Item] {
	return mapped(conditionFacets, func(f facet) field[Item] {
		return left(prefix+f.key, func(item Item) string { return f.value(Work{}, of(item)) })
	})
}

func timingRecord[Item any](prefix string, of func(Item) Timing) []field[Item] {
	bound := func(end func(Interval) float64) func(Timing) string {
		return func(t Timing) string {
			if t.Interval == nil {
				return ""
			}
			return exact(end(*t.Interval))
		}
	}
	return within(of,
		right(prefix+"runs", func(t Timing) string { return strconv.Itoa(t.Runs) }),
		right(prefix+"timeouts", func(t Timing) string { return strconv.Itoa(t.Timeouts) }),
		right(prefix+"median_seconds", func(t Timing) string { return ifPresent(t.Median, exact) }),
		right(prefix+"low_seconds", bound(func(i Interval) float64 { return i.Low })),
		right(prefix+"high_seconds", bound(func(i Interval) float64 { return i.High })),
		right(prefix+"more_than_seconds", func(t Timing) string { return when(t.MoreThan > 0, exact(t.MoreThan)) }),
	)
}

func phasesRecord(phases []PhaseTime) string {
	return strings.Join(mapped(phases, func(p PhaseTime) string { return string(p.Phase) + "=" + exact(p.Seconds) }), " ")
}

func idRecord[ID ~int64](id ID) string { return strconv.FormatInt(int64(id), 10) }

func (r Report) records() Table {
	return tabulate(r.Rows, slices.Concat(
		within(func(row Row) Work { return row.Work }, workRecord...),
		[]field[Row]{
			left("state", func(row Row) string { return string(row.State) }),
			right("solutions", func(row Row) string { return row.Solutions.String() }),
			right("subtotal", func(row Row) string { return row.Subtotal.String() }),
			right("unique_solutions", func(row Row) string { return row.Unique.String() }),
			left("check", func(row Row) string { return string(row.Check) }),
		},
		timingRecord("", func(row Row) Timing { return row.Timing }),
		[]field[Row]{
			right("ratio", func(row Row) string { return when(row.Ratio > 0, exact(row.Ratio)) }),
			right("examined", func(row Row) string { return row.Examined.String() }),
			left("phases", func(row Row) string { return phasesRecord(row.Phases) }),
		},
		conditionsRecord("", func(row Row) Conditions { return row.Conditions }),
		[]field[Row]{
			left("mixed", func(row Row) string { return strconv.FormatBool(row.Mixed) }),
			right("recount_of", func(row Row) string { return unlessZero(int64(row.RecountOf)) }),
			left("cause", func(row Row) string { return row.Cause }),
			left("jobs", func(row Row) string { return jobsRecord(row.Jobs) }),
		},
	))
}

// jobsRecord separates ids by spaces, which no spreadsheet reads as one number.
func jobsRecord(ids []store.JobID) string { return strings.Join(mapped(ids, idRecord), " ") }

func (c Comparison) records() Table {
	return tabulate(c.Rows, slices.Concat(
		within(func(p Pair) Work { return p.Work }, workRecord...),
		timingRecord("old_", func(p Pair) Timing { return p.Old.Timing }),
		timingRecord("new_", func(p Pair) Timing { return p.New.Timing }),
		[]field[Pair]{
			right("change", func(p Pair) string { return ifPresent(p.Change, exact) }),
			right("p", func(p Pair) string { return ifPresent(p.P, exact) }),
			left("verdict", func(p Pair) string { return string(p.Verdict) }),
		},
		conditionsRecord("old_", func(p Pair) Conditions { return p.Old.Conditions }),
		conditionsRecord("new_", func(p Pair) Conditions { return p.New.Conditions }),
	))
}

func (h History) records() Table {
	type entry struct {
		Work
		Point
	}
	var entries []entry
	for _, line := range h.Series {
		for _, point := range line.Points {
			entries = append(entries, entry{line.Work, point})
		}
	}
	return tabulate(entries, slices.Concat(
		within(func(e entry) Work { return e.Work }, workRecord...),
		[]field[entry]{
			left("at", func(e entry) string { return e.At.UTC().Format(time.RFC3339) }),
			right("batch", func(e entry) string { return idRecord(e.Batch) }),
		},
		timingRecord("", func(e entry) Timing { return e.Timing }),
		conditionsRecord("", func(e entry) Conditions { return e.Conditions }),
	))
}
