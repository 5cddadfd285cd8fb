package spec

import (
	"strings"
	"unicode"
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

// delimiters end a spreadsheet's fields, as a tab does on a line that has none of them.
const delimiters = ",;|"

// A drawnRow is a line of text, read as a row of squares.
type drawnRow struct {
	cells []cell
	// strays counts the characters that are no square, and stray is the first.
	strays int
	stray  rune
}

func isFiller(r rune) bool { return isPadding(r) || strings.ContainsRune(delimiters+`"`, r) }

// readRow takes an empty field for an open square, unless some field has
// several marks, and so shows that fields are not squares.
func readRow(line string) drawnRow {
	ends := "\t"
	if strings.ContainsAny(line, delimiters) {
		ends, line = delimiters, strings.TrimFunc(line, isPadding)
		if len(line) > 1 && line[0] == '|' && line[len(line)-1] == '|' {
			line = line[1 : len(line)-1]
		}
	} else if !strings.Contains(line, ends) {
		ends = ""
	}
	var row drawnRow
	var fields []cell
	fieldsAreSquares, marks := ends != "", 0
	endField := func() {
		if fieldsAreSquares = fieldsAreSquares && marks <= 1; fieldsAreSquares {
			kind := cellOpen
			if marks == 1 {
				kind = row.cells[len(row.cells)-1]
			}
			fields = append(fields, kind)
		}
		marks = 0
	}
	for _, r := range line {
		if strings.ContainsRune(ends, r) {
			endField()
		} else if !isFiller(r) {
			row.add(r)
			marks++
		}
	}
	if endField(); fieldsAreSquares {
		row.cells = fields
	}
	return row
}

func (r *drawnRow) add(mark rune) {
	kind := cellOf(mark)
	if kind == cellUnknown {
		if r.strays++; r.strays == 1 {
			r.stray = mark
		}
	}
	r.cells = append(r.cells, kind)
}

// cutComment returns the marks before a comment, or else the whole line. A #
// begins one only if it is the last before some words, and follows a space.
func cutComment(line string) string {
	words := strings.IndexFunc(line, func(r rune) bool { return cellOf(r) == cellUnknown && !isFiller(r) })
	if words < 0 {
		return line
	}
	marks := line[:words]
	if !strings.HasPrefix(line[words:], "//") {
		marks = strings.TrimRight(marks[:strings.LastIndexByte(marks, '#')+1], "#")
		if marks == strings.TrimRightFunc(marks, isPadding) {
			return line
		}
	}
	if strings.TrimFunc(marks, isPadding) == "" {
		return line
	}
	return marks
}

// drawsOpenSquares reports whether the line is a row with a mark for an open
// square. Tabs at the ends of such a row may be mere indentation.
func drawsOpenSquares(line string) bool {
	line = cutComment(line)
	return strings.ContainsAny(line, ".·") && readRow(line).clean()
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
