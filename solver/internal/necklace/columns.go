package necklace

import (
	"math/bits"
	"slices"

	"github.com/nqueens-batch/queens/solver/internal/search"
)

// columnCuts are the column cuts at which a colour is searched, and the table of its placements there.
type columnCuts struct {
	board *Board
	even  mask // the colour's even columns
	// A main search serves the cut before one of the colour's even columns. Below N = 32 it has one odd
	// column more than the board, and so also serves the cut before that. Each other odd column has an
	// edge search, for the placements that have a queen on it.
	main, edge []searchGroup

	// table has a page for each search, and a page has an entry for each set of unused odd columns. If
	// row cuts are paired, the pages alternate with a second set, for the second cut of a pair.
	table []uint32
	// secondTag is the bit of a columns field that leads from a page to its second, or 0.
	secondTag uint32
	// places[j] says where the table has the placements for the cut before column j.
	places [MaxN]tablePlace
}

// A searchGroup is searches that are made together, and told apart by their tags.
type searchGroup struct {
	page, width int // where the first one's page begins, and the number of odd columns
	searches    []columnSearch
}

type columnSearch struct {
	// firstColumn is the bit of the prefix's first column, and indent is that column's number in the search.
	firstColumn, indent int
	// starts is the columns field of a first state, repeated so that vectors can load it.
	starts [search.StatesPerSweep]uint32
}

type tablePlace struct {
	page, width int
	// firstOdd is the bit of the cut board's first odd column, and offset is its bit in the search.
	firstOdd, offset int
}

// set lays out the searches for those even columns, and empties the table.
func (c *columnCuts) set(even mask) {
	b := c.board
	c.even, c.main, c.edge = even, c.main[:0], c.edge[:0]
	extra, size := b.mainWidth-b.half, 0
	for bit := range b.half {
		if even.Has(bit) {
			page := c.add(&c.main, &size, b.mainWidth, columnSearch{firstColumn: bit, indent: 2 * extra})
			c.places[2*bit] = tablePlace{page, b.mainWidth, bit, extra}
			before := (bit + b.half - 1) % b.half
			c.places[2*before+1] = tablePlace{page, b.mainWidth, before, 0}
		}
	}
	for bit := range b.half {
		next := (bit + 1) % b.half
		if skipped := bits.TrailingZeros16(uint16(b.rotate(even, next))); skipped >= extra {
			page := c.add(&c.edge, &size, b.half-1, columnSearch{firstColumn: (next + skipped) % b.half, indent: 2 * skipped})
			c.places[2*bit+1] = tablePlace{page, b.half - 1, next, 0}
		}
	}
	size = c.position(size-1) + 1 + c.secondPages()
	c.table = slices.Grow(c.table[:0], size)[:size]
	clear(c.table)
}

// add puts a search in the last of the groups, or in a new one if no tag is left. size counts the
// table's entries so far, without the second pages. It returns where the search's page begins.
func (c *columnCuts) add(groups *[]searchGroup, size *int, width int, s columnSearch) int {
	page := c.position(*size)
	*size += int(search.TableIndex(1 << width))
	last := len(*groups) - 1
	if last < 0 || page-(*groups)[last].page >= int(search.TableIndex(1<<search.MaxLines)) {
		*groups, last = append(*groups, searchGroup{page: page, width: width}), last+1
	}
	group := &(*groups)[last]
	for i := range s.starts {
		// The tag is the distance from the group's first page, and the index of an entry is half its field.
		s.starts[i] = uint32(2*(page-group.page) + 1<<width - 1)
	}
	group.searches = append(group.searches, s)
	return page
}

// secondPages is the distance from an entry to the same entry for the second cut of a pair.
func (c *columnCuts) secondPages() int { return int(search.TableIndex(c.secondTag)) }

// position turns an index that leaves out the second pages into an index of the table.
func (c *columnCuts) position(index int) int {
	if gap := c.secondPages(); gap > 0 {
		return index + index/gap*gap
	}
	return index
}

// entry is the index in the table for the placements on those odd columns, when the torus is cut
// before the given column, which must be one of the colour's.
func (c *columnCuts) entry(odd mask, column int) uint32 {
	at := &c.places[column]
	used := uint32(c.board.rotate(odd, at.firstOdd)) << at.offset
	return uint32(at.page) + search.TableIndex((1<<at.width-1)&^used)
}
