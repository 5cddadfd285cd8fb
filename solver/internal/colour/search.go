package colour

import (
	"math/big"
	"math/bits"
)

// A uint128 is a sum that may pass 64 bits. An addition raises its high word by at most 1, so it
// would take centuries to overflow.
type uint128 struct {
	high, low uint64
}

func (t *uint128) add(x uint64) {
	var carry uint64
	t.low, carry = bits.Add64(t.low, x, 0)
	t.high += carry
}

func (t *uint128) big() *big.Int {
	sum := new(big.Int).SetUint64(t.high)
	return sum.Lsh(sum, 64).Add(sum, new(big.Int).SetUint64(t.low))
}

// distance is how many odd columns a diagonal moves between two rows of one kind.
func distance(row, other int) int { return max(row-other, other-row) / 2 }

// A search extends prefixes over the odd columns. It is breadth first among the states of one step
// and depth first between steps, so its memory is fixed.
type search struct {
	board     *Board
	stopCheck *stopCheck
	levels    levels
	rows      []int
	lengths   [maxLines + 1]int

	table    []uint32
	tallying bool    // whether a placement adds 1 to its entry in table, or adds that entry to sum
	found    uint64  // placements found by the current call of tally
	sum      uint128 // of all that has been looked up
}

// tally counts the ways to extend a group's prefixes over the rows. It adds them to the table by
// tag and unused columns, and returns their number.
func (s *search) tally(t *group, over rows, table []uint32) uint64 {
	s.table, s.tallying, s.found = table, true, 0
	s.extend(t, ^uint64(0), over)
	return s.found
}

// lookUp extends the prefixes whose tag has its bit set in tags, and adds the table's entry for
// each complete placement to s.sum.
func (s *search) lookUp(t *group, tags uint64, over rows, table []uint32) {
	s.table, s.tallying = table, false
	s.extend(t, tags, over)
}

func (s *search) extend(t *group, tags uint64, over rows) {
	s.rows = s.board.centreLast(s.rows[:0], over)
	s.levels.setRows(s.rows)
	for tags &= 1<<len(t.sets) - 1; tags != 0; {
		first := bits.TrailingZeros64(tags)
		end := first + bits.TrailingZeros64(^(tags >> first))
		tags &^= 1<<end - 1
		for from, to := t.start(first), t.start(end); from < to && s.stopCheck.keepGoing(); from += statesPerStep {
			s.load(t.slice(from, min(from+statesPerStep, to)))
		}
	}
	for m := len(s.rows); m > 0; m-- {
		s.drain(m, 1)
	}
}

func (s *search) load(some prefixes) {
	top := len(s.rows)
	if top > 0 {
		s.lengths[top] = s.levels.load(some, s.lengths[top])
		s.drain(top, statesPerStep)
		return
	}
	// With no rows to fill, each prefix is already a complete placement.
	s.found += uint64(len(some.starts))
	for _, columns := range some.starts {
		if entry := &s.table[tableIndex(columns)]; s.tallying {
			*entry++
		} else {
			s.sum.add(uint64(*entry))
		}
	}
}

// drain steps level m until it has fewer than least states. It leaves every lower level with fewer
// than statesPerStep.
func (s *search) drain(m, least int) {
	for s.lengths[m] >= least && s.stopCheck.keepGoing() {
		from, to := max(s.lengths[m]-statesPerStep, 0)&^(maxLanes-1), s.lengths[m]
		var sum uint64
		switch {
		case m == 1 && s.tallying:
			s.lengths[1] = s.levels.tally(s.table, from, to)
			s.found += uint64(to - from)
		case m == 1:
			s.lengths[1], sum = s.levels.lookUp(s.table, from, to)
		case m == 2 && !s.tallying:
			s.lengths[2], s.lengths[1], sum = s.levels.stepAndLookUp(s.table, from, to, s.lengths[1])
		default:
			s.lengths[m], s.lengths[m-1] = s.levels.step(m, from, to, s.lengths[m-1])
		}
		s.sum.add(sum)
		if s.lengths[m-1] >= statesPerStep {
			s.drain(m-1, statesPerStep)
		}
	}
}
