package app

import (
	"context"
	"io"
	"slices"

	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
)

// maxFlaws bounds how many invalid solutions a verification describes.
const maxFlaws = 100

// A Verification is what came of checking a file of solutions.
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
	Flaws []Flaw `json:"flaws"`
}

// A Flaw is why one solution is invalid. Its squares are 1-based.
type Flaw struct {
	Line  int    `json:"line"`
	Cause string `json:"cause"`
}

// Verify checks every solution that r holds against the problem, or if that is
// nil, against the empty board of its own size. It needs no server.
func Verify(ctx context.Context, r io.Reader, name string, problem *solver.Problem) (Verification, error) {
	result := Verification{Sizes: []int{}, Flaws: []Flaw{}}
	check := checker(problem)
	claims := spec.NewClaimReader(r, name)
	for claim, err := range claims.All() {
		if err != nil {
			return Verification{}, err
		}
		if err := ctx.Err(); err != nil {
			return Verification{}, err
		}
		if claim.Flaw == nil {
			claim.Flaw = check(claim.Columns)
		}
		result.add(claim)
	}
	if result.Valid+result.Invalid == 0 {
		return Verification{}, spec.Errorf("%s holds no solutions: write one a line, such as 2 4 1 3, or draw them with Q and .", name)
	}
	result.SkippedLines = claims.Skipped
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

func (v *Verification) add(claim spec.Claim) {
	if claim.ZeroBased {
		v.ZeroBased++
	}
	if claim.Flaw == nil {
		v.Valid++
		if at, listed := slices.BinarySearch(v.Sizes, len(claim.Columns)); !listed {
			v.Sizes = slices.Insert(v.Sizes, at, len(claim.Columns))
		}
		return
	}
	if v.Invalid++; len(v.Flaws) < maxFlaws {
		flaw := Flaw{Line: claim.Line, Cause: claim.Flaw.Error()}
		if claim.ZeroBased {
			flaw.Cause += " (counting from 1, though the list counts from 0)"
		}
		v.Flaws = append(v.Flaws, flaw)
	}
}

// Verdict is an error if any solution is invalid.
func (v Verification) Verdict() error {
	if v.Invalid == 0 {
		return nil
	}
	return Verdictf("invalid solutions: %d of %d", v.Invalid, v.Valid+v.Invalid)
}
