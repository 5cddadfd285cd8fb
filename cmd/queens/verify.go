package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
)

func verifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify FILE",
		Short: "Check solutions from any program, written as lists of columns or as drawn boards",
		Example: `  echo 2 4 1 3 | queens verify -
  queens verify answers.csv --board puzzle.txt`,
		Args: arguments(1, 1),
	}
	var against spec.Spec
	cmd.Flags().StringVarP(&against.Sizes, "n", "n", "", "the `size` that every solution must have (default: any)")
	for _, field := range against.Fields() {
		if field.Section == "board" {
			addFieldFlag(cmd, field, nil)
		}
	}
	board := cmd.Flags().String("board", "", "the `file` of the board that they must solve")
	out := newPrinter(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		problem, err := oneProblem(cmd, against, *board)
		if err != nil {
			return err
		}
		file, name, err := input.Open(args[0], stdin(cmd))
		if err != nil {
			return err
		}
		defer file.Close()
		result, err := app.Verify(cmd.Context(), file, name, problem)
		if err != nil {
			return err
		}
		if err := printLines(out, result, describeVerification(name, result)...); err != nil {
			return err
		}
		return result.Err()
	}
	return cmd
}

// oneProblem returns the problem that the flags describe, or nil if they describe none.
func oneProblem(cmd *cobra.Command, asked spec.Spec, board string) (*solver.Problem, error) {
	var err error
	if board != "" {
		if asked.Boards, err = spec.ReadBoards([]string{board}, stdin(cmd)); err != nil {
			return nil, err
		}
	} else if asked.Sizes+asked.Queens+asked.Blocked == "" {
		return nil, nil
	}
	problems, err := asked.Problems()
	if err != nil {
		return nil, err
	}
	if len(problems) > 1 {
		return nil, input.Errorf("that is %d boards, and verify checks against one: give one size or one file", len(problems))
	}
	return &problems[0].Problem, nil
}

func describeVerification(name string, v app.Verification) []string {
	lines := render.Map(v.Flaws, func(s app.InvalidSolution) string { return fmt.Sprintf("%s, line %d: %s", name, s.Line, s.Cause) })
	if more := v.Invalid - int64(len(v.Flaws)); more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%d valid", v.Valid)
	if sizes := v.Sizes; len(sizes) == 1 {
		fmt.Fprintf(&text, " (N = %d)", sizes[0])
	} else if len(sizes) > 1 {
		fmt.Fprintf(&text, " (N from %d to %d)", sizes[0], sizes[len(sizes)-1])
	}
	fmt.Fprintf(&text, ", %d invalid", v.Invalid)
	if v.ZeroBased > 0 {
		fmt.Fprintf(&text, "; %d read as 0-based", v.ZeroBased)
	}
	if v.SkippedLines > 0 {
		fmt.Fprintf(&text, "; lines of words skipped: %d", v.SkippedLines)
	}
	return append(lines, text.String())
}
