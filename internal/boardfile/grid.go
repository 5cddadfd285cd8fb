package boardfile

import (
	"iter"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

// errUnreadForm is the way out for a board in any form that is not read.
var errUnreadForm = input.Errorf(`draw the board as a grid (%s), or give its squares with %s, %s "3,3 4,1" and %s "1,2"`,
	howToDraw, input.Flag("-n"), input.Flag("--queens"), input.Flag("--blocked"))

func parseGrid(text string) (solver.Problem, error) {
	if err := checkGridSize(text); err != nil {
		return solver.Problem{}, err
	}
	rows, err := boardRows(readLines(text))
	if err != nil {
		return solver.Problem{}, err
	}
	problem := solver.Problem{N: len(rows)}
	for r, row := range rows {
		for c, mark := range row.marks {
			square := solver.Square{Row: r + 1, Col: c + 1}
			if strings.ContainsRune(queenMarks, mark) {
				problem.Queens = append(problem.Queens, square)
			} else if strings.ContainsRune(blockedMarks, mark) {
				problem.Blocked = append(problem.Blocked, square)
			}
		}
		if err := (solver.Problem{N: problem.N, Queens: problem.Queens}).Validate(); err != nil {
			return solver.Problem{}, input.AtLine(row.number, "%w", err)
		}
	}
	return problem, nil
}

func checkGridSize(text string) error {
	number := 0
	for line := range strings.Lines(text) {
		number++
		if number > maxGridLines || len(strings.TrimSuffix(line, "\n")) > maxGridLineBytes {
			return input.AtLine(number, "a grid may have at most %d lines, of up to %s each: %w",
				maxGridLines, input.ByteSize(maxGridLineBytes), errUnreadForm)
		}
	}
	return nil
}

// readLines leaves out blank lines. In a grid that draws its open squares, tabs around a row are indentation.
func readLines(text string) iter.Seq[line] {
	drawsOpenSquares := false
	for text := range strings.Lines(text) {
		l := readLine(0, text)
		if l.isRow() && !l.isDecoration() && strings.ContainsAny(string(l.marks), openMarks) {
			drawsOpenSquares = true
			break
		}
	}
	return func(yield func(line) bool) {
		number := 0
		for text := range strings.Lines(text) {
			number++
			if drawsOpenSquares {
				text = strings.TrimFunc(text, isPadding)
			}
			l := readLine(number, text)
			if len(l.marks) > 0 && !yield(l) {
				return
			}
		}
	}
}

// gridWidth is that of the first row which cannot be a decoration, or else that of the last row.
func gridWidth(lines iter.Seq[line]) int {
	width := 0
	for l := range lines {
		if l.isRow() {
			width = len(l.marks)
			if !l.isDecoration() {
				break
			}
		}
	}
	return width
}

// boardRows picks the rows of a square board from among titles, comments and decorations.
func boardRows(lines iter.Seq[line]) ([]line, error) {
	width := gridWidth(lines)
	if width == 0 {
		return nil, input.Errorf("there is no board in it (facts, MiniZinc data, diagonals and lists of numbers are not read): %w",
			errUnreadForm)
	}
	if width > maxBoardN {
		return nil, input.Errorf("its rows have %d squares, and a board file may have at most %d", width, maxBoardN)
	}
	var rows []line
	var mistyped error // about a skipped line that is as wide as a row
	for l := range lines {
		fits := len(l.marks) == width
		switch {
		case l.isRow() && fits && len(rows) == width:
			return nil, input.AtLine(l.number,
				"this is row %d of a board that is %d wide: a file holds one square board", width+1, width)
		case l.isRow() && fits:
			rows = append(rows, l)
		case l.isDecoration():
		case l.isRow():
			return nil, input.AtLine(l.number, "this row is %d wide, but the first is %d", len(l.marks), width)
		case len(rows) > 0 && !l.isComment():
			return nil, l.unknownMarkError()
		case fits:
			mistyped = l.unknownMarkError()
		}
	}
	switch {
	case len(rows) == width:
		return rows, nil
	case mistyped != nil:
		return nil, mistyped
	default:
		return nil, input.AtLine(rows[len(rows)-1].number,
			"the board has %d of its %d rows: it must be square", len(rows), width)
	}
}
