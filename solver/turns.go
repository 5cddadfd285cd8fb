package solver

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"
)

// A Turn is a rotation of the board. By Burnside's lemma, for N above 1,
//
//	8 × unique = all solutions + half-turn + 2 × quarter-turn
//
// where the last two count the solutions that such a turn leaves unchanged.
type Turn string

// The turns. Three quarter-turns leave the same solutions unchanged as one does.
const (
	TurnHalf    Turn = "half"
	TurnQuarter Turn = "quarter"
)

const (
	maxUniqueN = 32 // a board's diagonals must fit 64 bits
	// From N = shardTurnsFrom up, a unit fixes the columns of the first turnUnitDepth orbits.
	shardTurnsFrom = 18
	turnUnitDepth  = 4
)

func acceptUnique(task Task) error {
	switch {
	case task.stopAfter() > 0 || task.Units != nil:
		return errors.New("counting unique solutions needs the whole count, so it does not work with a limit, with units or with goal first")
	case !task.Problem.Empty():
		return errors.New("unique solutions are counted on empty boards only")
	case task.Problem.N > maxUniqueN:
		return fmt.Errorf("unique solutions are counted up to N = %d", maxUniqueN)
	}
	return nil
}

func turnDepth(n int) int {
	if n < shardTurnsFrom {
		return 0
	}
	return turnUnitDepth
}

// planTurns cuts the searches for symmetric solutions into shards.
func planTurns(n int) []Shard {
	units := int64(math.Pow(float64(n), float64(turnDepth(n))))
	halfCost := 0.4 * math.Pow(3.1, float64(n-22))
	quarterCost := 0.002 * math.Pow(1.7, float64(n-24))
	pieces := min(int64(math.Ceil(halfCost/maxShardSeconds*4)), units)
	var shards []Shard
	for i := range pieces {
		piece := Range{First: i * units / pieces, Last: (i+1)*units/pieces - 1}
		shards = append(shards, Shard{Range: piece, Cost: halfCost / float64(pieces), Turn: TurnHalf})
	}
	return append(shards, Shard{Range: Range{Last: units - 1}, Cost: quarterCost, Turn: TurnQuarter})
}

// takenLines are the lines that some queens hold, one bit each.
type takenLines struct {
	rows, cols, sums, diffs uint64
}

func (a takenLines) with(b takenLines) takenLines {
	return takenLines{a.rows | b.rows, a.cols | b.cols, a.sums | b.sums, a.diffs | b.diffs}
}

// A turnSearch places queens an orbit at a time. An orbit is a queen and its images under the turn.
// The board is therefore always symmetric, so if a square is free its whole orbit is.
type turnSearch struct {
	ctx    context.Context
	n      int
	orbits [maxUniqueN][maxUniqueN]takenLines
	// usable has, for each row, the squares whose orbit does not attack itself.
	usable [maxUniqueN]uint64
	nodes  uint
	err    error
}

func countSymmetric(ctx context.Context, n int, shard Shard) (Result, error) {
	search := &turnSearch{ctx: ctx, n: n}
	for row := range n {
		for col := range n {
			search.addOrbit(row, col, shard.Turn)
		}
	}
	var start takenLines
	if n%2 == 1 {
		start = search.orbits[n/2][n/2] // in a symmetric solution, the middle row's queen is at the centre
	}
	var count uint64
	for unit := shard.First; unit <= shard.Last && search.err == nil; unit++ {
		if placed, ok := search.placePrefix(start, unit); ok {
			count += search.countCompletions(placed)
		}
	}
	return Result{Solutions: bigCount(count)}, search.err
}

func (s *turnSearch) addOrbit(row, col int, turn Turn) {
	var orbit takenLines
	size := 0
	for r, c := row, col; size == 0 || r != row || c != col; size++ {
		orbit = orbit.with(takenLines{1 << r, 1 << c, 1 << (r + c), 1 << (s.n - 1 - r + c)})
		if turn == TurnHalf {
			r, c = s.n-1-r, s.n-1-c
		} else {
			r, c = c, s.n-1-r
		}
	}
	s.orbits[row][col] = orbit
	if min(bits.OnesCount64(orbit.rows), bits.OnesCount64(orbit.cols), bits.OnesCount64(orbit.sums), bits.OnesCount64(orbit.diffs)) == size {
		s.usable[row] |= 1 << col
	}
}

// next returns the free row nearest the middle, where a queen attacks most, and
// its open squares. The row is -1 if the board is full.
func (s *turnSearch) next(placed takenLines) (row int, open uint64) {
	row = bits.Len64(^placed.rows&(1<<(s.n/2)-1)) - 1
	if row < 0 {
		return row, 0
	}
	return row, s.usable[row] &^ (placed.cols | placed.sums>>row | placed.diffs>>(s.n-1-row))
}

// placePrefix places the orbits that a unit's digits name, or returns false if they conflict.
func (s *turnSearch) placePrefix(placed takenLines, unit int64) (takenLines, bool) {
	for range turnDepth(s.n) {
		col := unit % int64(s.n)
		unit /= int64(s.n)
		row, open := s.next(placed)
		if open>>col&1 == 0 {
			return placed, false
		}
		placed = placed.with(s.orbits[row][col])
	}
	return placed, true
}

func (s *turnSearch) countCompletions(placed takenLines) (count uint64) {
	s.nodes++
	if s.nodes%(1<<16) == 0 {
		s.err = s.ctx.Err()
	}
	row, open := s.next(placed)
	if row < 0 {
		return 1
	}
	for ; open != 0 && s.err == nil; open &= open - 1 {
		count += s.countCompletions(placed.with(s.orbits[row][bits.TrailingZeros64(open)]))
	}
	return count
}
