package app

import (
	"context"
	"errors"
	"fmt"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/internal/selection"
)

// A CompareQuery asks for a comparison of two selections. The filters of its Analysis apply to both.
type CompareQuery struct {
	Analysis
	// Old and New are batch ids, or selections such as label=nightly,n=8.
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
	comparison, err := report.Compare(before, after, rule)
	if err != nil {
		return report.Comparison{}, input.Errorf("%w", err)
	}
	comparison.OldScope, comparison.NewScope = oldScope, newScope
	return comparison, nil
}

func (a *App) side(ctx context.Context, name, text string, both Analysis) (timings *report.Timings, scope string, err error) {
	selected, err := selection.Parse(text)
	if err != nil {
		return nil, "", err
	}
	for key, value := range both.Selection {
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
		return nil, "", input.Errorf("%s selects no job (%.200s): widen it, or see `queens status` for what is stored", name, scope)
	}
	return timings, scope, nil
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
