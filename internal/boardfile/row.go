package boardfile

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/nqueens-batch/queens/internal/input"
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
	// unknownMarks counts the characters that stand for no square, and firstUnknown is the first.
	unknownMarks int
	firstUnknown rune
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
		fieldsAreSquares = fieldsAreSquares && marks <= 1
		if fieldsAreSquares {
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
	endField()
	if fieldsAreSquares {
		row.cells = fields
	}
	return row
}

func (r *drawnRow) add(mark rune) {
	kind := cellOf(mark)
	if kind == cellUnknown {
		r.unknownMarks++
		r.firstUnknown = cmp.Or(r.firstUnknown, mark)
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

func (r drawnRow) clean() bool { return len(r.cells) > 0 && r.unknownMarks == 0 }

// mistyped reports whether the line looks more like a row of that width than like words.
func (r drawnRow) mistyped(width int) bool {
	return r.unknownMarks > 0 && len(r.cells) == width && 2*r.unknownMarks < width
}

func (r drawnRow) unknownMarkError(line int) error {
	return input.AtLine(line, "%s is not a square: use Q for a queen, . for open, and x or # for blocked", input.Quote(string(r.firstUnknown)))
}

// isOnlyHashes reports whether the line is nothing but comment marks.
func isOnlyHashes(line string) bool {
	return strings.TrimFunc(line, func(r rune) bool { return r == '#' || unicode.IsSpace(r) }) == ""
}

// isPadding reports whether a character takes no part in a line's meaning:
// a space of any kind, or something invisible that came with a paste.
func isPadding(r rune) bool {
	const endOfFileMark = 0x1a
	return unicode.IsSpace(r) || r == endOfFileMark || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r)
}

func isComment(line string) bool {
	return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//")
}
