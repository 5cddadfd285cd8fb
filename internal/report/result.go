// Package report makes statistics and plots of stored timings. It serves the queens command alone.
package report

import (
	"io"

	"github.com/nqueens-batch/queens/internal/plot"

	"github.com/nqueens-batch/queens/internal/render"
)

// A Result is a [Report], a [Pivot], a [Ranking], a [Comparison] or a [History].
type Result interface {
	// Sections lays it out for people.
	Sections() []render.Section
	// WriteCSV writes it for programs, in fixed columns and unrounded.
	WriteCSV(w io.Writer) error
}

// A Plotter is a result that can be drawn.
type Plotter interface {
	Plot() plot.Plot
}

// Write writes a result as a table, Markdown, CSV or JSON.
func Write(w io.Writer, format render.Format, result Result) error {
	if format == render.FormatCSV {
		return result.WriteCSV(w)
	}
	return render.Write(w, format, result, Result.Sections)
}
