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
	case '.', '·', '_', emptyField:
		return cellOpen
	case 'Q', 'q', '♛', '♕':
		return cellQueen
	case 'x', 'X', '#', '*':
		return cellBlocked
	default:
		return cellUnknown
	}
}

// delimiters end a spreadsheet's fields, as a tab does on a line that has none of them.
const delimiters = ",;|"

const howToDraw = "use Q for a queen, . or _ for open, and x, # or * for blocked"

// A drawnRow is a line of text, read as a row of squares.
type drawnRow struct {
	cells []cell
	// unknownMarks counts the characters that stand for no square, and firstUnknown is the first.
	unknownMarks int
	firstUnknown rune
}

func isFiller(r rune) bool { return isPadding(r) || strings.ContainsRune(delimiters+`"'`, r) }

// emptyField is the mark of a field that holds none.
const emptyField = ' '

// marksOf lists the mark of each square on a line. It takes an empty field for a square, unless
// some field has several marks, and so shows that fields are not squares.
func marksOf(line string) []rune {
	ends := "\t"
	if strings.ContainsAny(line, delimiters) {
		ends, line = delimiters, strings.TrimFunc(line, isPadding)
		if len(line) > 1 && line[0] == '|' && line[len(line)-1] == '|' {
			line = line[1 : len(line)-1]
		}
	}
	var marks []rune
	fields, fieldsAreSquares := []rune{emptyField}, strings.ContainsAny(line, ends)
	for _, r := range line {
		if strings.ContainsRune(ends, r) {
			fields = append(fields, emptyField)
		} else if !isFiller(r) {
			fieldsAreSquares = fieldsAreSquares && fields[len(fields)-1] == emptyField
			marks, fields[len(fields)-1] = append(marks, r), r
		}
	}
	if fieldsAreSquares {
		return fields
	}
	return marks
}

func readRow(line string) drawnRow {
	var row drawnRow
	for _, mark := range marksOf(line) {
		if row.cells = append(row.cells, cellOf(mark)); cellOf(mark) == cellUnknown {
			row.unknownMarks++
			row.firstUnknown = cmp.Or(row.firstUnknown, mark)
		}
	}
	return row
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
	return strings.ContainsAny(line, ".·_") && readRow(line).clean()
}

func (r drawnRow) clean() bool { return len(r.cells) > 0 && r.unknownMarks == 0 }

// mistyped reports whether the line looks more like a row of that width than like words.
func (r drawnRow) mistyped(width int) bool {
	return r.unknownMarks > 0 && len(r.cells) == width && 2*r.unknownMarks < width
}

func (r drawnRow) unknownMarkError(line int) error {
	return input.AtLine(line, "%s is not a square: %s", input.Quote(string(r.firstUnknown)), howToDraw)
}

// isOnlyHashes reports whether the line is nothing but comment marks.
func isOnlyHashes(line string) bool {
	return strings.TrimFunc(line, func(r rune) bool { return r == '#' || unicode.IsSpace(r) }) == ""
}

// isPadding reports whether a character takes no part in a line's meaning:
// a space of any kind, or something invisible that came with a paste.
func isPadding(r rune) bool {
	const endOfFileMark = 0x1a
	return unicode.IsSpace(r) || r == endOfFileMark || r > unicode.MaxASCII && unicode.In(r, unicode.Cf, unicode.Variation_Selector)
}

func isComment(line string) bool {
	return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//")
}
