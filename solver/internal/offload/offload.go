// Package offload has the types in which colour and necklace describe their units to a device, such as
// a GPU. A device tallies both colours, and then multiplies their tables. docs/internals/gpu.md has the design.
package offload

import (
	"iter"
	"math/big"
	"time"

	"github.com/nqueens-batch/queens/solver/internal/search"
)

// MinN is the smallest board that a device can count. From there on, every search has at least two rows.
const MinN = 14

// UsualWeight is the weight of a pattern that no symmetry leaves unchanged.
const UsualWeight = 8

// The colours, as indexes.
const (
	Black = iota
	White
)

// Work yields the products of a range of units. A product is valid until the next is yielded.
type Work = iter.Seq[*Product]

// A Family is what all the products with one Ce share. It never changes.
type Family struct {
	Ce search.Mask
	// Cos lists the values of Co that can have weight. A table has one entry for each.
	Cos []search.Mask
	// Width is the number of odd columns.
	Width int
	// Torus is set for necklace, whose products have a table for each cut: number N × row + column. The
	// row says which colour's it is. Otherwise a product has just black's table and white's.
	Torus bool
}

// Tables is the number of tables that a product has.
func (f *Family) Tables() int {
	if f.Torus {
		return 4 * f.Width * f.Width
	}
	return 2
}

// A Product is the patterns that differ only in Co. Its value is the sum over them of weight × B × W,
// divided by Divisor. A unit's subtotal is the sum of its products.
type Product struct {
	Family *Family
	Unit   int64
	// Searches fill the tables of each colour.
	Searches  [2][]Search
	BlackRows search.Lines
	// Weights are those of the first values of Co. The others have [UsualWeight].
	Weights []uint32
	Divisor uint32
}

// A PrefixSet names all the prefixes on these even rows and even columns.
type PrefixSet struct {
	Rows, Columns search.Mask
}

// A Search extends a set of prefixes over some odd rows and all the odd columns, and tallies in a table.
type Search struct {
	Prefixes PrefixSet
	Rows     search.Mask
	Table    uint16
	// Bit i of Rows is row 2(i + Down) + 1 of the prefixes' board, and column c of the search is its
	// column 2(c + Right) + 1.
	Down, Right int8
	// Middle is the middle of the colour's rows, in quarters of a bit of Rows. Rows near it are filled first.
	Middle int8
	// FirstOdd is the bit of Co that is the search's column 0. The other bits follow, round the torus.
	FirstOdd uint8
	// Edge limits the search to the placements that have a queen in column 0.
	Edge bool
}

// Counted is what a device made of some work.
type Counted struct {
	// Subtotals has an entry for each unit that has a product. The others' subtotals are 0.
	Subtotals map[int64]*big.Int
	// Time is how long the device was busy with this work.
	Time time.Duration
}

// Total is the sum of the subtotals.
func (c Counted) Total() *big.Int {
	total := new(big.Int)
	for _, subtotal := range c.Subtotals {
		total.Add(total, subtotal)
	}
	return total
}
