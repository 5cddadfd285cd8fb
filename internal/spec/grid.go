package spec

import (
	"errors"
	"strings"
	"unicode"

	"github.com/nqueens-batch/queens/solver"
)

// A cell is one square of a drawn board.
type cell byte

const (
	cellUnknown cell = iota
	cellOpen
	cellQueen
	cellBlocked
)

func cellOf(r rune) cell {
	switch r {
	case '.', '·':
		return cellOpen
	case 'Q', 'q', '♛', '♕':
		return cellQueen
	case 'x', 'X', '#':
		return cellBlocked
	default:
		return cellUnknown
	}
}

// A drawnRow is a line of text, read as a row of squares.
type drawnRow struct {
	cells []cell
	// strays counts the characters that are no square, and stray is the first.
	strays int
	stray  rune
}

func readRow(line string) drawnRow {
	var row drawnRow
	for _, r := range line {
		if isPadding(r) || strings.ContainsRune(`,;|"`, r) {
			continue
		}
		kind := cellOf(r)
		if kind == cellUnknown {
			if row.strays++; row.strays == 1 {
				row.stray = r
			}
		}
		row.cells = append(row.cells, kind)
	}
	return row
}

func (r drawnRow) clean() bool { return len(r.cells) > 0 && r.strays == 0 }

// mistyped reports whether the line looks more like a row of that width than like words.
func (r drawnRow) mistyped(width int) bool {
	return r.strays > 0 && len(r.cells) == width && 2*r.strays < width
}

func (r drawnRow) strayError(line int) error {
	return atLine(line, "%s is not a square: use Q for a queen, . for open, and x or # for blocked", quote(string(r.stray)))
}

// isBanner reports whether the line is nothing but comment marks.
func isBanner(line string) bool {
	return strings.TrimFunc(line, func(r rune) bool { return r == '#' || unicode.IsSpace(r) }) == ""
}

// A gridReader gathers the rows of a board from among titles and comments.
type gridReader struct {
	problem solver.Problem
	// lines holds the line of each row so far.
	lines []int
	// doubt is about a comment that may be a spoilt row. It counts if a row is missing.
	doubt error
}

func parseGrid(text string) (solver.Problem, error) {
	grid := gridReader{problem: solver.Problem{N: commonestWidth(text)}}
	if grid.problem.N > maxBoardN {
		return solver.Problem{}, Errorf("its rows have %d squares, and a board file may have at most %d", grid.problem.N, maxBoardN)
	}
	number := 0
	for line := range strings.Lines(text) {
		number++
		if err := grid.read(number, strings.TrimFunc(line, isPadding)); err != nil {
			return solver.Problem{}, err
		}
	}
	switch rows := len(grid.lines); {
	case rows == grid.problem.N && rows > 0:
		return grid.problem, checkQueens(grid.problem, func(queen solver.Square) int { return grid.lines[queen.Row-1] })
	case grid.doubt != nil:
		return solver.Problem{}, grid.doubt
	case rows == 0:
		return solver.Problem{}, errors.New("there is no board in it: draw one with Q for a queen, . for open, and x or # for blocked")
	default:
		return solver.Problem{}, atLine(grid.lines[rows-1], "the board ends at row %d, but is %d wide: it must be square", rows, grid.problem.N)
	}
}

// commonestWidth finds the width of the grid, so that the odd row out gets the blame.
func commonestWidth(text string) int {
	votes, width, rows := map[int]int{}, 0, 0
	for line := range strings.Lines(text) {
		row := readRow(line)
		if !row.clean() {
			continue
		}
		if rows++; rows > 2*maxBoardN {
			break
		}
		// A banner may be a blocked row, but never outvotes a row that is surely one.
		vote := maxBoardBytes
		if isBanner(line) {
			vote = 1
		}
		if votes[len(row.cells)] += vote; votes[len(row.cells)] > votes[width] {
			width = len(row.cells)
		}
	}
	return width
}

func (g *gridReader) read(number int, line string) error {
	row, width := readRow(line), g.problem.N
	inside := 0 < len(g.lines) && len(g.lines) < width
	switch {
	case len(row.cells) == 0:
	case row.clean() && len(row.cells) == width:
		return g.add(number, row)
	case row.clean() && (inside || !isBanner(line)):
		return atLine(number, "this row is %d wide, but the others are %d", len(row.cells), width)
	case row.clean():
	case isComment(line):
		if row.mistyped(width) {
			g.doubt = row.strayError(number)
		}
	case len(g.lines) == width && width > 0 && !row.mistyped(width):
		return atLine(number, "%s follows the board: start a comment with #", quote(line))
	case inside || row.mistyped(width):
		return row.strayError(number)
	case 2*row.strays <= len(row.cells) || len(row.cells) == width:
		g.doubt = row.strayError(number)
	}
	return nil
}

func (g *gridReader) add(number int, row drawnRow) error {
	if len(g.lines) == g.problem.N {
		return atLine(number, "this is row %d of a board that is %d wide: a file holds one square board", len(g.lines)+1, g.problem.N)
	}
	g.lines = append(g.lines, number)
	for i, kind := range row.cells {
		square := solver.Square{Row: len(g.lines), Col: i + 1}
		switch kind {
		case cellQueen:
			g.problem.Queens = append(g.problem.Queens, square)
		case cellBlocked:
			g.problem.Blocked = append(g.problem.Blocked, square)
		default:
		}
	}
	return nil
}
