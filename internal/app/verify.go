package app

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/nqueens-batch/queens/internal/boardfile"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

// maxDescribed bounds how many invalid solutions a verification describes.
const maxDescribed = 100

// A Verification is the result of checking a file of solutions.
type Verification struct {
	Valid   int64 `json:"valid"`
	Invalid int64 `json:"invalid"`
	// ZeroBased is how many of them were written with columns from 0.
	ZeroBased int64 `json:"zero_based"`
	// Sizes lists each N that had a valid solution, in ascending order.
	Sizes []int `json:"sizes"`
	// SkippedLines counts the lines of words, such as titles.
	SkippedLines int `json:"skipped_lines"`
	// Flaws describes the first of the invalid solutions.
	Flaws []InvalidSolution `json:"flaws"`
}

// An InvalidSolution says why one solution is invalid. Its squares are 1-based.
type InvalidSolution struct {
	Line  int    `json:"line"`
	Cause string `json:"cause"`
}

// Verify checks every solution that r holds against the problem, or if that is
// nil, against the empty board of its own size. It needs no server.
func Verify(ctx context.Context, r io.Reader, name string, problem *solver.Problem) (Verification, error) {
	result := Verification{Sizes: []int{}, Flaws: []InvalidSolution{}}
	check := checker(problem)
	reader := boardfile.NewSolutionReader(r, name)
	for solution, err := range reader.All() {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return Verification{}, err
		}
		if solution.Invalid == nil {
			solution.Invalid = check(solution.Columns)
		}
		result.add(solution)
	}
	if result.Valid+result.Invalid == 0 {
		return Verification{}, input.Errorf("%s holds no solutions: write one a line, such as 2 4 1 3, or draw them with Q and .", name)
	}
	result.SkippedLines = reader.Skipped
	return result, nil
}

func checker(problem *solver.Problem) func(solver.Solution) error {
	if problem != nil {
		return solver.NewVerifier(*problem).Verify
	}
	var verifier *solver.Verifier
	n := 0
	return func(s solver.Solution) error {
		if len(s) != n {
			n = len(s)
			verifier = solver.NewVerifier(solver.Problem{N: n})
		}
		return verifier.Verify(s)
	}
}

func (v *Verification) add(solution boardfile.ParsedSolution) {
	if solution.ZeroBased {
		v.ZeroBased++
	}
	if solution.Invalid == nil {
		v.Valid++
		if at, listed := slices.BinarySearch(v.Sizes, len(solution.Columns)); !listed {
			v.Sizes = slices.Insert(v.Sizes, at, len(solution.Columns))
		}
		return
	}
	v.Invalid++
	if len(v.Flaws) < maxDescribed {
		invalid := InvalidSolution{Line: solution.Line, Cause: solution.Invalid.Error()}
		if solution.ZeroBased {
			invalid.Cause += " (these squares count from 1, though the list counts from 0)"
		}
		v.Flaws = append(v.Flaws, invalid)
	}
}

// Err is a failure if any solution is invalid.
func (v Verification) Err() error {
	if v.Invalid == 0 {
		return nil
	}
	return fmt.Errorf("invalid solutions: %d of %d", v.Invalid, v.Valid+v.Invalid)
}
