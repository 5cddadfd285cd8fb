package ledger

import (
	"fmt"
	"io"

	"github.com/nqueens-batch/queens/internal/render"
)

// Write streams the whole sample as JSON, or else sums it up and lists the first lines that differ.
func (r Recount) Write(w io.Writer, format render.Format) error {
	if format != render.FormatJSON {
		return render.WriteSections(w, format, r.sections()...)
	}
	return render.WriteJSONAround(w, &r, render.JSONIndent, "sample", func(write func(RecountedLine) error) error {
		for i := range r.chosen {
			if err := write(r.line(i)); err != nil {
				return err
			}
		}
		return nil
	})
}

func (r Recount) sections() []render.Section {
	type line = RecountedLine
	summary := fmt.Sprintf("N = %d, %s: recounted %d of %s, chosen at random and holding %.3g%% of the work",
		r.N, r.Method, len(r.chosen), render.Counted(r.Lines, "line"), 100*r.ShareOfWork)
	if r.kernels[0] != "" {
		summary += ", with the kernel " + render.Join(r.kernels, " or ")
	}
	summary += "."
	if r.Disputed > 0 {
		summary += fmt.Sprintf(" The ledger has %s from a disputed count.", render.Counted(r.Disputed, "line"))
	}
	if r.Differing == 0 {
		agreement := "Every recounted line agrees."
		if len(r.chosen) < r.Lines {
			agreement += " The other lines have not been checked."
		}
		return []render.Section{{Notes: []string{summary, agreement}}}
	}
	differing := render.Section{
		Heading: "Lines on which the recount differs:",
		Table: render.Tabulate(r.firstDiffering, []render.Field[line]{
			render.Left("place", func(l line) string { return l.Place }),
			render.Right("units", func(l line) string { return l.Units.String() }),
			render.Right("subtotal", func(l line) string { return l.Subtotal.String() }),
			render.Right("recount", func(l line) string { return l.RecountSubtotal.String() }),
			render.Left("worker", func(l line) string { return l.Worker }),
		}),
	}
	if more := r.Differing - len(r.firstDiffering); more > 0 {
		differing.Notes = []string{fmt.Sprintf("That leaves %s, which --format json lists.", render.Counted(more, "more line"))}
	}
	return []render.Section{{Notes: []string{summary}}, differing}
}
