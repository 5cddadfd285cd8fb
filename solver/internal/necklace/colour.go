package necklace

import (
	"math/bits"

	"github.com/nqueens-batch/queens/solver/internal/search"
)

// A colour makes the searches for the black queens of a unit, or for the white ones.
type colour struct {
	board    *Board
	extender *search.Extender
	use      search.Use
	rows     rowCuts
	columns  columnCuts
	prefixes prefixLists
	// share says which of the prefixes are searched. Only an estimate leaves any out.
	share share

	// These are kept here so that a search allocates nothing.
	order, otherRows []int
	change           search.Change
}

// A share is one of so many equal slices of a list.
type share struct {
	index, count int
}

// setRows sets the colour's rows. Those of the prefix have that parity, and those of the suffix the
// other.
func (c *colour) setRows(prefix, suffix mask, parity int) {
	c.rows = rowCuts{n: c.board.n, prefix: prefix.EvenLines() << parity, suffix: suffix.OddLines() >> parity}
	c.prefixes.setLines(prefix, c.columns.even)
}

// pairRows pairs the row cuts, if forked searches are possible. The cuts will be visited backwards
// from start.
func (c *colour) pairRows(start int) {
	// A forked search has one row more than the suffix, and an edge search one fewer.
	if rows := c.columns.even.Size(); c.columns.secondTag != 0 && rows >= search.ForkLevel && rows < search.MaxForkedRows {
		c.rows.pair(start)
	}
}

// pagesFor returns the table from where the pages of a row cut begin.
func (c *colour) pagesFor(rowCut int) []uint32 {
	return c.columns.table[c.columns.secondPages()*search.OneIf(c.rows.seconds.Has(rowCut)):]
}

// firstPrefixRow returns the bit of the prefix's first row after the cut, and that row's number.
func (c *colour) firstPrefixRow(rowCut int) (bit, number int) {
	number = bits.TrailingZeros32(uint32(c.board.cutBefore(c.rows.prefix, rowCut)))
	return (rowCut + number) % c.board.n / 2, number
}

// search finds the placements for every column cut, with the torus cut before that row. If that row
// cut is one of a pair, it finds those of both. It returns the number that it tallied.
func (c *colour) search(rowCut int) (found uint64) {
	if c.rows.seconds.Has(rowCut) {
		rowCut = c.rows.previous(rowCut)
	}
	paired := c.rows.firsts.Has(rowCut)
	c.orderRows(rowCut, paired)
	for _, group := range c.columns.main {
		found += c.extend(group, rowCut, rowsToFill{rows: c.order, forked: paired, edgeRow: noEdgeRow})
	}
	for _, group := range c.columns.edge {
		for i, row := range c.order {
			c.otherRows = append(append(c.otherRows[:0], c.order[:i]...), c.order[i+1:]...)
			fill := rowsToFill{rows: c.otherRows, forked: paired, edgeRow: row}
			if paired && i < 2 {
				// This row is in only one of the two boards, so the other board's is left out too.
				fill.rows, fill.forked = c.order[2:], false
			}
			found += c.extend(group, rowCut, fill)
		}
	}
	return found
}

// orderRows lists the suffix's rows on the cut board. Those nearest to the middle of the colour's
// rows come last and are filled first, because they have the fewest open squares.
func (c *colour) orderRows(rowCut int, paired bool) {
	b := c.board
	suffix, all := b.cutBefore(c.rows.suffix, rowCut), b.cutBefore(c.rows.all(), rowCut)
	c.order = c.order[:0]
	if paired {
		// Row 0 of the first board is row N of the second, and all the other rows are the same.
		c.order = append(c.order, 0, b.n)
		suffix, all = suffix&^1, all&^1
	}
	c.order = search.CentreLast(c.order, suffix, search.CentredSize(all))
}

type rowsToFill struct {
	rows   []int
	forked bool
	// edgeRow is the row of an edge search's queen on the first column.
	edgeRow int
}

const noEdgeRow = -1

func (c *colour) extend(group searchGroup, rowCut int, fill rowsToFill) uint64 {
	page := group.page + c.columns.secondPages()*search.OneIf(fill.edgeRow == c.board.n)
	c.extender.Begin(fill.rows, search.Columns{Count: group.width, MaxWidth: c.board.half}, c.use, c.columns.table[page:])
	if fill.forked {
		c.extender.Fork(c.columns.secondTag)
	}
	firstRow, down := c.firstPrefixRow(rowCut)
	for i := range group.searches {
		s := &group.searches[i]
		c.change = search.Move(down, s.indent)
		if fill.edgeRow != noEdgeRow {
			c.change.AddQueen(fill.edgeRow)
		}
		sums, diffs := c.prefixes.list(firstRow, s.firstColumn)
		from, end := 0, len(sums)
		if c.share.count > 1 {
			from, end = end*c.share.index/c.share.count, end*(c.share.index+1)/c.share.count
		}
		for ; from < end; from += len(s.starts) {
			to := min(from+len(s.starts), end)
			c.extender.Add(search.Prefixes{Sums: sums[from:to], Diffs: diffs[from:to], Starts: s.starts[:to-from]}, &c.change)
		}
	}
	return c.extender.Finish()
}
