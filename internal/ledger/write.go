package ledger

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
)

// Write reads the ledger, and streams it as a table, CSV or JSON.
func (l *Ledger) Write(w io.Writer, format render.Format) error {
	var rows render.Stream[Entry]
	switch format {
	case render.FormatJSON:
		return render.WriteJSONAround(w, l, render.JSONIndent, "shards", l.Read)
	case render.FormatCSV:
		rows = render.StreamCSV(w, csvFields(l.Subject))
	default:
		rows = render.StreamTables(w, format, func(page []Entry) render.Table {
			return render.Tabulate(page, entryFields(3))
		})
	}
	if err := l.Read(rows.Write); err != nil {
		return err
	}
	return rows.Close()
}

// entryFields give seconds to that many decimal places, or with -1 unrounded.
func entryFields(places int) []render.Field[Entry] {
	return []render.Field[Entry]{
		render.Right("shard", func(e Entry) string { return render.Int(e.Shard) }),
		render.Right("first_unit", func(e Entry) string { return render.Int(e.First) }),
		render.Right("last_unit", func(e Entry) string { return render.Int(e.Last) }),
		render.Right("subtotal", func(e Entry) string { return e.Subtotal.String() }),
		render.Right("cpu_seconds", func(e Entry) string {
			if e.Subtotal == nil {
				return ""
			}
			return strconv.FormatFloat(e.CPUSeconds, 'f', places, 64)
		}),
		render.Left("worker", func(e Entry) string { return e.Worker }),
		render.Left("cpu", func(e Entry) string { return e.CPU }),
		render.Left("kernel", func(e Entry) string { return string(e.Kernel) }),
		render.Left("build", func(e Entry) string { return e.Build }),
		render.Right("confirmed", func(e Entry) string { return render.Int(e.Confirmed) }),
	}
}

// csvFields repeat the subject on every line, so that the lines can be sorted or cut out.
func csvFields(subject Subject) []render.Field[Entry] {
	always := func(title, value string) render.Field[Entry] {
		return render.Left(title, func(Entry) string { return value })
	}
	return append(entryFields(-1),
		always("n", render.Int(subject.N)),
		always("method", string(subject.Method)),
		always("goal", string(subject.Goal)),
		always("board", subject.Board),
		always("covers_first_unit", render.Int(subject.Covers.First)),
		always("covers_last_unit", render.Int(subject.Covers.Last)))
}

// csvHeader is the first line of a ledger in CSV, without its line end.
var csvHeader = strings.Join(render.Map(csvFields(Subject{Covers: &Units{}}), func(f render.Field[Entry]) string { return f.Title }), ",")

// Findings say in words what a count found.
func (t Tally) Findings() []string {
	answer := fmt.Sprintf("N = %d has %s solutions", t.N, t.Solutions)
	if t.Subtotal != nil {
		answer = fmt.Sprintf("N = %d, units %s: the subtotal is %s", t.N, t.Covers, t.Subtotal)
	}
	if t.Unique != nil {
		answer += fmt.Sprintf(", or %s up to rotation and reflection", t.Unique)
	}
	work := fmt.Sprintf("Counted by %s in %s and %s of CPU time.", t.Method, render.Counted(t.Shards, "shard"), render.Seconds(t.CPUSeconds))
	if t.Resumed > 0 {
		work += fmt.Sprintf(" The file already had %d of them.", t.Resumed)
	}
	check := "There is no published count to check it against."
	switch {
	case len(t.Flaws) > 0:
		check = "It is disputed: " + t.Flaws[0] + "."
	case t.Subtotal != nil:
		check = "A subtotal is not checked until `queens ledger` joins it with the rest."
	case t.Check == Published:
		check = "That equals the published count."
	}
	return []string{answer + ".", check, work}
}

// Findings say in words what [Ledger.Read] found.
func (l *Ledger) Findings() []string {
	if len(l.Flaws) > 0 {
		flaws := render.Map(l.Flaws, func(flaw string) string { return "- " + flaw })
		return append([]string{"The subtotals do not make a count, because:"}, flaws...)
	}
	if l.Goal != solver.GoalCount || l.Sample {
		return []string{l.describeSum()}
	}
	return []string{l.describeSum(), l.describeCompleteness()}
}

func (l *Ledger) describeSum() string {
	if l.Job == 0 {
		sum := "subtotal"
		if l.Complete {
			sum = "total"
		}
		shards := render.Counted(l.ShardsDone, "shard")
		return fmt.Sprintf("N = %d, %s: the %s is %s, from %s.", l.N, l.Method, sum, l.Total, shards)
	}
	coverage := "cover the job with no gap or overlap"
	if l.Sample {
		coverage = "are a sample, with no overlap"
	}
	return fmt.Sprintf("The shards %s. Shards done: %d of %d. Their subtotals add up to %s. "+
		"Shards confirmed by a recount: %d.", coverage, l.ShardsDone, l.ShardsRead, l.Total, l.Confirmed)
}

func (l *Ledger) describeCompleteness() string {
	if l.Complete && l.Check == Published {
		return "The count is complete, and equals the published count."
	}
	if l.Complete {
		return "The count is complete. There is no published count to check it against."
	}
	const mostNamed = 10
	named := l.Missing[:min(len(l.Missing), mostNamed)]
	missing := strings.Join(render.Map(named, Units.String), ", ")
	if more := len(l.Missing) - len(named); more > 0 {
		missing += fmt.Sprintf(" and %s, which --format json lists", render.Counted(more, "more range"))
	}
	return fmt.Sprintf("The count is not complete. The missing units are %s.", missing)
}
