package verify

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
)

// A listReader makes boards of lists of columns.
type listReader struct {
	out *Reader
	// count is the number of lists so far, and zeroBased says how the last one counted.
	count     int32
	zeroBased bool
	// cells says which cell of a CSV line holds each row's column. It comes from a header such as row_1,row_2.
	cells []int
	// tableWidth is the length of every list that is a line of CSV.
	tableWidth int
	// labels is a line such as 1 2 3 4, held back in case it only numbers the columns of a grid or a table.
	labels Board
}

var (
	cellEnd    = regexp.MustCompile(`[,;\t]`)
	headerCell = regexp.MustCompile(`(?i)^\W*(?:row|col|column|queen|[cqrx])?[ _]?(\d+)\W*$`)
	// header finds names such as row_1, or what pandas writes over a table with an index.
	header = regexp.MustCompile(`(?i)^[^\[({:]*\b(row|col|column|queen|[cqrx])[ _]?\d+"?[,;\t]|^[\pL"]*[,;\t]\W*0\W+1\W+2\W+3\b`)
)

// underHeader keeps the cells that a header numbers, in the order of their numbers. It makes a title of the header.
func (l *listReader) underHeader(line string) string {
	if l.cells == nil && (l.count > 0 || !header.MatchString(line)) {
		return line
	}
	cells := cellEnd.Split(line, -1)
	if l.cells == nil {
		return l.readHeader(cells, line)
	}
	var ordered []string
	for _, at := range l.cells {
		if at < len(cells) {
			ordered = append(ordered, cells[at])
		}
	}
	return strings.Join(ordered, ",")
}

func (l *listReader) readHeader(cells []string, line string) string {
	rowOf := map[int]int{}
	for at, cell := range cells {
		if name := headerCell.FindStringSubmatch(cell); name != nil {
			rowOf[at], _ = strconv.Atoi(name[1])
		}
	}
	if len(rowOf) < smallestSolved {
		return line
	}
	l.cells = slices.Sorted(maps.Keys(rowOf))
	slices.SortStableFunc(l.cells, func(a, b int) int { return rowOf[a] - rowOf[b] })
	l.tableWidth = len(l.cells)
	return "header"
}

func (l *listReader) add(p piece, numbers []int32) {
	out, n := l.out, len(numbers)
	text := strings.TrimRightFunc(p.text, isSeparator)
	commas := max(strings.Count(text, ","), strings.Count(text, ";"))
	isCSV := p.isLine && commas > 0 && out.Shape != ShapeList
	if isCSV {
		l.tableWidth = cmp.Or(l.tableWidth, n)
	}
	switch {
	case commas != 0 && commas != n-1:
		out.refuse(out.line, "a column is empty, or separators are mixed: write 2,4,1,3, or give --as squares")
	case isCSV && n != l.tableWidth:
		out.refuse(out.line, "this row has %d columns, and those above it %d: mend it, or give --as list", n, l.tableWidth)
	case int(slices.Max(numbers)) > 2*max(n, out.N) || slices.Min(numbers) < -1:
		out.refuse(out.line, "%s cannot be the columns of a board: put each solution on one line, with no other numbers",
			input.Quote(p.text))
	case l.count == 0 && p.isLine && out.Shape != ShapeList && countsUp(numbers) && l.labels.Columns == nil:
		l.labels = l.boardOf(numbers)
	default:
		board := l.boardOf(numbers)
		if isCSV && l.labels.ZeroBased && board.ZeroBased {
			out.refuse(l.labels.Line, "this may be a header or a solution: delete it if it is a header, or give --as list")
		}
		if isCSV && l.labels.ZeroBased {
			l.labels = Board{}
		}
		l.flush()
		l.count++
		out.emit(board)
	}
}

// boardOf makes the numbers 1-based. A list counts from 1 if it has an N, from 0 if it has a 0, and otherwise as the last did.
func (l *listReader) boardOf(numbers []int32) Board {
	board := Board{Line: l.out.line, Shape: ShapeList}
	mayBeSerial := slices.Contains([]int32{-1, 0, l.count, l.count + 1, int32(len(numbers) - 1)}, numbers[0])
	if mayBeSerial && len(numbers) == l.out.N+1 && l.out.N > 0 {
		numbers = numbers[1:]
	} else if mayBeSerial && l.out.N == 0 && l.out.Shape == "" {
		board.MayHaveSerial = countsUp(slices.Sorted(slices.Values(numbers[1:])))
	}
	l.zeroBased = !slices.Contains(numbers, int32(len(numbers))) && (l.zeroBased || slices.Contains(numbers, 0))
	if l.zeroBased {
		for i := range numbers {
			numbers[i]++
		}
	}
	board.Columns, board.ZeroBased = numbers, l.zeroBased
	return board
}

// flush gives up waiting for a grid under the labels. Unless there was one above them, they are a board like any other.
func (l *listReader) flush() {
	if l.labels.Columns != nil && len(l.labels.Columns) != l.out.grid.width {
		l.out.emit(l.labels)
	}
	l.labels = Board{}
}

// countsUp reports whether there are enough numbers for a board, and they run on from 0 or 1.
func countsUp(numbers []int32) bool {
	for i, number := range numbers {
		if number != numbers[0]+int32(i) {
			return false
		}
	}
	return len(numbers) >= smallestSolved && (numbers[0] == 0 || numbers[0] == 1)
}

// digitsOf sorts the digits of a number.
func digitsOf(number string) []int32 {
	digits := []rune(number)
	for i := range digits {
		digits[i] -= '0'
	}
	slices.Sort(digits)
	return digits
}
