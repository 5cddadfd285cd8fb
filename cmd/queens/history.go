package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
)

func historyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "history", Short: "Follow a time across builds, and find where it stepped", Args: arguments(0, 0),
		Example: `  queens history -n 12 -m bitboard
  queens history -n 12 -m bitboard --since 90d --plot history.png`,
	}
	q := newSeriesQuestion(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return withApp(cmd, func(a *app.App) error {
			if q.wantsRuns() {
				return q.exportRuns(cmd, a)
			}
			history, err := a.History(cmd.Context(), q.Selection, q.clock)
			if err != nil {
				return err
			}
			return cmp.Or(q.print(cmd, history, history.Scope, history.Warnings), q.draw(history.WritePlot), app.IfDisputed(history.Disputed))
		})
	}
	return cmd
}
