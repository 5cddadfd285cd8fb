package boardfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

// maxLineBytes holds a solution of the largest N.
const maxLineBytes = 512 << 20

// A ParsedSolution is what a file gives as a solution. It has not been verified.
type ParsedSolution struct {
	// Line is where it begins.
	Line int
	// Columns is 1-based however it was written. Its memory is reused for the next solution.
	Columns   solver.Solution
	ZeroBased bool
	// Invalid is set, in place of Columns, for a drawn board that lacks one queen in each row.
	Invalid error
}

// A SolutionReader streams the solutions in a file, as lists of columns or as drawn boards.
type SolutionReader struct {
	// Skipped counts the lines of words so far, comments apart.
	Skipped int

	name  string
	lines *bufio.Scanner
	line  int
	// drawing is the drawn board being gathered, and list the list of columns. Inside brackets, a list may span lines.
	drawing, list ParsedSolution
	table         table
	// width is that of the drawn board being gathered, or 0.
	width int
	// depth is the number of open brackets.
	depth int
	yield func(ParsedSolution, error) bool
}

// errStopped ends the reading when the caller breaks out of its loop.
var errStopped = errors.New("stopped")

// NewSolutionReader reads r, whose name is for its messages.
func NewSolutionReader(r io.Reader, name string) *SolutionReader {
	lines := bufio.NewScanner(input.Decode(r))
	lines.Buffer(nil, maxLineBytes)
	lines.Split(scanAnyLines())
	return &SolutionReader{name: name, lines: lines}
}

// scanAnyLines is [bufio.ScanLines] that also ends a line at a lone CR or a
// NUL, which it keeps. It looks at each byte once, however a long line arrives.
func scanAnyLines() bufio.SplitFunc {
	searched, afterCR := 0, false
	return func(data []byte, atEOF bool) (int, []byte, error) {
		start := 0
		if afterCR && len(data) > 0 && data[0] == '\n' {
			start = 1
		}
		searched = max(searched, start)
		if found := bytes.IndexAny(data[searched:], "\n\r\x00"); found >= 0 {
			end := searched + found
			searched, afterCR = 0, data[end] == '\r'
			return end + 1, data[start : end+1], nil
		}
		searched = len(data)
		if atEOF && len(data) > start {
			searched = 0
			return len(data), data[start:], nil
		}
		return 0, nil, nil
	}
}

// All yields each solution in turn, and then an [*input.Error] if the file is broken.
func (c *SolutionReader) All() iter.Seq2[ParsedSolution, error] {
	return func(yield func(ParsedSolution, error) bool) {
		c.yield = yield
		if err := c.readAll(); err != nil && !errors.Is(err, errStopped) {
			yield(ParsedSolution{}, err)
		}
	}
}

func (c *SolutionReader) readAll() error {
	for c.lines.Scan() {
		c.line++
		line := c.lines.Text()
		if strings.HasSuffix(line, "\x00") {
			return input.NotText(c.name)
		}
		if err := c.read(line); err != nil {
			return input.InFile(c.name, err)
		}
	}
	switch err := c.lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return input.InFile(c.name, input.AtLine(c.line+1, "it is longer than the limit of %s", input.ByteSize(maxLineBytes)))
	case err != nil:
		return input.CannotRead(c.name, err)
	case c.depth > 0:
		return input.InFile(c.name, input.AtLine(c.line, "the file ends inside brackets: it may have been cut off"))
	case c.width > 0:
		return input.InFile(c.name, c.checkNoDrawing())
	}
	return input.InFile(c.name, c.emitLoneHeader())
}

func (c *SolutionReader) read(raw string) error {
	raw = c.table.dropIndex(raw)
	line := strings.TrimFunc(raw, isPadding)
	if c.width == 0 && strings.TrimFunc(line, isFiller) == "" {
		return nil
	}
	if cells := queenRow(raw); cells != nil && line != "" {
		return c.addRow(cells)
	}
	// A # with no space after it may be a label, or a spreadsheet's #N/A in place of a column.
	if isOnlyHashes(line) || strings.HasPrefix(strings.TrimLeft(line, "#"), " ") || strings.HasPrefix(line, "//") {
		return nil
	}
	if c.readHeader(raw) {
		return nil
	}
	return c.readLists(line)
}

// queenRow returns the squares of a line that is a row of a drawn board, which
// may be drawn as 0100. Otherwise it returns nil.
func queenRow(line string) []cell {
	if line = cutComment(line); strings.ContainsAny(line, "23456789") || isOnlyHashes(line) || strings.TrimFunc(line, isPadding) == "," {
		return nil
	}
	switch trimmed := strings.TrimFunc(line, isPadding); {
	case len(trimmed) >= shortestBinaryRow && strings.Trim(trimmed, "0") == "1":
		line = strings.NewReplacer("0", ".", "1", "Q").Replace(trimmed)
	case drawsOpenSquares(line):
		line = trimmed
	}
	if row := readRow(line); row.clean() {
		return row.cells
	}
	return nil
}

// shortestBinaryRow is the least width of a board in 0 and 1. Anything shorter is a list.
const shortestBinaryRow = 4

// binaryRow returns the squares of a list that begins or continues a board in 0 and 1, or nil.
func (c *SolutionReader) binaryRow(numbers []int32) []cell {
	if len(numbers) < shortestBinaryRow || slices.Min(numbers) < 0 || slices.Max(numbers) > 1 {
		return nil
	}
	cells, queens := make([]cell, len(numbers)), 0
	for i, number := range numbers {
		if cells[i] = cellOpen; number == 1 {
			cells[i] = cellQueen
			queens++
		}
	}
	if c.width == 0 && queens != 1 {
		return nil
	}
	return cells
}

// quotedRows returns the rows in text such as ".Q..", "...Q", or the one row
// in ".", "Q", ".", ".". It returns nil for any other text.
func quotedRows(text string) [][]cell {
	text = strings.Trim(strings.ReplaceAll(text, "'", `"`), ", ")
	whole := readRow(text)
	if !whole.clean() {
		return nil
	}
	var rows [][]cell
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '"' || r == ',' }) {
		if cells := readRow(part).cells; len(cells) == 1 {
			return [][]cell{whole.cells}
		} else if len(cells) > 1 {
			rows = append(rows, cells)
		}
	}
	return rows
}

func (c *SolutionReader) addRow(cells []cell) error {
	if c.width == 0 {
		c.width, c.drawing.Line = len(cells), c.line
	}
	if len(cells) != c.width {
		return input.AtLine(c.line, "this row is %d wide, but the board that begins on line %d is %d", len(cells), c.drawing.Line, c.width)
	}
	first := slices.Index(cells, cellQueen) + 1
	c.drawing.Columns = append(c.drawing.Columns, int32(first))
	row := len(c.drawing.Columns)
	switch second := slices.Index(cells[first:], cellQueen) + 1; {
	case c.drawing.Invalid != nil:
	case first == 0:
		c.drawing.Invalid = fmt.Errorf("row %d has no queen", row)
	case second > 0:
		pair := []solver.Square{{Row: row, Col: first}, {Row: row, Col: first + second}}
		c.drawing.Invalid = solver.Problem{N: max(row, c.width), Queens: pair}.Validate()
	}
	if row < c.width {
		return nil
	}
	c.width, c.table.header = 0, ParsedSolution{}
	return c.emit(&c.drawing)
}

func (c *SolutionReader) checkNoDrawing() error {
	if c.width == 0 {
		return nil
	}
	return input.AtLine(c.line, "the board that begins on line %d ends after %d of its %d rows: draw each with Q and .",
		c.drawing.Line, len(c.drawing.Columns), c.width)
}

func (c *SolutionReader) emit(solution *ParsedSolution) error {
	if !c.yield(*solution, nil) {
		return errStopped
	}
	solution.Columns, solution.Invalid = solution.Columns[:0], nil
	return nil
}
