package solver_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqueens-batch/queens/solver"
)

func seededTask(n int, seed int64) solver.Task {
	return solver.Task{Problem: solver.Problem{N: n}, Goal: solver.GoalFirst, Seed: seed}
}

func checkConstructUpTo(tb testing.TB, last int) {
	tb.Helper()
	for n := 4; n <= last; n++ {
		boards := solvePlanned(tb, "construct", plainTask(n, solver.GoalFirst)).Boards
		if len(boards) != 1 {
			tb.Fatalf("N = %d: %d boards", n, len(boards))
		}
		if err := solver.NewVerifier(solver.Problem{N: n}).Verify(boards[0]); err != nil {
			tb.Fatalf("N = %d: %v", n, err)
		}
	}
}

func TestConstruct(t *testing.T) {
	t.Parallel()
	checkConstructUpTo(t, 1000)
}

func TestMinConflictsSolvesEverySizeAndSeed(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(rt *rapid.T) {
		task := seededTask(rapid.IntRange(4, 10_000).Draw(rt, "n"), rapid.Int64().Draw(rt, "seed"))
		boards := solvePlanned(t, "minconflicts", task).Boards
		if len(boards) != 1 || solver.NewVerifier(task.Problem).Verify(boards[0]) != nil {
			rt.Fatalf("found %v", boards)
		}
	})
}

// A stored seed must give the same board in every later build.
func TestMinConflictsFollowsItsSeed(t *testing.T) {
	t.Parallel()
	var boards []solver.Solution
	for _, seed := range []int64{1, 2, 1} {
		boards = slices.Concat(boards, solvePlanned(t, "minconflicts", seededTask(10, seed)).Boards)
	}
	checkBoards(t, 10, boards[:2], 2)
	if got, want := listed(boards), "3 10 4 9 1 5 7 2 6 8, 5 3 9 7 10 2 6 8 1 4, 3 10 4 9 1 5 7 2 6 8"; got != want {
		t.Errorf("seeds 1, 2 and 1 give %s, want %s", got, want)
	}
}

func TestAHugeSearchThatIsStoppedClaimsNothing(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, name := range []solver.Name{"construct", "minconflicts"} {
		t.Run(string(name), func(t *testing.T) {
			t.Parallel()
			result, err := solver.Run(ctx, methodNamed(t, name), seededTask(1000, 1), solver.Shard{}, solver.Options{})
			if !errors.Is(err, context.Canceled) || result.Solutions != nil {
				t.Errorf("%v solutions and error %v; want the context's error alone", result.Solutions, err)
			}
		})
	}
}
