package app

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/internal/selection"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A CompareQuery asks for a comparison of two selections. The filters of its Analysis apply to both.
type CompareQuery struct {
	Analysis
	// Old and New are batch ids, selections such as label=nightly,n=8, or the words latest and previous.
	Old, New string
	// FailOver, such as "10%", adds a gate to the comparison.
	FailOver string
	// Strict makes the gate pass only if a larger slowdown is ruled out.
	Strict bool
}

// Compare pairs and tests the two sides. [ComparisonError] says whether the result is a failure.
func (a *App) Compare(ctx context.Context, query CompareQuery) (report.Comparison, error) {
	var rule *report.GateRule
	if query.FailOver != "" {
		slowdown, err := input.ParsePercent(query.FailOver)
		if err != nil {
			return report.Comparison{}, err
		}
		rule = &report.GateRule{FailOver: slowdown, Strict: query.Strict}
	} else if query.Strict {
		return report.Comparison{}, input.Errorf("a strict gate needs a slowdown to rule out: add %s",
			input.Flag("--fail-over 10%"))
	}
	before, oldScope, err := a.side(ctx, "OLD", query.Old, query.Analysis)
	if err != nil {
		return report.Comparison{}, err
	}
	after, newScope, err := a.side(ctx, "NEW", query.New, query.Analysis)
	if err != nil {
		return report.Comparison{}, err
	}
	compare := report.Compare
	if a.namesTwoMethods(query) {
		compare = report.CompareMethods
	}
	comparison, err := compare(before, after, rule)
	if err != nil {
		return report.Comparison{}, input.Errorf("%w", err)
	}
	comparison.OldScope, comparison.NewScope = oldScope, newScope
	return comparison, nil
}

func (a *App) side(ctx context.Context, name, text string, both Analysis) (timings *report.Timings, scope string, err error) {
	selected, err := selection.Parse(text)
	back := slices.Index([]string{"latest", "previous"}, input.Fold(text))
	if back >= 0 {
		selected, err = a.recentBatch(ctx, both, back)
	}
	if err != nil {
		return nil, "", err
	}
	for key, value := range both.Selection {
		if key == selection.Batch && back >= 0 {
			continue
		}
		if selected[key] != "" {
			return nil, "", input.Errorf("%s is given both in %s and as a filter for both sides: give it once", key, name)
		}
		selected[key] = value
	}
	both.Selection = selected
	scope = selected.Describe(both.now())
	timings, err = a.timings(ctx, both)
	if err != nil {
		return nil, "", err
	}
	if timings.Empty() {
		return nil, "", input.Errorf("%s selects no job (%.200s): widen it, or see `queens status` for what is stored.%s",
			name, scope, a.LabelHint(ctx, selected))
	}
	return timings, scope, nil
}

// recentBatch selects one of the batches that the filters select, counting back from the latest to be submitted.
func (a *App) recentBatch(ctx context.Context, both Analysis, back int) (selection.Selection, error) {
	filter, err := a.resolve(ctx, both.Selection, both.now())
	if err != nil {
		return nil, err
	}
	batches, err := a.store.BatchesMatching(ctx, filter)
	if err != nil {
		return nil, err
	}
	batches = slices.DeleteFunc(batches, func(b store.Batch) bool { return both.AsOf.LastBatch != 0 && b.ID > both.AsOf.LastBatch })
	slices.SortStableFunc(batches, func(a, b store.Batch) int { return a.CreatedAt.Compare(b.CreatedAt) })
	if len(batches) <= back {
		return nil, input.Errorf("the filters select %s, which is too few for latest and previous.%s",
			render.Counted(len(batches), "batch"), a.LabelHint(ctx, both.Selection))
	}
	return selection.OfBatch(batches[len(batches)-1-back].ID), nil
}

// namesTwoMethods reports whether each side names one method, and they differ.
func (a *App) namesTwoMethods(query CompareQuery) bool {
	methodsOf := func(side string) []solver.Name {
		selected, _ := selection.Parse(side) // a side that names no method may be unreadable
		names, _ := spec.ParseMethods([]string{selected[selection.Method]}, a.methods)
		return names
	}
	before, after := methodsOf(query.Old), methodsOf(query.New)
	return len(before) == 1 && len(after) == 1 && before[0] != after[0]
}

// ComparisonError is a failure if the gate failed or an answer is disputed, and bad input if the gate could not decide.
func ComparisonError(comparison report.Comparison) error {
	switch gate := comparison.Gate; {
	case gate != nil && gate.Result == report.Failed:
		return fmt.Errorf("the gate failed. %s", gate.Why())
	case gate != nil && gate.Result == report.Unable:
		return input.Errorf("the gate cannot decide. %s", gate.Why())
	default:
		return DisputeError(comparison.Disputed)
	}
}

// DisputeError is a failure if a result holds a disputed answer, and otherwise nil.
func DisputeError(disputed bool) error {
	if disputed {
		return errors.New("an answer is disputed: `queens status BATCH` says why")
	}
	return nil
}
