package app

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/selection"
	"github.com/nqueens-batch/queens/store"
)

// resolve turns a selection into a filter. Each id or range must match at least one batch, but a range may have gaps.
func (a *App) resolve(ctx context.Context, s selection.Selection, now time.Time) (store.Filter, error) {
	filter, err := s.Resolve(a.methods, now)
	if err == nil {
		err = a.checkMethodsExist(ctx, filter.Methods...)
	}
	if err != nil || len(filter.Batches) == 0 {
		return filter, err
	}
	empty, err := a.store.EmptyBatchRanges(ctx, filter.Batches)
	if err != nil || len(empty) == 0 {
		return filter, err
	}
	first, last := empty[0].First, empty[0].Last
	if first < last {
		return filter, notFound("there is no batch from %d to %d: `queens status` lists the batches", first, last)
	}
	return filter, explainBatchError(store.BatchID(first), store.ErrNotFound)
}

// SelectBatches lists the batches that hold at least one selected job, oldest first.
func (a *App) SelectBatches(ctx context.Context, s selection.Selection) ([]store.Batch, error) {
	filter, err := a.resolve(ctx, s, time.Now())
	if err != nil {
		return nil, err
	}
	return a.store.BatchesMatching(ctx, filter)
}

func idsOf(batches []store.Batch) []store.BatchID {
	return render.Map(batches, func(batch store.Batch) store.BatchID { return batch.ID })
}

// LabelHint is a sentence, after a space, that offers the label which was probably meant. It is empty if there is none.
func (a *App) LabelHint(ctx context.Context, s selection.Selection) string {
	typed := s[selection.Label]
	if typed == "" {
		return ""
	}
	labels, _ := a.store.Labels(ctx) // a hint is not worth a failure
	meant, found := input.Closest(typed, labels)
	if same := slices.IndexFunc(labels, func(label string) bool { return strings.EqualFold(label, typed) }); same >= 0 {
		meant, found = labels[same], true
	}
	if !found || slices.Contains(labels, typed) {
		return ""
	}
	return fmt.Sprintf(" No batch has the label %q: did you mean %q?", typed, meant)
}
