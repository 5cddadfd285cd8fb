package solver_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens-batch/queens/solver"
)

// classicNames is the methods that search an empty board for all three goals.
var classicNames = []solver.Name{"backtrack", "permute", "bitboard"}

func methodNamed(tb testing.TB, name solver.Name) solver.Method {
	tb.Helper()
	method, ok := solver.Find(solver.Methods(), name)
	if !ok {
		tb.Fatalf("no method is named %s", name)
	}
	return method
}

func plainTask(n int, goal solver.Goal) solver.Task {
	return solver.Task{Problem: solver.Problem{N: n}, Goal: goal}
}

// An answer is the sum of a task's shards.
type answer struct {
	Solutions, Examined int64
	CutShort            bool
	Boards              []solver.Solution
}

func solveShards(tb testing.TB, method solver.Method, task solver.Task, shards []solver.Shard) answer {
	tb.Helper()
	var sum answer
	keep := solver.Options{Emit: func(s solver.Solution) { sum.Boards = append(sum.Boards, slices.Clone(s)) }}
	for _, shard := range shards {
		result, err := solver.Run(tb.Context(), method, task, shard, keep)
		if err != nil {
			tb.Fatalf("units %v: %v", shard.Range, err)
		}
		sum.Solutions += result.Solutions.Int64()
		sum.CutShort = sum.CutShort || result.CutShort
		if result.Examined != nil {
			sum.Examined += result.Examined.Int64()
		}
	}
	return sum
}

func solvePlanned(tb testing.TB, name solver.Name, task solver.Task) answer {
	tb.Helper()
	method := methodNamed(tb, name)
	if err := solver.Supports(method, task); err != nil {
		tb.Fatal(err)
	}
	return solveShards(tb, method, task, solver.Plan(method, task))
}

func publishedCount(tb testing.TB, n int) int64 {
	tb.Helper()
	count, ok := solver.Published(solver.Problem{N: n})
	if !ok {
		tb.Fatalf("no published count for N = %d", n)
	}
	return count.Int64()
}

// listed writes boards as "2 4 1 3, 3 1 4 2".
func listed(boards []solver.Solution) string {
	lines := make([]string, len(boards))
	for i, board := range boards {
		lines[i] = strings.Trim(fmt.Sprint(board), "[]")
	}
	return strings.Join(lines, ", ")
}
