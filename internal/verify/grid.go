package verify

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nqueens-batch/queens/solver"
)

// A gridReader makes a board of as many rows as each has marks.
type gridReader struct {
	out *Reader
	// rows are those of the board that begins on firstLine.
	rows      [][]rune
	firstLine int
	// last is the latest row, and width that of the latest whole board.
	last  []rune
	width int
}

var (
	// notMarks finds a digit above 1, or two letters side by side as in a word.
	notMarks    = regexp.MustCompile(`[2-9]|\pL[^\PLQXxOo]|[^\PLQXxOo]\pL`)
	markPair    = regexp.MustCompile(`[^\s\pZ,;|"']{2}`)
	labelledRow = regexp.MustCompile(`^\s*\d+([\s|]\D{4,}?)\s*\d*$`)
	rule        = regexp.MustCompile(`^[-+─-╿]+$`)
)

// rowsOf reads a piece as a row of marks, or as several as in ".Q.. ...Q Q... ..Q.". It returns nil for anything else.
func rowsOf(p piece, numbers []int32, n int) (rows [][]rune) {
	if len(numbers) > 1 {
		return rowOfNumbers(numbers)
	}
	text := strings.ReplaceAll(p.text, "q", "Q")
	if row := labelledRow.FindStringSubmatch(text); row != nil && len(kindsOf(marksIn(row[1]))) > 1 {
		text = row[1]
	}
	marks := marksIn(text)
	width := len(marks)
	switch {
	case width == 0 || p.isLabel() || strings.IndexByte("[({", p.end) >= 0 || len(kindsOf(marks)) > 3 || notMarks.MatchString(text):
		return nil
	case width == 1:
		marks = cellsAround(marks[0], text)
		width = len(marks)
	case markPair.MatchString(text):
		width = utf8.RuneCountInString(strings.FieldsFunc(text, isSeparator)[0])
	}
	isNumber := len(numbers) == 1 && width < smallestSolved
	isLoneMark := width == 1 && (len(marks) > 1 || marks[0] != 'Q' && (n != 1 || !p.isLine))
	if isNumber || isLoneMark || len(marks)%width != 0 {
		return nil
	}
	return slices.Collect(slices.Chunk(marks, width))
}

// withoutLabel drops the row's own number from before N zeros and ones.
func (g *gridReader) withoutLabel(numbers []int32) []int32 {
	row := int32(len(g.rows))
	if g.out.N >= smallestSolved && len(numbers) == g.out.N+1 && slices.Max(numbers[1:]) == 1 && (numbers[0] == row || numbers[0] == row+1) {
		return numbers[1:]
	}
	return numbers
}

// rowOfNumbers reads numbers as a row, if they are zeros and ones, or if at most one is above zero.
func rowOfNumbers(numbers []int32) [][]rune {
	var marks []rune
	for _, number := range numbers {
		marks = append(marks, '0'+min(max(number, 0), 1))
	}
	queens := strings.Count(string(marks), "1")
	if len(numbers) < 3 || queens > 1 && (slices.Max(numbers) > 1 || queens == len(numbers)) {
		return nil
	}
	return [][]rune{marks}
}

// cellsAround reads a row whose only mark stands among blank cells, as in "|   | Q |   |   |" or ",Q,,".
func cellsAround(mark rune, text string) (cells []rune) {
	if strings.Count(text, "|") > 1 {
		text = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(text), "|"), "|")
	}
	for _, cell := range cellEnd.Split(strings.ReplaceAll(text, "|", ","), -1) {
		if strings.ContainsRune(cell, mark) {
			cells = append(cells, mark)
		} else {
			cells = append(cells, ' ')
		}
	}
	return cells
}

func marksIn(text string) []rune { return slices.DeleteFunc([]rune(text), isSeparator) }

// kindsOf counts each different mark.
func kindsOf(marks []rune) map[rune]int {
	counts := map[rune]int{}
	for _, mark := range marks {
		counts[mark]++
	}
	return counts
}

func (g *gridReader) add(rows [][]rune) {
	for _, row := range rows {
		if g.isRule(row) {
			continue
		}
		if len(row) != len(g.last) {
			g.end()
		}
		if len(g.rows) == 0 {
			g.firstLine = g.out.line
		}
		g.rows, g.last = append(g.rows, row), row
		if len(g.rows) == len(row) {
			g.emit()
		}
	}
	if len(rows) > 1 {
		g.end()
	}
}

// isRule reports whether the row is a line that is drawn round or between the boards, and not a row with no queen.
func (g *gridReader) isRule(row []rune) bool {
	if len(kindsOf(row)) > 1 {
		return rule.MatchString(string(row))
	}
	continuesGrid := len(g.rows) > 0 && len(row) == len(g.last) && slices.Contains(g.last, row[0])
	return len(row) > 1 && !continuesGrid && !strings.ContainsRune("Q.0", row[0])
}

// end is called where no grid can go on. A single short row with no Q, such as "1-" or "...", was a title.
func (g *gridReader) end() {
	if len(g.rows) > 1 || len(g.rows) == 1 && (len(g.last) >= smallestSolved || slices.Contains(g.last, 'Q')) {
		g.out.refuse(g.firstLine, "the board that begins here ends after %d of its %d rows: "+
			"give every square one mark, or give --as if this is no grid", len(g.rows), len(g.last))
	}
	g.rows = nil
}

// emit takes the queen to be Q, or else the mark that occurs closest to n times.
func (g *gridReader) emit() {
	n, marks := len(g.rows), slices.Concat(g.rows...)
	g.rows, g.width = nil, n
	g.out.list.flush()
	counts, queen := kindsOf(marks), 'Q'
	if counts['Q'] == 0 && (len(counts) > 1 || n == 1) {
		distance := func(mark rune) int { return max(counts[mark]-n, n-counts[mark]) }
		queen = slices.MinFunc(slices.Sorted(maps.Keys(counts)), func(a, b rune) int { return distance(a) - distance(b) })
	}
	var queens []solver.Square
	for i, mark := range marks {
		if mark == queen {
			queens = append(queens, solver.Square{Row: i/n + 1, Col: i%n + 1})
		} else if counts[mark] < n && !strings.ContainsRune(". _xX#*0", mark) {
			g.out.refuse(g.firstLine, "%q may be a queen or an open square: use one mark for each, such as Q and a dot", mark)
			return
		}
	}
	board := Board{Line: g.firstLine, Shape: ShapeGrid}
	board.place(n, queens)
	g.out.emit(board)
}
