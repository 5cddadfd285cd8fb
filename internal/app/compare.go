package app

import (
	"context"
	"math"
	"strconv"
	"strings"

	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/internal/spec"
)

// A CompareQuery asks for two selections against each other.
type CompareQuery struct {
	// Old and New are batch ids, or selections such as label=nightly,n=8.
	Old, New string
	// Both narrows each of them.
	Both Selection
	// Clock is CPU time if it is empty.
	Clock report.Clock
	// FailOver, such as "10%", adds a gate to the comparison.
	FailOver string
}

// Compare pairs and tests the two sides. [Judge] turns the result into an error.
func (a *App) Compare(ctx context.Context, query CompareQuery) (report.Comparison, error) {
	var failOver *float64
	if err := ifGiven(query.FailOver, &failOver, parsePercent); err != nil {
		return report.Comparison{}, err
	}
	before, oldScope, err := a.side(ctx, "OLD", query.Old, query)
	if err != nil {
		return report.Comparison{}, err
	}
	after, newScope, err := a.side(ctx, "NEW", query.New, query)
	if err != nil {
		return report.Comparison{}, err
	}
	comparison, err := report.Compare(before, after, failOver)
	if err != nil {
		return report.Comparison{}, spec.Errorf("%w", err)
	}
	comparison.OldScope, comparison.NewScope = oldScope, newScope
	return comparison, nil
}

func (a *App) side(ctx context.Context, name, text string, query CompareQuery) (timings *report.Timings, scope string, err error) {
	selection, err := parseSelection(text)
	if err != nil {
		return nil, "", err
	}
	if selection, err = selection.narrowedBy(query.Both); err != nil {
		return nil, "", err
	}
	if timings, err = a.timings(ctx, selection, query.Clock); err != nil {
		return nil, "", err
	}
	if timings.Empty() {
		return nil, "", spec.Errorf("%s selects no job (%.200s): widen it, or see `queens status` for what is stored", name, selection)
	}
	return timings, selection.String(), nil
}

// parsePercent insists on the sign, since 0.1 could mean a tenth or a thousandth.
func parsePercent(text string) (*float64, error) {
	number, signed := strings.CutSuffix(strings.TrimSpace(text), "%")
	percent, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if err != nil || !signed || percent < 0 || math.IsNaN(percent) || math.IsInf(percent, 0) {
		return nil, spec.Errorf("%.40q is not a slowdown to fail over: write a percentage with its sign, such as 10%%", text)
	}
	return new(percent / 100), nil
}

// Judge returns a verdict for a failed gate or a disputed answer, and bad input
// for a gate that could not have failed.
func Judge(comparison report.Comparison) error {
	switch gate := comparison.Gate; {
	case gate != nil && gate.Outcome == report.Failed:
		return Verdictf("the gate failed. %s", strings.Join(gate.Reasons, " "))
	case gate != nil && gate.Outcome == report.Unable:
		return spec.Errorf("the gate cannot judge. %s", strings.Join(gate.Reasons, " "))
	default:
		return IfDisputed(comparison.Disputed)
	}
}

// IfDisputed returns the verdict on a result that holds a disputed answer.
func IfDisputed(disputed bool) error {
	if disputed {
		return Verdictf("an answer is disputed: it conflicts with the published count, another job's or a recount")
	}
	return nil
}
