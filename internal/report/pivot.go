package report

import (
	"cmp"
	"io"
	"maps"
	"slices"

	"github.com/nqueens-batch/queens/internal/plot"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A Pivot is a report with a row for each problem and goal, and a column for each method.
// A method whose rows differ in anything else, such as their build, has a column for each kind.
type Pivot struct {
	Scope      string          `json:"scope,omitempty"`
	Conclusion string          `json:"conclusion,omitempty"`
	Clock      Clock           `json:"time"`
	Measure    Measure         `json:"measure"`
	Columns    []string        `json:"columns"`
	Rows       []PivotRow      `json:"rows"`
	Warnings   []render.Advice `json:"warnings,omitempty"`

	report Report
}

// A PivotRow is one problem and goal. Its maps have an entry for each column that has a value.
type PivotRow struct {
	Problem store.ProblemID `json:"problem"`
	N       int             `json:"n"`
	Board   string          `json:"board,omitempty"`
	Goal    solver.Goal     `json:"goal"`
	// Seconds are medians. They are given if the measure is time, and otherwise Examined is.
	Seconds  map[string]float64     `json:"median_seconds,omitempty"`
	Examined map[string]store.Count `json:"examined,omitempty"`
	// Missing says why a column that has jobs has no value, as in "> 30 s" or "failed".
	Missing map[string]string `json:"missing,omitempty"`

	// rows are those that the cells come from.
	rows map[string]Row
}

// Pivot turns the report's methods into columns.
func (r Report) Pivot() Pivot {
	p := Pivot{
		Scope: r.Scope, Conclusion: r.Conclusion, Clock: r.Clock, Measure: r.Measure, Columns: []string{}, Rows: []PivotRow{}, Warnings: r.Warnings, report: r,
	}
	rows := r.ShownRows()
	withValues := where(rows, r.drawable)
	differing := where(varying(allProperties, render.Map(withValues, Row.setting)), func(p property) bool { return p.key != "goal" })
	columnsOf := map[solver.Name][]string{}
	for _, row := range withValues {
		if name := curveName(row.curve(), differing); !slices.Contains(columnsOf[row.Method], name) {
			columnsOf[row.Method] = append(columnsOf[row.Method], name)
		}
	}
	for _, method := range groupBy(rows, func(row Row) solver.Name { return row.Method }) {
		name := method[0].Method
		if columnsOf[name] == nil {
			columnsOf[name] = []string{string(name)}
		}
		p.Columns = append(p.Columns, columnsOf[name]...)
	}
	for _, problem := range groupBy(rows, func(row Row) Workload { return Workload{Problem: row.Problem, Goal: row.Goal} }) {
		first := problem[0]
		line := PivotRow{first.Problem, first.N, first.boardName(), first.Goal, map[string]float64{}, map[string]store.Count{}, map[string]string{}, map[string]Row{}}
		for _, row := range where(problem, r.drawable) {
			line.fill(curveName(row.curve(), differing), row, r.Measure)
		}
		for _, row := range problem {
			// A job that did not run has no conditions, and so is shown in its method's first column.
			if columns := columnsOf[row.Method]; !slices.ContainsFunc(columns, func(column string) bool { return line.rows[column].Jobs != nil }) {
				line.Missing[columns[0]], line.rows[columns[0]] = r.whyNotDrawable(row), row
			}
		}
		p.Rows = append(p.Rows, line)
	}
	return p
}

func (l PivotRow) fill(column string, row Row, measure Measure) {
	l.rows[column] = row
	switch {
	case measure == MeasureExamined:
		l.Examined[column] = row.Examined
	case row.Median == nil:
		l.Missing[column] = row.Timing.String()
	default:
		l.Seconds[column] = *row.Median
	}
}

// Fastest names the column with the least time. It is empty unless there are several times, which may all be compared.
func (l PivotRow) Fastest() string {
	timed := slices.Sorted(maps.Keys(l.Seconds))
	if len(timed) < 2 {
		return ""
	}
	fastest := slices.MinFunc(timed, func(a, b string) int { return cmp.Compare(l.Seconds[a], l.Seconds[b]) })
	if slices.ContainsFunc(timed, func(column string) bool { return !l.rows[column].timedLike(new(l.rows[fastest])) }) {
		return ""
	}
	return fastest
}

func (p Pivot) text(l PivotRow, column string) string {
	if _, timed := l.Seconds[column]; timed {
		return p.report.bothTimes(l.rows[column])
	}
	return cmp.Or(l.Examined[column].String(), l.Missing[column])
}

// record is a number, or else says whether the answer was wrong, failed or timed out.
func (l PivotRow) record(column string) string {
	if seconds, timed := l.Seconds[column]; timed {
		return exact(seconds)
	}
	if row := l.rows[column]; row.grade() != GradeRight && row.grade() != GradeUnfinished {
		return string(row.grade())
	}
	return l.Examined[column].String()
}

// fields names the problem, with that title for its size, and then gives each column's cell.
func (p Pivot) fields(sizeTitle string, cell func(PivotRow, string) string) []render.Field[PivotRow] {
	fields := []render.Field[PivotRow]{render.Right(sizeTitle, func(row PivotRow) string { return render.Int(row.N) })}
	if slices.ContainsFunc(p.Rows, func(row PivotRow) bool { return row.Board != "" }) {
		fields = append(fields, render.Left("board", func(row PivotRow) string { return row.Board }))
	}
	if slices.ContainsFunc(p.Rows, func(row PivotRow) bool { return row.Goal != p.Rows[0].Goal }) {
		fields = append(fields, render.Left("goal", func(row PivotRow) string { return string(row.Goal) }))
	}
	for _, column := range p.Columns {
		fields = append(fields, render.Right(column, func(row PivotRow) string { return cell(row, column) }))
	}
	return fields
}

// Sections lays the pivot out for people.
func (p Pivot) Sections() []render.Section {
	if len(p.Rows) == 0 {
		return p.report.Sections()
	}
	legend := append([]string{p.report.timeLegend() + "."}, describeShared(render.Map(p.report.Rows, Row.setting))...)
	if p.Measure == MeasureExamined {
		byMethod := groupBy(where(p.report.Rows, Row.counted), func(row Row) solver.Name { return row.Method })
		legend = render.Map(byMethod, func(rows []Row) string { return string(rows[0].Method) + " counts " + rows[0].Examines + "." })
	}
	return []render.Section{{
		Conclusion: p.Conclusion, Heading: p.Scope, Table: render.Tabulate(p.Rows, p.fields("N", p.text)),
		Notes: append(legend, p.report.remarks()...), Advice: p.Warnings,
	}}
}

// WriteCSV implements [Result].
func (p Pivot) WriteCSV(w io.Writer) error {
	return render.WriteCSV(w, p.Rows, p.fields("n", PivotRow.record))
}

// Plot implements [Plotter]. It is the report's.
func (p Pivot) Plot() plot.Plot { return p.report.Plot() }

// Unfinished is true if the report is.
func (p Pivot) Unfinished() bool { return p.report.Unfinished() }
