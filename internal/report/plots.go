package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/plot"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// whyNotDrawable is empty for a row that has a value of the report's measure, which may be set beside others.
func (r Report) whyNotDrawable(row Row) string {
	switch {
	case row.Check == store.Disputed:
		return string(store.Disputed)
	case r.Measure == MeasureExamined && row.counted():
		return ""
	case !row.isTiming():
		return whyNotCompared(row.RecountOf, row.Mixed)
	case r.Measure == MeasureTime && row.Runs > 0:
		return ""
	case row.State == store.JobDone:
		return "not counted"
	default:
		return row.answer()
	}
}

func (r Report) drawable(row Row) bool { return r.whyNotDrawable(row) == "" }

// newPlot keeps the first few panels, so that a wide selection cannot make a picture that nothing can open.
func newPlot(panels []plot.Panel, omissions []render.Advice) plot.Plot {
	const mostPanels = 8
	kept := min(len(panels), mostPanels)
	titles := render.Map(panels[kept:], func(panel plot.Panel) string { return panel.Title })
	problem := fmt.Sprintf("Not drawn, since a plot has at most %d panels", mostPanels)
	omissions = append(omissions, warn(problem, titles, "Narrow the filters.")...)
	return plot.Plot{Panels: panels[:kept], Omissions: render.Map(texts(omissions), render.Printable)}
}

func (t Timing) pointAt(place float64) plot.Point {
	point := plot.Point{Place: place, Value: t.atLeast(), TimedOut: t.Median == nil}
	if t.Interval != nil {
		point.Low, point.High = t.Interval.Low, t.Interval.High
	}
	return point
}

// Plot draws each series over time, with a line at each step.
func (h History) Plot() plot.Plot {
	var panels []plot.Panel
	for _, line := range h.Series {
		points := render.Map(line.Points, func(p Point) plot.Point { return p.pointAt(plot.Instant(p.At)) })
		panel := plot.Panel{
			Title: render.Printable(line.title(h.Clock)), Across: plot.Axis{IsTime: true}, Word: render.Seconds,
			Curves: []plot.Curve{{Name: "median of a batch", Points: points}},
		}
		for _, point := range where(line.Points, Point.hasStep) {
			name := point.Step.String()
			if slices.ContainsFunc(point.Step.Differences, func(d Difference) bool { return d.New == point.Build }) {
				name += " at " + render.Printable(point.Build)
			}
			panel.Rules = append(panel.Rules, plot.Rule{Name: name, Place: plot.Instant(point.At)})
		}
		panels = append(panels, panel)
	}
	return newPlot(panels, h.omissions)
}

// Plot draws the measure against N on a log scale, custom boards side by side in
// a panel of their own and, for each method that has phases, how its time splits.
func (r Report) Plot() plot.Plot {
	var omissions []render.Advice
	shown := r.ShownRows()
	for _, rows := range groupBy(shown, r.whyNotDrawable) {
		if reason := r.whyNotDrawable(rows[0]); reason != "" {
			omissions = append(omissions, render.Advise("Not drawn (%s): %s.", reason, nameByMethod(rows)))
		}
	}
	rows := where(shown, r.drawable)
	differing := varying(allProperties, render.Map(rows, Row.setting))
	var panels, splits []plot.Panel
	for _, kind := range groupBy(rows, func(row Row) bool { return row.Board != "" }) {
		panels = append(panels, r.mainPanel(kind, rows, differing))
		for _, curve := range groupBy(where(kind, r.hasPhases), Row.curve) {
			splits = append(splits, splitPanel(curveName(curve[0].curve(), differing), curve))
		}
	}
	return newPlot(append(panels, splits...), omissions)
}

// nameByMethod names every method among the rows, with the range of its sizes.
func nameByMethod(rows []Row) string {
	var names []string
	for _, own := range groupBy(rows, func(row Row) solver.Name { return row.Method }) {
		name := own[0].Workload.String()
		if len(own) > 1 {
			name = fmt.Sprintf("%s in %d rows from N = %d to %d", own[0].Method, len(own), own[0].N, own[len(own)-1].N)
		}
		names = append(names, name)
	}
	return strings.Join(names, "; ")
}

// mainPanel draws some of all the rows. A curve has the same colour in every panel.
func (r Report) mainPanel(rows, all []Row, differing []property) plot.Panel {
	panel := plot.Panel{Title: r.Clock.title() + " of one solve, median on a log scale", Word: render.Seconds, LogScale: true}
	if r.Measure == MeasureExamined {
		panel.Title, panel.Word = "Work done in one solve, on a log scale", plot.PowerOfTen
	} else if cpus := cpuProperty.values(render.Map(all, Row.setting)); len(cpus) == 1 {
		panel.Title += ": " + render.Printable(cpus[0])
	}
	panel.Across.Title = "N"
	placeOf := func(row Row) float64 { return float64(row.N) }
	if rows[0].Board != "" {
		panel.Across, placeOf = sideBySide(rows)
	}
	curves := render.Map(groupBy(all, Row.curve), func(curve []Row) setting { return curve[0].curve() })
	for _, own := range groupBy(rows, Row.curve) {
		curve := plot.Curve{Name: curveName(own[0].curve(), differing), Colour: slices.Index(curves, own[0].curve())}
		if r.Measure == MeasureExamined {
			curve.Name += ": " + own[0].Examines
		}
		for _, row := range own {
			if r.Measure == MeasureExamined {
				examined, _ := row.Examined.Int().Float64()
				row.Timing = Timing{Median: &examined}
			}
			curve.Points = append(curve.Points, row.pointAt(placeOf(row)))
		}
		panel.Curves = append(panel.Curves, curve)
	}
	return panel
}

func curveName(s setting, differing []property) string {
	parts := []string{string(s.Method)}
	for _, p := range slices.Concat(partProperties, differing) {
		if p.value(s) != "" {
			parts = append(parts, fmt.Sprintf(p.phrase, p.value(s)))
		}
	}
	return render.Printable(strings.Join(parts, ", "))
}

// sideBySide gives each problem a place of its own.
func sideBySide(rows []Row) (axis plot.Axis, placeOf func(Row) float64) {
	axis.Title = "N"
	if rows[0].Board != "" {
		axis.Title = "board"
	}
	places := map[store.ProblemID]float64{}
	for i, same := range groupBy(rows, func(row Row) store.ProblemID { return row.Problem }) {
		places[same[0].Problem] = float64(i)
		axis.Names = append(axis.Names, render.Printable(cmp.Or(same[0].boardName(), render.Int(same[0].N))))
	}
	return axis, func(row Row) float64 { return places[row.Problem] }
}

func (r Report) hasPhases(row Row) bool { return r.Measure == MeasureTime && row.phaseTotal() > 0 }

func (r Row) phaseTotal() float64 {
	total := 0.0
	for _, phase := range r.Phases {
		total += phase.Seconds
	}
	return total
}

// splitPanel stacks each row's phases to 100%.
func splitPanel(name string, rows []Row) plot.Panel {
	panel := plot.Panel{Title: "Where the time goes: " + name}
	panel.Across, _ = sideBySide(rows)
	panel.Word = func(share float64) string { return fmt.Sprintf("%.0f%%", share) }
	for i, phase := range rows[0].Phases {
		shares := render.Map(rows, func(row Row) plot.Point {
			at := slices.IndexFunc(row.Phases, func(other PhaseTime) bool { return other.Phase == phase.Phase })
			if at < 0 {
				return plot.Point{}
			}
			return plot.Point{Value: 100 * row.Phases[at].Seconds / row.phaseTotal()}
		})
		panel.Shares = append(panel.Shares, plot.Curve{Name: render.Printable(string(phase.Phase)), Colour: i, Points: shares})
	}
	return panel
}
