package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

// mostPanels keeps a wide selection from making a picture that nothing can open.
const mostPanels = 8

func (r Row) plottable() bool { return r.isTiming() && (r.comparable() || r.MoreThan > 0) }

// CanPlot implements [Plotter].
func (r Report) CanPlot() bool { return slices.ContainsFunc(r.Rows, Row.plottable) }

// WritePlot draws time against N on a log scale, custom boards side by side in
// a panel of their own and, for each method that has phases, how its time splits.
func (r Report) WritePlot(w io.Writer, image Image) error {
	rows := where(r.Rows, Row.plottable)
	differing := varying(allProperties, render.Map(rows, Row.setting))
	curves := render.Map(groupBy(rows, Row.curve), func(curve []Row) setting { return curve[0].curve() })

	// The title names the vertical axis, since gonum misplaces the label of a logarithmic one.
	title := r.Clock.title() + " of one solve, median on a log scale"
	if cpus := cpuProperty.values(render.Map(rows, Row.setting)); len(cpus) == 1 {
		title += ": " + cpus[0]
	}
	var panels, splits []*panel
	for _, kind := range groupBy(rows, func(row Row) bool { return row.Board != "" }) {
		across := axisOf(kind)
		times := newPanel(title, across.title, "")
		times.unordered = kind[0].Board != ""
		for _, curve := range groupBy(kind, Row.curve) {
			name := curveName(curve[0].curve(), differing)
			line := trace{name, render.Map(curve, across.place), render.Map(curve, func(row Row) Timing { return row.Timing })}
			if err := times.addTrace(slices.Index(curves, curve[0].curve()), line); err != nil {
				return err
			}
			phased := slices.DeleteFunc(curve, func(row Row) bool { return row.phaseTotal() == 0 })
			if len(phased) > 0 && len(splits) < mostPanels {
				split, err := splitPanel(name, phased)
				if err != nil {
					return err
				}
				splits = append(splits, split)
			}
		}
		useLogScale(&times.Y, render.Seconds)
		across.mark(&times.X)
		panels = append(panels, times)
	}
	panels = append(panels, splits...)
	return writePanels(w, image, panels[:min(len(panels), mostPanels)])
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

func axisOf(rows []Row) problemAxis {
	if rows[0].Board != "" {
		return sideBySide(rows)
	}
	return problemAxis{"N", func(row Row) float64 { return float64(row.N) }, func(axis *plot.Axis) {
		const widestLinearSpan = 100
		if axis.Max/axis.Min >= widestLinearSpan {
			useLogScale(axis, wholeNumber)
			return
		}
		axis.Min, axis.Max, axis.Tick.Marker = axis.Min-0.5, axis.Max+0.5, labelled(wholeNumber)
	}}
}

func sideBySide(rows []Row) problemAxis {
	const mostMarks, longestLevelName = 40, 4
	places := map[store.ProblemID]float64{}
	problems := groupBy(rows, func(row Row) store.ProblemID { return row.Problem })
	var ticks plot.ConstantTicks
	for i, problem := range problems {
		places[problem[0].Problem] = float64(i)
		if i%(len(problems)/mostMarks+1) == 0 {
			ticks = append(ticks, plot.Tick{Value: float64(i), Label: render.Printable(problem[0].problemName())})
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

func (r Row) phaseTotal() float64 {
	total := 0.0
	for _, phase := range r.Phases {
		total += phase.Seconds
	}
	return total
}

// splitPanel stacks each row's phases to 100%.
func splitPanel(name string, rows []Row) (*panel, error) {
	across := sideBySide(rows)
	p := newPanel("Where the time goes: "+name, across.title, "share of the time")
	var beneath *plotter.BarChart
	for i, phase := range rows[0].Phases {
		shares := render.Map(rows, func(row Row) float64 {
			at := slices.IndexFunc(row.Phases, func(other PhaseTime) bool { return other.Phase == phase.Phase })
			if at < 0 {
				return 0
			}
			return 100 * row.Phases[at].Seconds / row.phaseTotal()
		})
		bars, err := plotter.NewBarChart(plotter.Values(shares), min(vg.Centimeter, plotWidth/2/vg.Length(len(rows))))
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
		p.legend.Add(render.Printable(string(phase.Phase)), bars)
	}
	p.Y.Min, p.Y.Max = 0, 100
	p.Y.Tick.Marker = labelled(func(share float64) string { return wholeNumber(share) + "%" })
	across.mark(&p.X)
	return p, nil
}
