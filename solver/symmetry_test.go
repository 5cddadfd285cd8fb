package solver_test

import (
	"slices"
	"testing"

	"github.com/nqueens-batch/queens/solver"
)

func accepted(problem solver.Problem, complete bool, solutions []solver.Solution) []solver.Solution {
	accept := solver.UniqueFilter(problem, complete)
	return slices.DeleteFunc(slices.Clone(solutions), func(s solver.Solution) bool { return !accept(s) })
}

func TestUniqueFilterAcceptsOneOfEachSet(t *testing.T) {
	for name, test := range map[string]struct {
		problem solver.Problem
		want    int
	}{
		"one square":                 {solver.Problem{N: 1}, 1},
		"symmetric solutions":        {solver.Problem{N: 6}, 1},
		"the usual board":            {solver.Problem{N: 8}, 12},
		"a queen at the centre":      {solver.Problem{N: 5, Queens: []solver.Square{{Row: 3, Col: 3}}}, 1},
		"a board with one symmetry":  {solver.Problem{N: 6, Blocked: []solver.Square{{Row: 1, Col: 1}}}, 2},
		"a board with no symmetries": {solver.Problem{N: 6, Blocked: []solver.Square{{Row: 1, Col: 2}}}, 3},
	} {
		t.Run(name, func(t *testing.T) {
			all := solvePlanned(t, "backtrack", solver.Task{Problem: test.problem, Goal: solver.GoalAll}).Boards
			// In lexicographic order, the first of each set is also the least.
			least, first := accepted(test.problem, true, all), accepted(test.problem, false, all)
			if len(least) != test.want || listed(least) != listed(first) {
				t.Errorf("accepted %v of a complete list and %v of an incomplete one, want the same %d", least, first, test.want)
			}
		})
	}
}

func TestUniqueFilterOfAnIncompleteListDoesNotWaitForTheLeast(t *testing.T) {
	// Three of the four solutions for N = 6. The least, 2 4 6 1 3 5, is missing.
	some := []solver.Solution{{5, 3, 1, 6, 4, 2}, {3, 6, 2, 5, 1, 4}, {4, 1, 5, 2, 6, 3}}
	if got := accepted(solver.Problem{N: 6}, false, some); listed(got) != listed(some[:1]) {
		t.Errorf("accepted %v, want only the first", got)
	}
}
