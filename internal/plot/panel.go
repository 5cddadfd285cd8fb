package plot

import (
	"cmp"
	"errors"
	"image/color"
	"math"
	"slices"

	gonum "gonum.org/v1/plot"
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

// A Panel is one pair of axes. It has either curves or shares.
type Panel struct {
	// Title also names the vertical axis, since gonum misplaces the label of a logarithmic one.
	Title  string
	Across Axis
	// Word writes a value on the vertical axis, which starts at zero unless LogScale is set.
	Word     func(float64) string
	LogScale bool
	Curves   []Curve
	// Shares are stacked as bars, at the places from 0 on.
	Shares []Curve
	Rules  []Rule
}

// A Curve is a named sequence of values.
type Curve struct {
	Name string
	// Colour tells it from the others.
	Colour int
	Points []Point
}

// A Point is a value at a place. Low and High are its interval, or 0.
type Point struct {
	Place, Value, Low, High float64
	// TimedOut is set if the true value is larger.
	TimedOut bool
}

// A Rule is a named upright line.
type Rule struct {
	Name  string
	Place float64
}

// A drawing is a panel that has been laid out, with its legend.
type drawing struct {
	*gonum.Plot
	Panel
	legend []legendEntry
}

type legendEntry struct {
	name  string
	marks []gonum.Thumbnailer
}

func (panel Panel) layOut(layout Layout) (*drawing, error) {
	p := &drawing{Plot: gonum.New(), Panel: panel}
	title := &p.Plot.Title
	title.Text, title.TextStyle.Font, title.Padding = layout.wrap(panel.Title), sans(titleText), 8
	p.X.Label.Text = panel.Across.Title
	for _, axis := range []*gonum.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font, axis.Label.Padding = sans(smallText), sans(smallText), 4
	}
	grid := plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = color.Gray{Y: 225}, nil
	p.Add(grid)

	err := p.addShares(layout)
	zeroAt := panel.heightOfZero()
	for _, curve := range panel.Curves {
		err = errors.Join(err, p.addCurve(curve, zeroAt))
	}
	p.markValues(zeroAt)
	for _, rule := range panel.Rules {
		err = errors.Join(err, p.addRule(rule))
	}
	panel.Across.mark(&p.X, layout)
	return p, err
}

// heightOfZero is where a log scale shows zero: a little above the power of ten that lies a whole step under every other value.
func (panel Panel) heightOfZero() float64 {
	if !panel.LogScale {
		return 0
	}
	least := math.Inf(1)
	for _, curve := range panel.Curves {
		for _, point := range curve.Points {
			if point.Value > 0 {
				least = min(least, cmp.Or(point.Low, point.Value))
			}
		}
	}
	if math.IsInf(least, 1) {
		least = 1
	}
	return 1.001 * math.Pow(10, math.Floor(math.Log10(least))-1)
}

func (p *drawing) markValues(zeroAt float64) {
	const headroom, microsecond = 1.15, 1e-6
	if p.Curves != nil && !p.LogScale {
		p.Y.Max = cmp.Or(p.Y.Max*headroom, microsecond)
	}
	if !p.LogScale {
		p.Y.Min, p.Y.Tick.Marker = 0, labelled(marksUp, p.Word)
		return
	}
	allZero := p.Y.Max <= zeroAt
	useLogScale(&p.Y, marksUp, func(value float64) string {
		switch {
		case value < 2*zeroAt:
			return "0"
		case allZero:
			return ""
		default:
			return p.Word(value)
		}
	})
}

func (p *drawing) explain(name string, marks ...gonum.Thumbnailer) {
	p.legend = append(p.legend, legendEntry{name, marks})
}

// legendPart sets the entries in as many columns as fit, and is as tall as they need.
func (p *drawing) legendPart(layout Layout) stackedPart {
	legendOf := func(entries []legendEntry) *gonum.Legend {
		legend := gonum.NewLegend()
		legend.TextStyle.Font, legend.Top, legend.Left, legend.Padding = sans(smallText), true, true, 3
		for _, entry := range entries {
			legend.Add(layout.wrap(entry.name), entry.marks...)
		}
		return &legend
	}
	columnWidth := legendOf(p.legend).Rectangle(draw.Canvas{}).Size().X + plotMargin
	columns := max(1, int((layout.width-plotMargin)/columnWidth))
	var legends []*gonum.Legend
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

// whiskers are the intervals of medians.
type whiskers struct {
	plotter.XYs
	plotter.YErrors
}

// addCurve draws values with their intervals. It marks timeouts apart from them, and so too zeros on a log scale.
func (p *drawing) addCurve(curve Curve, zeroAt float64) error {
	var values, timeouts, zeros plotter.XYs
	var intervals whiskers
	for _, point := range curve.Points {
		at := plotter.XY{X: point.Place, Y: max(point.Value, zeroAt)}
		switch {
		case point.TimedOut:
			timeouts = append(timeouts, at)
		case point.Value < zeroAt:
			zeros = append(zeros, at)
		default:
			values = append(values, at)
		}
		if point.Low > 0 {
			intervals.XYs = append(intervals.XYs, at)
			intervals.YErrors = append(intervals.YErrors, struct{ Low, High float64 }{at.Y - point.Low, point.High - at.Y})
		}
	}
	if len(intervals.XYs) > 0 {
		bars, err := plotter.NewYErrorBars(intervals)
		if err != nil {
			return err
		}
		bars.Color, bars.Width, bars.CapWidth = colourOf(curve.Colour), 0.75, 4
		p.Add(bars)
	}
	return errors.Join(p.addLine(curve.Name, curve.Colour, values),
		p.addMarks(curve.Name+": zero, below the scale", curve.Colour, draw.RingGlyph{}, zeros),
		p.addMarks(curve.Name+" timed out", curve.Colour, draw.TriangleGlyph{}, timeouts))
}

// addLine marks the points, and joins them if they form a sequence.
func (p *drawing) addLine(name string, index int, points plotter.XYs) error {
	line, dots, err := plotter.NewLinePoints(points)
	if err != nil || len(points) == 0 {
		return err
	}
	line.Color, line.Width = colourOf(index), 1.5
	dots.GlyphStyle = draw.GlyphStyle{Color: colourOf(index), Radius: 2.5, Shape: shapes[index/len(palette)%len(shapes)]}
	if p.Across.Names != nil {
		p.Add(dots)
		p.explain(name, dots)
		return nil
	}
	p.Add(line, dots)
	p.explain(name, line, dots)
	return nil
}

// addMarks draws points that are not times, so no line reaches them.
func (p *drawing) addMarks(name string, index int, shape draw.GlyphDrawer, points plotter.XYs) error {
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

func (p *drawing) addShares(layout Layout) error {
	var beneath *plotter.BarChart
	for _, share := range p.Shares {
		var values plotter.Values
		for _, point := range share.Points {
			values = append(values, point.Value)
		}
		bars, err := plotter.NewBarChart(values, min(vg.Centimeter, layout.width/2/vg.Length(len(values))))
		if err != nil {
			return err
		}
		// From the palette's far end, which curves rarely reach.
		bars.Color, bars.LineStyle.Width = colourOf(len(palette)-3+share.Colour), 0
		if beneath != nil {
			bars.StackOn(beneath)
		}
		beneath = bars
		p.Add(bars)
		p.explain(share.Name, bars)
	}
	return nil
}

func (p *drawing) addRule(rule Rule) error {
	foot, head := plotter.XY{X: rule.Place}, plotter.XY{X: rule.Place, Y: p.Y.Max}
	line, err := plotter.NewLine(plotter.XYs{foot, head})
	if err != nil {
		return err
	}
	line.Color, line.Dashes = colourOf(1), []vg.Length{4, 3}
	label, err := plotter.NewLabels(plotter.XYLabels{XYs: plotter.XYs{foot}, Labels: []string{rule.Name}})
	if err != nil {
		return err
	}
	label.TextStyle[0] = draw.TextStyle{Color: color.Black, Font: p.X.Tick.Label.Font, Rotation: math.Pi / 2, Handler: p.TextHandler}
	label.Offset = vg.Point{X: -4, Y: 4}
	p.Add(line, label)
	return nil
}
