package boardfile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

// A gridReader gathers the rows of a board from among titles and comments.
type gridReader struct {
	problem solver.Problem
	// lines holds the line of each row so far.
	lines []int
	// likelyError is about a skipped line that may be a mistyped row. It is reported if a row turns out to be missing.
	likelyError error
}

func parseGrid(text string) (solver.Problem, error) {
	// A line of only * or _ is a decoration, unless the board needs it as a row.
	if problem, err := parseGridWithTabs(decoration.ReplaceAllString(text, "")); err == nil {
		return problem, nil
	}
	problem, err := parseGridWithTabs(text)
	if err != nil && commonestWidth(text) == 0 {
		err = cmp.Or(otherFormError(text), err)
	}
	return problem, err
}

var decoration = regexp.MustCompile(`(?m)^[ \t]*[*_][*_ \t]*$`)

// parseGridWithTabs reads every tab as the end of a field. Failing that, a grid that
// draws its open squares may have spare tabs around its rows.
func parseGridWithTabs(text string) (solver.Problem, error) {
	problem, err := readGrid(text)
	if err == nil || !strings.Contains(text, "\t") {
		return problem, err
	}
	var trimmed strings.Builder
	drawn := false
	for line := range strings.Lines(text) {
		drawn = drawn || drawsOpenSquares(line)
		trimmed.WriteString(strings.TrimFunc(cutComment(line), isPadding) + "\n")
	}
	if !drawn {
		return problem, err
	}
	return readGrid(trimmed.String())
}

func readGrid(text string) (solver.Problem, error) {
	grid := gridReader{problem: solver.Problem{N: commonestWidth(text)}}
	if grid.problem.N > maxBoardN {
		return solver.Problem{}, input.Errorf("its rows have %d squares, and a board file may have at most %d", grid.problem.N, maxBoardN)
	}
	number := 0
	for line := range strings.Lines(text) {
		number++
		if err := grid.read(number, line); err != nil {
			return solver.Problem{}, err
		}
	}
	switch rows := len(grid.lines); {
	case rows == grid.problem.N && rows > 0:
		return grid.problem, checkQueens(grid.problem, func(queen solver.Square) int { return grid.lines[queen.Row-1] })
	case grid.likelyError != nil:
		return solver.Problem{}, grid.likelyError
	case rows == 0:
		return solver.Problem{}, input.Errorf("there is no board in it: %w", errUnreadForm)
	default:
		return solver.Problem{}, input.AtLine(grid.lines[rows-1], "the board ends at row %d, but is %d wide: it must be square", rows, grid.problem.N)
	}
}

// commonestWidth finds the width of the grid, so that an error names the row that differs.
func commonestWidth(text string) int {
	votes, width, rows := map[int]int{}, 0, 0
	for line := range strings.Lines(text) {
		line = cutComment(line)
		row := readRow(line)
		if !row.clean() {
			continue
		}
		rows++
		if rows > 2*maxBoardN {
			break
		}
		// A line of # may be a blocked row or a decoration, so one certain row outvotes all such lines.
		vote := 2*maxBoardN + 1
		if isOnlyHashes(line) {
			vote = 1
		}
		votes[len(row.cells)] += vote
		if votes[len(row.cells)] > votes[width] {
			width = len(row.cells)
		}
	}
	return width
}

func (g *gridReader) read(number int, line string) error {
	row, width := readRow(line), g.problem.N
	bare := readRow(cutComment(line))
	inside := 0 < len(g.lines) && len(g.lines) < width
	line = strings.TrimFunc(line, isPadding)
	switch {
	case len(row.cells) == 0:
	case bare.clean() && len(bare.cells) == width:
		return g.add(number, bare)
	case row.clean() && (inside || !isOnlyHashes(line)):
		return g.widthError(number, row)
	case row.clean():
	case isComment(line):
		if row.mistyped(width) {
			g.likelyError = row.unknownMarkError(number)
		}
	case bare.clean() && !row.mistyped(width):
		g.likelyError = g.widthError(number, bare)
		if len(g.lines) > 0 {
			return g.likelyError
		}
	case width > 1 && slices.Index(row.cells, cellUnknown) >= width:
		return input.AtLine(number, "%s follows the row: start a comment with a space and #", input.Quote(line[strings.IndexRune(line, row.firstUnknown):]))
	case len(g.lines) == width && width > 0 && !row.mistyped(width):
		return input.AtLine(number, "%s follows the board: start a comment with #", input.Quote(line))
	case inside || row.mistyped(width):
		return row.unknownMarkError(number)
	case 2*row.unknownMarks <= len(row.cells) || len(row.cells) == width:
		g.likelyError = row.unknownMarkError(number)
	}
	return nil
}

func (g *gridReader) widthError(number int, row drawnRow) error {
	return input.AtLine(number, "this row is %d wide, but the others are %d", len(row.cells), g.problem.N)
}

func (g *gridReader) add(number int, row drawnRow) error {
	if len(g.lines) == g.problem.N {
		return input.AtLine(number, "this is row %d of a board that is %d wide: a file holds one square board", len(g.lines)+1, g.problem.N)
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
