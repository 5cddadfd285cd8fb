package boardfile

import (
	"bufio"
	"encoding/json"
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

// stream writes each solution as the function formats it, between a head and a tail.
func (l Listing) stream(w io.Writer, head, tail string, format func(text []byte, index int64, s solver.Solution) []byte) error {
	out := bufio.NewWriterSize(w, 64<<10)
	_, _ = out.WriteString(head) // a failure shows again in each later write
	var text []byte
	var index int64
	for solution, err := range l.Solutions {
		if err != nil {
			return err
		}
		text = format(text[:0], index, solution)
		if _, err := out.Write(text); err != nil {
			return err
		}
		index++
	}
	_, _ = out.WriteString(tail)
	return out.Flush()
}

func appendColumns(text []byte, s solver.Solution, separator byte) []byte {
	for row, column := range s {
		if row > 0 {
			text = append(text, separator)
		}
		text = strconv.AppendInt(text, int64(column), 10)
	}
	return text
}

// WriteList writes one solution a line.
func (l Listing) WriteList(w io.Writer) error { return l.writeLines(w, "", ' ') }

// WriteCSV writes one solution a line, under a header that names the rows.
func (l Listing) WriteCSV(w io.Writer) error {
	var head []byte
	for row := range l.Problem.N {
		head = fmt.Appendf(head, "row_%d,", row+1)
	}
	head[len(head)-1] = '\n'
	return l.writeLines(w, string(head), ',')
}

func (l Listing) writeLines(w io.Writer, head string, separator byte) error {
	return l.stream(w, head, "", func(text []byte, _ int64, s solver.Solution) []byte {
		return append(appendColumns(text, s, separator), '\n')
	})
}

// WriteJSON writes one object, with a line for each solution.
func (l Listing) WriteJSON(w io.Writer) error {
	header, _ := json.MarshalIndent(l.ListingHeader, "", "") // numbers and booleans cannot fail
	head := strings.NewReplacer("{\n", "{", "\n}", `, "solutions": [`, "\n", " ").Replace(string(header))
	return l.stream(w, head, "\n]}\n", func(text []byte, index int64, s solver.Solution) []byte {
		if index > 0 {
			text = append(text, ',')
		}
		return append(appendColumns(append(text, "\n  ["...), s, ','), ']')
	})
}

// WriteBoards draws each solution in the marks of a board file. One that is too
// wide for its destination gets its first few columns instead.
func (l Listing) WriteBoards(w io.Writer, terminal bool) error {
	draw := appendFirstColumns
	if n := l.Problem.N; n <= maxDrawnOnTerminal || !terminal && n <= maxDrawn {
		draw = gridDrawer(l.Problem)
	}
	return l.stream(w, "", "", func(text []byte, index int64, s solver.Solution) []byte {
		if index > 0 {
			text = append(text, '\n')
		}
		return draw(fmt.Appendf(text, "Solution %d\n", l.Offset+index+1), s)
	})
}

func gridDrawer(problem solver.Problem) func([]byte, solver.Solution) []byte {
	n := problem.N
	at := func(row, col int) int { return 2 * ((row-1)*n + col - 1) }
	empty := make([]byte, 0, 2*n*n)
	for range n {
		for range n {
			empty = append(empty, ". "...)
		}
		empty[len(empty)-1] = '\n'
	}
	for _, square := range problem.Blocked {
		empty[at(square.Row, square.Col)] = 'x'
	}
	return func(text []byte, s solver.Solution) []byte {
		start := len(text)
		text = append(text, empty...)
		for row, column := range s {
			text[start+at(row+1, int(column))] = 'Q'
		}
		return text
	}
}

func appendFirstColumns(text []byte, s solver.Solution) []byte {
	const shown = 8
	text = appendColumns(text, s[:shown], ' ')
	return fmt.Appendf(text, " ... (%d rows are too many to draw: --format list gives every column)\n", len(s))
}
