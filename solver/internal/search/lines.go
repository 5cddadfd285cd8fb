package search

import "math/bits"

const (
	// MaxLines is the most even lines, or odd lines, in one direction. They just fit in a 16-bit mask.
	MaxLines = 16
	// MaxN is the largest board size.
	MaxN = 2 * MaxLines
)

// A Mask is a set of even lines (bit i is line 2i) or of odd lines (bit i is line 2i+1).
type Mask uint16

// Size is the number of lines in the mask.
func (m Mask) Size() int { return bits.OnesCount16(uint16(m)) }

// Has reports whether that bit is set.
func (m Mask) Has(bit int) bool { return m>>bit&1 == 1 }

// Reversed mirrors a mask of that many lines.
func (m Mask) Reversed(lines int) Mask { return Mask(bits.Reverse16(uint16(m)) >> (MaxLines - lines)) }

// EvenLines reads the mask as even lines.
func (m Mask) EvenLines() Lines {
	var set Lines
	for ; m != 0; m &= m - 1 {
		set |= 1 << (2 * bits.TrailingZeros16(uint16(m)))
	}
	return set
}

// OddLines reads the mask as odd lines.
func (m Mask) OddLines() Lines { return m.EvenLines() << 1 }

// Lines is a set of rows, or of columns: bit i is line i.
type Lines uint32

// Has reports whether the line is in the set.
func (l Lines) Has(line int) bool { return l>>line&1 == 1 }

// sumShift and diffShift number the diagonals. A colour has at most 32 "sums", on which row +
// column is constant, and 32 "diffs", on which column − row is. The bit of the diagonal through a
// square is the bit of its column, shifted by these amounts. odd is 1 for an odd column, else 0.
func sumShift(row, odd int) int  { return (row + odd) / 2 }
func diffShift(row, odd int) int { return (MaxN - 1 - row + odd) / 2 }

// DiagonalsThrough returns the two diagonals through a row's first even or odd square: the sum in
// the low 32 bits, and the diff in the high 32.
func DiagonalsThrough(row, odd int) uint64 {
	return 1<<sumShift(row, odd) | 1<<(MaxN+diffShift(row, odd))
}

// distance is how many odd columns a diagonal moves between two rows of one kind.
func distance(row, other int) int { return max(row-other, other-row) / 2 }

// CentreLast appends a set of rows to list, from the edges of a board of n rows inwards. Searches
// take rows from the end of the list, because central rows have the fewest open squares.
func CentreLast(list []int, set Lines, n int) []int {
	for set != 0 {
		row, bottom := bits.TrailingZeros32(uint32(set)), bits.Len32(uint32(set))-1
		if n-1-bottom < row {
			row = bottom
		}
		list = append(list, row)
		set &^= 1 << row
	}
	return list
}

// CentredSize is the size of a board whose centre is the median of the lines.
func CentredSize(set Lines) int {
	for bits.OnesCount32(uint32(set)) > 2 {
		set &= set - 1
		set &^= 1 << (bits.Len32(uint32(set)) - 1)
	}
	return bits.TrailingZeros32(uint32(set)) + bits.Len32(uint32(set))
}

// FitOnOneColour returns false if no placement on an n by n board can have that many queens.
//
// Take each queen's row, column, sum and diff, and measure each as a distance from its mean. The
// squares of the sums and diffs then add up to twice those of the rows and columns. The first total
// is least when the queens are on neighbouring diagonals, and the second is greatest when they are on
// the outermost lines. With more than about 0.79 N queens, the two cannot be equal.
func FitOnOneColour(queens, n int) bool {
	// squares(k) is 12 times the total for k neighbouring whole numbers.
	squares := func(k int) int { return k * (k*k - 1) }
	return 2*squares(queens) <= squares(n)-squares(n-queens)
}
