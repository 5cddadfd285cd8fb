package verify

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

// A report describes at most this many invalid solutions, and this many repeats.
const maxDescribed, maxRepeatsDescribed = 100, 10

// A Query says how to check a file of solutions.
type Query struct {
	// Problem is nil for the empty board of each solution's own size.
	Problem *solver.Problem
	// Shape is empty to find it from the file.
	Shape Shape
	// Complete asks whether the file holds every solution exactly once.
	Complete bool
}

// A Report is the result of checking a file of solutions.
type Report struct {
	Valid   int64 `json:"valid"`
	Invalid int64 `json:"invalid"`
	// Repeats is how many of the valid ones the file had given before.
	Repeats int64 `json:"repeats"`
	// MayHaveMoreRepeats is set if the file has more different solutions than can be remembered.
	MayHaveMoreRepeats bool `json:"may_have_more_repeats,omitempty"`
	// ZeroBased is how many of them were written with columns from 0.
	ZeroBased int64 `json:"zero_based"`
	// Sizes lists each N that had a valid solution, in ascending order.
	Sizes  []int   `json:"sizes"`
	Shapes []Shape `json:"shapes"`
	// SkippedLines counts the titles.
	SkippedLines int `json:"skipped_lines"`
	// Flaws describes the first of the invalid solutions, and Repeated the first of the repeats.
	Flaws    []InvalidSolution  `json:"flaws"`
	Repeated []RepeatedSolution `json:"repeated"`
	// Complete and Missing are set only if the query asked for them.
	Complete *bool              `json:"complete,omitempty"`
	Missing  []MissingSolutions `json:"missing,omitempty"`
}

// An InvalidSolution says why one solution is invalid. Its squares are 1-based.
type InvalidSolution struct {
	Line  int    `json:"line"`
	Cause string `json:"cause"`
}

// A RepeatedSolution is a solution that a file gives again.
type RepeatedSolution struct {
	Line      int `json:"line"`
	FirstLine int `json:"first_line"`
}

// File checks every solution that source holds.
func File(ctx context.Context, source io.Reader, name string, query Query) (Report, error) {
	report := Report{Sizes: []int{}, Flaws: []InvalidSolution{}, Repeated: []RepeatedSolution{}}
	checker := NewChecker(query.Problem)
	reader := NewReader(source, name)
	reader.Shape = query.Shape
	if query.Problem != nil {
		reader.N = query.Problem.N
	}
	allMayHaveSerials := true
	for board, err := range reader.All() {
		if ctx.Err() != nil {
			return Report{}, ctx.Err()
		}
		if err != nil {
			return Report{}, err
		}
		report.add(board, checker.Check(board))
		allMayHaveSerials = allMayHaveSerials && board.MayHaveSerial
	}
	if report.Valid+report.Invalid == 0 {
		return Report{}, input.Errorf("%s holds no solutions: no line is a list with spaces such as 2 4 1 3, "+
			"squares such as (1,2), or a grid with a mark for every square", input.DisplayName(name))
	}
	if report.Invalid > 0 && allMayHaveSerials {
		flaw := report.Flaws[0]
		return Report{}, input.InFile(name, input.AtLine(flaw.Line,
			"the first number may be a serial number or an unused slot, or else %s: give the board's size with -n", flaw.Cause))
	}
	report.SkippedLines = reader.Skipped
	report.MayHaveMoreRepeats = checker.full
	if !query.Complete {
		return report, nil
	}
	err := report.findMissing(ctx, checker, query.Problem)
	return report, err
}

func (r *Report) add(board Board, finding Finding) {
	if board.ZeroBased {
		r.ZeroBased++
	}
	if !slices.Contains(r.Shapes, board.Shape) {
		r.Shapes = append(r.Shapes, board.Shape)
	}
	if finding.Invalid != nil {
		r.Invalid++
		if r.Invalid <= maxDescribed {
			r.Flaws = append(r.Flaws, InvalidSolution{Line: board.Line, Cause: finding.Invalid.Error()})
		}
		return
	}
	r.Valid++
	if at, listed := slices.BinarySearch(r.Sizes, len(board.Columns)); !listed {
		r.Sizes = slices.Insert(r.Sizes, at, len(board.Columns))
	}
	if finding.Repeat {
		r.Repeats++
		if r.Repeats <= maxRepeatsDescribed {
			r.Repeated = append(r.Repeated, RepeatedSolution{Line: board.Line, FirstLine: finding.FirstLine})
		}
	}
}

// Err is a failure if any solution is invalid, or if the file was meant to be complete and is not.
func (r Report) Err() error {
	switch {
	case r.Invalid > 0:
		return fmt.Errorf("invalid solutions: %d of %d", r.Invalid, r.Valid+r.Invalid)
	case r.Complete != nil && !*r.Complete:
		return errors.New("the file does not hold every solution exactly once")
	default:
		return nil
	}
}
