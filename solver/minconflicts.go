package solver

import (
	"context"
	"fmt"
	"math/bits"
	"math/rand/v2"

	"github.com/nqueens-batch/queens/solver/internal/propagate"
)

const (
	// minConflictsNanoseconds is the time for one row. The restarts that a small board needs take as
	// long as minConflictsSetUp rows.
	minConflictsNanoseconds = 150
	minConflictsSetUp       = 100

	// nearbyRows is how far ahead a row looks for a column. The columns are
	// shuffled, so near ones are as good as any, and they are in the cache.
	nearbyRows = 4096
	// A row tries placeTries columns before it is left for repair. A repair tries repairTries
	// exchanges before the search starts again. Small boards try fewer.
	placeTries  = 128
	repairTries = 1 << 16
)

// minConflicts is local search on a permutation of the columns, so that only
// diagonals can conflict.
type minConflicts struct{}

func (minConflicts) Describe() Description {
	return Description{
		Name:     "minconflicts",
		Summary:  "random local search, for millions of queens",
		Goals:    []Goal{GoalFirst},
		Examines: "exchanges tried",
		Seeded:   true,
	}
}

func (m minConflicts) Accepts(task Task) error {
	if p := task.Problem; !p.Empty() {
		// A smaller board is left to the methods that can prove that it has no solution.
		if p.N <= propagate.MaxN || p.N > completionMaxN {
			return fmt.Errorf("minconflicts takes given queens or blocked squares only for N from %d to %d", propagate.MaxN+1, completionMaxN)
		}
		return p.checkSquares()
	}
	return acceptSize(m.Describe().Name, MaxN, task.Problem)
}

func (minConflicts) Cost(task Task) float64 {
	if !task.Problem.Empty() {
		return 0
	}
	return cpuSeconds(float64(minConflictsSetUp+task.Problem.N), minConflictsNanoseconds)
}

func (m minConflicts) Split(task Task, _ int) []Shard {
	return []Shard{{Cost: m.Cost(task)}}
}

func (minConflicts) Solve(ctx context.Context, task Task, _ Range, opts Options) (Result, error) {
	n := task.Problem.N
	if !task.Problem.Empty() {
		return completeBoard(ctx, task, opts)
	}
	if n < alwaysSolvableFrom {
		return searchTinyBoard(ctx, task, opts)
	}
	search := localSearch{
		collector:  newCollector(ctx, task, opts),
		random:     *rand.NewPCG(uint64(task.Seed), uint64(n)),
		columns:    make(Solution, n),
		diagonals:  make(bitSet, 4*n/64+1),
		conflicted: make(bitSet, n/64+1),
	}
	// A failed attempt does not show that there is no solution, so try until the context ends.
	for search.keepGoing() {
		solved := search.shuffle() && search.placeGreedily() && search.repair()
		if solved {
			search.add(search.columns)
			break
		}
	}
	return search.result(Result{Examined: bigCount(search.tried)})
}

// localSearch is the state of one search. A queen is either safe or conflicted. Safe queens never
// attack each other, so each diagonal needs only a bit, not a count of its queens.
type localSearch struct {
	collector
	random  rand.PCG
	columns Solution
	// diagonals has a bit for each diagonal, then each antidiagonal, that has a safe queen on it.
	diagonals bitSet
	// conflicted has a bit for each row whose queen is not yet safe.
	conflicted bitSet
	tried      uint64
}

// randomBelow returns a random number below the limit. Unlike rand.IntN, its algorithm will never
// change, so a stored seed gives the same board in every build.
func randomBelow(random *rand.PCG, limit int) int {
	drawn, _ := bits.Mul64(random.Uint64(), uint64(limit))
	return int(drawn)
}

func (s *localSearch) shuffle() bool {
	for row := range s.columns {
		if row%hugePollInterval == 0 && !s.keepGoing() {
			return false
		}
		other := randomBelow(&s.random, row+1)
		s.columns[row] = s.columns[other]
		s.columns[other] = int32(row + 1)
	}
	return true
}

// placeGreedily gives each row in turn a safe column from a later row, if a few tries find one.
func (s *localSearch) placeGreedily() bool {
	clear(s.diagonals)
	clear(s.conflicted)
	for row := range s.columns {
		if row%(hugePollInterval/placeTries) == 0 && !s.keepGoing() {
			return false
		}
		if !s.placeRow(row) {
			s.conflicted.flip(row)
		}
	}
	return true
}

func (s *localSearch) placeRow(row int) bool {
	ahead := min(len(s.columns)-row, nearbyRows)
	for range min(2*ahead, placeTries) {
		s.tried++
		other := row + randomBelow(&s.random, ahead)
		if s.occupy(row, s.columns[other]) {
			s.columns[row], s.columns[other] = s.columns[other], s.columns[row]
			return true
		}
	}
	return false
}

// repair exchanges each conflicted queen's column with a safe queen's, so that both are safe.
func (s *localSearch) repair() bool {
	for word := range s.conflicted {
		for s.conflicted[word] != 0 {
			if !s.keepGoing() || !s.repairRow(word*64+bits.TrailingZeros64(s.conflicted[word])) {
				return false
			}
		}
	}
	return true
}

func (s *localSearch) repairRow(row int) bool {
	for range min(2*len(s.columns), repairTries) {
		s.tried++
		other := randomBelow(&s.random, len(s.columns))
		if !s.conflicted.has(other) && s.exchange(row, other) {
			s.conflicted.flip(row)
			return true
		}
	}
	return false
}

// exchange swaps the columns of a conflicted row and a safe row, if that makes both safe.
func (s *localSearch) exchange(row, safeRow int) bool {
	mine, theirs := s.columns[row], s.columns[safeRow]
	s.flipDiagonals(safeRow, theirs)
	if s.occupy(row, theirs) {
		if s.occupy(safeRow, mine) {
			s.columns[row], s.columns[safeRow] = theirs, mine
			return true
		}
		s.flipDiagonals(row, theirs)
	}
	s.flipDiagonals(safeRow, theirs)
	return false
}

// occupy marks the square's two diagonals as taken, if both are free.
func (s *localSearch) occupy(row int, col int32) bool {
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
