package boardfile

import (
	"slices"
	"strings"
	"unicode"

	"github.com/nqueens-batch/queens/internal/input"
)

// The marks of squares.
const (
	openMarks    = ".·_"
	queenMarks   = "Qq♛♕"
	blockedMarks = "xX#*"
	// emptyField stands for a field that holds no mark, and so for an open square.
	emptyField = ' '
)

// delimiters end a spreadsheet's fields, as a tab does on a line that has none of them.
const delimiters = ",;|"

const howToDraw = "use Q for a queen, . or _ for open, and x, # or * for blocked"

// A line is a line of a grid's file, with the marks that it has before any comment.
type line struct {
	number int
	marks  []rune
}

func readLine(number int, text string) line { return line{number, marksOf(cutComment(text))} }

func (l line) isRow() bool { return len(l.marks) > 0 && !slices.ContainsFunc(l.marks, isUnknown) }

func (l line) isComment() bool { return l.marks[0] == '#' || strings.HasPrefix(string(l.marks), "//") }

// isDecoration reports whether the line is all #, all * or all _. It is a row only if it is as wide as the grid.
func (l line) isDecoration() bool {
	first := l.marks[0]
	return strings.ContainsRune("#*_", first) && strings.Trim(string(l.marks), string(first)) == ""
}

func (l line) unknownMarkError() error {
	mark := l.marks[slices.IndexFunc(l.marks, isUnknown)]
	return input.AtLine(l.number, "%q is not a square: %s, and start a comment with a space and #", string(mark), howToDraw)
}

func isUnknown(r rune) bool {
	return !strings.ContainsRune(openMarks+queenMarks+blockedMarks, r) && !isFiller(r)
}

func isFiller(r rune) bool { return isPadding(r) || strings.ContainsRune(delimiters+`"'`, r) }

// marksOf lists the mark of each square on a line. It takes an empty field for a square, unless
// some field has several marks, and so shows that fields are not squares.
func marksOf(text string) []rune {
	ends := "\t"
	if strings.ContainsAny(text, delimiters) {
		ends = delimiters
		text = strings.TrimFunc(text, isPadding)
		if len(text) > 1 && text[0] == '|' && text[len(text)-1] == '|' {
			text = text[1 : len(text)-1]
		}
	}
	var marks []rune
	fields := []rune{emptyField}
	fieldsAreSquares := strings.ContainsAny(text, ends)
	for _, r := range text {
		if strings.ContainsRune(ends, r) {
			fields = append(fields, emptyField)
		} else if !isFiller(r) {
			fieldsAreSquares = fieldsAreSquares && fields[len(fields)-1] == emptyField
			fields[len(fields)-1] = r
			marks = append(marks, r)
		}
	}
	if fieldsAreSquares {
		return fields
	}
	return marks
}

// cutComment returns the marks before a comment, or else the whole line. A #
// begins one only if it is the last before some words, and follows a space.
func cutComment(text string) string {
	words := strings.IndexFunc(text, isUnknown)
	if words < 0 {
		return text
	}
	marks := text[:words]
	if !strings.HasPrefix(text[words:], "//") {
		marks = strings.TrimRight(marks[:strings.LastIndexByte(marks, '#')+1], "#")
		if marks == strings.TrimRightFunc(marks, isPadding) {
			return text
		}
	}
	if strings.TrimFunc(marks, isPadding) == "" {
		return text
	}
	return marks
}

// isPadding reports whether a character takes no part in a line's meaning:
// a space of any kind, or something invisible that came with a paste.
func isPadding(r rune) bool {
	const endOfFileMark = 0x1a
	return unicode.IsSpace(r) || r == endOfFileMark || r > unicode.MaxASCII && unicode.In(r, unicode.Cf, unicode.Variation_Selector)
}
