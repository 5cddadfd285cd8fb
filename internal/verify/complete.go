package verify

import (
	"context"
	"math/big"
	"slices"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

const (
	maxMissingNamed = 5
	// maxCompleteN is the largest board whose solutions can be listed in good time.
	maxCompleteN = 64
)

// MissingSolutions describes the solutions of one size that a file lacks.
type MissingSolutions struct {
	N int `json:"n"`
	// Count is in decimal. It is nil if the board's total is unknown, and more are missing than the examples.
	Count    *string           `json:"count"`
	Examples []solver.Solution `json:"examples"`
}

// findMissing checks the given board, or else the empty board of each size in the file.
func (r *Report) findMissing(ctx context.Context, checker *Checker, given *solver.Problem) error {
	if checker.full {
		return input.Errorf("--complete can check at most %d solutions", maxRemembered)
	}
	var problems []solver.Problem
	for _, n := range r.Sizes {
		problems = append(problems, solver.Problem{N: n})
	}
	if given != nil {
		problems = []solver.Problem{*given}
	}
	for _, problem := range problems {
		missing, err := missingFrom(ctx, checker, problem)
		if err != nil {
			return err
		}
		if len(missing.Examples) > 0 {
			r.Missing = append(r.Missing, missing)
		}
	}
	r.Complete = new(len(r.Missing) == 0 && r.Repeats == 0 && r.Invalid == 0)
	return nil
}

// missingFrom lists the problem's solutions, until it has passed as many as the file holds and some more.
func missingFrom(ctx context.Context, checker *Checker, problem solver.Problem) (MissingSolutions, error) {
	missing := MissingSolutions{N: problem.N}
	have := int64(checker.different(problem.N))
	if problem.N > maxCompleteN {
		return missing, input.Errorf("--complete can check boards up to N = %d, and this is N = %d", maxCompleteN, problem.N)
	}
	total, known := solver.Published(problem)
	if !known || total.Cmp(big.NewInt(have)) != 0 {
		task := solver.Task{Problem: problem, Goal: solver.GoalAll, Limit: have + maxMissingNamed + 1}
		method, _ := solver.Fastest(solver.Methods(), task)
		result, err := solver.Run(ctx, method, task, solver.Plan(method, task)[0], solver.Options{Emit: func(s solver.Solution) {
			if len(missing.Examples) < maxMissingNamed && !checker.has(s) {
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
		missing.Count = new(new(big.Int).Sub(total, big.NewInt(have)).String())
	}
	return missing, nil
}
