// Package propagate is a constraint search for boards with closed squares. It treats rows and
// columns alike, as lines that each need exactly one queen. A place is a position along a line.
// Lines and places are 0-based.
package propagate

import "math/bits"

// MaxN is the largest board size, at which a line fills a 64-bit word.
const MaxN = 64

// A line is a row, or MaxN plus a column.
type line uint8

const lines = 2 * MaxN

// crossing returns the line that crosses l at that place, and the place of l on that line.
func (l line) crossing(place int) (line, int) {
	return (l&MaxN ^ MaxN) + line(place), int(l % MaxN)
}

// square returns the row and column of a place on the line.
func (l line) square(place int) (row, col int) {
	if l < MaxN {
		return int(l), place
	}
	return place, int(l - MaxN)
}

// A board is the lines that still need a queen, and their open squares.
type board struct {
	// open has a bit for each square of a line that may still take a queen. It
	// is kept up to date for free lines only.
	open [lines]uint64
	// freeRows and freeCols have a bit for each line without a queen.
	freeRows, freeCols uint64
}

// newBoard takes the open columns of each row.
func newBoard(rows []uint64) board {
	all := uint64(1)<<len(rows) - 1
	b := board{freeRows: all, freeCols: all}
	for row, open := range rows {
		b.open[row] = open
		for ; open != 0; open &= open - 1 {
			b.open[MaxN+bits.TrailingZeros64(open)] |= 1 << row
		}
	}
	return b
}

// attacks[place][MaxN+d] is the squares that a queen at that place attacks, d lines away.
var attacks = func() (table [MaxN][lines]uint64) {
	for place := range table {
		queen := uint64(1) << place
		for d := range MaxN {
			attacked := queen | queen<<d | queen>>d
			table[place][MaxN+d], table[place][MaxN-d] = attacked, attacked
		}
	}
	return table
}()

// place sets b to the board above with one more queen, and returns the rank of the line to fill
// next. If a line has no open square left, it returns early and b is incomplete.
func (b *board) place(above *board, row, col int, w *weights) rank {
	b.freeRows, b.freeCols = above.freeRows&^(1<<row), above.freeCols&^(1<<col)
	best := narrow(rowsOf(&b.open), rowsOf(&above.open), rowsOf(&w.inverse), b.freeRows, row, col)
	if best.empty() {
		return best
	}
	return min(best, narrow(colsOf(&b.open), colsOf(&above.open), colsOf(&w.inverse), b.freeCols, col, row)|MaxN)
}

// A side holds a word for each row, or for each column.
type side = [MaxN]uint64

func rowsOf(words *[lines]uint64) *side { return (*side)(words[:MaxN]) }
func colsOf(words *[lines]uint64) *side { return (*side)(words[MaxN:]) }

// narrow closes what a queen attacks on one side's free lines. The search
// spends most of its time here.
func narrow(open, above, inverse *side, free uint64, queenLine, queenPlace int) rank {
	attacked := (*side)(attacks[queenPlace][MaxN-queenLine:])
	best := noLine
	for ; free != 0; free &= free - 1 {
		i := bits.TrailingZeros64(free) % MaxN
		left := above[i] &^ attacked[i]
		open[i] = left
		best = min(best, rankOf(line(i), left, inverse[i]))
	}
	return best
}

// forbid closes one square.
func (b *board) forbid(l line, place int) {
	b.open[l] &^= 1 << place
	other, otherPlace := l.crossing(place)
	b.open[other] &^= 1 << otherPlace
}

// bestRank ranks every free line, and returns the rank of the one to fill next.
func (b *board) bestRank(w *weights) rank {
	best := noLine
	for first, free := range [...]uint64{b.freeRows, b.freeCols} {
		for ; free != 0; free &= free - 1 {
			l := line(first*MaxN+bits.TrailingZeros64(free)) % lines
			best = min(best, rankOf(l, b.open[l], w.inverse[l]))
		}
	}
	return best
}
