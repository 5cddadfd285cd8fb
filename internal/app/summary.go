package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A Summary is a batch without its jobs.
type Summary struct {
	Batch     store.BatchID    `json:"batch"`
	State     store.BatchState `json:"state"`
	Label     string           `json:"label,omitempty"`
	Pool      store.Pool       `json:"pool"`
	Priority  int              `json:"priority"`
	Methods   []solver.Name    `json:"methods"`
	MinN      int              `json:"min_n"`
	MaxN      int              `json:"max_n"`
	CreatedAt time.Time        `json:"created_at"`
	Progress  Progress         `json:"progress"`
	Imported  bool             `json:"imported,omitempty"`

	Existed     *bool `doc:"In the reply to a spec: whether a batch already had its key, so that nothing was submitted" json:"existed,omitempty"`
	SpecDiffers *bool `doc:"In the reply to a spec: whether that batch's jobs differ from the spec's" json:"spec_differs,omitempty"`
}

// Sizes is the range that the batch's boards lie in, such as "8" or "4…10".
func (s Summary) Sizes() string {
	if s.MinN == s.MaxN {
		return fmt.Sprint(s.MinN)
	}
	return fmt.Sprintf("%d…%d", s.MinN, s.MaxN)
}

// Batch reads a batch's own row.
func (a *App) Batch(ctx context.Context, id store.BatchID) (store.Batch, error) {
	batch, err := a.store.Batch(ctx, id)
	return batch, explainBatchError(id, err)
}

// Summary describes a batch and its progress.
func (a *App) Summary(ctx context.Context, id store.BatchID) (Summary, error) {
	batch, err := a.Batch(ctx, id)
	if err != nil {
		return Summary{}, err
	}
	summaries, err := a.Summarise(ctx, batch)
	if err != nil {
		return Summary{}, err
	}
	return summaries[0], nil
}

// LatestBatches lists the latest batches and the oldest unfinished ones, newest first.
// It also counts the unfinished ones that it left out.
func (a *App) LatestBatches(ctx context.Context, latest, oldestUnfinished int) (batches []store.Batch, leftOut int, err error) {
	batches, err = a.store.Batches(ctx, latest, oldestUnfinished)
	if err != nil || len(batches) < oldestUnfinished {
		return batches, 0, err
	}
	groups, err := a.store.UnfinishedBatches(ctx)
	for _, group := range groups {
		leftOut += group.Batches
	}
	return batches, max(0, leftOut-len(unfinishedIDs(batches))), err
}

// WriteSummaries describes the batches as JSON.
func (a *App) WriteSummaries(ctx context.Context, w io.Writer, batches []store.Batch) error {
	const batchesAtOnce = 5000
	object := map[string][]Summary{"batches": {}}
	return render.WriteJSONAround(w, &object, render.JSONIndent, "batches", func(add func(Summary) error) error {
		for some := range slices.Chunk(batches, batchesAtOnce) {
			summaries, err := a.Summarise(ctx, some...)
			if err != nil {
				return err
			}
			for _, summary := range summaries {
				if err := add(summary); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

func unfinishedIDs(batches []store.Batch) (ids []store.BatchID) {
	for _, batch := range batches {
		if !batch.State.Ended() {
			ids = append(ids, batch.ID)
		}
	}
	return ids
}

// Summarise describes the batches. It takes the same few queries for any number of them.
func (a *App) Summarise(ctx context.Context, batches ...store.Batch) ([]Summary, error) {
	var fleet fleetState
	remaining := map[store.BatchID][]store.Remaining{}
	if ids := unfinishedIDs(batches); len(ids) > 0 {
		unfinished, err := a.store.Remaining(ctx, ids)
		if err != nil {
			return nil, err
		}
		for _, work := range unfinished {
			remaining[work.Batch] = append(remaining[work.Batch], work)
		}
		fleet, err = a.readFleetState(ctx)
		if err != nil {
			return nil, err
		}
	}
	summaries := make([]Summary, len(batches))
	for i, batch := range batches {
		if !batch.State.Ended() && len(remaining[batch.ID]) == 0 { // it ended, or was deleted, after its row was read
			again, err := a.store.Batch(ctx, batch.ID)
			switch {
			case err == nil:
				batch = again
			case !errors.Is(err, store.ErrNotFound):
				return nil, err
			}
		}
		summaries[i] = Summary{
			Batch: batch.ID, State: batch.State, Label: batch.Label, Pool: batch.Pool, Priority: batch.Priority,
			Methods: batch.Methods, MinN: batch.MinN, MaxN: batch.MaxN, CreatedAt: batch.CreatedAt, Imported: batch.Imported,
			Progress: progressOf(batch, remaining[batch.ID], fleet),
		}
	}
	return summaries, nil
}
