package solver

import (
	"crypto/sha256"
	"fmt"
	"math"
	"testing"

	"github.com/nqueens-batch/queens/solver/internal/units"
)

// eachUnitBoard visits every board of the methods that have parts, up to that size.
func eachUnitBoard(maxN int, visit func(method *unitMethod, problem Problem, board units.Board)) {
	for _, method := range []*unitMethod{colourMethod, necklaceMethod} {
		for n := 1; n <= maxN; n++ {
			if board, err := method.board(Problem{N: n}); err == nil {
				visit(method, Problem{N: n}, board)
			}
		}
	}
}

func TestPartsCoverEveryUnitOnceAtSimilarCost(t *testing.T) {
	eachUnitBoard(22, func(method *unitMethod, problem Problem, board units.Board) {
		all := board.Units()
		for _, parts := range []int{1, 2, 3, 7, 19} {
			parts = min(parts, int(all.Length()))
			next := all.First
			for number := 1; number <= parts; number++ {
				part, err := Part(method, problem, number, parts)
				if err != nil || part.First != next || part.Last < part.First {
					t.Fatalf("%s, N = %d: part %d/%d is %v (%v), want it to begin at %d", method.name, problem.N, number, parts, part, err, next)
				}
				next = part.Last + 1
				if share := board.Profile(part).Cost() / board.Profile(all).Cost() * float64(parts); problem.N >= 18 && math.Abs(share-1) > 0.02 {
					t.Errorf("%s, N = %d: part %d/%d has %.3f of an equal share", method.name, problem.N, number, parts, share)
				}
			}
			if next != all.Last+1 {
				t.Errorf("%s, N = %d: %d parts end before unit %d, want %d", method.name, problem.N, parts, next, all.Last+1)
			}
		}
	})
}

// The parts depend on the formulas that predict a unit's cost. If this test fails after a change to one, keep the old formula for the parts.
func TestPartsAreThoseThatWereReleased(t *testing.T) {
	digest := sha256.New()
	eachUnitBoard(32, func(method *unitMethod, problem Problem, board units.Board) {
		parts := min(7, int(board.Units().Length()))
		for _, number := range []int{1, (parts + 1) / 2, parts} {
			part, err := Part(method, problem, number, parts)
			fmt.Fprintln(digest, part, err)
		}
	})
	if got, want := fmt.Sprintf("%.8x", digest.Sum(nil)), "a6aba9ab76df0c8b"; got != want {
		t.Errorf("the digest of the parts is %s, want %s", got, want)
	}
}

func TestNoCPUCouldRoundAWeightOfThePartsAnotherWay(t *testing.T) {
	// A cost comes from some tens of operations, and the mean from a long sum. Each may differ by 1e-16.
	const relativeError = 1e-12
	eachUnitBoard(32, func(method *unitMethod, problem Problem, board units.Board) {
		for _, weight := range board.Profile(board.Units()).ExactWeights() {
			if math.Round(weight*(1-relativeError)) != math.Round(weight*(1+relativeError)) {
				t.Errorf("%s, N = %d: the weight %v is too close to a half", method.name, problem.N, weight)
			}
		}
	})
}

func TestPartRefusesWhatDoesNotExist(t *testing.T) {
	for want, asked := range map[string]struct {
		method           Method
		n, number, parts int
	}{
		"bitboard has no numbered units":                          {bitboard{}, 8, 1, 2},
		"there is no part 3 of 2":                                 {colourMethod, 8, 3, 2},
		"there is no part 0 of 2":                                 {colourMethod, 8, 0, 2},
		"necklace cannot cut N = 8 into 20 parts: the most is 19": {necklaceMethod, 8, 1, 20},
	} {
		if _, err := Part(asked.method, Problem{N: asked.n}, asked.number, asked.parts); err == nil || err.Error() != want {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}

func TestAShortRangeOfUnitsIsNotCutIntoSingleUnits(t *testing.T) {
	task := Task{Problem: Problem{N: 23}, Goal: GoalCount, Units: &Range{First: 165923, Last: 165986}}
	if shards := Plan(colourMethod, task); len(shards) != 2 {
		t.Errorf("64 quick units make %d shards, want 2", len(shards))
	}
}
