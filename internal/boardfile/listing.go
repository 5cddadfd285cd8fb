package boardfile

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/nqueens-batch/queens/solver"
)

// The widest boards that are drawn in text.
const (
	maxDrawnOnTerminal = 64
	maxDrawn           = 1000
)

// A ListingHeader says which of a job's solutions a listing holds.
type ListingHeader struct {
	Job      int64 `doc:"The repeat that keeps the solutions" json:"job"`
	N        int   `json:"n"`
	Complete bool  `doc:"Whether the job kept every solution that there is" json:"complete"`
	Disputed bool  `doc:"Whether the job's answer is disputed" json:"disputed"`
	Unique   bool  `doc:"Whether each solution stands for its rotations and reflections" json:"unique"`
	Offset   int64 `doc:"How many solutions come before these" json:"offset"`
}

// A Listing is some consecutive solutions of one job.
type Listing struct {
	ListingHeader
	Problem solver.Problem
	// Solutions reuses each solution's memory for the next.
	Solutions iter.Seq2[solver.Solution, error]
}

// stream writes the head, the solutions with some text between them, and the tail.
// The function that formats one need not check for errors, since a failed write shows again in each later one.
func (l Listing) stream(w io.Writer, head, between, tail string, format func(*bufio.Writer, solver.Solution)) error {
	out := bufio.NewWriterSize(w, 64<<10)
	_, _ = out.WriteString(head)
	separator := ""
	for solution, err := range l.Solutions {
		if err != nil {
			return err
		}
		if _, err := out.WriteString(separator); err != nil {
			return err
		}
		format(out, solution)
		separator = between
	}
	_, _ = out.WriteString(tail)
	return out.Flush()
}

// writeColumns writes a few thousand at a time, so that a huge board is never held as text.
func writeColumns(out *bufio.Writer, s solver.Solution, separator byte, end string) {
	text := out.AvailableBuffer()
	for row, column := range s {
		if row > 0 {
			text = append(text, separator)
		}
		text = strconv.AppendInt(text, int64(column), 10)
		if len(text) > 16<<10 {
			_, _ = out.Write(text)
			text = out.AvailableBuffer()
		}
	}
	_, _ = out.Write(append(text, end...))
}

// WriteList writes one solution a line.
func (l Listing) WriteList(w io.Writer) error { return l.writeLines(w, ' ') }

// WriteCSV writes one solution a line, under a header that names the rows.
func (l Listing) WriteCSV(w io.Writer) error {
	header := bufio.NewWriter(w)
	for row := 1; row < l.Problem.N; row++ {
		fmt.Fprintf(header, "row_%d,", row)
	}
	fmt.Fprintf(header, "row_%d\n", l.Problem.N)
	if err := header.Flush(); err != nil {
		return err
	}
	return l.writeLines(w, ',')
}

func (l Listing) writeLines(w io.Writer, separator byte) error {
	return l.stream(w, "", "", "", func(out *bufio.Writer, s solver.Solution) { writeColumns(out, s, separator, "\n") })
}

// WriteJSON writes one object, with a line for each solution.
func (l Listing) WriteJSON(w io.Writer) error {
	head := fmt.Sprintf(`{"job": %d, "n": %d, "complete": %t, "disputed": %t, "unique": %t, "offset": %d, "solutions": [`,
		l.Job, l.N, l.Complete, l.Disputed, l.Unique, l.Offset)
	return l.stream(w, head, ",", "\n]}\n", func(out *bufio.Writer, s solver.Solution) {
		_, _ = out.WriteString("\n  [")
		writeColumns(out, s, ',', "]")
	})
}

// FitsText reports whether [Listing.WriteBoards] draws boards of size n in a file.
func FitsText(n int) bool { return n <= maxDrawn }

// WriteBoards draws each solution in the marks of a board file. One that is too
// wide for its destination gets its first few columns instead.
func (l Listing) WriteBoards(w io.Writer, terminal bool) error {
	draw := writeFirstColumns
	if n := l.Problem.N; n <= maxDrawnOnTerminal || !terminal && FitsText(n) {
		draw = gridDrawer(l.Problem)
	}
	number := l.Offset
	return l.stream(w, "", "\n", "", func(out *bufio.Writer, s solver.Solution) {
		number++
		fmt.Fprintf(out, "Solution %d\n", number)
		draw(out, s)
	})
}

func gridDrawer(problem solver.Problem) func(*bufio.Writer, solver.Solution) {
	n := problem.N
	at := func(row, col int) int { return 2 * ((row-1)*n + col - 1) }
	empty := []byte(strings.Repeat(strings.Repeat(". ", n-1)+".\n", n))
	for _, square := range problem.Blocked {
		empty[at(square.Row, square.Col)] = 'x'
	}
	return func(out *bufio.Writer, s solver.Solution) {
		grid := append(out.AvailableBuffer(), empty...)
		for row, column := range s {
			grid[at(row+1, int(column))] = 'Q'
		}
		_, _ = out.Write(grid)
	}
}

func writeFirstColumns(out *bufio.Writer, s solver.Solution) {
	const shown = 8
	writeColumns(out, s[:shown], ' ', fmt.Sprintf(" ... (%d rows are too many to draw: --format list gives every column)\n", len(s)))
}
