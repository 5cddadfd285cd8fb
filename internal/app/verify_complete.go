package app

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/boardfile"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

const (
	maxMissingNamed = 5
	// maxCompleteN is the largest board whose solutions can be listed in good time.
	maxCompleteN = 64
)

// MissingSolutions describes the solutions of one size that a file lacks.
type MissingSolutions struct {
	N int `json:"n"`
	// Count is absent if the board's total is unknown, and more are missing than the examples.
	Count    store.Count       `json:"count"`
	Examples []solver.Solution `json:"examples"`
}

func (m MissingSolutions) String() string {
	count := m.Count.String()
	if m.Count.Absent() {
		count = fmt.Sprint("more than ", len(m.Examples))
	}
	examples := render.Map(m.Examples, func(s solver.Solution) string { return "[" + strings.Join(render.Map(s, render.Int), " ") + "]" })
	return fmt.Sprintf("Missing for N = %d: %s, such as %s.", m.N, count, strings.Join(examples, ", "))
}

// findMissing checks the given board, or else the empty board of each size in the file.
func (v *Verification) findMissing(ctx context.Context, checker *boardfile.Checker, given *solver.Problem) error {
	if checker.Full {
		return input.Errorf("--complete can check at most %d solutions", boardfile.MaxRemembered)
	}
	problems := render.Map(v.Sizes, func(n int) solver.Problem { return solver.Problem{N: n} })
	if given != nil {
		problems = []solver.Problem{*given}
	}
	for _, problem := range problems {
		missing, err := missingFrom(ctx, checker, problem)
		if err != nil {
			return err
		}
		if len(missing.Examples) > 0 {
			v.Missing = append(v.Missing, missing)
		}
	}
	v.Complete = new(len(v.Missing) == 0 && v.Repeats == 0 && v.Invalid == 0)
	return nil
}

// missingFrom lists the problem's solutions, until it has passed as many as the file holds and some more.
func missingFrom(ctx context.Context, checker *boardfile.Checker, problem solver.Problem) (MissingSolutions, error) {
	missing, have := MissingSolutions{N: problem.N}, int64(checker.Different(problem.N))
	if problem.N > maxCompleteN {
		return missing, input.Errorf("--complete can check boards up to N = %d, and this is N = %d", maxCompleteN, problem.N)
	}
	total, known := solver.Published(problem)
	if !known || total.Cmp(big.NewInt(have)) != 0 {
		task := solver.Task{Problem: problem, Goal: solver.GoalAll, Limit: have + maxMissingNamed + 1}
		method, _ := solver.Fastest(solver.Methods(), task)
		result, err := solver.Run(ctx, method, task, solver.Plan(method, task)[0], solver.Options{Emit: func(s solver.Solution) {
			if len(missing.Examples) < maxMissingNamed && !checker.Has(s) {
				missing.Examples = append(missing.Examples, slices.Clone(s))
			}
		}})
		if err != nil {
			return missing, err
		}
		if !result.CutShort {
			total = result.Solutions
		}
	}
	if total != nil {
		missing.Count = store.CountOf(new(big.Int).Sub(total, big.NewInt(have)))
	}
	return missing, nil
}
