package colour

import "errors"

// errOverflow says that one pattern has more placements than a tally can hold.
var errOverflow = errors.New("a pattern has too many placements for its 32-bit tally, so the count was abandoned")

// join adds up the patterns of every Re in one tile and every Ro in the other.
// One colour's placements are tallied, and the other's look those tallies up.
// A held band is always the one tallied.
func (c *counter) join(held, passing *tile) {
	first, second := held, passing
	if !c.matching && !c.tables.chooseFirst(held.sets[0].lines, passing.sets[0].lines) {
		first, second = passing, held
	}
	// wanted[i] has the second colour's tags that are worth anything to the first's set i.
	var wanted [64]uint64
	for j, secondSet := range second.sets {
		found := c.tally(first, j, secondSet.rest)
		if c.pulse.err != nil {
			return
		}
		if !found {
			continue
		}
		for i, firstSet := range first.sets {
			if c.tables.weigh(c.search.levels, i, j, firstSet, secondSet) {
				wanted[i] |= 1 << j
			}
		}
	}
	for i, firstSet := range first.sets {
		if wanted[i] != 0 {
			c.search.lookUp(second, wanted[i], firstSet.rest, c.tables.worthOf(i))
		}
	}
}

// tally tallies the first colour's seeds over the rows of the second's set j.
// If it returns false, that found nothing.
func (c *counter) tally(first *tile, j int, over rows) bool {
	if c.matching {
		// Two halves of six queens at most have too few placements to overflow.
		c.matcher.tally(first, &c.rosters[j], &c.tables)
		return true
	}
	found := c.search.tally(first, over, c.tables.tally)
	if found > uint64(c.limits.tally) && c.pulse.err == nil && !c.tables.fits(found, c.limits.tally) {
		c.pulse.err = errOverflow
	}
	return found > 0
}
