package report

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// The sizes of text, in points.
const smallText, titleText = 10, 11

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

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

// shapes tell curves apart once the colours have run out.
var shapes = []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.CrossGlyph{}, draw.PlusGlyph{}, draw.SquareGlyph{}}

func colourOf(index int) color.Color { return palette[index%len(palette)] }

// A panel is one pair of axes, with its legend.
type panel struct {
	*plot.Plot
	legend []legendEntry
	// unordered is set if neighbours on the horizontal axis have nothing to do with each other.
	unordered bool
}

type legendEntry struct {
	name  string
	marks []plot.Thumbnailer
}

func newPanel(layout Layout, title, across string) *panel {
	p := &panel{Plot: plot.New()}
	p.Title.Text, p.Title.TextStyle.Font, p.Title.Padding, p.X.Label.Text = layout.wrap(title), sans(titleText), 8, across
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font, axis.Label.Padding = sans(smallText), sans(smallText), 4
	}
	grid := plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = color.Gray{Y: 225}, nil
	p.Add(grid)
	return p
}

func (p *panel) explain(name string, marks ...plot.Thumbnailer) {
	p.legend = append(p.legend, legendEntry{name, marks})
}

// legendPart sets the entries in as many columns as fit, and is as tall as they need.
func (p *panel) legendPart(layout Layout) stackedPart {
	legendOf := func(entries []legendEntry) *plot.Legend {
		legend := plot.NewLegend()
		legend.TextStyle.Font, legend.Top, legend.Left, legend.Padding = sans(smallText), true, true, 3
		for _, entry := range entries {
			legend.Add(layout.wrap(entry.name), entry.marks...)
		}
		return &legend
	}
	columnWidth := legendOf(p.legend).Rectangle(draw.Canvas{}).Size().X + plotMargin
	columns := max(1, int((layout.width-plotMargin)/columnWidth))
	var legends []*plot.Legend
	var height vg.Length
	for entries := range slices.Chunk(p.legend, max(1, (len(p.legend)+columns-1)/columns)) {
		legend := legendOf(entries)
		legends, height = append(legends, legend), max(height, legend.Rectangle(draw.Canvas{}).Size().Y)
	}
	return stackedPart{height + plotMargin, func(c draw.Canvas) {
		indent := max(0, c.Size().X-columnWidth*vg.Length(len(legends))) / 2
		for i, legend := range legends {
			legend.Draw(draw.Crop(c, indent+columnWidth*vg.Length(i), 0, 0, 0))
		}
	}}
}

// A trace is a named sequence of values along an axis.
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

// addTrace draws medians with their intervals, and marks timeouts apart from them.
// On a log scale, which has no place for zero, it marks each zero at the height zeroAt.
func (p *panel) addTrace(index int, t trace, zeroAt float64) error {
	var medians, bounds, zeros plotter.XYs
	var intervals whiskers
	for i, timing := range t.timings {
		point := plotter.XY{X: t.places[i], Y: timing.atLeast()}
		switch {
		case timing.Median == nil:
			bounds = append(bounds, plotter.XY{X: point.X, Y: max(point.Y, zeroAt)})
		case point.Y == 0 && zeroAt > 0:
			zeros = append(zeros, plotter.XY{X: point.X, Y: zeroAt})
		default:
			medians = append(medians, point)
		}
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
	if err := p.addCurve(t.name, index, medians); err != nil {
		return err
	}
	if err := p.addMarks(t.name+": zero, below the scale", index, draw.RingGlyph{}, zeros); err != nil {
		return err
	}
	return p.addMarks(t.name+" timed out", index, draw.TriangleGlyph{}, bounds)
}

// addCurve marks the points, and joins them if they form a sequence.
func (p *panel) addCurve(name string, index int, points plotter.XYs) error {
	line, dots, err := plotter.NewLinePoints(points)
	if err != nil || len(points) == 0 {
		return err
	}
	line.Color, line.Width = colourOf(index), 1.5
	dots.GlyphStyle = draw.GlyphStyle{Color: colourOf(index), Radius: 2.5, Shape: shapes[index/len(palette)%len(shapes)]}
	if p.unordered {
		p.Add(dots)
		p.explain(name, dots)
		return nil
	}
	p.Add(line, dots)
	p.explain(name, line, dots)
	return nil
}

// addMarks draws points that are not times, so no line reaches them.
func (p *panel) addMarks(name string, index int, shape draw.GlyphDrawer, points plotter.XYs) error {
	marks, err := plotter.NewScatter(points)
	if err != nil || len(points) == 0 {
		return err
	}
	// The marks of several curves often coincide, so each has a size of its own.
	marks.GlyphStyle = draw.GlyphStyle{Color: colourOf(index), Radius: vg.Length(3 + index%len(palette)), Shape: shape}
	p.Add(marks)
	p.explain(name, marks)
	return nil
}
