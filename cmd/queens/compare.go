package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
)

func compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "compare OLD NEW", Short: "Test two batches or selections for a change in time", Args: arguments(2, 2),
		Long: `Test two batches or selections for a change in time.

OLD and NEW are each a batch id, or a selection with the keys batch, n, method,
goal, label, machine, build, kernel, since and until. Filter flags narrow both.`,
		Example: `  queens compare 7 9
  queens compare label=nightly,build=abc123 label=nightly,build=def456 --fail-over 10%`,
	}
	q := newQuestion(cmd)
	var failOver filter
	cmd.Flags().Var(&failOver, "fail-over", "exit 1 on a significant slowdown past this `percentage`, and 2 if one could not be seen")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return withApp(cmd, func(a *app.App) error {
			comparison, err := a.Compare(cmd.Context(),
				app.CompareQuery{Old: args[0], New: args[1], Both: q.Selection, Clock: q.clock, FailOver: string(failOver)})
			if err != nil {
				return err
			}
			return cmp.Or(q.print(cmd, comparison, "", comparison.Warnings), app.Judge(comparison))
		})
	}
	return cmd
}
