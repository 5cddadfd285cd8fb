package colour

import (
	"math/bits"
	"sync"

	"github.com/nqueens-batch/queens/solver/internal/search"
)

// MaxN is the largest board size: its 16 even lines just fit in a mask.
const MaxN = search.MaxN

// A mask is a set of even lines (bit i is line 2i) or of odd lines (bit i is line 2i+1).
type mask uint16

func (m mask) size() int { return bits.OnesCount16(uint16(m)) }

// reversed mirrors a mask of that many lines.
func (m mask) reversed(lines int) mask {
	return mask(bits.Reverse16(uint16(m)) >> (search.MaxLines - lines))
}

// rows is a set of the board's rows: bit i is row i.
type rows uint32

func (m mask) evenRows() rows {
	var set rows
	for ; m != 0; m &= m - 1 {
		set |= 1 << (2 * bits.TrailingZeros16(uint16(m)))
	}
	return set
}

func (m mask) oddRows() rows { return m.evenRows() << 1 }

// A Board is an empty board with its units numbered. It never changes, so any
// number of goroutines may share it.
type Board struct {
	n               int
	even, odd       int // how many lines of each kind
	allEven, allOdd mask
	keys            []mask
	// firstUnit[ce] is the number of units whose Ce is less than ce.
	firstUnit []int64
}

var boards [MaxN + 1]struct {
	once  sync.Once
	board *Board
}

// OfSize returns the n by n board, for n from 1 to [MaxN].
func OfSize(n int) *Board {
	entry := &boards[n]
	entry.once.Do(func() {
		b := &Board{n: n, even: (n + 1) / 2, odd: n / 2}
		b.allEven, b.allOdd = mask(1<<b.even-1), mask(1<<b.odd-1)
		b.listKeys()
		b.numberUnits()
		entry.board = b
	})
	return entry.board
}

// oddQueens is the number of black queens on odd columns, if those on even columns take ce.
func (b *Board) oddQueens(ce mask) int { return ce.size() - (b.even - b.odd) }

func (b *Board) blackQueens(ce mask) int { return ce.size() + b.oddQueens(ce) }

// oddMasks lists every set of odd lines of that size, in ascending order.
func (b *Board) oddMasks(size int) []mask {
	var masks []mask
	for m := range int(b.allOdd) + 1 {
		if mask(m).size() == size {
			masks = append(masks, mask(m))
		}
	}
	return masks
}

// centreLast appends the rows to list, in the order that a search takes.
func (b *Board) centreLast(list []int, set rows) []int {
	return search.CentreLast(list, uint32(set), b.n)
}

// spread measures how far the lines are from the centre, as a sum of squared distances.
func (b *Board) spread(set rows) (sum int) {
	for ; set != 0; set &= set - 1 {
		twice := 2*bits.TrailingZeros32(uint32(set)) - (b.n - 1)
		sum += twice * twice
	}
	return sum
}
