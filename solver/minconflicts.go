package solver

import (
	"context"
	"math/bits"
	"math/rand/v2"
)

const (
	// minConflictsNanoseconds is the price of one row, and minConflictsSetUp
	// that of the restarts that a small board needs, in rows.
	minConflictsNanoseconds = 150
	minConflictsSetUp       = 100

	// nearbyRows is how far ahead a row looks for a column. The columns are
	// shuffled, so near ones are as good as any, and they are in the cache.
	nearbyRows = 4096
	// A row tries this many columns before it is left for repair, and a repair
	// this many exchanges before the search starts again. Small boards try fewer.
	placeTries  = 128
	repairTries = 1 << 16
)

// minConflicts is local search on a permutation of the columns, so that only
// diagonals can conflict.
type minConflicts struct{}

func (minConflicts) Describe() Description {
	return Description{
		Name:     "minconflicts",
		Summary:  "seeded local search, for millions of queens",
		Goals:    []Goal{GoalFirst},
		Examines: "exchanges tried",
		Seeded:   true,
	}
}

func (m minConflicts) Accepts(task Task) error {
	return acceptEmptyBoard(m.Describe().Name, hugeMaxN, task.Problem)
}

func (minConflicts) Cost(task Task) float64 {
	return cpuSeconds(float64(minConflictsSetUp+task.Problem.N), minConflictsNanoseconds)
}

func (m minConflicts) Split(task Task, _ int) []Shard {
	return []Shard{{Cost: m.Cost(task)}}
}

func (minConflicts) Solve(ctx context.Context, task Task, _ Range, opts Options) (Result, error) {
	n := task.Problem.N
	if n < alwaysSolvableFrom {
		return settleTinyBoard(ctx, task, opts)
	}
	search := localSearch{
		collector: newCollector(ctx, task, opts),
		random:    *rand.NewPCG(uint64(task.Seed), uint64(n)),
		columns:   make(Solution, n),
		diagonals: make(bitSet, 4*n/64+1),
		unsettled: make(bitSet, n/64+1),
	}
	// Only the context ends a search that has not succeeded: it proves nothing.
	for search.alive() {
		if search.shuffle() && search.settleGreedily() && search.repair() {
			search.add(search.columns)
			break
		}
	}
	return search.result(Result{Examined: bigCount(search.tried)})
}

// localSearch is one search. The queens that it has settled never attack each
// other, so a bit for each diagonal does in place of a count of conflicts.
type localSearch struct {
	collector
	random  rand.PCG
	columns Solution
	// diagonals has a bit for each diagonal, then each antidiagonal, with a settled queen.
	diagonals bitSet
	// unsettled has a bit for each row whose queen is still in conflict.
	unsettled bitSet
	tried     uint64
}

// below draws a number under the limit. Unlike rand.IntN it is fixed for good,
// so that a stored seed gives the same board in every build.
func (s *localSearch) below(limit int) int {
	drawn, _ := bits.Mul64(s.random.Uint64(), uint64(limit))
	return int(drawn)
}

func (s *localSearch) shuffle() bool {
	for row := range s.columns {
		if row%hugePollSteps == 0 && !s.alive() {
			return false
		}
		other := s.below(row + 1)
		s.columns[row] = s.columns[other]
		s.columns[other] = int32(row + 1)
	}
	return true
}

// settleGreedily gives each row in turn a safe column from a later row, if it soon finds one.
func (s *localSearch) settleGreedily() bool {
	clear(s.diagonals)
	clear(s.unsettled)
	for row := range s.columns {
		if row%(hugePollSteps/placeTries) == 0 && !s.alive() {
			return false
		}
		if !s.settle(row) {
			s.unsettled.flip(row)
		}
	}
	return true
}

func (s *localSearch) settle(row int) bool {
	ahead := min(len(s.columns)-row, nearbyRows)
	for range min(2*ahead, placeTries) {
		s.tried++
		other := row + s.below(ahead)
		if s.take(row, s.columns[other]) {
			s.columns[row], s.columns[other] = s.columns[other], s.columns[row]
			return true
		}
	}
	return false
}

// repair exchanges each unsettled queen's column with a settled one's, so that both are safe.
func (s *localSearch) repair() bool {
	for word := range s.unsettled {
		for s.unsettled[word] != 0 {
			if !s.alive() || !s.repairRow(word*64+bits.TrailingZeros64(s.unsettled[word])) {
				return false
			}
		}
	}
	return true
}

func (s *localSearch) repairRow(row int) bool {
	for range min(2*len(s.columns), repairTries) {
		s.tried++
		if other := s.below(len(s.columns)); !s.unsettled.has(other) && s.exchange(row, other) {
			s.unsettled.flip(row)
			return true
		}
	}
	return false
}

// exchange swaps the columns of an unsettled and a settled row if that settles both.
func (s *localSearch) exchange(row, settled int) bool {
	mine, theirs := s.columns[row], s.columns[settled]
	s.flipDiagonals(settled, theirs)
	if s.take(row, theirs) {
		if s.take(settled, mine) {
			s.columns[row], s.columns[settled] = theirs, mine
			return true
		}
		s.flipDiagonals(row, theirs)
	}
	s.flipDiagonals(settled, theirs)
	return false
}

// take claims the square's diagonals if both are free.
func (s *localSearch) take(row int, col int32) bool {
	down, up := s.diagonalsOf(row, col)
	if s.diagonals.has(down) || s.diagonals.has(up) {
		return false
	}
	s.flipDiagonals(row, col)
	return true
}

func (s *localSearch) flipDiagonals(row int, col int32) {
	down, up := s.diagonalsOf(row, col)
	s.diagonals.flip(down)
	s.diagonals.flip(up)
}

func (s *localSearch) diagonalsOf(row int, col int32) (down, up int) {
	n := len(s.columns)
	return n + int(col) - row - 1, 2*n + int(col) + row
}
