package boardfile

import (
	"cmp"
	"io"
	"iter"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

const (
	maxLineBytes = 512 << 20 // it holds a solution of the largest N
	// smallestSolved is the least N above 1 that has a solution. Anything shorter is more likely a title or a square.
	smallestSolved = 4
)

// A ParsedSolution is what a file gives as a solution. It has not been verified.
type ParsedSolution struct {
	Line  int // where it begins
	Shape Shape
	// Columns is 1-based however it was written. Its memory may be reused for the next solution.
	Columns   solver.Solution
	ZeroBased bool
	Invalid   error // set for squares or a grid without exactly one queen in each row
}

// A SolutionReader streams the solutions in a file, by the rule in docs/solutions.md.
type SolutionReader struct {
	// Shape and N may be set before the reading, if they are known.
	Shape Shape
	N     int
	// Skipped counts the titles so far. FirstLine is the first line that is not blank.
	Skipped, FirstLine int

	name    string
	lines   *input.Lines
	yield   func(ParsedSolution, error) bool
	stopped bool // by a mistake or by the caller
	// count is the number of solutions so far. The latest countOfSize of them have that size, and the first has firstSize.
	count, size, countOfSize, firstSize int
	// numbers stand together from numbersLine on. They may span lines while depth brackets are open.
	numbers            []int32
	numbersLine, depth int
	// inCSV is set on a line with delimiters and no brackets. A header gives namedColumns, and perhaps an index before them.
	inCSV, hasIndex bool
	namedColumns    int
	// loneNumbers counts the numbers that stood alone, and lone is the last of them.
	loneNumbers int
	lone        ParsedSolution

	zeroBased bool           // the last list was
	counting  ParsedSolution // a list such as 1 2 3 4, held until what follows shows whether it only numbers the columns
	// nextSerial should begin the next list, unless it is 0. firstSerialLine is set until a second serial number confirms the first.
	nextSerial, firstSerialLine int

	squares  []writtenSquare
	rows     []gridRow // all of one width; the first may yet turn out to be a title or a border
	rowsRead int
	queen    rune // the last grid's mark for a queen
}

// NewSolutionReader reads r, whose name is for its messages.
func NewSolutionReader(r io.Reader, name string) *SolutionReader {
	return &SolutionReader{name: name, lines: input.NewLines(r, maxLineBytes)}
}

// All yields each solution in turn, and then an [*input.Error] if the file is not understood.
func (r *SolutionReader) All() iter.Seq2[ParsedSolution, error] {
	return func(yield func(ParsedSolution, error) bool) {
		for r.yield = yield; !r.stopped && r.lines.NextOrBlank(); {
			if r.readLine(string(r.lines.Text())); r.FirstLine == 0 && len(r.lines.Text()) > 0 {
				r.FirstLine = r.lines.Number()
			}
		}
		if err := r.lines.Err(); err != nil {
			r.fail(r.lines.Number(), "%w", err)
		} else if r.depth > 0 {
			r.fail(r.lines.Number(), "the file ends inside brackets: it may have been cut off")
		}
		r.endGrid()
		r.endSquares()
		r.endLists()
	}
}

func (r *SolutionReader) fail(line int, format string, args ...any) {
	if !r.stopped {
		r.stopped = true
		r.yield(ParsedSolution{}, input.InFile(r.name, input.AtLine(line, format, args...)))
	}
}

func (r *SolutionReader) emit(solution ParsedSolution) {
	if r.emitCounting(); len(solution.Columns) != r.size {
		r.size, r.countOfSize, r.firstSize = len(solution.Columns), 0, cmp.Or(r.firstSize, len(solution.Columns))
	}
	r.count, r.countOfSize = r.count+1, r.countOfSize+1
	// A larger board that is misread tends to fall apart into boards of one square, which would all be valid.
	if r.size == 1 && r.N != 1 && (r.countOfSize > 1 || solution.Shape == ShapeSquares) {
		r.fail(solution.Line, "this reads as a board of one square: give every open square a mark such as a dot, or give -n 1")
	}
	r.stopped = r.stopped || !r.yield(solution, nil)
}
