package program

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/nqueens-batch/queens/solver"
)

func answerOf(t *testing.T, output string, task solver.Task) (count string, emitted int64, err error) {
	t.Helper()
	result, err := new(method).readAnswer(t.Context(), output, task, func(solver.Solution) { emitted++ })
	return result.Solutions.String(), emitted, err
}

func countOf(n int) solver.Task {
	return solver.Task{Problem: solver.Problem{N: n}, Goal: solver.GoalCount}
}

func TestCountsAreFoundAmongWords(t *testing.T) {
	for _, output := range []string{
		"92", " 92 \r\n\n", "N=8: 92 solutions", "Found 92 solutions for the 8x8 board in 0.031 s", "8-queens has 92 solutions (took 12 ms)",
		"Solving 8 queens...\nTotal: 92\nTime: 15", "nodes: 2057\nsolutions: 92\nunique solutions: 12", `{"n": 8, "count": 92}`,
		"elapsed 0.5\n92", "8\n92", "92.0", "\x1b[32m92\x1b[0m", "1 5 8 6 3 7 2 4\n92", "Total solutions found: 92",
		"Time to find 92 solutions: 0.5 s", "Found 92 solutions in 0:00:00.001", "92 solutions (12 unique)", "There are 92 solutions.",
		"Total: 92\nUnique: 12", "N=8, solutions=92, nodes=2057", "solutions=92 nodes=2057", `{"size": 8, "solutions": 92, "workers": 1}`,
		"Enter the number of queens (4-20): 92", "Number of queens: 92", "N? Number of solutions: 92", "Number of queens: 8\n92",
		"Number of solutions for N = 8 is 92", "Thu Dec 31 09:47:28 2026\n92", "2026 12 31\ncount 92", "Total: 92 solutions",
		"The 8 queens problem has 92 distinct solutions", "thread count: 4\nsolution_count = 92", "Total time: 15\nTotal count: 92",
		"Enter N (N>=4): 92", "8 92 0.004\n92", "Solution: 1\nSolution: 2\nTotal: 92", "(8, 92)\n92",
	} {
		if count, _, err := answerOf(t, output, countOf(8)); err != nil || count != "92" {
			t.Errorf("%q: got %v and %v, want 92", output, count, err)
		}
	}
}

func TestStrayNumbersAreNoCount(t *testing.T) {
	for _, output := range []string{
		"error 92", "Starting 92 threads", "wanted 92 solutions, but my search gave 36", "wanted 92 solutions", "thread count: 92",
		"Expected solutions: 92\nGot: 36", "Total nodes: 92", "8,92,0.004", "8 92", "got 92 after 2057 tries", "Solution 92", "92\nTime 3",
		"file not found", "Usage: queens N", "92\n15", "92 solutions\n93 solutions", "Total: 92\n15", "unique solutions: 92", "3 1 4 1 5",
		"1 5 8 6 3 7 2 4\nNumber of solutions: 92", "Time for all solutions: 92", "92 of 100 solutions", "0.92 solutions",
		strings.Repeat("9", 1001), "0 0 0 0 0 0 0 0\nTotal: 92", "1 5 8 6 3 7 2 9\n92", "1 5 8\n92", "Q . . . . . . .\n92", "Invalid solutions: 92", "Error: 92 solutions missing",
		"Correct number of solutions: 92\nMine: 3", "Candidate solutions tested: 24\nValid: 92", "Total: 17 nodes", "Solutions:\nEQEEEEEE", "Solution found", "*\n  *",
	} {
		count, _, err := answerOf(t, output, countOf(8))
		if !errors.Is(err, errWayOut) || strings.Contains(err.Error(), "invalid") {
			t.Errorf("%q: got %v and %v, want a refusal with its way out", output, count, err)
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
		{n: 4, goal: solver.GoalFirst, output: "start: 1 2 3 4\n2 4\nend: 2 4 1 3", count: 1, emitted: 1},
		{n: 4, goal: solver.GoalCount, output: "2026 12 31\n" + both + "Time in ms:\n13", count: 2},
		{n: 1, goal: solver.GoalAll, output: "(0,)", count: 1, emitted: 1},
		{n: 12, goal: solver.GoalCount, output: "14,200 solutions", count: 14200},
		{n: 3, goal: solver.GoalFirst, output: "No solution"},
		{n: 3, goal: solver.GoalAll, output: ""},
		{n: 3, goal: solver.GoalAll, output: "The solutions for N = 3:"},
		{n: 2, goal: solver.GoalCount, output: "0"},
		{n: 1, goal: solver.GoalCount, output: "1", count: 1},
		{n: 1, goal: solver.GoalCount, output: "Q\n1 solution", count: 1},
		{n: 1, goal: solver.GoalAll, output: "0\n", count: 1, emitted: 1},
		{n: 1, goal: solver.GoalAll, output: "[1]\n", count: 1, emitted: 1},
		{n: 4, goal: solver.GoalFirst, output: "0100\n0001\n1000\n0010", count: 1, emitted: 1},
		{n: 4, goal: solver.GoalCount, output: "0\n.Q..\n...Q\nQ...\n..Q.\n1\n..Q.\nQ...\n...Q\n.Q..", count: 2},
		{n: 4, goal: solver.GoalFirst, output: "   0  1  2  3\n0  0  1  0  0\n1  0  0  0  1\n2  1  0  0  0\n3  0  0  1  0", count: 1, emitted: 1},
		{n: 1, goal: solver.GoalAll, output: "{\n\"n\": 1,\n\"count\": 1,\n\"solutions\": [\n[\n0\n]\n]\n}", count: 1, emitted: 1},
		{n: 1, goal: solver.GoalCount, output: "0", wantError: "could be a count or a board"},
		{n: 2, goal: solver.GoalAll, output: "[1, 2]\n", wantError: "attack each other"},
		{n: 4, goal: solver.GoalFirst, output: "1 2 3 4\n", wantError: "attack each other"},
		{n: 4, goal: solver.GoalCount, output: "2 4 1 3", wantError: "--goal first"},
		{n: 4, goal: solver.GoalCount, output: both + "2 4 3 1\n2", wantError: "invalid board on line 3, where the queens at"},
		{n: 4, goal: solver.GoalCount, output: both + "2 4 3\n2", wantError: "line 3: this is neither a count nor a board of N = 4"},
		{n: 4, goal: solver.GoalCount, output: both + "1", wantError: "counted 1 solutions but printed 2"},
		{n: 4, goal: solver.GoalAll, output: both + both, wantError: "repeated board on line 3, which repeats line 1"},
		{n: 4, goal: solver.GoalAll, output: "2", wantError: "counted 2 solutions but printed 0"},
		{n: 5, goal: solver.GoalAll, output: both, wantError: "neither a count nor a board of N = 5"},
	} {
		count, emitted, err := answerOf(t, c.output, solver.Task{Problem: solver.Problem{N: c.n}, Goal: c.goal, Limit: c.limit})
		if c.wantError != "" {
			expectError(t, err, c.wantError)
		} else if err != nil || count != fmt.Sprint(c.count) || emitted != c.emitted {
			t.Errorf("%+v: got %v, %d boards and %v", c, count, emitted, err)
		}
	}
}

func TestAPatternPicksOutTheCount(t *testing.T) {
	for output, pattern := range map[string]string{
		"8,92,0.004":          `^{n},(\d+),`,
		"7 40\n8 92\n9 352\n": `^{n} (\d+)$`,
		"so far 10\nso far 92\n1 5 8 6 3 7 2 4\n2026 12 31": `so far (\d+)`,
	} {
		result, err := (&method{count: pattern}).readAnswer(t.Context(), output, countOf(8), nil)
		if err != nil || result.Solutions.String() != "92" {
			t.Errorf("%q: got %v and %v", output, result.Solutions, err)
		}
	}
	_, err := (&method{count: `ways: (\d+)`}).readAnswer(t.Context(), "92", countOf(8), nil)
	expectError(t, err, "finds no whole number")
	_, err = (&method{count: `ways: (\d+)`}).readAnswer(t.Context(), "1 2 3 4 5 6 7 8\nways: 92", countOf(8), nil)
	expectError(t, err, "invalid board")
}

func FuzzAnswer(f *testing.F) {
	f.Add("Enter N: Found 92 solutions in 0.1 s\n2 4 1 3\n92", uint8(4))
	f.Fuzz(func(t *testing.T, output string, size uint8) {
		count, _, err := answerOf(t, output, countOf(1+int(size%12)))
		if err == nil && (count == "<nil>" || count[0] == '-') {
			t.Errorf("the count is %s", count)
		}
	})
}
