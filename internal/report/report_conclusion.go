package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/stats"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// conclusion answers the reader's question in one sentence. A disputed answer comes before all else.
// Otherwise it is about the largest problem on which there is something to say.
func (r Report) conclusion() string {
	if at := slices.IndexFunc(r.Rows, func(row Row) bool { return row.Check == store.Disputed }); at >= 0 {
		return fmt.Sprintf("The answer of %s is disputed: %s.", r.Rows[at].Workload, r.Rows[at].dispute)
	}
	ways := []func([]Row) string{r.ratioSentence, resultSentence, timeoutSentence}
	if r.Measure == MeasureExamined {
		ways = []func([]Row) string{workSentence}
	}
	tasks := groupBy(r.ShownRows(), Row.task)
	for _, describe := range ways {
		for _, rows := range slices.Backward(tasks) {
			if sentence := describe(rows); sentence != "" {
				return rows[0].place() + ", " + sentence + r.whichClock(rows) + "."
			}
		}
	}
	switch {
	case len(r.Rows) == 0:
		return ""
	case r.Measure == MeasureExamined:
		return "No job here has a count of its work."
	default:
		return "No job here has finished."
	}
}

// whichClock ends a sentence about rows on which the two clocks disagree.
func (r Report) whichClock(rows []Row) string {
	at := slices.IndexFunc(rows, func(row Row) bool { return row.OtherSeconds > 0 })
	if at < 0 || r.Measure != MeasureTime {
		return ""
	}
	return fmt.Sprintf(", in %s; in %s, %s takes %s",
		r.Clock.noun(), r.Clock.other().noun(), rows[at].Method, render.Seconds(rows[at].OtherSeconds))
}

// place names the task at the start of a sentence.
func (w Workload) place() string {
	place := fmt.Sprint("At N = ", w.N)
	if w.Board != "" {
		place += " on the board " + w.boardName()
	}
	return place + w.task().details()
}

// ratioSentence compares the two rows that are furthest apart, or the baseline with the row that is furthest from it.
// It keeps to rows that are like the latest: from the same machine and build if it can, or else from the same CPU or method.
func (r Report) ratioSentence(rows []Row) string {
	rows = where(rows, func(row Row) bool { return row.comparable() || row.isTiming() && row.MoreThan > 0 })
	if len(rows) < 2 {
		return ""
	}
	byAge := func(a, b Row) int { return cmp.Compare(slices.Max(a.Jobs), slices.Max(b.Jobs)) }
	if short := where(rows, func(row Row) bool { return row.timedAs != "" }); len(short) > 0 {
		latest := slices.MaxFunc(short, byAge)
		rows = where(rows, func(row Row) bool { return row.timedLike(&latest) })
	}
	latest := slices.MaxFunc(rows, byAge)
	alike := where(rows, func(row Row) bool { return row.sameMachineAndBuild(latest.Conditions) })
	caveat := ""
	if len(alike) > 1 && len(alike) < len(rows) {
		caveat = ", on the latest machine and build"
	}
	if len(alike) < 2 {
		alike = where(rows, func(row Row) bool { return row.CPU == latest.CPU })
	}
	if len(alike) < 2 {
		alike = where(rows, func(row Row) bool { return row.Method == latest.Method })
	}
	finished := where(alike, Row.measurable)
	if len(finished) == 0 {
		return ""
	}
	byTime := func(a, b Row) int { return cmp.Compare(a.atLeast(), b.atLeast()) }
	slow, fast := slices.MaxFunc(alike, byTime), slices.MinFunc(finished, byTime)
	if at := slices.IndexFunc(finished, func(row Row) bool { return row.Method == r.Baseline }); at >= 0 {
		if baseline := finished[at]; slow.atLeast() / *baseline.Median >= *baseline.Median / *fast.Median {
			fast = baseline
		} else {
			slow = baseline
		}
	}
	if slow.setting() == fast.setting() {
		return ""
	}
	if slow.Looping != "" && slow.Looping == fast.Looping {
		caveat = " in " + string(slow.Looping) + " solves" + caveat
	}
	return compareRows(slow, fast) + caveat
}

func compareRows(slow, fast Row) string {
	ratio := slow.atLeast() / *fast.Median
	differing := varying(allProperties, []setting{slow.setting(), fast.setting()})
	if slow.Method != fast.Method { // each method has its own kernel and seed, if it has any
		differing = where(differing, func(p property) bool { return p.key != "kernel" && p.key != "seed" })
	}
	name := func(row Row) string { return nameWith(differing, row) }
	switch {
	case slow.Median == nil:
		return fmt.Sprintf("%s timed out, so it takes more than %s times as long as %s", name(slow), factorText(ratio, math.Floor), name(fast))
	case slow.Interval != nil && fast.Interval != nil && slow.Interval.Low <= fast.Interval.High:
		return fmt.Sprintf("the runs do not show whether %s or %s is faster", name(fast), name(slow))
	case ratio <= 1+stats.Negligible:
		return fmt.Sprintf("%s takes about as long as %s", name(slow), name(fast))
	default:
		return fmt.Sprintf("%s takes %s times as long as %s", name(slow), factorText(ratio, math.Round), name(fast))
	}
}

// resultSentence gives the answer of a row that has nothing to be compared with.
func resultSentence(rows []Row) string {
	for _, row := range rows {
		var found string
		switch solutions := cmp.Or(row.Solutions.String(), row.Subtotal.String()); {
		case row.State != store.JobDone:
			continue
		case row.Solutions.Absent() && row.Limit == 0:
			found = "counts a subtotal of " + solutions
		case solutions == "0":
			found = "finds that there is no solution"
		case row.Goal == solver.GoalFirst:
			found = "finds a solution"
		case solutions == "1":
			found = "finds 1 solution"
		default:
			found = "finds " + solutions + " solutions"
		}
		if row.Median != nil {
			found += " in " + row.Timing.String()
		}
		return string(row.Method) + " " + found
	}
	return ""
}

func timeoutSentence(rows []Row) string {
	at := slices.IndexFunc(rows, func(row Row) bool { return row.MoreThan > 0 })
	if at < 0 {
		return ""
	}
	return fmt.Sprintf("%s timed out, so it takes more than %s", rows[at].Method, render.Seconds(rows[at].MoreThan))
}

// workSentence gives no ratio, since the methods count different things.
func workSentence(rows []Row) string {
	if rows = where(rows, Row.counted); len(rows) == 0 {
		return ""
	}
	differing := varying(allProperties, render.Map(rows, Row.setting))
	work := func(row Row) string {
		return fmt.Sprintf("%s %s by %s", row.Examined, cmp.Or(row.Examines, "examined"), nameWith(differing, row))
	}
	if len(rows) <= 2 {
		return "the work done is " + strings.Join(render.Map(rows, work), ", and ")
	}
	byWork := func(a, b Row) int { return a.Examined.Int().Cmp(b.Examined.Int()) }
	return "the work done ranges from " + work(slices.MinFunc(rows, byWork)) + " to " + work(slices.MaxFunc(rows, byWork))
}

// nameWith names the row's method, and its values of those properties.
func nameWith(properties []property, row Row) string {
	return string(row.Method) + render.Aside(shared(properties, []setting{row.setting()}))
}
