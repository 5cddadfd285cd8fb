package app

import (
	"context"
	"errors"
	"io"

	"github.com/nqueens-batch/queens/internal/export"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/selection"
	"github.com/nqueens-batch/queens/store"
)

// Exported says what [App.Export] wrote.
type Exported struct {
	Batches int `json:"batches"`
	Jobs    int `json:"jobs"`
	// Unfinished are the selected batches that it left out, because they have not ended.
	Unfinished []store.BatchID `json:"unfinished"`
}

// Export writes an export file of the batches that hold a selected job. Their recounts go with them, so that a disputed
// answer stays disputed. If there is no batch to write, it writes nothing and fails.
func (a *App) Export(ctx context.Context, w io.Writer, s selection.Selection, gzipped bool) (Exported, error) {
	batches, err := a.SelectBatches(ctx, s)
	if err != nil {
		return Exported{}, err
	}
	ids, err := a.store.WithRecounts(ctx, idsOf(batches))
	if err != nil {
		return Exported{}, err
	}
	file := export.NewWriter(w, gzipped)
	exported := Exported{Unfinished: []store.BatchID{}}
	for _, id := range ids {
		err := a.store.Export(ctx, id, func(record store.Record) error {
			if record.Job != nil {
				exported.Jobs++
			}
			return file.Add(record)
		})
		if _, unfinished := errors.AsType[*store.StateError](err); unfinished {
			exported.Unfinished = append(exported.Unfinished, id)
			continue
		}
		if errors.Is(err, store.ErrNotFound) {
			continue // it has just been deleted
		}
		if err == nil {
			err = file.EndBatch()
		}
		if err != nil {
			return Exported{}, err
		}
		exported.Batches++
	}
	switch {
	case exported.Batches > 0:
		return exported, file.Close()
	case len(exported.Unfinished) > 0:
		return Exported{}, input.Errorf("nothing was exported, because batch %d has not ended: wait for it, or cancel it", exported.Unfinished[0])
	default:
		return Exported{}, input.Errorf("nothing was exported, because no batch matches: `queens status` lists the batches.%s", a.LabelHint(ctx, s))
	}
}
