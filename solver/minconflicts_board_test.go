package solver_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nqueens-batch/queens/solver"
)

// completeByDefault returns the solution that the default method finds, if any.
func completeByDefault(ctx context.Context, p solver.Problem) (found solver.Solution, err error) {
	task := solver.Task{Problem: p, Goal: solver.GoalFirst, Seed: 1}
	method, _ := solver.Fastest(solver.Methods(), task)
	_, err = solver.Run(ctx, method, task, solver.Plan(method, task)[0], solver.Options{Emit: func(s solver.Solution) { found = slices.Clone(s) }})
	return found, err
}

func randomBoard(random *rand.Rand, n, queens, percentBlocked int) solver.Problem {
	p := solver.Problem{N: n}
	square := func() solver.Square { return solver.Square{Row: 1 + random.IntN(n), Col: 1 + random.IntN(n)} }
	for len(p.Queens) < queens {
		if p.Queens = append(p.Queens, square()); p.Validate() != nil {
			p.Queens = p.Queens[:len(p.Queens)-1]
		}
	}
	for range n * n * percentBlocked / 100 {
		if blocked := square(); !slices.Contains(p.Queens, blocked) {
			p.Blocked = append(p.Blocked, blocked)
		}
	}
	return p
}

func TestLargeBoardsAreCompleted(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{65, 66, 100, 301, 1000} {
		for _, p := range []solver.Problem{randomBoard(random, n, 2, 0), randomBoard(random, n, n/10, 5), randomBoard(random, n, n/3, 0), randomBoard(random, n, 0, 20)} {
			found, err := completeByDefault(t.Context(), p)
			if err := errors.Join(err, solver.NewVerifier(p).Verify(found)); err != nil {
				t.Errorf("N = %d with %d queens and %d blocked squares: %v", n, len(p.Queens), len(p.Blocked), err)
			}
		}
	}
}

func TestACompletionSaysNoneOnlyWithAProof(t *testing.T) {
	t.Parallel()
	const n = 65
	closedRow, twoRowsOneColumn := solver.Problem{N: n}, solver.Problem{N: n}
	for col := 1; col <= n; col++ {
		closedRow.Blocked = append(closedRow.Blocked, solver.Square{Row: 40, Col: col})
		if col != 7 {
			twoRowsOneColumn.Blocked = append(twoRowsOneColumn.Blocked, solver.Square{Row: 20, Col: col}, solver.Square{Row: 40, Col: col})
		}
	}
	if found, err := completeByDefault(t.Context(), closedRow); found != nil || err != nil {
		t.Errorf("a board with a closed row gave %v, %v", found, err)
	}
	if found, err := completeByDefault(t.Context(), twoRowsOneColumn); found != nil || !errors.Is(err, solver.ErrGaveUp) {
		t.Errorf("a board that needs a search gave %v, %v", found, err)
	}
}
