package app

import (
	"context"

	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/internal/spec"
)

// History follows the selected work over time. The clock is CPU time if it is empty.
func (a *App) History(ctx context.Context, selection Selection, clock report.Clock) (report.History, error) {
	if selection == (Selection{}) {
		return report.History{}, spec.Errorf("a history needs a series to follow: name one, such as -n 12 -m bitboard")
	}
	timings, err := a.timings(ctx, selection, clock)
	if err != nil {
		return report.History{}, err
	}
	history := timings.History()
	if history.Scope = selection.String(); timings.Empty() {
		history.Warnings = []string{nothingMatches(selection)}
	}
	return history, nil
}
