package propagate

import (
	"math"
	"math/bits"
)

const (
	// pollQueens is how many queens are placed between calls of keepGoing.
	pollQueens = 4096
	// firstRestart is how many queens are placed before the first restart.
	firstRestart = 1024
)

// A Search solves boards of one size. It keeps its weights from one to the next.
type Search struct {
	found     func(columns []int32) bool
	keepGoing func() bool
	weights   weights
	// stack holds the board at each depth.
	stack   []board
	columns []int32
	placed  uint64
	// restartAt is the value of placed at which the search starts again from the top.
	restartAt uint64
}

// New returns a search of boards with n rows, from 1 to MaxN. found takes each solution: the 1-based column of each
// row, in memory that is reused. keepGoing is called every millisecond or so. Either stops the search by returning false.
func New(n int, found func(columns []int32) bool, keepGoing func() bool) *Search {
	return &Search{found: found, keepGoing: keepGoing, weights: newWeights(), stack: make([]board, n+1), columns: make([]int32, n)}
}

// Placed is the number of queens that the search has placed so far.
func (s *Search) Placed() uint64 { return s.placed }

// Each finds every solution once, given the open columns of each row. It returns false if a
// callback stopped it.
func (s *Search) Each(rows []uint64) bool {
	s.stack[0], s.restartAt = newBoard(rows), math.MaxUint64
	return s.descend(0, s.stack[0].bestRank(&s.weights))
}

// First is like Each, for a caller that stops at the first solution. It restarts at doubling
// intervals, because the weights learnt by then choose better first lines. A square that has been
// ruled out at the top of the search stays closed.
func (s *Search) First(rows []uint64) bool {
	s.stack[0] = newBoard(rows)
	for try := uint64(firstRestart); ; try *= 2 {
		s.restartAt = s.placed + try
		ended := s.descend(0, s.stack[0].bestRank(&s.weights))
		if ended || s.placed <= s.restartAt {
			return ended
		}
	}
}

// descend searches the board at that depth, starting with the line of rank next. It returns false
// to stop the search.
func (s *Search) descend(depth int, next rank) bool {
	if next == noLine {
		return s.found(s.columns)
	}
	at, below := &s.stack[depth], &s.stack[depth+1]
	for !next.empty() {
		s.placed++
		if s.placed > s.restartAt || s.placed%pollQueens == 0 && !s.keepGoing() {
			return false
		}
		l := next.line()
		open := at.open[l]
		place := bits.TrailingZeros64(open)
		row, col := l.square(place)
		s.columns[row] = int32(col + 1)
		if !s.descend(depth+1, below.place(at, row, col, &s.weights)) {
			return false
		}
		if open&(open-1) == 0 {
			return true
		}
		at.forbid(l, place)
		next = at.bestRank(&s.weights)
	}
	s.weights.recordFailure(next.line())
	return true
}
