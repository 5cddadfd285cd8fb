package colour

import (
	"math/big"
	"math/bits"
)

// A total is a sum that may pass 64 bits. Its high word grows by at most 1 an
// addition, so it cannot overflow in centuries.
type total struct {
	high, low uint64
}

func (t *total) add(x uint64) {
	var carry uint64
	t.low, carry = bits.Add64(t.low, x, 0)
	t.high += carry
}

func (t *total) big() *big.Int {
	sum := new(big.Int).SetUint64(t.high)
	return sum.Lsh(sum, 64).Add(sum, new(big.Int).SetUint64(t.low))
}

// distance is how many odd columns a diagonal moves between two rows of one kind.
func distance(row, other int) int { return max(row-other, other-row) / 2 }

// A search extends seeds over the odd columns. It is breadth first within a
// batch of states and depth first between batches, so its memory is fixed.
type search struct {
	board   *Board
	pulse   *pulse
	levels  levels
	rows    []int
	lengths [maxLines + 1]int

	table    []uint32
	tallying bool   // whether a placement raises its entry in table, or adds it to sum
	found    uint64 // placements tallied in this extension
	sum      total  // of all that has been looked up
}

// tally counts the extensions of a tile's seeds over the rows, by tag and
// unused columns. It returns how many there are.
func (s *search) tally(t *tile, over rows, table []uint32) uint64 {
	s.table, s.tallying, s.found = table, true, 0
	s.extend(t, ^uint64(0), over)
	return s.found
}

// lookUp adds to the sum the table's entry for each extension of the seeds
// whose tags are in the set.
func (s *search) lookUp(t *tile, tags uint64, over rows, table []uint32) {
	s.table, s.tallying = table, false
	s.extend(t, tags, over)
}

func (s *search) extend(t *tile, tags uint64, over rows) {
	s.rows = s.board.centreLast(s.rows[:0], over)
	s.levels.aim(s.rows)
	for tags &= 1<<len(t.sets) - 1; tags != 0; {
		first := bits.TrailingZeros64(tags)
		end := first + bits.TrailingZeros64(^(tags >> first))
		tags &^= 1<<end - 1
		for from, to := t.start(first), t.start(end); from < to && s.pulse.beat(); from += batch {
			s.load(t.slice(from, min(from+batch, to)))
		}
	}
	for m := len(s.rows); m > 0; m-- {
		s.drain(m, 1)
	}
}

func (s *search) load(some seeds) {
	top := len(s.rows)
	if top > 0 {
		s.lengths[top] = s.levels.load(some, s.lengths[top])
		s.drain(top, batch)
		return
	}
	// With no rows to fill, each seed is a whole placement.
	s.found += uint64(len(some.starts))
	for _, columns := range some.starts {
		if entry := &s.table[tableIndex(columns)]; s.tallying {
			*entry++
		} else {
			s.sum.add(uint64(*entry))
		}
	}
}

// drain works on level m until it has fewer states than least, and leaves
// every level below it with less than a batch.
func (s *search) drain(m, least int) {
	for s.lengths[m] >= least && s.pulse.beat() {
		from, to := max(s.lengths[m]-batch, 0)&^(maxLanes-1), s.lengths[m]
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
		if s.lengths[m-1] >= batch {
			s.drain(m-1, batch)
		}
	}
}
