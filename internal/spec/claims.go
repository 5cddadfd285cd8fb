package spec

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/solver"
)

// maxLineBytes holds a solution of the largest N.
const maxLineBytes = 512 << 20

// A Claim is what a file offers as a solution.
type Claim struct {
	// Line is where it begins.
	Line int
	// Columns is 1-based however it was written. Its memory is reused for the next claim.
	Columns   solver.Solution
	ZeroBased bool
	// Flaw is set, in place of Columns, for a drawn board that lacks one queen in each row.
	Flaw error
}

// A ClaimReader streams the solutions in a file, as lists of columns or as drawn boards.
type ClaimReader struct {
	// Skipped counts the lines of words so far, comments apart.
	Skipped int

	name  string
	lines *bufio.Scanner
	line  int
	// claim is the drawn board being gathered, and list the numbers, which open brackets let span lines.
	claim, list Claim
	table       table
	// width is that of the drawn board being gathered, or 0.
	width int
	// depth is the number of open brackets.
	depth int
	yield func(Claim, error) bool
}

// errStopped unwinds a reader whose consumer has had enough.
var errStopped = errors.New("stopped")

// NewClaimReader reads r, whose name is for its messages.
func NewClaimReader(r io.Reader, name string) *ClaimReader {
	lines := bufio.NewScanner(decodeText(r))
	lines.Buffer(nil, maxLineBytes)
	lines.Split(scanAnyLines())
	return &ClaimReader{name: name, lines: lines}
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
		if searched = len(data); atEOF && len(data) > start {
			searched = 0
			return len(data), data[start:], nil
		}
		return 0, nil, nil
	}
}

// All yields each claim in turn, and then an *Error if the file is broken.
func (c *ClaimReader) All() iter.Seq2[Claim, error] {
	return func(yield func(Claim, error) bool) {
		c.yield = yield
		if err := c.readAll(); err != nil && !errors.Is(err, errStopped) {
			yield(Claim{}, err)
		}
	}
}

func (c *ClaimReader) readAll() error {
	for c.lines.Scan() {
		c.line++
		line := c.lines.Text()
		if strings.HasSuffix(line, "\x00") {
			return notText(c.name)
		}
		if err := c.read(line); err != nil {
			return inFile(c.name, err)
		}
	}
	switch err := c.lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return inFile(c.name, atLine(c.line+1, "it is longer than the limit of %s", byteSize(maxLineBytes)))
	case err != nil:
		return cannotRead(c.name, err)
	case c.depth > 0:
		return inFile(c.name, atLine(c.line, "the file ends inside brackets: it may have been cut off"))
	}
	return inFile(c.name, cmp.Or(c.checkNoDrawing(), c.emitLoneHeader()))
}

func (c *ClaimReader) read(raw string) error {
	raw = c.table.dropIndex(raw)
	line := strings.TrimFunc(raw, isPadding)
	if c.width == 0 && strings.TrimFunc(line, isFiller) == "" {
		return nil
	}
	if cells := queenRow(raw); cells != nil && line != "" {
		return c.addRow(cells)
	}
	// A # with no space after it may be a label, or a spreadsheet's #N/A in place of a column.
	if isBanner(line) || strings.HasPrefix(strings.TrimLeft(line, "#"), " ") || strings.HasPrefix(line, "//") {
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
	if line = cutComment(line); strings.ContainsAny(line, "23456789") || isBanner(line) || strings.TrimFunc(line, isPadding) == "," {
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
func (c *ClaimReader) binaryRow(numbers []int32) []cell {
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

func (c *ClaimReader) addRow(cells []cell) error {
	if c.width == 0 {
		c.width, c.claim.Line = len(cells), c.line
	}
	if len(cells) != c.width {
		return atLine(c.line, "this row is %d wide, but the board that begins on line %d is %d", len(cells), c.claim.Line, c.width)
	}
	first := slices.Index(cells, cellQueen) + 1
	c.claim.Columns = append(c.claim.Columns, int32(first))
	row := len(c.claim.Columns)
	switch second := slices.Index(cells[first:], cellQueen) + 1; {
	case c.claim.Flaw != nil:
	case first == 0:
		c.claim.Flaw = fmt.Errorf("row %d has no queen", row)
	case second > 0:
		pair := []solver.Square{{Row: row, Col: first}, {Row: row, Col: first + second}}
		c.claim.Flaw = solver.Problem{N: max(row, c.width), Queens: pair}.Validate()
	}
	if row < c.width {
		return nil
	}
	c.width, c.table.header = 0, Claim{}
	return c.emit(&c.claim)
}

func (c *ClaimReader) checkNoDrawing() error {
	if c.width == 0 {
		return nil
	}
	return atLine(c.line, "the board that begins on line %d breaks off after %d of its %d rows: draw each with Q and .",
		c.claim.Line, len(c.claim.Columns), c.width)
}

func (c *ClaimReader) emit(claim *Claim) error {
	if !c.yield(*claim, nil) {
		return errStopped
	}
	claim.Columns, claim.Flaw = claim.Columns[:0], nil
	return nil
}
