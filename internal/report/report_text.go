package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// Sections lays the report out for people. The first has a row for each of [Report.ShownRows].
func (r Report) Sections() []render.Section {
	if len(r.Rows) == 0 {
		return []render.Section{{Heading: r.Scope, Advice: r.Warnings}}
	}
	return []render.Section{
		{Conclusion: r.Conclusion, Heading: r.Scope, Table: r.table(), Notes: slices.Concat(r.legend(), r.phaseShares(), r.remarks())},
		r.growthSection(),
		{Advice: r.Warnings},
	}
}

func (r Row) setting() setting { return setting{r.Workload, r.Conditions} }

var (
	answerStyles = map[string]render.Style{string(store.JobFailed): render.Bad, timedOutText: render.Warning}
	checkStyles  = map[string]render.Style{string(store.Disputed): render.Bad, string(store.Published): render.Good, string(store.Agreed): render.Good}
)

const timedOutText = "timed out"

func (r Report) table() render.Table {
	rows := r.ShownRows()
	fields := append(namingFields(rows, Row.setting),
		render.Right("solutions", Row.answer).Styled(answerStyles),
		render.Right("subtotal", func(row Row) string { return row.Subtotal.String() }).AsMinor(),
		render.Right("unique", func(row Row) string { return row.Unique.String() }).AsMinor(),
	)
	if !r.statesCheckOnce() {
		check := render.Left("check", func(row Row) string { return checkText(row.Solutions, row.Check) }).Styled(checkStyles)
		check.Minor = !r.Disputed()
		fields = append(fields, check)
	}
	if r.Measure == MeasureExamined {
		fields = append(fields,
			render.Right("examined", func(row Row) string { return row.Examined.String() }),
			render.Left("", func(row Row) string { return row.Examines }).AsMinor(),
		)
	} else {
		fields = append(fields, r.timeFields()...)
	}
	return render.Tabulate(rows, append(fields,
		render.Left("note", func(row Row) string { return whyNotCompared(row.RecountOf, row.Mixed) }),
		render.Left("jobs", func(row Row) string { return abbreviate(row.Jobs) }).HiddenIf(!r.showsJobs),
	))
}

func (r Report) timeFields() []render.Field[Row] {
	runs, title := r.commonRuns(), "median"
	if runs == 1 {
		title = "time"
	}
	return []render.Field[Row]{
		render.Right(title, func(row Row) string { return row.Timing.String() }),
		render.Right("", Row.spreadText).AsMinor(),
		render.Right(r.Clock.other().noun(), func(row Row) string { return render.SecondsUnlessZero(row.OtherSeconds) }),
		render.Right("runs", func(row Row) string { return render.UnlessZero(row.Runs) }).AsMinor().HiddenIf(runs != 0),
		render.Right("ratio", func(row Row) string { return times(row.Ratio) }).Styled(map[string]render.Style{times(1): render.Good}),
	}
}

// statesCheckOnce reports whether one line can stand for the column of checks.
func (r Report) statesCheckOnce() bool {
	checks := where(render.Map(r.Rows, func(row Row) string { return checkText(row.Solutions, row.Check) }), func(text string) bool { return text != "" })
	return !r.showsJobs && slices.Equal(slices.Compact(checks), []string{string(store.Published)})
}

// commonRuns is the number of runs that every timed row has, or 0 if they differ.
func (r Report) commonRuns() int {
	runs := 0
	for _, row := range r.Rows {
		runs = cmp.Or(runs, row.Runs)
		if row.Runs != 0 && row.Runs != runs {
			return 0
		}
	}
	return runs
}

func (r Row) answer() string {
	switch {
	case r.State == store.JobTimeout:
		return timedOutText
	case r.Paused:
		return "paused"
	case r.State != store.JobDone:
		return string(r.State)
	case r.Solutions.Absent() && r.Limit != 0:
		return "cut short"
	case r.Solutions.Absent():
		return "partial"
	case r.Goal != solver.GoalFirst:
		return r.Solutions.String()
	case r.Solutions.Int().Sign() > 0:
		return "found"
	default:
		return "none"
	}
}

// whyNotCompared names what keeps a job's time from being compared with others, if anything does.
func whyNotCompared(recountOf store.JobID, mixed bool) string {
	if recountOf != 0 {
		return "recount"
	}
	if mixed {
		return "mixed"
	}
	return ""
}

// checkText is blank where there is no whole answer to check, unless a recount disputes a part.
func checkText(solutions store.Count, check store.Check) string {
	if solutions.Absent() && check != store.Disputed {
		return ""
	}
	return string(check)
}

// legend says what the columns hold.
func (r Report) legend() []string {
	var lines []string
	switch {
	case r.Measure == MeasureExamined:
		lines = append(lines, "Each method counts its work in its own way, and the same on every machine.")
		lines = append(lines, describeShared(render.Map(r.Rows, func(row Row) setting { return setting{Workload: row.Workload} }))...)
	case slices.ContainsFunc(r.Rows, func(row Row) bool { return row.Runs > 0 }):
		line := r.timeLegend()
		if slices.ContainsFunc(r.Rows, func(row Row) bool { return row.Interval != nil }) {
			line += " ± its 95% interval"
		}
		if slices.ContainsFunc(r.Rows, func(row Row) bool { return row.Ratio != 0 }) {
			line += "; ratio to " + cmp.Or(string(r.Baseline), "the fastest")
			short := where(r.Rows, func(row Row) bool { return row.timedAs != "" })
			if len(groupBy(short, func(row Row) Looping { return row.timedAs })) > 1 {
				line += ", but never between solves that were timed in different ways"
			}
		}
		lines = append(lines, line+".")
		lines = append(lines, describeShared(render.Map(r.Rows, Row.setting))...)
	}
	if r.statesCheckOnce() {
		lines = append(lines, "Every answer agrees with the published count.")
	}
	return lines
}

func (r Report) timeLegend() string {
	switch runs := r.commonRuns(); runs {
	case 0:
		return r.Clock.title() + ", median"
	case 1:
		return r.Clock.title() + " of one run"
	default:
		return fmt.Sprintf("%s, median of %d runs", r.Clock.title(), runs)
	}
}

// phaseShares says where the time goes on the largest problem of each method that has phases.
func (r Report) phaseShares() []string {
	phased := where(r.Rows, r.hasPhases)
	return render.Map(groupBy(phased, func(row Row) solver.Name { return row.Method }), func(rows []Row) string {
		row := rows[len(rows)-1]
		shares := render.Map(row.Phases, func(p PhaseTime) string { return fmt.Sprintf("%.0f%% to %s", 100*p.Seconds/row.phaseTotal(), p.Phase) })
		return fmt.Sprintf("The time of %s is %s.", row.Workload, strings.Join(shares, " and "))
	})
}

// remarks explain the rows that are not plain results, once for each cause.
func (r Report) remarks() []string {
	var lines []string
	for _, rows := range groupBy(r.Rows, Row.remark) {
		var jobs []store.JobID
		for _, row := range rows {
			jobs = append(jobs, row.Jobs...)
		}
		slices.Sort(jobs)
		noun := "Job"
		if len(jobs) > 1 {
			noun = "Jobs"
		}
		if remark := rows[0].remark(); remark != "" {
			lines = append(lines, strings.Split(fmt.Sprintf("%s %s: %s", noun, abbreviate(jobs), remark), "\n")...)
		}
	}
	return lines
}

func (r Row) remark() string {
	switch {
	case r.Check == store.Disputed:
		return fmt.Sprintf("the answer of %s is DISPUTED: %s.", r.Workload, r.dispute)
	case r.Cause != "":
		return fmt.Sprintf("%s (%s).", r.State, FirstLine(r.Cause)) + strings.TrimPrefix(r.Cause, FirstLine(r.Cause))
	case r.RecountOf != 0:
		return fmt.Sprintf("a recount of job %d.", r.RecountOf)
	case r.Mixed:
		return "its shards ran on different kinds of machine, kernels or builds, so its time is not compared with any other."
	case r.Timeouts > 0 && r.Timeouts < r.Runs:
		return fmt.Sprintf("%d of the %d runs of %s timed out, and rank as the slowest.", r.Timeouts, r.Runs, r.Workload)
	default:
		return ""
	}
}

func (r Report) growthSection() render.Section {
	if len(r.Growth) == 0 || r.Measure != MeasureTime {
		return render.Section{}
	}
	settingOf := func(g Growth) setting { return setting{Workload{Method: g.Method, Goal: g.Goal}, g.Conditions} }
	fields := []render.Field[Growth]{render.Left("method", func(g Growth) string { return string(g.Method) })}
	fields = append(fields, render.Within(settingOf, propertyFields(varying(allProperties, render.Map(r.Growth, settingOf)))...)...)
	fields = append(fields,
		render.Right("factor per N", func(g Growth) string { return times(g.Factor) }),
		render.Left("over N", func(g Growth) string { return fmt.Sprintf("%d-%d", g.FromN, g.ToN) }).AsMinor(),
	)
	prediction := func(title string, step int) render.Field[Growth] {
		return render.Left(title, func(g Growth) string {
			return fmt.Sprintf("N = %d: %s", g.Predictions[step].N, render.Seconds(g.Predictions[step].Seconds))
		})
	}
	fields = append(fields, prediction("predicts", 0), prediction("", predictedSizes-1).AsMinor())
	return render.Section{Table: render.Tabulate(r.Growth, fields), Notes: []string{"The factor itself grows with N, so these predictions tend to be too low."}}
}
