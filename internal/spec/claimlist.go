package spec

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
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

// census counts the numbers and the other words of a line, and returns the first such word.
func census(line string) (numbers, words int, word string) {
	for field := range strings.FieldsFuncSeq(line, isListMark) {
		if _, ok := wholeNumber(field); ok {
			numbers++
		} else if words++; words == 1 {
			word = field
		}
	}
	return numbers, words, word
}

var (
	// numbering is the "3." or "3)" before an item of a numbered list.
	numbering = regexp.MustCompile(`^\d+[.)]\s`)
	// wordStart is a letter that is no part of a number such as 2e0.
	wordStart = regexp.MustCompile(`(^|\D)\pL`)
)

// findList returns the part of a line that is numbers and brackets, after any
// label such as "Solution 3:". It is empty for a line of words. A line that is
// mostly numbers is never taken for words, lest a mistyped solution pass unseen.
func findList(line string) (string, error) {
	const fewestAfterLabel = 4 // "Total: 92" is no solution
	line, _, _ = strings.Cut(line[len(numbering.FindString(line)):], " # ")
	numbers, words, word := census(line)
	if words == 0 {
		return line, nil
	}
	list := line[strings.LastIndexAny(line, ":=")+1:]
	if start := strings.IndexAny(list, openers); start >= 0 && strings.ContainsFunc(list[:start], unicode.IsLetter) {
		list = list[start:]
	}
	listNumbers, listWords, listWord := census(list)
	switch {
	case listWords == 0 && (listNumbers >= fewestAfterLabel || listNumbers == 0 && strings.Contains(list, "[")):
		return list, nil
	case listWords > 0 && listNumbers > listWords+1:
		word = listWord
	case numbers <= words+1 && (wordStart.MatchString(line) || !strings.ContainsFunc(line, unicode.IsDigit)):
		return "", nil
	}
	return "", fmt.Errorf("%s is not a column: write a solution as whole numbers, such as 2 4 1 3, and start a comment with #", quote(word))
}

// readList takes numbers and brackets. A solution ends with its closing
// bracket, or with its line if it has none.
func (c *ClaimReader) readList(list string) error {
	for list != "" {
		end := strings.IndexAny(list, openers+closers)
		if end < 0 {
			end = len(list)
		}
		if err := c.readNumbers(list[:end]); err != nil {
			return err
		}
		if end == len(list) {
			break
		}
		if err := c.readBracket(list[end]); err != nil {
			return err
		}
		list = list[end+1:]
	}
	if c.depth > 0 {
		return nil
	}
	return c.endList()
}

func (c *ClaimReader) readBracket(bracket byte) error {
	if strings.IndexByte(openers, bracket) >= 0 {
		c.depth++
	} else {
		c.depth = max(c.depth-1, 0)
	}
	// No board of 2 has a solution, so these are surely squares.
	if len(c.claim.Columns) == 2 && bracket == ')' {
		return atLine(c.line, "this looks like (row,column) pairs: write only the columns, row by row, such as 2 4 1 3")
	}
	return c.endList()
}

func (c *ClaimReader) readNumbers(text string) error {
	for field := range strings.FieldsFuncSeq(text, isListSeparator) {
		if len(c.claim.Columns) == 0 {
			c.claim.Line = c.line
		}
		column, _ := wholeNumber(field)
		if math.Abs(column) > maxN || len(c.claim.Columns) == maxN {
			return atLine(c.line, "%s is beyond the largest board, of %d rows: put spaces between a solution's columns", quote(field), maxN)
		}
		c.claim.Columns = append(c.claim.Columns, int32(column))
	}
	return nil
}

// endList settles the list's base. A solution has a 0 if it is 0-based, and an
// N if it is not; a list with neither is taken to be like the one before.
func (c *ClaimReader) endList() error {
	columns := c.claim.Columns
	if len(columns) == 0 {
		return nil
	}
	if slices.Contains(columns, int32(len(columns))) {
		c.claim.ZeroBased = false
	} else if slices.Contains(columns, 0) {
		c.claim.ZeroBased = true
	}
	if c.claim.ZeroBased {
		for row := range columns {
			columns[row]++
		}
	}
	return c.emit()
}
