package colour

import "errors"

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
		if c.stopCheck.err != nil {
			return
		}
		if !found {
			continue
		}
		for i, firstSet := range first.sets {
			if c.tables.applyWeights(c.search.levels, i, j, firstSet, secondSet) {
				wanted[i] |= 1 << j
			}
		}
	}
	for i, firstSet := range first.sets {
		if wanted[i] != 0 {
			c.search.lookUp(second, wanted[i], firstSet.rest, c.tables.weightedPages(i))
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
	found := c.search.tally(first, over, c.tables.tally)
	if found > uint64(c.limits.tally) && c.stopCheck.err == nil && !c.tables.fits(found, c.limits.tally) {
		c.stopCheck.err = errOverflow
	}
	return found > 0
}
