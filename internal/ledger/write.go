package ledger

import (
	"io"
	"strconv"
	"strings"

	"github.com/nqueens-batch/queens/internal/render"
)

// Write reads the ledger, and streams it as a table, CSV or JSON.
func (l *Ledger) Write(w io.Writer, format render.Format) error {
	read := func(write func(Entry) error) error {
		return l.Read(func(entry Entry) error {
			entry.Checksum = l.checksum(entry)
			return write(entry)
		})
	}
	var rows render.Stream[Entry]
	switch format {
	case render.FormatJSON:
		return render.WriteJSONAround(w, l, render.JSONIndent, "shards", read)
	case render.FormatCSV:
		rows = render.StreamCSV(w, csvFields(l.Subject))
	default:
		rows = render.StreamTables(w, format, func(page []Entry) render.Table {
			return render.Tabulate(page, entryFields(3))
		})
	}
	if err := read(rows.Write); err != nil {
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
// The checksum is last, so that a line fails it wherever the file is cut.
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
		always("covers_last_unit", render.Int(subject.Covers.Last)),
		render.Left("disputed", func(e Entry) string {
			if e.Disputed {
				return "yes"
			}
			return ""
		}),
		render.Left("checksum", func(e Entry) string { return e.Checksum }))
}

// csvHeader is the first line of a ledger in CSV, without its line end.
var csvHeader = strings.Join(render.Map(csvFields(Subject{Covers: &Units{}}), func(f render.Field[Entry]) string { return f.Title }), ",")
