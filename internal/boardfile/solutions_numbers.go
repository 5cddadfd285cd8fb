package boardfile

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/nqueens-batch/queens/internal/input"
)

var (
	twoDelimiters = regexp.MustCompile(`\d[^\d,;|]*[,;|][^\d,;|]*[,;|]\D*\d|^[^,;|]*\d *\t *\t\D*\d[^,;|]*$`)
	figures       = regexp.MustCompile(`^\PL*?(\d+\b\PL*?){4}$|(?i)^(\W*(\d+|none|null|nil|nan|undefined)\b){4,}\W*$`)
)

func isSeparator(c rune) bool {
	return (c < '0' || c > '9') && (c == ' ' || isFiller(c) || strings.ContainsRune(openers+closers, c))
}

// fieldKinds has a letter for each field of the text: n for a whole number such as 3 or 3.0, c for another single character, and w for a word.
func fieldKinds(text string) string {
	var kinds []byte
	for field := range strings.FieldsFuncSeq(text, isSeparator) {
		if number, err := strconv.ParseFloat(field, 64); err == nil && number == math.Trunc(number) && !math.IsInf(number, 0) {
			kinds = append(kinds, 'n')
		} else {
			kinds = append(kinds, "cw"[min(utf8.RuneCountInString(field), 2)-1])
		}
	}
	return string(kinds)
}

func onlyNumbers(kinds string) bool { return !strings.ContainsAny(kinds, "cw") }

// checkIsTitle refuses text with words that looks more like a mistyped list, so that it is not skipped unnoticed.
func (r *SolutionReader) checkIsTitle(text, kinds string) {
	numbers := strings.Count(kinds, "n")
	if len(r.numbers) > 0 || figures.MatchString(text) || // 2-4-1-3, and None, 0, None, 1
		2*numbers > len(kinds)+1 || strings.HasPrefix(kinds, "nn") || // 2 four 1 3, and 2 4 one three
		strings.Contains(kinds, "nn") && numbers >= smallestSolved || // the queens are 2 4 1 3
		numbers > 0 && len(kinds) >= smallestSolved && !strings.Contains(kinds, "w") { // z 4 l 3
		word := strings.FieldsFunc(text, isSeparator)[strings.IndexAny(kinds, "cw")]
		r.fail(r.lines.Number(), "%s is not a column: write a solution as whole numbers, such as 2 4 1 3, with a colon after any words before them", input.Quote(word))
	}
}

func (r *SolutionReader) readNumbers(text string) {
	if len(r.numbers) == 0 {
		r.numbersLine = r.lines.Number()
	}
	if hasEmptyField(text) || r.inCSV && strings.IndexAny(text, ",;") == 0 {
		r.fail(r.lines.Number(), "a column is empty: give each row one number, such as 2,4,1,3")
	}
	for field := range strings.FieldsFuncSeq(text, isSeparator) {
		number, _ := strconv.ParseFloat(field, 64)
		if r.numbers = append(r.numbers, int32(number)); math.Abs(number) > MaxRows || len(r.numbers) > MaxRows {
			r.fail(r.lines.Number(), "%s is beyond the largest board, of %d rows: put spaces between a solution's columns", input.Quote(field), MaxRows)
		}
	}
}

func hasEmptyField(text string) bool {
	return strings.ContainsAny(text, delimiters+"\t") && twoDelimiters.MatchString(text)
}

// endNumbers decides what the numbers that stand together are: a row of a grid, a title, squares or a list. end is the character after them.
func (r *SolutionReader) endNumbers(end byte) {
	numbers, line, n, least, most := r.numbers, r.numbersLine, len(r.numbers), int(slices.Min(r.numbers)), int(slices.Max(r.numbers))
	r.numbers = numbers[:0]
	hasOneQueen := most == 1 && !slices.Contains(numbers[slices.Index(numbers, 1)+1:], 1)
	switch {
	case r.Shape == ShapeList:
		r.addList(line, numbers)
	case n >= smallestSolved && least >= 0 && most <= 1 && (hasOneQueen || len(r.rows) > 0 || r.queen == '1' || r.depth > 1 || r.Shape != ""):
		row := gridRow{line: line, isSure: true}
		for _, number := range numbers {
			row.marks = append(row.marks, '0'+number)
		}
		r.addRow(row)
	case r.Shape == ShapeGrid:
		r.Skipped++
	case n == 1 && (end != ']' || r.N > 1 || most > 1 && r.firstSize != 1):
		r.addLoneNumber(line, most)
	case n == 2 && r.N != 2 || n%2 == 0 && (r.Shape == ShapeSquares || n >= 2*smallestSolved && 2*most <= n && most > 1 && n != r.size && n != r.N):
		r.addSquares(line, numbers)
	case r.Shape == ShapeSquares:
		r.fail(line, "these %d numbers are not pairs: give each square a row and a column", n)
	case n >= smallestSolved && end == '\n' && (least < 0 || least == 0 && most >= n) && least < most && int(slices.Sorted(slices.Values(numbers))[n-2]) == least:
		r.fail(line, "this may be a list, or a row of a grid: write a grid with 1 for a queen and 0 for an open square, or give --as list")
	case least > max(n, r.size, r.N) || n == 1 && most > 1 || n >= smallestSolved && most == 1<<(n-1):
		r.fail(line, "these numbers are too large to be the columns of %d rows: write each solution on one line or in brackets, or give --as", n)
	default:
		r.addList(line, numbers)
	}
}
