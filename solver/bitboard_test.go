package solver_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/nqueens-batch/queens/solver"
)

func TestBitboardFirst(t *testing.T) {
	t.Parallel()
	for _, want := range lexicographicFirst {
		t.Run(strconv.Itoa(want.n), func(t *testing.T) {
			t.Parallel()
			if got := solvePlanned(t, "bitboard", plainTask(want.n, solver.GoalFirst)); listed(got.Boards) != want.columns {
				t.Errorf("%v, want [%s]", got.Boards, want.columns)
			}
		})
	}
}

func TestBitboardCount(t *testing.T) {
	t.Parallel()
	for n := 10; n <= 14; n++ {
		t.Run(strconv.Itoa(n), func(t *testing.T) {
			t.Parallel()
			if got, want := solvePlanned(t, "bitboard", plainTask(n, solver.GoalCount)).Solutions, publishedCount(t, n); got != want {
				t.Errorf("%d solutions, want %d", got, want)
			}
		})
	}
}

func TestBitboardListsInLexicographicOrder(t *testing.T) {
	t.Parallel()
	boards := solvePlanned(t, "bitboard", plainTask(12, solver.GoalAll)).Boards
	checkBoards(t, 12, boards, publishedCount(t, 12))
	if !slices.IsSortedFunc(boards, slices.Compare) {
		t.Error("the solutions are out of order")
	}
}

// Whole boards of these sizes are out of reach, but single units are not.
func TestBitboardAgreesWithBacktrackUnitByUnit(t *testing.T) {
	t.Parallel()
	for _, first := range lexicographicFirst {
		if first.n < 16 || first.n > 25 {
			continue
		}
		t.Run(strconv.Itoa(first.n), func(t *testing.T) {
			t.Parallel()
			bitboard, backtrack := methodNamed(t, "bitboard"), methodNamed(t, "backtrack")
			task := plainTask(first.n, solver.GoalAll)
			board := solvePlanned(t, "bitboard", plainTask(first.n, solver.GoalFirst)).Boards[0]
			var unit int64
			for row, width := 0, bitboard.Split(task, 1)[0].Last+1; width > 1; row++ {
				width /= int64(first.n)
				unit += int64(board[row]-1) * width
			}
			shards := []solver.Shard{{Range: solver.Range{First: unit, Last: unit + 1000}}}
			got, want := solveShards(t, bitboard, task, shards), solveShards(t, backtrack, task, shards)
			if len(got.Boards) == 0 || listed(got.Boards[:1]) != first.columns || listed(got.Boards) != listed(want.Boards) {
				t.Errorf("bitboard found %v, backtrack %v", got.Boards, want.Boards)
			}
			task.Goal = solver.GoalCount
			if count := solveShards(t, bitboard, task, shards).Solutions; count != 2*want.Solutions {
				t.Errorf("the count with mirror images is %d, want %d", count, 2*want.Solutions)
			}
		})
	}
}
