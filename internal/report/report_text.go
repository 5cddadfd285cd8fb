package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// WriteText sets the report for a terminal.
func (r Report) WriteText(w io.Writer) error { return writeText(w, r.Sections()) }

// Sections lays the report out for people.
func (r Report) Sections() []Section {
	if len(r.Rows) == 0 {
		return []Section{{Heading: r.Scope, Notes: r.Warnings}}
	}
	return []Section{
		{Heading: r.Scope, Table: r.table(), Notes: slices.Concat(r.legend(), r.remarks())},
		r.growthSection(),
		{Notes: r.Warnings},
	}
}

func (r Row) subject() subject { return subject{r.Work, r.Conditions} }

func (r Report) table() Table {
	fields := within(Row.subject, namingFields(mapped(r.Rows, Row.subject))...)
	fields = append(fields,
		right("solutions", Row.answer),
		right("subtotal", func(row Row) string { return row.Subtotal.String() }),
		right("unique", func(row Row) string { return row.Unique.String() }),
		left("check", func(row Row) string { return checkText(row.Solutions, row.Check) }),
		right(cmp.Or(when(r.commonRuns() == 1, "time"), "median"), func(row Row) string { return row.Timing.String() }),
		right("", Row.spreadText),
	)
	if r.commonRuns() == 0 {
		fields = append(fields, right("runs", func(row Row) string { return unlessZero(int64(row.Runs)) }))
	}
	fields = append(fields,
		right("ratio", func(row Row) string { return times(row.Ratio) }),
		left("note", func(row Row) string { return cmp.Or(when(row.RecountOf != 0, "recount"), when(row.Mixed, "mixed")) }),
		right("examined", func(row Row) string { return row.Examined.String() }),
	)
	for _, rows := range groupBy(r.Rows, Row.phaseNames) {
		names := rows[0].phaseNames()
		fields = append(fields, right(names, func(row Row) string { return when(row.phaseNames() == names, row.phaseTimes()) }))
	}
	return tabulate(r.Rows, append(fields, left("jobs", func(row Row) string { return abbreviate(row.Jobs) })))
}

// commonRuns is the number of runs that every timed row has, or 0 if they differ.
func (r Report) commonRuns() int {
	runs := 0
	for _, row := range r.Rows {
		if runs = cmp.Or(runs, row.Runs); row.Runs != 0 && row.Runs != runs {
			return 0
		}
	}
	return runs
}

func (r Row) answer() string {
	switch {
	case r.State == store.JobTimeout:
		return "timed out"
	case r.State != store.JobDone:
		return string(r.State)
	case r.Solutions.IsZero():
		return cmp.Or(when(r.Limit != 0, "cut short"), "partial")
	case r.Goal != solver.GoalFirst:
		return r.Solutions.String()
	case r.Solutions.Int().Sign() > 0:
		return "found"
	default:
		return "none"
	}
}

// checkText is blank where there is no whole answer to check, unless a recount disputes a part.
func checkText(solutions store.Count, check store.Check) string {
	return when(!solutions.IsZero() || check == store.Disputed, string(check))
}

func (r Row) phaseNames() string {
	return strings.Join(mapped(r.Phases, func(p PhaseTime) string { return string(p.Phase) }), " + ")
}

func (r Row) phaseTimes() string {
	return strings.Join(mapped(r.Phases, func(p PhaseTime) string { return fmt.Sprintf("%7s", Seconds(p.Seconds)) }), " + ")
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
		if common := shared(allFacets, mapped(r.Rows, Row.subject)); common != "" {
			lines = append(lines, "Measured with "+common+".")
		}
	}
	var examined []string
	for _, row := range r.Rows {
		if phrase := fmt.Sprintf("%s by %s", row.Examines, row.Method); row.Examines != "" && !slices.Contains(examined, phrase) {
			examined = append(examined, phrase)
		}
	}
	if len(examined) > 0 {
		lines = append(lines, "Work: "+strings.Join(examined, ", ")+".")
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
			lines = append(lines, fmt.Sprintf("Job%s %s: %s", when(len(jobs) > 1, "s"), abbreviate(jobs), remark))
		}
	}
	return lines
}

func (r Row) remark() string {
	switch {
	case r.Check == store.Disputed:
		return fmt.Sprintf("DISPUTED: the answer of %s conflicts with the published count, another job's or a recount.", r.Work)
	case r.Cause != "":
		return fmt.Sprintf("%s (%s).", r.State, r.Cause)
	case r.RecountOf != 0:
		return fmt.Sprintf("a recount of job %d.", r.RecountOf)
	case r.Mixed:
		return "mixed: shards ran on unlike machines, kernels or builds, so the time is compared with no other."
	case r.Timeouts > 0 && r.Timeouts < r.Runs:
		return fmt.Sprintf("%d of the %d runs of %s timed out, and rank as the slowest.", r.Timeouts, r.Runs, r.Work)
	default:
		return ""
	}
}

func (r Report) growthSection() Section {
	if len(r.Growth) == 0 {
		return Section{}
	}
	subjectOf := func(g Growth) subject { return subject{Work{Method: g.Method, Goal: g.Goal}, g.Conditions} }
	fields := []field[Growth]{left("method", func(g Growth) string { return string(g.Method) })}
	fields = append(fields, within(subjectOf, facetFields(varying(allFacets, mapped(r.Growth, subjectOf)))...)...)
	fields = append(fields,
		right("each step of N", func(g Growth) string { return times(g.Factor) }),
		left("over N", func(g Growth) string { return fmt.Sprintf("%d-%d", g.FromN, g.ToN) }),
	)
	for step := range predictedSizes {
		fields = append(fields, left(when(step == 0, "predicts"), func(g Growth) string {
			return fmt.Sprintf("N = %d: %s", g.Predictions[step].N, Seconds(g.Predictions[step].Seconds))
		}))
	}
	return Section{Table: tabulate(r.Growth, fields), Notes: []string{"Growth quickens with N, so predictions tend to fall short."}}
}
