package report

import (
	"errors"
	"image/color"
	"io"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/nqueens-batch/queens/internal/render"
)

// An Image is a file format for plots.
type Image string

// The image formats.
const (
	SVG Image = "svg"
	PNG Image = "png"
)

// ErrNothingToPlot means that no row has a time.
var ErrNothingToPlot = errors.New("there is no finished run to plot")

const (
	plotWidth    = 20 * vg.Centimeter
	panelHeight  = 9 * vg.Centimeter
	plotMargin   = 4 * vg.Millimeter
	pixelsAnInch = 144
)

// palette is Okabe and Ito's, which colour-blind readers can tell apart.
var palette = []color.Color{
	color.RGBA{0, 114, 178, 255},
	color.RGBA{213, 94, 0, 255},
	color.RGBA{0, 158, 115, 255},
	color.RGBA{204, 121, 167, 255},
	color.RGBA{230, 159, 0, 255},
	color.RGBA{86, 180, 233, 255},
	color.Black,
}

func colourOf(index int) color.Color { return palette[index%len(palette)] }

// A panel is one plot with its legend, which is drawn beside it and so hides no data.
type panel struct {
	*plot.Plot
	legend plot.Legend
	// unordered is set if neighbours on the horizontal axis have nothing to do with each other.
	unordered bool
}

func newPanel(title, across, up string) *panel {
	p := &panel{Plot: plot.New(), legend: plot.NewLegend()}
	sans := func(size vg.Length) font.Font { return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size} }
	p.Title.Text, p.Title.TextStyle.Font, p.Title.Padding = render.Printable(title), sans(12), 8
	p.X.Label.Text, p.Y.Label.Text = across, up
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font, axis.Label.Padding = sans(10), sans(9), 4
	}
	p.legend.TextStyle.Font, p.legend.Top, p.legend.Left, p.legend.Padding, p.legend.YOffs = sans(9), true, true, 4, -24
	grid := plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = color.Gray{Y: 225}, nil
	p.Add(grid)
	return p
}

// addCurve marks the points, joins them if they form a sequence, and names them in the legend.
func (p *panel) addCurve(name string, index int, points plotter.XYs) error {
	line, dots, err := plotter.NewLinePoints(points)
	if err != nil {
		return err
	}
	line.Color, line.Width = colourOf(index), 1.5
	if index >= len(palette) {
		line.Dashes = []vg.Length{4, 3}
	}
	dots.GlyphStyle = draw.GlyphStyle{Color: colourOf(index), Radius: 2.5, Shape: draw.CircleGlyph{}}
	if p.unordered {
		p.Add(dots)
		p.legend.Add(render.Printable(name), dots)
		return nil
	}
	p.Add(line, dots)
	p.legend.Add(render.Printable(name), line, dots)
	return nil
}

// addTimeouts marks bounds apart from times: no line reaches them.
func (p *panel) addTimeouts(name string, index int, bounds plotter.XYs) error {
	if len(bounds) == 0 {
		return nil
	}
	marks, err := plotter.NewScatter(bounds)
	if err != nil {
		return err
	}
	marks.GlyphStyle = draw.GlyphStyle{Color: colourOf(index), Radius: 4, Shape: draw.TriangleGlyph{}}
	p.Add(marks)
	p.legend.Add(render.Printable(name)+" timed out", marks)
	return nil
}

// A trace is a named sequence of timings along an axis.
type trace struct {
	name    string
	places  []float64
	timings []Timing
}

// whiskers are the intervals of medians.
type whiskers struct {
	plotter.XYs
	plotter.YErrors
}

func (p *panel) addTrace(index int, t trace) error {
	var medians, bounds plotter.XYs
	var intervals whiskers
	for i, timing := range t.timings {
		if timing.MoreThan > 0 {
			bounds = append(bounds, plotter.XY{X: t.places[i], Y: timing.MoreThan})
		}
		if !timing.measurable() {
			continue
		}
		point := plotter.XY{X: t.places[i], Y: *timing.Median}
		medians = append(medians, point)
		if in := timing.Interval; in != nil && in.Low > 0 {
			intervals.XYs = append(intervals.XYs, point)
			intervals.YErrors = append(intervals.YErrors, struct{ Low, High float64 }{point.Y - in.Low, in.High - point.Y})
		}
	}
	if len(intervals.XYs) > 0 {
		bars, err := plotter.NewYErrorBars(intervals)
		if err != nil {
			return err
		}
		bars.Color, bars.Width, bars.CapWidth = colourOf(index), 0.75, 4
		p.Add(bars)
	}
	if len(medians) > 0 {
		if err := p.addCurve(t.name, index, medians); err != nil {
			return err
		}
	}
	return p.addTimeouts(t.name, index, bounds)
}

// writePanels draws the panels one above the other.
func writePanels(w io.Writer, image Image, panels []*panel) error {
	if len(panels) == 0 {
		return ErrNothingToPlot
	}
	var legendWidth vg.Length
	for _, p := range panels {
		legendWidth = max(legendWidth, p.legend.Rectangle(draw.Canvas{}).Size().X+plotMargin)
	}
	width, height := plotWidth+legendWidth, panelHeight*vg.Length(len(panels))
	var canvas vg.CanvasWriterTo = vgsvg.New(width, height)
	if image == PNG {
		canvas = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(pixelsAnInch))}
	}
	whole := draw.New(canvas)
	whole.SetColor(color.White)
	whole.Fill(whole.Rectangle.Path())
	for i, p := range panels {
		tile := draw.Crop(draw.Tiles{Rows: len(panels), Cols: 1}.At(whole, 0, i), plotMargin, -plotMargin, plotMargin, -plotMargin)
		p.Draw(draw.Crop(tile, 0, -legendWidth, 0, 0))
		p.legend.Draw(draw.Crop(tile, tile.Size().X-legendWidth+plotMargin, 0, 0, 0))
	}
	_, err := canvas.WriteTo(w)
	return err
}

// useLogScale widens the axis to whole powers of ten, and marks those.
func useLogScale(axis *plot.Axis, word func(float64) string) {
	const mostMarks = 9
	low, high := math.Floor(math.Log10(axis.Min)), math.Floor(math.Log10(axis.Max))+1
	axis.Scale, axis.Min, axis.Max = plot.LogScale{}, math.Pow(10, low), math.Pow(10, high)
	var ticks plot.ConstantTicks
	for power := low; power <= high; power += math.Ceil((high - low) / mostMarks) {
		ticks = append(ticks, plot.Tick{Value: math.Pow(10, power), Label: word(math.Pow(10, power))})
	}
	axis.Tick.Marker = ticks
}

// labelled marks an axis at round numbers, in the caller's words. An empty word drops the mark.
func labelled(word func(float64) string) plot.Ticker {
	return plot.TickerFunc(func(low, high float64) []plot.Tick {
		const mostMarks = 12
		step := math.Pow(10, math.Floor(math.Log10((high-low)/mostMarks)))
		for _, factor := range []float64{2, 2.5, 2} {
			if (high-low)/step > mostMarks {
				step *= factor
			}
		}
		var ticks []plot.Tick
		for i := math.Ceil(low / step); i*step <= high; i++ {
			if label := word(i * step); label != "" {
				ticks = append(ticks, plot.Tick{Value: i * step, Label: label})
			}
		}
		return ticks
	})
}

func wholeNumber(value float64) string {
	return render.If(math.Abs(value-math.Round(value)) < 1e-6, strconv.FormatFloat(value, 'f', 0, 64))
}
