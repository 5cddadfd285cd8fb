package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/boardfile"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
)

// A verification describes at most this many invalid solutions, and this many repeats.
const maxDescribed, maxRepeatsDescribed = 100, 10

// A VerifyQuery says how to check a file of solutions.
type VerifyQuery struct {
	// Problem is nil for the empty board of each solution's own size.
	Problem *solver.Problem
	// Shape is empty to find it from the file.
	Shape boardfile.Shape
	// Complete asks whether the file holds every solution exactly once.
	Complete bool
}

// A Verification is the result of checking a file of solutions.
type Verification struct {
	Valid   int64 `json:"valid"`
	Invalid int64 `json:"invalid"`
	// Repeats is how many of the valid ones the file had given before.
	Repeats int64 `json:"repeats"`
	// MayHaveMoreRepeats is set if the file has more different solutions than can be remembered.
	MayHaveMoreRepeats bool `json:"may_have_more_repeats,omitempty"`
	// ZeroBased is how many of them were written with columns from 0.
	ZeroBased int64 `json:"zero_based"`
	// Sizes lists each N that had a valid solution, in ascending order.
	Sizes  []int             `json:"sizes"`
	Shapes []boardfile.Shape `json:"shapes"`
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

// Verify checks every solution that r holds. It needs no server.
func Verify(ctx context.Context, r io.Reader, name string, query VerifyQuery) (Verification, error) {
	result := Verification{Sizes: []int{}, Flaws: []InvalidSolution{}, Repeated: []RepeatedSolution{}}
	checker, reader := boardfile.NewChecker(query.Problem), boardfile.NewSolutionReader(r, name)
	if reader.Shape = query.Shape; query.Problem != nil {
		reader.N = query.Problem.N
	}
	for solution, err := range reader.All() {
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return Verification{}, err
		}
		result.add(solution, checker.Check(solution))
	}
	if result.Valid+result.Invalid == 0 {
		return Verification{}, input.Errorf("%s holds no solutions: nothing from line %d on is a list with spaces such as 2 4 1 3, "+
			"squares such as (1,2), or a grid with a mark for every square", input.DisplayName(name), max(reader.FirstLine, 1))
	}
	result.SkippedLines, result.MayHaveMoreRepeats = reader.Skipped, checker.Full
	if !query.Complete {
		return result, nil
	}
	return result, result.findMissing(ctx, checker, query.Problem)
}

func (v *Verification) add(solution boardfile.ParsedSolution, verdict boardfile.Verdict) {
	if solution.ZeroBased {
		v.ZeroBased++
	}
	if !slices.Contains(v.Shapes, solution.Shape) {
		v.Shapes = append(v.Shapes, solution.Shape)
	}
	if verdict.Invalid != nil {
		if v.Invalid++; v.Invalid <= maxDescribed {
			v.Flaws = append(v.Flaws, InvalidSolution{Line: solution.Line, Cause: verdict.Invalid.Error()})
		}
		return
	}
	v.Valid++
	if at, listed := slices.BinarySearch(v.Sizes, len(solution.Columns)); !listed {
		v.Sizes = slices.Insert(v.Sizes, at, len(solution.Columns))
	}
	if verdict.Repeat {
		if v.Repeats++; v.Repeats <= maxRepeatsDescribed {
			v.Repeated = append(v.Repeated, RepeatedSolution{Line: solution.Line, FirstLine: verdict.FirstLine})
		}
	}
}

// Findings says in words what was found in the file of that name.
func (v Verification) Findings(name string) []string {
	andMore := func(more int64) []string {
		return slices.Repeat([]string{fmt.Sprintf("and %d more", more)}, int(min(more, 1)))
	}
	lines := slices.Concat(
		render.Map(v.Flaws, func(s InvalidSolution) string { return fmt.Sprintf("%s, line %d: %s", name, s.Line, s.Cause) }),
		andMore(v.Invalid-int64(len(v.Flaws))),
		render.Map(v.Repeated, func(s RepeatedSolution) string {
			return fmt.Sprintf("%s, line %d: this repeats the solution on line %d", name, s.Line, s.FirstLine)
		}),
		andMore(v.Repeats-int64(len(v.Repeated))),
		[]string{v.summary()},
		render.Map(v.Missing, MissingSolutions.String),
	)
	if v.MayHaveMoreRepeats {
		lines = append(lines, fmt.Sprintf("Only repeats of the first %d solutions were looked for.", boardfile.MaxRemembered))
	}
	if v.Complete != nil && *v.Complete {
		lines = append(lines, "The file holds every solution exactly once.")
	}
	return lines
}

func (v Verification) summary() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%d valid", v.Valid)
	if sizes := v.Sizes; len(sizes) == 1 {
		fmt.Fprintf(&text, " (N = %d)", sizes[0])
	} else if len(sizes) > 1 {
		fmt.Fprintf(&text, " (N from %d to %d)", sizes[0], sizes[len(sizes)-1])
	}
	fmt.Fprintf(&text, ", %d invalid", v.Invalid)
	if v.Repeats > 0 {
		fmt.Fprintf(&text, "; %s", render.Counted(int(v.Repeats), "repeat"))
	}
	if v.ZeroBased > 0 {
		fmt.Fprintf(&text, "; %d read as 0-based", v.ZeroBased)
	}
	if v.SkippedLines > 0 {
		fmt.Fprintf(&text, "; lines of words skipped: %d", v.SkippedLines)
	}
	fmt.Fprintf(&text, "; shape: %s", render.Join(v.Shapes, " and "))
	return text.String()
}

// Err is a failure if any solution is invalid, or if the file was meant to be complete and is not.
func (v Verification) Err() error {
	switch {
	case v.Invalid > 0:
		return fmt.Errorf("invalid solutions: %d of %d", v.Invalid, v.Valid+v.Invalid)
	case v.Complete != nil && !*v.Complete:
		return errors.New("the file does not hold every solution exactly once")
	default:
		return nil
	}
}
