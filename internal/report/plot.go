package report

import (
	"fmt"
	"image/color"
	"io"
	"strings"

	"github.com/jedib0t/go-pretty/v6/text"
	"gonum.org/v1/plot"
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

// A Layout fits a plot to a screen.
type Layout struct {
	width, panelHeight vg.Length
	// lineLength is the most characters in a line of a title or caption, and marks the most marks on a horizontal axis.
	lineLength, marks int
}

// The layouts. Their text is of the same size, so a phone can show the narrow one without shrinking it.
var (
	Wide   = Layout{20 * vg.Centimeter, 9 * vg.Centimeter, 105, 20}
	Narrow = Layout{9.5 * vg.Centimeter, 7.5 * vg.Centimeter, 40, 8}
)

const (
	plotMargin   = 3 * vg.Millimeter
	pixelsAnInch = 144
	// mostPanels keeps a wide selection from making a picture that nothing can open.
	mostPanels = 8
)

// A Plot is a picture of a result, which is drawn only when it is written.
type Plot struct {
	// Omissions say what the result holds and the picture does not. They are also written at its foot.
	Omissions []string
	panels    []panelMaker
}

type panelMaker struct {
	name string
	make func(Layout) (*panel, error)
}

// newPlot keeps the first few panels, and says if there were more.
func newPlot(panels []panelMaker, omissions []string) Plot {
	kept := min(len(panels), mostPanels)
	names := render.Map(panels[kept:], func(p panelMaker) string { return p.name })
	omissions = append(omissions, texts(warn(fmt.Sprintf("Not drawn, since a plot has at most %d panels", mostPanels), names, "Narrow the filters."))...)
	return Plot{omissions, panels[:kept]}
}

// Err says why there is nothing to draw, or is nil if there is something.
func (p Plot) Err() error {
	if len(p.panels) > 0 {
		return nil
	}
	return fmt.Errorf("there is nothing to plot%s", render.If(len(p.Omissions) > 0, ". ")+strings.TrimSuffix(strings.Join(p.Omissions, " "), "."))
}

// Write draws the panels one above the other, each with its legend beneath it, where that hides no data.
func (p Plot) Write(w io.Writer, image Image, layout Layout) error {
	if err := p.Err(); err != nil {
		return err
	}
	var parts []stackedPart
	for _, maker := range p.panels {
		drawn, err := maker.make(layout)
		if err != nil {
			return err
		}
		parts = append(parts, stackedPart{layout.panelHeight, drawn.Draw}, drawn.legendPart(layout))
	}
	if len(p.Omissions) > 0 {
		parts = append(parts, captionPart(strings.Join(render.Map(p.Omissions, layout.wrap), "\n")))
	}
	height := plotMargin
	for _, part := range parts {
		height += part.height + plotMargin
	}
	var canvas vg.CanvasWriterTo = vgsvg.New(layout.width, height)
	if image == PNG {
		canvas = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(layout.width, height), vgimg.UseDPI(pixelsAnInch))}
	}
	rest := draw.New(canvas)
	rest.SetColor(color.White)
	rest.Fill(rest.Rectangle.Path())
	for _, part := range parts {
		rest = draw.Crop(rest, 0, 0, 0, -plotMargin)
		part.draw(draw.Crop(rest, plotMargin, -plotMargin, rest.Size().Y-part.height, 0))
		rest = draw.Crop(rest, 0, 0, 0, -part.height)
	}
	_, err := canvas.WriteTo(w)
	return err
}

// A stackedPart takes the picture's whole width.
type stackedPart struct {
	height vg.Length
	draw   func(draw.Canvas)
}

func captionPart(lines string) stackedPart {
	style := draw.TextStyle{Color: color.Black, Font: sans(smallText), YAlign: draw.YTop, Handler: plot.DefaultTextHandler}
	return stackedPart{style.Height(lines), func(c draw.Canvas) { c.FillText(style, vg.Point{X: c.Min.X, Y: c.Max.Y}, lines) }}
}

func (l Layout) wrap(line string) string {
	wrapped := strings.Split(text.WrapSoft(render.Printable(line), l.lineLength), "\n")
	return strings.Join(render.Map(wrapped, strings.TrimSpace), "\n")
}
