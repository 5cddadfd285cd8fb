package colour

import (
	"math/bits"

	"github.com/nqueens-batch/queens/solver/internal/search"
	"github.com/nqueens-batch/queens/solver/internal/units"
)

// MaxN is the largest board size: its 16 even lines just fit in a mask.
const MaxN = search.MaxN

type (
	mask = search.Mask
	rows = search.Lines
)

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

// OfSize returns the n by n board, for n from 1 to [MaxN].
var OfSize = units.OncePerSize(newBoard)

func newBoard(n int) *Board {
	b := &Board{n: n, even: (n + 1) / 2, odd: n / 2}
	b.allEven, b.allOdd = mask(1<<b.even-1), mask(1<<b.odd-1)
	b.listKeys()
	b.numberUnits()
	return b
}

// oddQueens is the number of black queens on odd columns, if those on even columns take ce.
func (b *Board) oddQueens(ce mask) int { return ce.Size() - (b.even - b.odd) }

func (b *Board) blackQueens(ce mask) int { return ce.Size() + b.oddQueens(ce) }

// oddMasks lists every set of odd lines of that size, in ascending order.
func (b *Board) oddMasks(size int) []mask {
	var masks []mask
	for m := range int(b.allOdd) + 1 {
		if mask(m).Size() == size {
			masks = append(masks, mask(m))
		}
	}
	return masks
}

// spread measures how far the lines are from the centre, as a sum of squared distances.
func (b *Board) spread(set rows) (sum int) {
	for ; set != 0; set &= set - 1 {
		twice := 2*bits.TrailingZeros32(uint32(set)) - (b.n - 1)
		sum += twice * twice
	}
	return sum
}
