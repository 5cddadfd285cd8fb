package solver_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/nqueens-batch/queens/solver"
)

func TestBacktrackFirst(t *testing.T) {
	t.Parallel()
	for _, want := range lexicographicFirst {
		if want.squaresTried > 1_000_000 {
			continue
		}
		t.Run(strconv.Itoa(want.n), func(t *testing.T) {
			t.Parallel()
			got := solvePlanned(t, "backtrack", plainTask(want.n, solver.GoalFirst))
			if listed(got.Boards) != want.columns || got.Examined != want.squaresTried {
				t.Errorf("%v after %d squares, want [%s] after %d", got.Boards, got.Examined, want.columns, want.squaresTried)
			}
		})
	}
}

func TestBacktrackTriesEverySquareBelowEveryNode(t *testing.T) {
	t.Parallel()
	for n := 1; n <= 10; n++ {
		t.Run(strconv.Itoa(n), func(t *testing.T) {
			t.Parallel()
			got := solvePlanned(t, "backtrack", plainTask(n, solver.GoalAll))
			if want := int64(n) * (searchTreeNodes[n] - publishedCount(t, n)); got.Examined != want {
				t.Errorf("%d squares tried, want %d", got.Examined, want)
			}
			if !slices.IsSortedFunc(got.Boards, slices.Compare) {
				t.Error("the solutions are not in lexicographic order")
			}
		})
	}
}
