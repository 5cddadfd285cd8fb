package solver_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/nqueens-batch/queens/internal/boardfile"
	"github.com/nqueens-batch/queens/solver"
)

// plainSolutions lists, in order, the solutions that begin with the placed queens. It shares no code with any method.
func plainSolutions(problem solver.Problem, placed solver.Solution) []solver.Solution {
	if len(placed) == problem.N {
		return []solver.Solution{slices.Clone(placed)}
	}
	var found []solver.Solution
	row := len(placed) + 1
	for col := 1; col <= problem.N; col++ {
		attacked := false
		for above, other := range placed {
			down, across := row-(above+1), col-int(other)
			attacked = attacked || across == 0 || across == down || across == -down
		}
		if !attacked && !slices.Contains(problem.Blocked, solver.Square{Row: row, Col: col}) {
			found = append(found, plainSolutions(problem, append(placed, int32(col)))...)
		}
	}
	return found
}

func TestPropagateOnBlockedBoards(t *testing.T) {
	t.Parallel()
	for name, count := range map[string]int{"none": 0, "one": 1, "diagonals": 3, "several": 6} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(filepath.Join("testdata", "blocked", name+".txt"))
			must(t, err)
			problem, err := boardfile.Parse(name, string(text))
			must(t, err)
			want := plainSolutions(problem, nil)
			if len(want) != count {
				t.Fatalf("a plain search finds %d solutions, want %d", len(want), count)
			}

			solve := func(goal solver.Goal) answer {
				return solvePlanned(t, "propagate", solver.Task{Problem: problem, Goal: goal})
			}
			if got := sorted(solve(solver.GoalAll).Boards); listed(got) != listed(want) {
				t.Errorf("lists %v, want %v", got, want)
			}
			if got := solve(solver.GoalCount).Solutions; got != int64(count) {
				t.Errorf("counts %d, want %d", got, count)
			}
			first := solve(solver.GoalFirst).Boards
			checkBoards(t, problem.N, first, int64(min(count, 1)))
			for _, board := range first {
				must(t, solver.NewVerifier(problem).Verify(board))
			}
		})
	}
}
