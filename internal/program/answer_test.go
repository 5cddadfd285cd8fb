package program

import (
	"testing"

	"github.com/nqueens-batch/queens/solver"
)

func TestCountsAreFoundAmongWords(t *testing.T) {
	for _, output := range []string{
		"92", " 92 \r\n\n", "Q(8) = 92", "N=8: 92 solutions", "Found 92 solutions for the 8x8 board in 0.031 s", "8-queens has 92 solutions (took 12 ms)",
		"Solving 8 queens...\nTotal: 92\nTime: 15", "nodes: 2057\nsolutions: 92\nunique solutions: 12", `{"n": 8, "count": 92}`,
		"1 5 8 6 3 7 2 4\nNumber of solutions: 92", "elapsed 0.5\n92", "8\n92", "8: 92", "8 92", "92.0", "\x1b[32m92\x1b[0m",
		"Time to find 92 solutions: 0.5 s", "Found 92 solutions in 0:00:00.001", "Found 92 in 1m2.5s", "92 solutions (12 unique)",
		"Total: 92\nUnique: 12", "N=8, solutions=92, nodes=2057",
	} {
		count, _, err := readAnswer(t.Context(), []byte(output), solver.Task{Problem: solver.Problem{N: 8}, Goal: solver.GoalCount}, nil)
		if err != nil || count.Int64() != 92 {
			t.Errorf("%q: got %v and %v, want 92", output, count, err)
		}
	}
}

func TestAnswersOfEachGoal(t *testing.T) {
	const both = "2 4 1 3\n3 1 4 2\n"
	for _, c := range []struct {
		n              int
		goal           solver.Goal
		limit          int64
		output         string
		count, emitted int64
		wantError      string
	}{
		{n: 4, goal: solver.GoalCount, output: both, count: 2},
		{n: 4, goal: solver.GoalAll, output: both + "2 solutions", count: 2, emitted: 2},
		{n: 4, goal: solver.GoalAll, limit: 1, output: both, count: 1, emitted: 1},
		{n: 4, goal: solver.GoalFirst, output: both, count: 1, emitted: 1},
		{n: 12, goal: solver.GoalCount, output: "14,200 solutions", count: 14200},
		{n: 3, goal: solver.GoalFirst, output: "No solution"},
		{n: 3, goal: solver.GoalAll, output: ""},
		{n: 2, goal: solver.GoalCount, output: "0"},
		{n: 1, goal: solver.GoalCount, output: "1", count: 1},
		{n: 1, goal: solver.GoalAll, output: "0\n", count: 1, emitted: 1},
		{n: 1, goal: solver.GoalAll, output: "[1]\n", count: 1, emitted: 1},
		{n: 2, goal: solver.GoalAll, output: "[1, 2]\n", wantError: "attack each other"},
		{n: 4, goal: solver.GoalCount, output: both + "2 4 3 1", wantError: "invalid boards, 1 of 3: the first is on line 3, where the queens at"},
		{n: 4, goal: solver.GoalAll, output: both + both, wantError: "repeated boards, 2 of 4: the first is on line 3, which repeats line 1"},
		{n: 4, goal: solver.GoalAll, output: "2", wantError: "counted 2 solutions but printed 0"},
		{n: 5, goal: solver.GoalAll, output: both, wantError: "the board has 5 rows"},
		{n: 4, goal: solver.GoalFirst, output: "0100\n0001\n1000\n0010", count: 1, emitted: 1},
		{n: 4, goal: solver.GoalCount, output: "0\n.Q..\n...Q\nQ...\n..Q.\n1\n..Q.\nQ...\n...Q\n.Q..", count: 2},
		{n: 3, goal: solver.GoalAll, output: "The solutions for N = 3:"},
		{n: 8, goal: solver.GoalCount, output: "Usage: queens N", wantError: `but "Usage: queens N"`},
		{n: 8, goal: solver.GoalCount, output: "92\n15", wantError: "two counts"},
		{n: 8, goal: solver.GoalCount, output: "92 solutions\n93 solutions", wantError: "two counts"},
		{n: 8, goal: solver.GoalCount, output: "got 92 after 2057 tries", wantError: "no count or board that can be read"},
	} {
		emitted := int64(0)
		task := solver.Task{Problem: solver.Problem{N: c.n}, Goal: c.goal, Limit: c.limit}
		count, _, err := readAnswer(t.Context(), []byte(c.output), task, func(solver.Solution) { emitted++ })
		if c.wantError != "" {
			expectError(t, err, c.wantError)
		} else if err != nil || count.Int64() != c.count || emitted != c.emitted {
			t.Errorf("%+v: got %v, %d boards and %v", c, count, emitted, err)
		}
	}
}
