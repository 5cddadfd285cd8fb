package necklace

import (
	"math/bits"
	"sync"

	"github.com/nqueens-batch/queens/solver/internal/search"
)

// MaxN is the largest board size.
const MaxN = search.MaxN

// A mask is a set of even lines (bit i is line 2i) or of odd lines (bit i is line 2i+1).
type mask uint16

func (m mask) size() int { return bits.OnesCount16(uint16(m)) }

func (m mask) has(bit int) bool { return m>>bit&1 == 1 }

// lines is a set of the torus's rows, or of its columns: bit i is line i.
type lines uint32

func (l lines) has(line int) bool { return l>>line&1 == 1 }

func (m mask) evenLines() lines {
	var set lines
	for ; m != 0; m &= m - 1 {
		set |= 1 << (2 * bits.TrailingZeros16(uint16(m)))
	}
	return set
}

func (m mask) oddLines() lines { return m.evenLines() << 1 }

// A Board is an empty board with its units numbered. It never changes, so any number of goroutines
// may share it.
type Board struct {
	n, half int
	// mainWidth is the number of odd columns in a main search.
	mainWidth int
	all       mask
	facts     []maskFacts // for each mask
	// bySize lists the masks of each size, in the order that Ro takes in the numbering of units.
	bySize   [search.MaxLines + 1][]mask
	families []family
}

var boards [MaxN/2 + 1]struct {
	once  sync.Once
	board *Board
}

// OfSize returns the n by n board, for even n from 2 to [MaxN].
func OfSize(n int) *Board {
	entry := &boards[n/2]
	entry.once.Do(func() {
		b := &Board{n: n, half: n / 2, mainWidth: min(n/2+1, search.MaxLines), all: mask(1<<(n/2) - 1)}
		b.listFacts()
		b.numberUnits()
		entry.board = b
	})
	return entry.board
}

// rotate moves a mask's bit number by, which is from 0 to half, to bit 0.
func (b *Board) rotate(m mask, by int) mask { return (m>>by | m<<(b.half-by)) & b.all }

func (b *Board) reverse(m mask) mask {
	return mask(bits.Reverse16(uint16(m)) >> (search.MaxLines - b.half))
}

// cutBefore renumbers a set of lines so that the given line is line 0.
func (b *Board) cutBefore(set lines, line int) lines {
	return (set>>line | set<<(b.n-line)) & (1<<b.n - 1)
}

// leastRotation returns the least of a mask's rotations, and how far to rotate the mask to get it.
func (b *Board) leastRotation(m mask) (least mask, by int) {
	least = m
	for i := 1; i < b.half; i++ {
		if rotated := b.rotate(m, i); rotated < least {
			least, by = rotated, i
		}
	}
	return least, by
}
