package solver_test

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/nqueens-batch/queens/solver"
)

// everyPermutation is the definition of the insertion order, all in memory.
func everyPermutation(n int) []solver.Solution {
	if n == 0 {
		return []solver.Solution{{}}
	}
	var all []solver.Solution
	for _, shorter := range everyPermutation(n - 1) {
		for place := range n {
			all = append(all, slices.Insert(slices.Clone(shorter), place, int32(n)))
		}
	}
	return all
}

func TestPermuteFollowsItsDefinition(t *testing.T) {
	t.Parallel()
	for n := 1; n <= 8; n++ {
		t.Run(strconv.Itoa(n), func(t *testing.T) {
			t.Parallel()
			var all, first answer
			for _, permutation := range everyPermutation(n) {
				all.Examined++
				if noPairAttacks(permutation) {
					all.Solutions++
					all.Boards = append(all.Boards, permutation)
				}
				if first.Solutions == 0 {
					first = all
				}
			}
			for goal, want := range map[solver.Goal]answer{solver.GoalAll: all, solver.GoalFirst: first} {
				if diff := cmp.Diff(want, solvePlanned(t, "permute", plainTask(n, goal))); diff != "" {
					t.Errorf("%s: %s", goal, diff)
				}
			}
		})
	}
}

func TestPermuteTimesItsPhasesByTheBlock(t *testing.T) {
	t.Parallel()
	method, task := methodNamed(t, "permute"), plainTask(8, solver.GoalAll)
	// Each reading takes a second, and each solution, met while checking, an hour.
	var now time.Duration
	result, err := solver.Run(t.Context(), method, task, method.Split(task, 1)[0], solver.Options{
		Clock: func() time.Duration { now += time.Second; return now },
		Emit:  func(solver.Solution) { now += time.Hour },
	})
	if err != nil {
		t.Fatal(err)
	}
	const blocks = 3
	want := map[solver.Phase]time.Duration{"generate": blocks * time.Second, "check": blocks*time.Second + 92*time.Hour}
	if diff := cmp.Diff(want, result.Phases); diff != "" {
		t.Error(diff)
	}
}

func TestPermuteUnitsGrowPastTwenty(t *testing.T) {
	t.Parallel()
	method, task := methodNamed(t, "permute"), plainTask(23, solver.GoalCount)
	last := method.Split(task, 1)[0].Last
	got := solveShards(t, method, task, []solver.Shard{{Range: solver.Range{First: last - 1, Last: last}}})
	if want := int64(2 * 21 * 22 * 23); got.Examined != want {
		t.Errorf("%d permutations in two units, want %d", got.Examined, want)
	}
}
