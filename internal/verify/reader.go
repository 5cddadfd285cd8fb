package verify

import (
	"cmp"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
)

const (
	maxLineBytes = 512 << 20 // it holds a solution of the largest N
	// smallestSolved is the least N above 1 that has a solution.
	smallestSolved = 4
)

// A Reader streams the boards in a text, by the rules in docs/solutions.md. It cuts each line at
// brackets and labels, and hands the pieces to the reader of lists, of squares or of grids.
type Reader struct {
	// Shape and N may be set before the reading, if they are known.
	Shape Shape
	N     int
	// SkipsFigures passes over dates and rows of figures, which would otherwise be refused. It needs N.
	SkipsFigures bool
	// Skipped counts the titles so far.
	Skipped int

	name  string
	lines *input.Lines
	// yield is nil once the caller has had enough.
	yield func(Board, error) bool
	// wrapped is the lines so far of an open list. They begin on line.
	wrapped []string
	line    int
	// depth is the number of square brackets that are open.
	depth int
	// numbersAs is the shape of the first board that was written in numbers. It is then that of them all.
	numbersAs Shape
	// size is that of the latest board.
	size int

	list    listReader
	squares squaresReader
	grid    gridReader
}

// NewReader reads source, whose name is for its messages.
func NewReader(source io.Reader, name string) *Reader {
	r := &Reader{name: name, lines: input.NewLines(source, maxLineBytes)}
	r.list.out, r.squares.out, r.grid.out = r, r, r
	return r
}

// All yields each board in turn, and an [*input.Error] for each place that is neither a board nor a title.
func (r *Reader) All() iter.Seq2[Board, error] {
	return func(yield func(Board, error) bool) {
		r.yield = yield
		for r.yield != nil && r.lines.Next() {
			r.unwrap(plainNotation(string(r.lines.Text())))
		}
		if err := r.lines.Err(); err != nil {
			r.refuse(r.lines.Number(), "%w", err)
		} else if r.depth > 0 || r.wrapped != nil {
			r.refuse(r.lines.Number(), "the file ends inside brackets: it may have been cut off")
		}
		r.endBoard()
		r.list.flush()
	}
}

// unwrap reads a line, but first joins the lines of items that are wrapped inside their brackets.
func (r *Reader) unwrap(line string) {
	if r.wrapped != nil {
		rest := afterItems(line)
		if rest != "" && rest[0] != ']' && rest[0] != '}' {
			r.readWrapped()
		}
	}
	if r.wrapped == nil {
		r.line = r.lines.Number()
	}
	isOpen := r.wrapped != nil
	if last := strings.LastIndexAny(line, "[{}]"); last >= 0 {
		isOpen = (line[last] == '[' || line[last] == '{') && afterItems(line[last+1:]) == ""
	}
	if r.wrapped == nil && !isOpen {
		r.readLine(line)
		return
	}
	r.wrapped = append(r.wrapped, line)
	if !isOpen {
		r.readWrapped()
	}
}

func (r *Reader) readWrapped() {
	r.readLine(plainNotation(strings.Join(r.wrapped, " ")))
	r.wrapped = nil
}

func (r *Reader) readLine(line string) {
	r.depth += strings.Count(line, "[") - strings.Count(line, "]")
	line = r.list.underHeader(line)
	hasBoard, squaresBefore := false, len(r.squares.written)
	for rest := line + "\n"; rest != ""; {
		end := strings.IndexAny(rest, "[({])}:=\n")
		p := piece{text: rest[:end], end: rest[end], isLine: end == len(line)}
		hasBoard = r.readPiece(p) || hasBoard
		if p.end == ']' && !p.isLine && strings.TrimSpace(p.text) == "" { // the bracket round a whole board
			r.endBoard()
		}
		rest = rest[end+1:]
	}
	if !hasBoard && letterOrDigit.MatchString(line) {
		r.Skipped++
		r.endBoard()
	}
	if line == "" || r.depth <= 0 && len(r.squares.written) > squaresBefore+1 {
		r.squares.end()
	}
}

// readPiece reports whether the piece is part of a board.
func (r *Reader) readPiece(p piece) bool {
	numbers, squares := p.numbers(), p.chessSquares()
	if len(numbers) == 2 && r.N != 2 || r.Shape == ShapeSquares && len(numbers) > 0 && len(numbers)%2 == 0 {
		squares = numbers
	}
	isLoneNumber := len(numbers) == 1 && (r.N != 1 || !p.isWholeList()) // a serial number, a size or a total
	rows := rowsOf(p, r.grid.withoutLabel(numbers), r.N)
	// Digits with no spaces, as many as a board has rows.
	isPacked := isLoneNumber && p.isLine && len(p.text) == r.size && r.size >= smallestSolved && len(rows) == 0
	isOutOfRange := len(numbers) == 0 || int(slices.Max(numbers)) > 2*r.N
	switch {
	case r.SkipsFigures && len(rows) == 0 && !isPacked && isOutOfRange && p.hasFigure(r.N):
		return false
	case isPacked && countsUp(digitsOf(p.text)) && r.takes(ShapeList):
		r.refuse(r.line, "%s may be a board: put spaces between its columns", input.Quote(p.text))
	case len(squares) > 0 && !p.isLabel() && r.takes(ShapeSquares):
		r.squares.add(squares)
	case len(rows) > 0 && r.takes(ShapeGrid):
		r.grid.add(rows)
	case len(squares) > 0 || len(rows) > 0 || isLoneNumber:
		return false
	case len(numbers) > 0 && r.takes(ShapeList):
		r.list.add(p, numbers)
	case len(numbers) == 0 && p.resemblesBoard():
		r.refuse(r.line, "%s is neither a board nor a title: write a solution as whole numbers, such as 2 4 1 3, "+
			"with a colon after any words before them, or as a grid with a mark for every square", input.Quote(p.text))
	default:
		return false
	}
	return true
}

func (r *Reader) takes(shape Shape) bool { return r.Shape == "" || r.Shape == shape }

func (r *Reader) endBoard() {
	r.squares.end()
	r.grid.end()
}

func (r *Reader) emit(board Board) {
	if board.Shape != ShapeGrid {
		r.numbersAs = cmp.Or(r.numbersAs, board.Shape)
	}
	switch {
	case board.Shape != ShapeGrid && board.Shape != r.numbersAs:
		r.refuse(board.Line, "the shape changes here from %s to %s: give --as to read just one", r.numbersAs, board.Shape)
	case len(board.Columns) == 1 && r.N != 1: // a misread board can fall apart into these, and all would be valid
		r.refuse(board.Line, "this reads as a board of one square: mark every open square, or give -n 1")
	default:
		r.size = len(board.Columns)
		r.send(board, nil)
	}
}

func (r *Reader) refuse(line int, format string, args ...any) {
	r.send(Board{Line: line}, input.InFile(r.name, input.AtLine(line, format, args...)))
}

func (r *Reader) send(board Board, err error) {
	if r.yield != nil && !r.yield(board, err) {
		r.yield = nil
	}
}
