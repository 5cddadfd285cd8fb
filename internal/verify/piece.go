package verify

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/nqueens-batch/queens/solver"
)

// delimiters end the cells of a table.
const delimiters = ",;|\t"

// rewrites turn other notations into those that the readers know. Each is tried only on a line with one of its hints.
var rewrites = []struct {
	hints       string
	pattern     *regexp.Regexp
	replacement string
}{
	{"\x1b\x1a\u200b\ufe0e\ufe0f\ufeff", regexp.MustCompile(`\x1b\[[\d;]*m|[\x1a\p{Cf}\x{fe0e}\x{fe0f}]`), ""}, // colours
	{"│┃║", regexp.MustCompile(`[│┃║]`), "|"},
	{"（", regexp.MustCompile(`（(\d+)[,，] ?(\d+)）`), "($1,$2)"},
	{"♛♕👑", regexp.MustCompile(`[♛♕👑]`), "Q"},
	{"]", regexp.MustCompile(`^\[( ?[^\[\]] ?)\] ?\[.*`), "|$0"}, // see plainNotation
	{":", regexp.MustCompile(`\d+:\d\d:\d\d[.,\d]*`), "time:"},
	{".", regexp.MustCompile(`^\d+\.\s+(\d+[^.\d]|[^\d\s])`), "$1"},                         // 1. 2 4 1 3
	{"#/", regexp.MustCompile(`((^|\s)//|^#+\s[^#]*(\pL\pL|\d\W+\d)|\s#+\s+\pL\pL).*`), ""}, // a comment
	{"wWx", regexp.MustCompile(`(?i)^\W*(rows?|index)\W+(0\W+)?1\W+2\W+3\b[\d\W]*$`), "header"},
	{"eE", regexp.MustCompile(`(?i)\btrue\b`), "1"},
	{"eE", regexp.MustCompile(`(?i)\bfalse\b`), "0"},
	{"nN", regexp.MustCompile(`\b(None|null|nil|undefined)\b|#N/A`), "-2"},
	{"wW", regexp.MustCompile(`(?i)[{(]?"?\brow\W+(\d+)\W+col(?:umn)?\W+(\d+)[)}]?`), "($1,$2)"},
	{"{", regexp.MustCompile(`([{,]\s*)["']?\pL?(\d+)["']?: ?(\d+)`), "$1($2,$3)"},                             // {0: 1, 1: 3}
	{",", regexp.MustCompile(`(\pL\W*\d{1,3})(,\d{3})+\W*$`), "$1"},                                            // Total: 14,200
	{`"'`, regexp.MustCompile(`(^|[\[,:]\s*)["'] *((\d+|[^"',\s])([ ,]+(\d+|[^"',\s])){2,}) *["']`), "$1($2)"}, // "2,4,1,3" or '. Q . .'
}

var (
	letterOrDigit = regexp.MustCompile(`[\pL\d]`)
	twoLetters    = regexp.MustCompile(`\pL\pL`)
	chessSquare   = regexp.MustCompile(`^[a-zA-Z][1-9]\d?$`)
	// quotedMarks is a key, or a string with no number in it.
	quotedMarks = regexp.MustCompile(`["']\w+["']:|"[^"\d|]*"|'[^'\d|]*'`)
	// mistypedList finds three figures close together, two among single letters, or a list that was cut short.
	mistypedList = regexp.MustCompile(`([\d.]+[ \t,;]+){2}-?\d|^([ \t,;]*(\pL|\d+)\b){4,}[ \t,;]*$|\d(-\d+){3}|\.\.\. \d+ more`)
	figure       = regexp.MustCompile(`\d+(\.\d+)?`)
)

func plainNotation(line string) string {
	for _, rewrite := range rewrites {
		if strings.ContainsAny(line, rewrite.hints) {
			line = rewrite.pattern.ReplaceAllString(line, rewrite.replacement)
		}
	}
	if strings.HasPrefix(line, "|[") { // [ ][Q][ ][ ]
		line = strings.NewReplacer("[", "", "]", "|").Replace(line)
	}
	return line
}

// afterItems passes over what may be wrapped inside brackets: numbers, quoted marks and keys.
func afterItems(text string) string {
	return strings.TrimLeft(quotedMarks.ReplaceAllString(text, ""), "0123456789,: \t")
}

// A piece is the text of a line up to a bracket, the end of a label, or the end of the line.
type piece struct {
	text   string
	end    byte
	isLine bool
}

func isSeparator(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(delimiters+`"'`, c) }

func (p piece) isLabel() bool { return p.end == ':' || p.end == '=' }

// isWholeList is true of a piece that is a whole line, or that is closed as in [0] or (0,).
func (p piece) isWholeList() bool {
	return p.isLine || p.end == ']' || p.end == ')' && strings.HasSuffix(p.text, ",")
}

// numbers is nil unless the piece holds only whole numbers.
func (p piece) numbers() (numbers []int32) {
	for field := range strings.FieldsFuncSeq(p.text, isSeparator) {
		number, err := strconv.ParseFloat(field, 64)
		if err != nil || number != math.Trunc(number) || math.Abs(number) > solver.MaxN {
			return nil
		}
		numbers = append(numbers, int32(number))
	}
	return numbers
}

// chessSquares gives each one's row and column. It is nil unless the piece holds only squares such as b3.
func (p piece) chessSquares() (rowsAndColumns []int32) {
	for field := range strings.FieldsFuncSeq(p.text, isSeparator) {
		if !chessSquare.MatchString(field) {
			return nil
		}
		row, _ := strconv.Atoi(field[1:])
		rowsAndColumns = append(rowsAndColumns, int32(row), unicode.ToLower(rune(field[0]))-'a'+1)
	}
	return rowsAndColumns
}

// resemblesBoard reports whether the piece is more like a mistyped list or row than like a title.
func (p piece) resemblesBoard() bool {
	isMarks := p.isLine && !twoLetters.MatchString(p.text)
	return isMarks && strings.ContainsAny(p.text, "Qq") || strings.ContainsAny(p.text, "0123456789") && mistypedList.MatchString(p.text)
}

// hasFigure reports whether the piece has a fraction, or a number far too large for a board of that size.
func (p piece) hasFigure(n int) bool {
	return !strings.Contains(p.text, "...") && slices.ContainsFunc(figure.FindAllString(p.text, -1), func(text string) bool {
		number, _ := strconv.ParseFloat(text, 64) // one that is out of range is infinite
		return number != math.Trunc(number) || number > float64(2*n)
	})
}
