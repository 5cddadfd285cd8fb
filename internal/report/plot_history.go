package report

import (
	"fmt"
	"image/color"
	"io"
	"math"
	"time"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/nqueens-batch/queens/internal/render"
)

// CanPlot implements [Plotter].
func (h History) CanPlot() bool { return len(h.Series) > 0 }

// WritePlot draws each of the first few series over time, with a line at each step.
func (h History) WritePlot(w io.Writer, image Image) error {
	var panels []*panel
	for _, line := range h.Series[:min(len(h.Series), mostPanels)] {
		p, err := line.panel(h.Clock)
		if err != nil {
			return err
		}
		panels = append(panels, p)
	}
	return writePanels(w, image, panels)
}

func instant(at time.Time) float64 { return float64(at.UnixMilli()) }

func (l Timeline) panel(clock Clock) (*panel, error) {
	p := newPanel(fmt.Sprintf("%s: %s%s", l.Workload, l.CPU, render.If(l.Kernel != "", ", kernel "+string(l.Kernel))), "", clock.title())
	err := p.addTrace(0, trace{
		name:    "batch",
		places:  render.Map(l.Points, func(point Point) float64 { return instant(point.At) }),
		timings: render.Map(l.Points, func(point Point) Timing { return point.Timing }),
	})
	if err != nil {
		return nil, err
	}
	const headroom, nanosecond = 1.15, 1e-9
	p.Y.Min, p.Y.Max, p.Y.Tick.Marker = 0, max(p.Y.Max*headroom, nanosecond), labelled(render.Seconds)
	for _, build := range l.Builds {
		if build.Step != nil {
			if err := p.addStep(build); err != nil {
				return nil, err
			}
		}
	}
	useDates(&p.X, l.Points[0].At, l.last().At)
	return p, nil
}

func (p *panel) addStep(build Build) error {
	foot, head := plotter.XY{X: instant(build.Since)}, plotter.XY{X: instant(build.Since), Y: p.Y.Max}
	rule, err := plotter.NewLine(plotter.XYs{foot, head})
	if err != nil {
		return err
	}
	rule.Color, rule.Dashes = colourOf(1), []vg.Length{4, 3}
	label, err := plotter.NewLabels(plotter.XYLabels{
		XYs: plotter.XYs{foot}, Labels: []string{render.Printable(percent(build.Step.Change) + " at " + build.Name)},
	})
	if err != nil {
		return err
	}
	label.TextStyle[0] = draw.TextStyle{Color: color.Black, Font: p.X.Tick.Label.Font, Rotation: math.Pi / 2, Handler: p.TextHandler}
	label.Offset = vg.Point{X: -4, Y: 4}
	p.Add(rule, label)
	return nil
}

// useDates spans the axis from first to last, and marks it as finely as that span needs.
func useDates(axis *plot.Axis, first, last time.Time) {
	const marks, day = 5, 24 * time.Hour
	span := max(last.Sub(first), marks*time.Second)
	layout := time.DateOnly
	switch {
	case span < marks*time.Minute:
		layout = time.DateTime
	case span < 30*day:
		layout = minuteLayout
	}
	var ticks plot.ConstantTicks
	for i := range marks {
		at := first.Add(span / (marks - 1) * time.Duration(i))
		ticks = append(ticks, plot.Tick{Value: instant(at), Label: at.Format(layout)})
	}
	const marginOneIn = 40
	axis.Min, axis.Max, axis.Tick.Marker = instant(first.Add(-span/marginOneIn)), instant(first.Add(span+span/marginOneIn)), ticks
}
