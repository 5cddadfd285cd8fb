package spec

import (
	"bufio"
	"bytes"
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
	// claim is the one being gathered. Drawn rows and open brackets make it span lines.
	claim Claim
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
		if err := c.read(strings.TrimFunc(line, isPadding)); err != nil {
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
	return inFile(c.name, c.checkNoDrawing())
}

func (c *ClaimReader) read(line string) error {
	if cells := queenRow(line); cells != nil {
		return c.addRow(cells)
	}
	// A # with no space after it may be a label, or a spreadsheet's #N/A in place of a column.
	if isBanner(line) || strings.HasPrefix(strings.TrimLeft(line, "#"), " ") || strings.HasPrefix(line, "//") {
		return nil
	}
	if err := c.checkNoDrawing(); err != nil {
		return err
	}
	list, err := findList(line)
	if err != nil {
		return atLine(c.line, "%w", err)
	}
	if list == "" {
		c.Skipped++
	}
	return c.readList(list)
}

// queenRow returns the squares of a line that is a row of a drawn board, which
// may be drawn in 0 and 1. Otherwise it returns nil.
func queenRow(line string) []cell {
	const shortest = 4 // anything shorter in 0 and 1 is a list
	if line == "" || strings.ContainsAny(line, "23456789") || isBanner(line) {
		return nil
	}
	if strings.Count(line, "1") == 1 && strings.Count(line, "0") >= shortest-1 {
		line = strings.NewReplacer("0", ".", "1", "Q").Replace(line)
	}
	if row := readRow(line); row.clean() {
		return row.cells
	}
	return nil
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
	c.width, c.claim.ZeroBased = 0, false
	return c.emit()
}

func (c *ClaimReader) checkNoDrawing() error {
	if c.width == 0 {
		return nil
	}
	return atLine(c.line, "the board that begins on line %d breaks off after %d of its %d rows: draw each with Q and .",
		c.claim.Line, len(c.claim.Columns), c.width)
}

func (c *ClaimReader) emit() error {
	if !c.yield(c.claim, nil) {
		return errStopped
	}
	c.claim.Columns, c.claim.Flaw = c.claim.Columns[:0], nil
	return nil
}
