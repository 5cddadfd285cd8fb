package propagate

import (
	"math"
	"math/bits"
)

const (
	// pollQueens is how many queens are placed between calls of Alive.
	pollQueens = 4096
	// firstRestart is how many queens are placed before the first restart.
	firstRestart = 1024
)

// A Sink takes what a search finds. Either function stops it by returning false.
type Sink struct {
	// Found takes a solution: the 1-based column of each row, in memory that is reused.
	Found func(columns []int32) bool
	// Alive is called every millisecond or so.
	Alive func() bool
}

// A Search solves boards of one size. It keeps its weights from one to the next.
type Search struct {
	sink    Sink
	weights weights
	// stack holds the board at each depth.
	stack   []board
	columns []int32
	placed  uint64
	// restartAt is the value of placed at which the descent is given up.
	restartAt uint64
}

// New returns a search of boards with n rows, from 1 to MaxN.
func New(n int, sink Sink) *Search {
	return &Search{sink: sink, weights: newWeights(), stack: make([]board, n+1), columns: make([]int32, n)}
}

// Placed is the number of queens that the search has placed so far.
func (s *Search) Placed() uint64 { return s.placed }

// Each finds every solution once, given the open columns of each row. It
// reports whether it came to the end.
func (s *Search) Each(rows []uint64) bool {
	s.stack[0], s.restartAt = newBoard(rows), math.MaxUint64
	return s.descend(0, s.stack[0].mostUrgent(&s.weights))
}

// First is Each for a sink that stops at one solution. It starts again after
// ever longer tries, since the weights by then know better where to begin.
// Squares refuted at the top stay closed.
func (s *Search) First(rows []uint64) bool {
	s.stack[0] = newBoard(rows)
	for try := uint64(firstRestart); ; try *= 2 {
		s.restartAt = s.placed + try
		ended := s.descend(0, s.stack[0].mostUrgent(&s.weights))
		if ended || s.placed <= s.restartAt {
			return ended
		}
	}
}

// descend searches the board at that depth, whose most urgent line is given,
// and reports whether the search goes on.
func (s *Search) descend(depth int, urgent rank) bool {
	if urgent == noLine {
		return s.sink.Found(s.columns)
	}
	at, below := &s.stack[depth], &s.stack[depth+1]
	for !urgent.empty() {
		if s.placed++; s.placed > s.restartAt || s.placed%pollQueens == 0 && !s.sink.Alive() {
			return false
		}
		l := urgent.line()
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
		urgent = at.mostUrgent(&s.weights)
	}
	s.weights.blame(urgent.line())
	return true
}
