package necklace

import (
	"github.com/nqueens-batch/queens/solver/internal/search"
	"github.com/nqueens-batch/queens/solver/internal/units"
)

// MaxN is the largest board size.
const MaxN = search.MaxN

type (
	mask  = search.Mask
	lines = search.Lines
)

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

// OfSize returns the n by n board, for even n from 2 to [MaxN].
var OfSize = units.OncePerSize(newBoard)

func newBoard(n int) *Board {
	b := &Board{n: n, half: n / 2, mainWidth: min(n/2+1, search.MaxLines), all: mask(1<<(n/2) - 1)}
	b.listFacts()
	b.numberUnits()
	return b
}

// rotate moves a mask's bit number by, which is from 0 to half, to bit 0.
func (b *Board) rotate(m mask, by int) mask { return (m>>by | m<<(b.half-by)) & b.all }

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
