package solver

import (
	"context"
	"math/bits"
)

const (
	bitboardMaxQuickN = 33
	// The time for one node of the search tree, when counting and when listing.
	bitboardCountNanoseconds = 6
	bitboardListNanoseconds  = 9
	// tailRows is how many of the last rows are searched without checking the context. On any board
	// they have fewer than e × 10! nodes.
	tailRows = 10
)

// bitboard backtracks on bit masks, so it only ever visits safe squares.
type bitboard struct{}

func (bitboard) Describe() Description {
	return Description{
		Name:    "bitboard",
		Summary: "backtracking on bit masks, with the left-right mirror when counting",
		Goals:   []Goal{GoalCount, GoalAll, GoalFirst},
	}
}

func (m bitboard) Accepts(task Task) error {
	return acceptSize(m.Describe().Name, maskBits, task.Problem)
}

func (m bitboard) Cost(task Task) float64 {
	nodes := searchNodes(task, bitboardMaxQuickN)
	if m.mirrors(task) {
		return cpuSeconds(nodes/2, bitboardCountNanoseconds)
	}
	return cpuSeconds(nodes, bitboardListNanoseconds)
}

// mirrors reports whether it is enough to count the first half of the units and double the result.
// Unit u from the start is the mirror image of unit u from the end. The middle unit of an odd board
// has no solutions, because its queens are all in one column.
func (bitboard) mirrors(task Task) bool {
	return task.Goal == GoalCount && task.Problem.Empty() && task.Problem.N > 1
}

func (m bitboard) Split(task Task, shards int) []Shard {
	units := prefixUnits(task.Problem.N)
	if m.mirrors(task) {
		units = units.Subrange(0, 2)
	}
	return splitPrefixes(task.Problem, units.Last, shards, m.Cost(task))
}

func (m bitboard) Solve(ctx context.Context, task Task, units Range, opts Options) (Result, error) {
	n := task.Problem.N
	search := maskSearch{collector: newCollector(ctx, task, opts), units: units, columns: make(Solution, n)}
	if !task.Problem.Empty() {
		search.allowed = task.Problem.openMasks()
	}
	search.placeWithin(0, emptyMasks(n), prefixUnits(n))
	if m.mirrors(task) {
		search.found *= 2
	}
	return search.result(Result{})
}

// maskSearch is the state of one search. Its place methods return false to stop the search.
type maskSearch struct {
	collector
	units Range
	// allowed is each row's open squares, or nil on an empty board.
	allowed []uint64
	columns Solution
}

// open returns the row's squares that are both safe and allowed.
func (s *maskSearch) open(row int, at masks) uint64 {
	if row < len(s.allowed) {
		return at.open() & s.allowed[row]
	}
	return at.open()
}

// placeWithin is like place, but searches only the shard's units. below is the range of units that
// start with the queens already placed.
func (s *maskSearch) placeWithin(row int, at masks, below Range) bool {
	if s.units.Covers(below) {
		return s.place(row, at)
	}
	for open := s.open(row, at); open != 0; open &= open - 1 {
		col := bits.TrailingZeros64(open)
		s.columns[row] = int32(col + 1)
		subrange := below.Subrange(col, len(s.columns))
		if s.units.Overlaps(subrange) && !s.placeWithin(row+1, at.place(open&-open), subrange) {
			return false
		}
	}
	return s.keepGoing()
}

// place tries every way to fill the board from that row down.
func (s *maskSearch) place(row int, at masks) bool {
	switch rows := len(s.columns) - row; {
	case !s.keepGoing():
		return false
	case rows == 0:
		return s.add(s.columns)
	case rows <= tailRows && s.goal == GoalCount && s.allowed == nil:
		s.found += countTail(at)
		return true
	case rows <= tailRows:
		return s.listTail(row, at)
	}
	for open := s.open(row, at); open != 0; open &= open - 1 {
		s.columns[row] = int32(bits.TrailingZeros64(open) + 1)
		if !s.place(row+1, at.place(open&-open)) {
			return false
		}
	}
	return true
}
