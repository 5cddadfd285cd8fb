package solver_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqueens-batch/queens/solver"
)

// noPairAttacks is the rule of the game, pair by pair.
func noPairAttacks(s solver.Solution) bool {
	for row := range s {
		for above := range row {
			if across := int(s[row] - s[above]); across == 0 || across == row-above || across == above-row {
				return false
			}
		}
	}
	return true
}

// staircase is the even columns and then the odd ones, a solution unless N is 2 or 3 modulo 6.
func staircase(n int) solver.Solution {
	board := make(solver.Solution, 0, n)
	for _, start := range []int{2, 1} {
		for col := start; col <= n; col += 2 {
			board = append(board, int32(col))
		}
	}
	return board
}

func TestVerify(t *testing.T) {
	t.Parallel()
	four := solver.Problem{N: 4}
	for name, test := range map[string]struct {
		problem solver.Problem
		board   solver.Solution
		want    string
	}{
		"one":          {solver.Problem{N: 1}, solver.Solution{1}, ""},
		"four":         {four, solver.Solution{2, 4, 1, 3}, ""},
		"a million":    {solver.Problem{N: 1_000_000}, staircase(1_000_000), ""},
		"diagonal":     {solver.Problem{N: 5}, solver.Solution{2, 4, 1, 5, 3}, "(1,2) and (4,5) attack"},
		"antidiagonal": {four, solver.Solution{2, 4, 3, 1}, "(2,4) and (3,3) attack"},
		"column":       {four, solver.Solution{2, 4, 2, 3}, "(1,2) and (3,2) attack"},
		"short":        {four, solver.Solution{2, 4, 1}, "4 rows, but the solution has 3"},
		"long":         {four, solver.Solution{2, 4, 1, 3, 5}, "4 rows, but the solution has 5"},
		"0-based":      {four, solver.Solution{1, 3, 0, 2}, "(3,0) is off the board"},
		"column 5":     {four, solver.Solution{5, 3, 1, 4}, "1 to 4"},
		"given absent": {solver.Problem{N: 4, Queens: squares(1, 3)}, solver.Solution{2, 4, 1, 3}, "given queen at (1,3) is missing"},
		"blocked":      {solver.Problem{N: 4, Blocked: squares(3, 1)}, solver.Solution{2, 4, 1, 3}, "(3,1) is on a blocked square"},
		"not blocked":  {solver.Problem{N: 4, Blocked: squares(1, 3)}, solver.Solution{2, 4, 1, 3}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			checkError(t, solver.NewVerifier(test.problem).Verify(test.board), test.want)
		})
	}
}

func TestVerifyAgreesWithCheckingEveryPair(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 150).Draw(t, "n")
		board, verifier := staircase(n), solver.NewVerifier(solver.Problem{N: n})
		for range 4 {
			if err := verifier.Verify(board); (err == nil) != noPairAttacks(board) {
				t.Fatalf("%v: %v", board, err)
			}
			i, j := rapid.IntRange(0, n-1).Draw(t, "i"), rapid.IntRange(0, n-1).Draw(t, "j")
			board[i], board[j] = board[j], board[i]
		}
	})
}

func TestVerifyPicksOutTheCompletions(t *testing.T) {
	t.Parallel()
	all := solvePlanned(t, "bitboard", plainTask(8, solver.GoalAll)).Boards
	for want, queens := range map[string][]solver.Square{
		"5 1 8 4 2 7 3 6, 5 7 1 4 2 8 6 3": squares(4, 4, 5, 2),
		"":                                 squares(1, 1, 2, 3),
	} {
		verifier := solver.NewVerifier(solver.Problem{N: 8, Queens: queens})
		got := slices.DeleteFunc(slices.Clone(all), func(s solver.Solution) bool { return verifier.Verify(s) != nil })
		if listed(got) != want {
			t.Errorf("queens at %v admit %v, want %q", queens, got, want)
		}
	}
}

func TestVerifyDoesNotAllocate(t *testing.T) { //nolint:paralleltest // allocations are counted for the whole process
	board := staircase(100)
	verifier := solver.NewVerifier(solver.Problem{N: 100, Queens: squares(1, 2), Blocked: squares(1, 1)})
	allocations := testing.AllocsPerRun(100, func() {
		if err := verifier.Verify(board); err != nil {
			t.Fatal(err)
		}
	})
	if allocations != 0 {
		t.Errorf("%g allocations for each board", allocations)
	}
}
