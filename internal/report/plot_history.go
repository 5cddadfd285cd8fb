package report

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/nqueens-batch/queens/internal/render"
)

// Plot draws each series over time, with a line at each step.
func (h History) Plot() Plot {
	return newPlot(render.Map(h.Series, func(line Timeline) panelMaker {
		return panelMaker{line.Workload.String(), func(layout Layout) (*panel, error) { return line.panel(layout, h.Clock) }}
	}), texts(h.omissions))
}

func (l Timeline) panel(layout Layout, clock Clock) (*panel, error) {
	title := fmt.Sprintf("%s of %s: %s", clock.title(), l.Workload, shared(conditionProperties, []setting{{Conditions: l.Conditions}}))
	p := newPanel(layout, title, "")
	err := p.addTrace(0, trace{
		name:    "median of a batch",
		places:  render.Map(l.Points, func(point Point) float64 { return instant(point.At) }),
		timings: render.Map(l.Points, func(point Point) Timing { return point.Timing }),
	}, 0)
	if err != nil {
		return nil, err
	}
	const headroom, microsecond = 1.15, 1e-6
	p.Y.Min, p.Y.Max, p.Y.Tick.Marker = 0, cmp.Or(p.Y.Max*headroom, microsecond), labelled(marksUp, render.Seconds)
	for _, point := range where(l.Points, Point.hasStep) {
		if err := p.addStep(point); err != nil {
			return nil, err
		}
	}
	useDates(&p.X, layout, l.Points[0].At, l.last().At)
	return p, nil
}

func (p *panel) addStep(point Point) error {
	name := point.Step.String()
	if slices.ContainsFunc(point.Step.Differences, func(d Difference) bool { return d.New == point.Build }) {
		name += " at " + point.Build
	}
	foot, head := plotter.XY{X: instant(point.At)}, plotter.XY{X: instant(point.At), Y: p.Y.Max}
	rule, err := plotter.NewLine(plotter.XYs{foot, head})
	if err != nil {
		return err
	}
	rule.Color, rule.Dashes = colourOf(1), []vg.Length{4, 3}
	label, err := plotter.NewLabels(plotter.XYLabels{
		XYs: plotter.XYs{foot}, Labels: []string{render.Printable(name)},
	})
	if err != nil {
		return err
	}
	label.TextStyle[0] = draw.TextStyle{Color: color.Black, Font: p.X.Tick.Label.Font, Rotation: math.Pi / 2, Handler: p.TextHandler}
	label.Offset = vg.Point{X: -4, Y: 4}
	p.Add(rule, label)
	return nil
}
