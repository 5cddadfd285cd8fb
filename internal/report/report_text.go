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

// Sections lays the report out for people.
func (r Report) Sections() []render.Section {
	if len(r.Rows) == 0 {
		return []render.Section{{Heading: r.Scope, Notes: r.Warnings}}
	}
	return []render.Section{
		{Heading: r.Scope, Table: r.table(), Notes: slices.Concat(r.legend(), r.remarks())},
		r.growthSection(),
		{Notes: r.Warnings},
	}
}

func (r Row) setting() setting { return setting{r.Workload, r.Conditions} }

func (r Report) table() render.Table {
	fields := namingFields(r.Rows, Row.setting)
	timeTitle := "median"
	if r.commonRuns() == 1 {
		timeTitle = "time"
	}
	fields = append(fields,
		render.Right("solutions", Row.answer),
		render.Right("subtotal", func(row Row) string { return row.Subtotal.String() }),
		render.Right("unique", func(row Row) string { return row.Unique.String() }),
		render.Left("check", func(row Row) string { return checkText(row.Solutions, row.Check) }),
		render.Right(timeTitle, func(row Row) string { return row.Timing.String() }),
		render.Right("", Row.spreadText),
	)
	if r.commonRuns() == 0 {
		fields = append(fields, render.Right("runs", func(row Row) string { return render.UnlessZero(row.Runs) }))
	}
	fields = append(fields,
		render.Right("ratio", func(row Row) string { return times(row.Ratio) }),
		render.Left("note", func(row Row) string { return whyNotCompared(row.RecountOf, row.Mixed) }),
		render.Right("examined", func(row Row) string { return row.Examined.String() }),
	)
	for _, rows := range groupBy(r.Rows, Row.phaseNames) {
		names := rows[0].phaseNames()
		fields = append(fields, render.Right(names, func(row Row) string { return render.If(row.phaseNames() == names, row.phaseTimes()) }))
	}
	return render.Tabulate(r.Rows, append(fields, render.Left("jobs", func(row Row) string { return abbreviate(row.Jobs) })))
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
		return "timed out"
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
	return render.If(mixed, "mixed")
}

// checkText is blank where there is no whole answer to check, unless a recount disputes a part.
func checkText(solutions store.Count, check store.Check) string {
	return render.If(!solutions.Absent() || check == store.Disputed, string(check))
}

func (r Row) phaseNames() string {
	return strings.Join(render.Map(r.Phases, func(p PhaseTime) string { return string(p.Phase) }), " + ")
}

func (r Row) phaseTimes() string {
	return strings.Join(render.Map(r.Phases, func(p PhaseTime) string { return fmt.Sprintf("%7s", render.Seconds(p.Seconds)) }), " + ")
}

// legend says what the columns hold.
func (r Report) legend() []string {
	var lines []string
	if slices.ContainsFunc(r.Rows, func(row Row) bool { return row.Runs > 0 }) {
		line := r.Clock.title()
		if runs := r.commonRuns(); runs > 1 {
			line += fmt.Sprintf(", median of %d runs", runs)
		}
		if slices.ContainsFunc(r.Rows, func(row Row) bool { return row.Interval != nil }) {
			line += " ± its 95% interval"
		}
		if slices.ContainsFunc(r.Rows, func(row Row) bool { return row.Ratio != 0 }) {
			line += "; ratio to " + cmp.Or(string(r.Baseline), "the fastest")
		}
		lines = append(lines, line+".")
		lines = append(lines, describeShared(render.Map(r.Rows, Row.setting))...)
	}
	byMethod := groupBy(where(r.Rows, func(row Row) bool { return row.Examines != "" }), func(row Row) solver.Name { return row.Method })
	examined := render.Map(byMethod, func(rows []Row) string { return fmt.Sprintf("%s by %s", rows[0].Examines, rows[0].Method) })
	if len(examined) > 0 {
		lines = append(lines, "The column \"examined\" counts "+strings.Join(examined, ", ")+".")
	}
	return lines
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
		if remark := rows[0].remark(); remark != "" {
			lines = append(lines, fmt.Sprintf("Job%s %s: %s", render.If(len(jobs) > 1, "s"), abbreviate(jobs), remark))
		}
	}
	return lines
}

func (r Row) remark() string {
	switch {
	case r.Check == store.Disputed:
		return fmt.Sprintf("the answer of %s is DISPUTED: %s.", r.Workload, r.dispute)
	case r.Cause != "":
		return fmt.Sprintf("%s (%s).", r.State, r.Cause)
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
	if len(r.Growth) == 0 {
		return render.Section{}
	}
	settingOf := func(g Growth) setting { return setting{Workload{Method: g.Method, Goal: g.Goal}, g.Conditions} }
	fields := []render.Field[Growth]{render.Left("method", func(g Growth) string { return string(g.Method) })}
	fields = append(fields, render.Within(settingOf, propertyFields(varying(allProperties, render.Map(r.Growth, settingOf)))...)...)
	fields = append(fields,
		render.Right("factor for each N", func(g Growth) string { return times(g.Factor) }),
		render.Left("over N", func(g Growth) string { return fmt.Sprintf("%d-%d", g.FromN, g.ToN) }),
	)
	for step := range predictedSizes {
		fields = append(fields, render.Left(render.If(step == 0, "predicts"), func(g Growth) string {
			return fmt.Sprintf("N = %d: %s", g.Predictions[step].N, render.Seconds(g.Predictions[step].Seconds))
		}))
	}
	return render.Section{Table: render.Tabulate(r.Growth, fields), Notes: []string{"The factor itself grows with N, so these predictions tend to be too low."}}
}
