package solver_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqueens-batch/queens/solver"
)

// boardNames is the methods that take given queens and blocked squares.
var boardNames = []solver.Name{"backtrack", "bitboard", "propagate"}

func sorted(boards []solver.Solution) []solver.Solution {
	return slices.SortedFunc(slices.Values(boards), slices.Compare)
}

func TestCompletions(t *testing.T) {
	t.Parallel()
	for _, name := range boardNames {
		for title, test := range map[string]struct {
			problem solver.Problem
			want    string
		}{
			"Nauck":       {solver.Problem{N: 8, Queens: squares(4, 4, 5, 2)}, "5 1 8 4 2 7 3 6, 5 7 1 4 2 8 6 3"},
			"none":        {solver.Problem{N: 8, Queens: squares(1, 1, 2, 3)}, ""},
			"no mirror":   {solver.Problem{N: 4, Blocked: squares(1, 2)}, "3 1 4 2"},
			"full":        {solver.Problem{N: 4, Queens: squares(1, 2, 2, 4, 3, 1, 4, 3)}, "2 4 1 3"},
			"all blocked": {solver.Problem{N: 1, Blocked: squares(1, 1)}, ""},
		} {
			t.Run(string(name)+"/"+title, func(t *testing.T) {
				t.Parallel()
				all := solvePlanned(t, name, solver.Task{Problem: test.problem, Goal: solver.GoalAll})
				count := solvePlanned(t, name, solver.Task{Problem: test.problem, Goal: solver.GoalCount})
				if got := listed(sorted(all.Boards)); got != test.want || count.Solutions != all.Solutions {
					t.Errorf("lists %q and counts %d, want %q", got, count.Solutions, test.want)
				}
			})
		}
	}
}

func drawProblem(t *rapid.T, n int) solver.Problem {
	square := rapid.Custom(func(t *rapid.T) solver.Square {
		return solver.Square{Row: rapid.IntRange(1, n).Draw(t, "row"), Col: rapid.IntRange(1, n).Draw(t, "col")}
	})
	problem := solver.Problem{N: n, Blocked: rapid.SliceOfN(square, 0, 3*n).Draw(t, "blocked")}
	for _, queen := range rapid.SliceOfN(square, 0, 2).Draw(t, "queens") {
		problem.Queens = append(problem.Queens, queen)
		if problem.Validate() != nil {
			problem.Queens = problem.Queens[:len(problem.Queens)-1]
		}
	}
	return problem
}

// The reference shares nothing with the searches: it sifts the empty board's solutions.
func TestBoardsAgreeWithTheVerifierHoweverTheyAreCut(t *testing.T) {
	t.Parallel()
	var empty [10][]solver.Solution
	for n := 1; n < len(empty); n++ {
		empty[n] = sorted(solvePlanned(t, "permute", plainTask(n, solver.GoalAll)).Boards)
	}
	rapid.Check(t, func(rt *rapid.T) {
		problem := drawProblem(rt, rapid.IntRange(1, len(empty)-1).Draw(rt, "n"))
		verifier := solver.NewVerifier(problem)
		want := slices.DeleteFunc(slices.Clone(empty[problem.N]), func(s solver.Solution) bool { return verifier.Verify(s) != nil })
		shards := rapid.IntRange(1, 200).Draw(rt, "shards")
		for _, name := range boardNames {
			method := methodNamed(t, name)
			solve := func(goal solver.Goal, shards int) answer {
				task := solver.Task{Problem: problem, Goal: goal}
				return solveShards(t, method, task, method.Split(task, shards))
			}
			if got := sorted(solve(solver.GoalAll, shards).Boards); listed(got) != listed(want) {
				rt.Fatalf("%s lists %v, want %v", name, got, want)
			}
			if got := solve(solver.GoalCount, shards).Solutions; got != int64(len(want)) {
				rt.Fatalf("%s counts %d, want %d", name, got, len(want))
			}
			first := solve(solver.GoalFirst, 1).Boards
			if len(first) != min(len(want), 1) || len(first) == 1 && verifier.Verify(first[0]) != nil {
				rt.Fatalf("%s finds first %v, of %v", name, first, want)
			}
		}
	})
}

func TestPropagateOnTheWidestBoards(t *testing.T) {
	t.Parallel()
	for _, n := range []int{31, 32, 33, 63, 64} {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			t.Parallel()
			problem := solver.Problem{N: n, Queens: squares(2, n, n, 3), Blocked: squares(1, 1, n-1, n-1)}
			for _, task := range []solver.Task{{Goal: solver.GoalFirst}, {Goal: solver.GoalAll, Limit: 50}} {
				task.Problem = problem
				got := solvePlanned(t, "propagate", task)
				checkBoards(t, n, got.Boards, max(task.Limit, 1))
				for _, board := range got.Boards {
					checkError(t, solver.NewVerifier(problem).Verify(board), "")
				}
			}
		})
	}
}

func TestALooseBoardIsPredictedAndShared(t *testing.T) {
	t.Parallel()
	method := methodNamed(t, "propagate")
	task := solver.Task{Problem: solver.Problem{N: 13, Queens: squares(1, 3), Blocked: squares(2, 7)}, Goal: solver.GoalCount}
	shards := method.Split(task, 8)
	if err := tilingError(method, task, shards); err != nil || len(shards) != 8 {
		t.Fatalf("%d shards: %v", len(shards), err)
	}
	total := solveShards(t, method, task, shards)
	for i := range shards {
		if work := solveShards(t, method, task, shards[i:i+1]).Examined; work > total.Examined/4 {
			t.Errorf("shard %d places %d of the %d queens", i, work, total.Examined)
		}
	}
	predicted, ok := solver.PredictSolutions(task.Problem)
	if !ok || math.Abs(math.Log2(predicted/float64(total.Solutions))) > 1 {
		t.Errorf("predicted %g solutions (%t), found %d", predicted, ok, total.Solutions)
	}
}

func TestDefaultMethod(t *testing.T) {
	t.Parallel()
	board := solver.Problem{N: 8, Queens: squares(4, 4)}
	for _, test := range []struct {
		task solver.Task
		want solver.Name
	}{
		{plainTask(2, solver.GoalFirst), "construct"},
		{plainTask(8, solver.GoalFirst), "construct"},
		{plainTask(1_000_000, solver.GoalFirst), "construct"},
		{plainTask(8, solver.GoalAll), "bitboard"},
		{plainTask(17, solver.GoalAll), "bitboard"},
		{plainTask(21, solver.GoalCount), "colour"},
		{solver.Task{Problem: solver.Problem{N: 50}, Goal: solver.GoalAll, Limit: 5}, "propagate"},
		{solver.Task{Problem: board, Goal: solver.GoalFirst}, "propagate"},
		{solver.Task{Problem: board, Goal: solver.GoalAll}, "propagate"},
		{solver.Task{Problem: board, Goal: solver.GoalCount}, "propagate"},
	} {
		t.Run(fmt.Sprint(test.task), func(t *testing.T) {
			t.Parallel()
			if got, ok := solver.Fastest(solver.Methods(), test.task); !ok || got.Describe().Name != test.want {
				t.Errorf("the default is %T, want %s", got, test.want)
			}
		})
	}
}
