package colour

import (
	"errors"
	"math/bits"

	"github.com/nqueens-batch/queens/solver/internal/search"
)

var errOverflow = errors.New("colour cannot count these units: one of its 32-bit counters would overflow")

// join adds up the patterns that pair an Re from one group with an Ro from the other. The first
// colour's placements are tallied, and each placement of the second looks its tally up. When
// matching, the stored colour is always the first.
func (c *counter) join(stored, streamed *group) {
	first, second := stored, streamed
	if !c.matching && !c.tables.chooseFirst(stored.sets[0].lines, streamed.sets[0].lines) {
		first, second = streamed, stored
	}
	// Bit j of wanted[i] is set if the first colour's set i and the second's set j have a weighted
	// tally above 0.
	var wanted [64]uint64
	for j, secondSet := range second.sets {
		found := c.tally(first, j, secondSet.rest)
		if c.stopCheck.Err() != nil {
			return
		}
		if !found {
			continue
		}
		for i, firstSet := range first.sets {
			if c.tables.applyWeights(c.extender.Levels, i, j, firstSet, secondSet) {
				wanted[i] |= 1 << j
			}
		}
	}
	for i, firstSet := range first.sets {
		if wanted[i] != 0 {
			c.extend(second, wanted[i], firstSet.rest, search.LookingUp, c.tables.weightedPages(i))
		}
	}
}

// tally counts the ways to extend the first colour's prefixes over the rows that the second
// colour's set j leaves. It returns false only if there are none.
func (c *counter) tally(first *group, j int, over rows) bool {
	if c.matching {
		// A matched colour has at most 12 queens, which have too few placements to overflow.
		c.matcher.tally(first, &c.suffixLists[j], &c.tables)
		return true
	}
	found := c.extend(first, ^uint64(0), over, search.Tallying, c.tables.tally)
	if found > uint64(c.limits.tally) && c.stopCheck.Err() == nil && !c.tables.fits(found, c.limits.tally) {
		c.stopCheck.Fail(errOverflow)
	}
	return found > 0
}

// extend extends over the rows those of a group's prefixes whose tag has its bit set in tags. It
// returns the number of placements that it tallied.
func (c *counter) extend(t *group, tags uint64, over rows, use search.Use, table []uint32) uint64 {
	c.rows = search.CentreLast(c.rows[:0], over, c.board.n)
	c.extender.Begin(c.rows, search.Columns{Count: c.board.odd, MaxWidth: c.board.odd}, use, table)
	for tags &= 1<<len(t.sets) - 1; tags != 0; {
		first := bits.TrailingZeros64(tags)
		end := first + bits.TrailingZeros64(^(tags >> first))
		tags &^= 1<<end - 1
		c.extender.Add(t.Slice(t.start(first), t.start(end)), nil)
	}
	return c.extender.Finish()
}
