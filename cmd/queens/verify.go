package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
)

func verifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify FILE",
		Short: "Check anyone's solutions, as lists of columns or drawn boards",
		Example: `  echo 2 4 1 3 | queens verify -
  queens verify answers.csv --board puzzle.txt`,
		Args: arguments(1, 1),
	}
	var against spec.Spec
	var board string
	cmd.Flags().StringVarP(&against.Sizes, "n", "n", "", "the `size` that every solution must have (default: any)")
	addSquaresFlags(cmd, &against)
	cmd.Flags().StringVar(&board, "board", "", "the `file` of the board that they must solve")
	format := formatFlag(cmd, formatTable, formatJSON)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		problem, err := oneProblem(cmd, against, board)
		if err != nil {
			return err
		}
		file, name, err := spec.Open(args[0], input(cmd))
		if err != nil {
			return err
		}
		defer file.Close()
		result, err := app.Verify(cmd.Context(), file, name, problem)
		if err != nil {
			return err
		}
		if *format == formatJSON {
			err = writeJSON(cmd.OutOrStdout(), result)
		} else {
			_, err = io.WriteString(cmd.OutOrStdout(), describeVerification(name, result))
		}
		if err != nil {
			return err
		}
		return result.Verdict()
	}
	return cmd
}

// oneProblem returns the problem that the flags describe, or nil if they describe none.
func oneProblem(cmd *cobra.Command, asked spec.Spec, board string) (*solver.Problem, error) {
	var err error
	if board != "" {
		if asked.Boards, err = spec.ReadBoards([]string{board}, input(cmd)); err != nil {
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
		return nil, spec.Errorf("that is %d boards, and verify checks against one: give one size or one file", len(problems))
	}
	return &problems[0].Problem, nil
}

func describeVerification(name string, v app.Verification) string {
	var text strings.Builder
	for _, flaw := range v.Flaws {
		fmt.Fprintf(&text, "%s, line %d: %s\n", report.Printable(name), flaw.Line, flaw.Cause)
	}
	if more := v.Invalid - int64(len(v.Flaws)); more > 0 {
		fmt.Fprintf(&text, "and %d more\n", more)
	}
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
	return text.String() + "\n"
}
