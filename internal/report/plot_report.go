package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/nqueens-batch/queens/internal/render"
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

// Plot draws the measure against N on a log scale, custom boards side by side in
// a panel of their own and, for each method that has phases, how its time splits.
func (r Report) Plot() Plot {
	var omissions []string
	shown := r.ShownRows()
	for _, rows := range groupBy(shown, r.whyNotDrawable) {
		if reason := r.whyNotDrawable(rows[0]); reason != "" {
			omissions = append(omissions, texts(warn("Not drawn ("+reason+")", render.Map(rows, func(row Row) string { return row.Workload.String() }), ""))...)
		}
	}
	rows := where(shown, r.drawable)
	differing := varying(allProperties, render.Map(rows, Row.setting))
	var panels, splits []panelMaker
	for _, kind := range groupBy(rows, func(row Row) bool { return row.Board != "" }) {
		panels = append(panels, panelMaker{make: func(layout Layout) (*panel, error) { return r.mainPanel(layout, kind, rows, differing) }})
		for _, curve := range groupBy(where(kind, func(row Row) bool { return r.Measure == MeasureTime && row.phaseTotal() > 0 }), Row.curve) {
			name := curveName(curve[0].curve(), differing)
			splits = append(splits, panelMaker{"the phases of " + name, func(layout Layout) (*panel, error) { return splitPanel(layout, name, curve) }})
		}
	}
	return newPlot(append(panels, splits...), omissions)
}

// mainPanel draws some of all the rows. A curve has the same colour in every panel.
func (r Report) mainPanel(layout Layout, rows, all []Row, differing []property) (*panel, error) {
	// The title names the vertical axis, since gonum misplaces the label of a logarithmic one.
	title, word, valueOf := r.Clock.title()+" of one solve, median on a log scale", render.Seconds, func(row Row) Timing { return row.Timing }
	if r.Measure == MeasureExamined {
		title, word, valueOf = "Work done in one solve, on a log scale", powerOfTen, func(row Row) Timing {
			examined, _ := row.Examined.Int().Float64()
			return Timing{Median: &examined}
		}
	} else if cpus := cpuProperty.values(render.Map(all, Row.setting)); len(cpus) == 1 {
		title += ": " + cpus[0]
	}
	across := axisOf(layout, rows)
	p := newPanel(layout, title, across.title)
	p.unordered = rows[0].Board != ""
	curves := render.Map(groupBy(all, Row.curve), func(curve []Row) setting { return curve[0].curve() })
	zeroAt := heightOfZero(render.Map(rows, valueOf))
	for _, curve := range groupBy(rows, Row.curve) {
		name := curveName(curve[0].curve(), differing) + render.If(r.Measure == MeasureExamined, ": "+curve[0].Examines)
		if err := p.addTrace(slices.Index(curves, curve[0].curve()), trace{name, render.Map(curve, across.place), render.Map(curve, valueOf)}, zeroAt); err != nil {
			return nil, err
		}
	}
	useLogScale(&p.Y, marksUp, func(value float64) string {
		switch {
		case value < 2*zeroAt:
			return "0"
		case !slices.ContainsFunc(rows, func(row Row) bool { return valueOf(row).atLeast() > 0 }):
			return ""
		default:
			return word(value)
		}
	})
	across.mark(&p.X)
	return p, nil
}

// heightOfZero is a little above the power of ten that lies a whole step under every other value.
func heightOfZero(timings []Timing) float64 {
	least := math.Inf(1)
	for _, timing := range timings {
		if in := timing.Interval; in != nil && in.Low > 0 {
			least = min(least, in.Low)
		} else if timing.atLeast() > 0 {
			least = min(least, timing.atLeast())
		}
	}
	if math.IsInf(least, 1) {
		least = 1
	}
	return 1.001 * math.Pow(10, math.Floor(math.Log10(least))-1)
}

func curveName(s setting, differing []property) string {
	parts := []string{string(s.Method), shared(partProperties, []setting{s})}
	for _, p := range differing {
		parts = append(parts, render.If(p.value(s) != "", fmt.Sprintf(p.phrase, p.value(s))))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

func (r Row) problemName() string { return cmp.Or(r.boardName(), render.Int(r.N)) }

// A problemAxis lays problems out: by N, or side by side if they are named boards.
type problemAxis struct {
	title string
	place func(Row) float64
	mark  func(*plot.Axis)
}

func axisOf(layout Layout, rows []Row) problemAxis {
	if rows[0].Board != "" {
		return sideBySide(layout, rows)
	}
	return problemAxis{"N", func(row Row) float64 { return float64(row.N) }, func(axis *plot.Axis) {
		const widestLinearSpan = 100
		if axis.Max/axis.Min >= widestLinearSpan {
			useLogScale(axis, layout.marks/2, powerOfTen)
			return
		}
		axis.Min, axis.Max, axis.Tick.Marker = axis.Min-0.5, axis.Max+0.5, labelled(layout.marks, wholeNumber)
	}}
}

func sideBySide(layout Layout, rows []Row) problemAxis {
	const longestLevelName = 4
	mostMarks := 2 * layout.marks
	places := map[store.ProblemID]float64{}
	problems := groupBy(rows, func(row Row) store.ProblemID { return row.Problem })
	var ticks plot.ConstantTicks
	for i, problem := range problems {
		places[problem[0].Problem] = float64(i)
		if i%(len(problems)/mostMarks+1) == 0 {
			ticks = append(ticks, plot.Tick{Value: float64(i), Label: shortened(render.Printable(problem[0].problemName()))})
		}
	}
	title := "N"
	if rows[0].Board != "" {
		title = "board"
	}
	return problemAxis{title, func(row Row) float64 { return places[row.Problem] }, func(axis *plot.Axis) {
		axis.Min, axis.Max, axis.Tick.Marker = -0.5, float64(len(problems))-0.5, ticks
		if slices.ContainsFunc(ticks, func(tick plot.Tick) bool { return len(tick.Label) > longestLevelName }) {
			axis.Tick.Label.Rotation, axis.Tick.Label.XAlign, axis.Tick.Label.YAlign = 0.6, draw.XRight, draw.YCenter
		}
	}}
}

// shortened drops the middle of a long name, since names often differ only at one end.
func shortened(name string) string {
	const kept = 10
	if letters := []rune(name); len(letters) > 2*kept+1 {
		return string(letters[:kept]) + "…" + string(letters[len(letters)-kept:])
	}
	return name
}

func (r Row) phaseTotal() float64 {
	total := 0.0
	for _, phase := range r.Phases {
		total += phase.Seconds
	}
	return total
}

// splitPanel stacks each row's phases to 100%.
func splitPanel(layout Layout, name string, rows []Row) (*panel, error) {
	across := sideBySide(layout, rows)
	p := newPanel(layout, "Where the time goes: "+name, across.title)
	var beneath *plotter.BarChart
	for i, phase := range rows[0].Phases {
		shares := render.Map(rows, func(row Row) float64 {
			at := slices.IndexFunc(row.Phases, func(other PhaseTime) bool { return other.Phase == phase.Phase })
			if at < 0 {
				return 0
			}
			return 100 * row.Phases[at].Seconds / row.phaseTotal()
		})
		bars, err := plotter.NewBarChart(plotter.Values(shares), min(vg.Centimeter, layout.width/2/vg.Length(len(rows))))
		if err != nil {
			return nil, err
		}
		// From the palette's far end, which the methods above rarely reach.
		bars.Color, bars.LineStyle.Width = colourOf(len(palette)-3+i), 0
		if beneath != nil {
			bars.StackOn(beneath)
		}
		beneath = bars
		p.Add(bars)
		p.explain(string(phase.Phase), bars)
	}
	p.Y.Min, p.Y.Max = 0, 100
	p.Y.Tick.Marker = labelled(marksUp, func(share float64) string { return wholeNumber(share) + "%" })
	across.mark(&p.X)
	return p, nil
}
