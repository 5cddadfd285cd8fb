package boardfile

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
)

const (
	openers = "[({"
	closers = "])}"
)

func isListSeparator(r rune) bool {
	switch r {
	case ' ', ',', ';', '"', '\'', '|':
		return true
	default:
		return !isDigit(r) && isPadding(r)
	}
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isListMark(r rune) bool {
	return isListSeparator(r) || !isDigit(r) && strings.ContainsRune(openers+closers, r)
}

// wholeNumber reads 3, or the 3.0 and 3e+00 of tools that know only floats.
func wholeNumber(field string) (float64, bool) {
	if number, err := strconv.Atoi(field); err == nil {
		return float64(number), true
	}
	number, err := strconv.ParseFloat(field, 64)
	return number, err == nil && number == math.Trunc(number) && !math.IsInf(number, 0)
}

func (c *SolutionReader) readBracket(bracket byte) error {
	if strings.IndexByte(openers, bracket) >= 0 {
		c.depth++
	} else {
		c.depth = max(c.depth-1, 0)
	}
	// No board of 2 has a solution, so these are surely squares.
	if len(c.list.Columns) == 2 && bracket == ')' {
		return input.AtLine(c.line, "this looks like (row,column) pairs: write only the columns, row by row, such as 2 4 1 3")
	}
	return c.endList()
}

// hasEmptyField reports whether two delimiters stand between two numbers.
func hasEmptyField(text string) bool {
	ends, seen := "\t", 0
	if strings.ContainsAny(text, delimiters) {
		ends = delimiters
	}
	for _, r := range strings.TrimFunc(text, isListSeparator) {
		if isDigit(r) {
			seen = 0
		} else if strings.ContainsRune(ends, r) {
			seen++
			if seen > 1 {
				return true
			}
		}
	}
	return false
}

func (c *SolutionReader) emptyColumn() error {
	return input.AtLine(c.line, "a column is empty: give each row one number, such as 2,4,1,3")
}

func (c *SolutionReader) readNumbers(text string) error {
	if hasEmptyField(text) {
		return c.emptyColumn()
	}
	for field := range strings.FieldsFuncSeq(text, isListSeparator) {
		if len(c.list.Columns) == 0 {
			c.list.Line = c.line
		}
		column, _ := wholeNumber(field)
		if math.Abs(column) > MaxRows || len(c.list.Columns) == MaxRows {
			return input.AtLine(c.line, "%s is beyond the largest board, of %d rows: put spaces between a solution's columns", input.Quote(field), MaxRows)
		}
		c.list.Columns = append(c.list.Columns, int32(column))
	}
	return nil
}

// endList decides whether the list counts from 0 or from 1. A solution has a 0 if it is 0-based, and an
// N if it is not; a list with neither is taken to be like the one before.
func (c *SolutionReader) endList() error {
	columns := c.list.Columns
	if len(columns) == 0 {
		return nil
	}
	c.table.begun = true
	if cells := c.binaryRow(columns); cells != nil {
		c.list.Columns = columns[:0]
		return c.addRow(cells)
	}
	if err := c.checkNoDrawing(); err != nil {
		return err
	}
	if slices.Contains(columns, int32(len(columns))) {
		c.list.ZeroBased = false
	} else if slices.Contains(columns, 0) {
		c.list.ZeroBased = true
	}
	if c.list.ZeroBased {
		for row := range columns {
			columns[row]++
		}
	}
	if err := c.resolveHeader(c.list); err != nil {
		return err
	}
	return c.emit(&c.list)
}
