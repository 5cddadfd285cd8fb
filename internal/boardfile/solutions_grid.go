package boardfile

import (
	"regexp"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

// A gridRow that is not sure may instead be a title. One that looks like a border may be a row with no queen.
type gridRow struct {
	marks            []rune
	line             int
	isSure, isBorder bool
}

var (
	// notMarks finds a digit above 1, or two letters side by side as in a word.
	notMarks = regexp.MustCompile(`[2-9]|\pL[^\PLQqXxOo]|[^\PLQqXxOo]\pL`)
	// labelledRow has its number before it, and perhaps after it. A 0 or 1 is a mark, unless the row has another mark for its queen.
	labelledRow = regexp.MustCompile(`^(?:(?:[2-9]|\d\d+)(\s*\|\D{4,}|\s\D{4,})|[01]([\s|]\D*(?:\pL|[*#@] ?[._-]|[._-] ?[*#@])\D*))(?:\s\d+)?$`)
	border      = regexp.MustCompile(`^[-+=:─-╿]+$`)
)

// readRows takes text that is one row of marks, or several as in ".Q.. ...Q Q... ..Q.". It reports whether it did.
func (r *SolutionReader) readRows(text string) bool {
	const digits, mostKinds = "0123456789", 4
	if strings.ContainsAny(strings.Trim(text, digits), "23456789") {
		return false
	} else if text != "" && strings.Contains(digits, text[:1]) {
		text = labelledRow.ReplaceAllString(text, "$1$2")
	}
	marks, fields := marksOf(strings.ReplaceAll(text, "q", "Q")), fieldKinds(text)
	parts := strings.FieldsFunc(text, func(c rune) bool { return c == ',' || c == ' ' && !strings.Contains(text, ",") })
	width, kinds := len(marks)/max(len(parts), 1), func(marks []rune) int { return len(slices.Compact(slices.Sorted(slices.Values(marks)))) }
	switch {
	case kinds(marks) > mostKinds || strings.Trim(text, "Qx. ") != "" && notMarks.MatchString(text):
		return false
	case width >= smallestSolved && (len(parts) > 2 || strings.Contains(text, ",")) && (kinds(marks) > 1 || marks[0] == '.') &&
		!slices.ContainsFunc(parts, func(part string) bool { return len(marksOf(part)) != width }):
	case len(fields) > 1 && onlyNumbers(fields) && !hasEmptyField(text), // a list
		len(marks) < smallestSolved && (strings.ContainsAny(text, "01") || len(marks) < 2 && string(marks) != "Q"):
		return false
	case len(marks) > smallestSolved && slices.Index(marks, emptyField) == len(marks)-1: // a delimiter follows every square
		marks, width = marks[:len(marks)-1], len(marks)-1
	default:
		width = len(marks)
	}
	for row := range slices.Chunk(marks, width) {
		fits := len(row) == r.size || len(r.rows) > 0 && len(row) == len(r.rows[0].marks)
		isSure := slices.Contains(row, 'Q') || len(row) == r.size && slices.Contains(row, r.queen) || fits && strings.Trim(string(row), ".") == ""
		r.addRow(gridRow{row, r.lines.Number(), isSure, !isSure && (kinds(row) == 1 || border.MatchString(string(row)))})
	}
	return true
}

func (r *SolutionReader) addRow(row gridRow) {
	misfits := len(r.rows) > 0 && len(row.marks) != len(r.rows[0].marks)
	if r.Shape != "" && r.Shape != ShapeGrid || misfits && row.isBorder && !r.rows[len(r.rows)-1].isBorder {
		return
	}
	if r.endSquares(); len(r.counting.Columns) == len(row.marks) && row.line <= r.counting.Line+2 {
		r.counting = ParsedSolution{} // it numbers the grid's columns
	}
	if misfits {
		r.endGrid()
	}
	if r.rows, r.rowsRead = append(r.rows, row), r.rowsRead+1; len(r.rows) <= len(row.marks) {
		return
	}
	// There is a row too many. Either the first is a title or a border, or the last begins the next board.
	isUnique := func(mark rune) bool {
		return cellOf(mark) == cellUnknown && !slices.ContainsFunc(r.rows[1:], func(other gridRow) bool { return slices.Contains(other.marks, mark) })
	}
	if first := r.rows[0]; !row.isBorder && (first.isBorder || slices.ContainsFunc(first.marks, isUnique)) {
		r.rows = r.rows[1:]
	} else {
		r.emitGridIfComplete()
	}
}

// endGrid is called where no grid can go on. It drops borders, and a single row that may be a title.
func (r *SolutionReader) endGrid() {
	if r.emitGridIfComplete(); slices.ContainsFunc(r.rows, func(row gridRow) bool { return row.isSure || len(r.rows) > 1 && !row.isBorder }) {
		r.fail(r.lines.Number(), "the board that begins on line %d ends after %d of its %d rows: give every square of every row one mark, or give --as if this is no grid",
			r.rows[0].line, len(r.rows), len(r.rows[0].marks))
	}
	r.rows = nil
}

func (r *SolutionReader) gridIsComplete() bool {
	return len(r.rows) > 0 && len(r.rows) >= len(r.rows[0].marks)
}

// emitGridIfComplete emits the first N rows. The queen is Q, or else the mark whose count is nearest to N.
func (r *SolutionReader) emitGridIfComplete() {
	if !r.gridIsComplete() {
		return
	}
	n, counts, queens := len(r.rows[0].marks), map[rune]int{}, []solver.Square(nil)
	rows, distance := r.rows[:n], func(mark rune) int { return max(counts[mark]-n, n-counts[mark]) }
	for _, row := range rows {
		for _, mark := range row.marks {
			counts[mark]++
		}
	}
	r.rows, r.queen = r.rows[n:], 'Q'
	for mark := range counts {
		if counts['Q'] == 0 && (distance(mark) < distance(r.queen) || distance(mark) == distance(r.queen) && mark > r.queen) {
			r.queen = mark
		}
	}
	for i, row := range rows {
		for j, mark := range row.marks {
			if counts[mark] < n && mark != r.queen && cellOf(mark) == cellUnknown || mark == 'Q' && counts[mark] == n*n && n >= smallestSolved {
				r.fail(row.line, "%s may be a queen or an open square: use one mark for each, such as Q and a dot", input.Quote(string(mark)))
			} else if mark == r.queen {
				queens = append(queens, solver.Square{Row: i + 1, Col: j + 1})
			}
		}
	}
	r.emitQueens(ParsedSolution{Line: rows[0].line, Shape: ShapeGrid}, n, queens)
}
