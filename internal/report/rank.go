package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/plot"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A Grade is what a method's answers come to.
type Grade string

// The grades, in the order of their ranks.
const (
	// GradeRight means that it finished something, and nothing was wrong or failed. It may have timed out on a larger board.
	GradeRight Grade = "right"
	// GradeUnchecked is the same, but nothing confirms one of its counts.
	GradeUnchecked  Grade = "unchecked"
	GradeUnfinished Grade = "unfinished"
	GradeTimedOut   Grade = "timed out"
	GradeFailed     Grade = "failed"
	GradeWrong      Grade = "wrong"
)

var grades = []Grade{GradeRight, GradeUnchecked, GradeUnfinished, GradeTimedOut, GradeFailed, GradeWrong}

// A Ranking is a report with a row for each method, and a column for each problem.
type Ranking struct {
	Scope      string          `json:"scope,omitempty"`
	Conclusion string          `json:"conclusion,omitempty"`
	Clock      Clock           `json:"time"`
	Columns    []string        `json:"columns"`
	Rows       []Placing       `json:"rows"`
	Warnings   []render.Advice `json:"warnings,omitempty"`

	report Report
}

// A Placing is one method's row. Only its latest batch counts, since a program may have been edited.
type Placing struct {
	Rank    int         `json:"rank"`
	Method  solver.Name `json:"method"`
	Verdict Grade       `json:"verdict"`
	// Cause is the first thing that was wrong, or else that failed, timed out or is unchecked.
	Cause string `json:"cause,omitempty"`
	// Seconds are medians, by column. Missing says why a column that has jobs has no time.
	Seconds map[string]float64 `json:"median_seconds"`
	Missing map[string]string  `json:"missing,omitempty"`

	cells map[string]Row
	// largest is the last problem that it finished.
	largest Row
}

// Rank puts the right methods first, by the largest N that they finished and then by their time there.
func (r Report) Rank() Ranking {
	ranking := Ranking{Scope: r.Scope, Clock: r.Clock, Columns: []string{}, Rows: []Placing{}, Warnings: r.Warnings, report: r}
	rows := where(r.Rows, func(row Row) bool { return row.RecountOf == 0 })
	for _, same := range groupBy(rows, Row.columnName) {
		ranking.Columns = append(ranking.Columns, same[0].columnName())
	}
	for _, own := range groupBy(rows, func(row Row) solver.Name { return row.Method }) {
		ranking.Rows = append(ranking.Rows, placingOf(own))
	}
	slices.SortStableFunc(ranking.Rows, func(a, b Placing) int {
		return cmp.Or(slices.Index(grades, a.Verdict)-slices.Index(grades, b.Verdict),
			b.largest.N-a.largest.N, len(b.Seconds)-len(a.Seconds), cmp.Compare(a.largest.atLeast(), b.largest.atLeast()))
	})
	for i := range ranking.Rows {
		ranking.Rows[i].Rank = i + 1
	}
	ranking.Conclusion = ranking.conclusion()
	return ranking
}

func (r Row) columnName() string {
	return cmp.Or(r.boardName(), fmt.Sprint("N=", r.N)) + r.task().details()
}

// grade is that of the row alone.
func (r Row) grade() Grade {
	switch {
	case r.Check == store.Disputed:
		return GradeWrong
	case r.State == store.JobFailed:
		return GradeFailed
	case r.Median != nil && r.claimsCount() && !r.confirmed():
		return GradeUnchecked
	case r.Median != nil:
		return GradeRight
	case r.Timeouts > 0 || r.State == store.JobSkipped:
		return GradeTimedOut
	default:
		return GradeUnfinished
	}
}

// confirmed does not let programs vouch for each other, since one may be a copy of another.
func (r Row) confirmed() bool {
	return r.Check == store.Published || r.Check == store.Agreed && !r.Program
}

// claimsCount is false of an answer that its verified boards prove: a first solution, or a list that was cut short.
func (r Row) claimsCount() bool {
	if r.Solutions.Absent() {
		return r.Goal == solver.GoalCount
	}
	return r.Goal != solver.GoalFirst || r.Solutions.Int().Sign() == 0
}

func worseGrade(a, b Row) int {
	return slices.Index(grades, a.grade()) - slices.Index(grades, b.grade())
}

func placingOf(rows []Row) Placing {
	p := Placing{Method: rows[0].Method, Seconds: map[string]float64{}, Missing: map[string]string{}, cells: map[string]Row{}}
	var counted, finished []Row
	latest := slices.Max(render.Map(rows, func(row Row) store.BatchID { return row.lastBatch }))
	for _, same := range groupBy(where(rows, func(row Row) bool { return row.lastBatch == latest }), Row.columnName) {
		row := slices.MaxFunc(same, worseGrade)
		counted = append(counted, row)
		p.cells[row.columnName()] = row
		if row.grade() == GradeRight || row.grade() == GradeUnchecked {
			finished = append(finished, row)
			p.Seconds[row.columnName()], p.largest = *row.Median, row
		} else {
			p.Missing[row.columnName()] = string(row.grade())
		}
	}
	worst := slices.MaxFunc(counted, worseGrade)
	p.Verdict = worst.grade()
	switch p.Verdict {
	case GradeWrong:
		p.Cause = fmt.Sprintf("at N = %d: %s", worst.N, worst.dispute)
	case GradeFailed:
		p.Cause = strings.TrimPrefix(worst.Cause, string(p.Method)+" ")
	case GradeTimedOut:
		p.Cause = cmp.Or(worst.Cause, fmt.Sprintf("at N = %d: it took more than %s", worst.N, render.Seconds(worst.MoreThan)))
		if len(finished) > 0 {
			p.Verdict = slices.MaxFunc(finished, worseGrade).grade()
		}
	case GradeUnchecked:
		p.Cause = fmt.Sprintf("at N = %d: nothing confirms its count", worst.N)
	default:
	}
	return p
}

func (r Ranking) conclusion() string {
	right := where(r.Rows, func(p Placing) bool { return p.Verdict == GradeRight })
	if len(r.Rows) == 0 {
		return ""
	}
	if len(right) == 0 {
		return "No method here is known to be right."
	}
	best := right[0].largest
	return fmt.Sprintf("%s is first, with %s of %s at N = %d. Right: %d of %s.",
		best.Method, best.Timing, r.Clock.noun(), best.N, len(right), render.Counted(len(r.Rows), "method"))
}

var gradeStyles = map[string]render.Style{
	string(GradeRight): render.Good, string(GradeUnchecked): render.Warning, string(GradeTimedOut): render.Warning,
	string(GradeFailed): render.Bad, string(GradeWrong): render.Bad,
}

func (r Ranking) fields(timeOf func(Row) string) []render.Field[Placing] {
	fields := []render.Field[Placing]{
		render.Right("rank", func(p Placing) string { return render.Int(p.Rank) }),
		render.Left("method", func(p Placing) string { return string(p.Method) }),
		render.Left("verdict", func(p Placing) string { return string(p.Verdict) }).Styled(gradeStyles),
	}
	for _, column := range r.Columns {
		fields = append(fields, render.Right(column, func(p Placing) string {
			if _, timed := p.Seconds[column]; timed {
				return timeOf(p.cells[column])
			}
			return p.Missing[column]
		}))
	}
	return fields
}

// Sections lays the ranking out for people.
func (r Ranking) Sections() []render.Section {
	if len(r.Rows) == 0 {
		return r.report.Sections()
	}
	var causes []string
	for _, p := range where(r.Rows, func(p Placing) bool { return p.Cause != "" }) {
		causes = append(causes, strings.Split(fmt.Sprintf("%d. %s, %s", p.Rank, p.Method, p.Cause), "\n")...)
	}
	table := render.Tabulate(r.Rows, r.fields(r.report.bothTimes))
	legend := append([]string{r.report.timeLegend() + "."}, describeShared(render.Map(r.report.Rows, Row.setting))...)
	return []render.Section{{Conclusion: r.Conclusion, Heading: r.Scope, Table: table, Notes: causes}, {Notes: legend, Advice: r.Warnings}}
}

// WriteCSV implements [Result].
func (r Ranking) WriteCSV(w io.Writer) error {
	fields := r.fields(func(row Row) string { return exact(*row.Median) })
	cause := render.Left("cause", func(p Placing) string { return FirstLine(p.Cause) })
	return render.WriteCSV(w, r.Rows, append(fields, cause, clockRecord[Placing](r.Clock)))
}

// Plot implements [Plotter]. It is the report's.
func (r Ranking) Plot() plot.Plot { return r.report.Plot() }

// Unfinished is true if the report is.
func (r Ranking) Unfinished() bool { return r.report.Unfinished() }

// Disputed reports whether any answer that counts is disputed.
func (r Ranking) Disputed() bool {
	return slices.ContainsFunc(r.Rows, func(p Placing) bool { return p.Verdict == GradeWrong })
}
