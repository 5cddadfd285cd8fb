package main

import (
	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/internal/verify"
	"github.com/nqueens-batch/queens/solver"
)

func verifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify FILE",
		Short: "Check solutions from any program, written as lists of columns, as squares or as grids",
		Example: `  echo 2 4 1 3 | queens verify -
  python3 queens.py 8 | queens verify - --complete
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
	var query verify.Query
	choiceVar(cmd, &query.Shape, "as", "the shape that the solutions are written in (default: found from the file)", verify.Shapes...)
	cmd.Flags().BoolVar(&query.Complete, "complete", false, "fail unless the file holds every solution exactly once")
	out := newPrinter(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		query.Problem, err = oneProblem(cmd, against, *board)
		if err != nil {
			return err
		}
		file, name, err := input.Open(args[0], stdin(cmd))
		if err != nil {
			return err
		}
		defer file.Close()
		result, err := verify.File(cmd.Context(), file, name, query)
		if err != nil {
			return err
		}
		if err := printLines(out, result, result.Lines(name)...); err != nil {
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
		asked.Boards, err = spec.ReadBoards([]string{board}, stdin(cmd))
		if err != nil {
			return nil, err
		}
	} else if asked.Sizes+asked.Queens+asked.Blocked == "" {
		return nil, nil
	}
	noteAll(cmd, asked.Warnings())
	problems, err := asked.Problems()
	if err != nil {
		return nil, err
	}
	if len(problems) > 1 {
		return nil, input.Errorf("that is %d boards, and verify checks against one: give one size or one file", len(problems))
	}
	return &problems[0].Problem, nil
}
