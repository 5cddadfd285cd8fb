package search

import (
	"math/bits"
	"slices"
)

// A ShapeCache builds prefixes once for all the sets of rows that have one shape: those that differ only
// by sliding or by turning upside down. That saves about two builds in three. The zero value is ready to use.
type ShapeCache struct {
	columns Mask
	// lists has the diagonals of each shape's prefixes, and kept counts them. A shape is rows that begin with row 0.
	lists map[Lines][]uint64
	kept  int

	builder  PrefixBuilder
	order    []int
	building []uint64
	moved    [StatesPerSweep]uint64
}

// Each passes to use, some at a time, every prefix on those rows and even columns. It keeps up to limit
// prefixes, until the columns change. It returns false if use or stop ended it early.
func (c *ShapeCache) Each(rows Lines, columns Mask, limit int, stop *StopCheck, use func(diagonals []uint64) bool) bool {
	if c.lists == nil || columns != c.columns {
		c.columns, c.lists, c.kept = columns, map[Lines][]uint64{}, 0
	}
	shape, move := shapeOf(rows)
	useAll := func(list []uint64) bool {
		for some := range slices.Chunk(list, len(c.moved)) {
			for i, diagonals := range some {
				c.moved[i] = move.apply(diagonals)
			}
			if !use(c.moved[:len(some)]) || !stop.KeepGoing() {
				return false
			}
		}
		return true
	}
	if list, built := c.lists[shape]; built {
		return useAll(list)
	}
	fits := true
	c.order, c.building = CentreLast(c.order[:0], shape, CentredSize(shape)), c.building[:0]
	finished := c.builder.Build(c.order, uint16(columns), stop, func(some []Partial) bool {
		if c.kept+len(c.building)+len(some) > limit {
			fits, c.building = false, c.building[:0]
		}
		from := len(c.building)
		c.building = append(c.building, make([]uint64, len(some))...)
		for i, prefix := range some {
			c.building[from+i] = prefix.Diagonals
		}
		return useAll(c.building[from:])
	})
	if finished && fits {
		c.lists[shape] = slices.Clone(c.building)
		c.kept += len(c.building)
	}
	return finished
}

// A rowMove takes a prefix from a shape's rows to others.
type rowMove struct {
	// upsideDown turns row r into row MaxN − 2 − r first, which swaps the sums with the diffs.
	upsideDown bool
	// pairs is how many pairs of rows it then slides: down, or if it is upside down, up.
	pairs int
}

// shapeOf takes rows that are all even or all odd. An odd row has the diagonals of the even row above it.
func shapeOf(rows Lines) (Lines, rowMove) {
	top, bottom := bits.TrailingZeros32(uint32(rows)), bits.Len32(uint32(rows))-1
	upright, turned := rows>>top, Lines(bits.Reverse32(uint32(rows)))>>(MaxN-1-bottom)
	if turned < upright {
		return turned, rowMove{upsideDown: true, pairs: MaxLines - 1 - bottom/2}
	}
	return upright, rowMove{pairs: top / 2}
}

func (m rowMove) apply(diagonals uint64) uint64 {
	sums, diffs := uint32(diagonals)<<(m.pairs&31), uint32(diagonals>>32)>>(m.pairs&31)
	if m.upsideDown {
		sums, diffs = diffs, sums
	}
	return uint64(diffs)<<32 | uint64(sums)
}
