// Package plot draws series as SVG and PNG. It serves the queens command alone.
package plot

import (
	"errors"
	"image/color"
	"io"
	"regexp"
	"strings"

	"github.com/jedib0t/go-pretty/v6/text"
	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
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
)

// A Plot is some panels, one above the other.
type Plot struct {
	Panels []Panel
	// Omissions say what the picture leaves out. They are written at its foot.
	Omissions []string
}

// Err says why there is nothing to draw, or is nil if there is something.
func (p Plot) Err() error {
	if len(p.Panels) > 0 {
		return nil
	}
	sentences := append([]string{"there is nothing to plot."}, p.Omissions...)
	return errors.New(strings.TrimSuffix(strings.Join(sentences, " "), "."))
}

// Write draws each panel with its legend beneath it, where that hides no data.
func (p Plot) Write(w io.Writer, image Image, layout Layout) error {
	if err := p.Err(); err != nil {
		return err
	}
	var parts []stackedPart
	for _, panel := range p.Panels {
		drawn, err := panel.layOut(layout)
		if err != nil {
			return err
		}
		parts = append(parts, stackedPart{layout.panelHeight, drawn.Draw}, drawn.legendPart(layout))
	}
	for _, omission := range p.Omissions {
		parts = append(parts, captionPart(layout.wrap(omission)))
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
	style := draw.TextStyle{Color: color.Black, Font: sans(smallText), YAlign: draw.YTop, Handler: gonum.DefaultTextHandler}
	return stackedPart{style.Height(lines), func(c draw.Canvas) { c.FillText(style, vg.Point{X: c.Min.X, Y: c.Max.Y}, lines) }}
}

func (l Layout) wrap(line string) string {
	return padding.ReplaceAllString(text.WrapSoft(line, l.lineLength), "\n")
}

var padding = regexp.MustCompile(` *\n`)
