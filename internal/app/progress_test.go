package app

import (
	"testing"

	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
	"github.com/nqueens-batch/queens/store/storetest"
)

func TestAnUnfinishedBatchIsNeverAtAHundredPercent(t *testing.T) {
	t.Parallel()
	db := storetest.Open(t)
	a := &App{store: db.Store}
	batch, err := Prepare(spec.Spec{Sizes: "8"}, solver.Methods())
	db.Check(err)
	submitted, err := a.Submit(t.Context(), batch)
	db.Check(err)
	running, err := a.Batch(t.Context(), submitted.ID)
	db.Check(err)

	// The batch ends after its row was read, and before its jobs are.
	db.SQL(`UPDATE jobs SET state = 'done', shards_done = 1; UPDATE batches SET state = 'done', shards_done = 1`)
	summaries, err := a.summarise(t.Context(), running)
	db.Check(err)
	if got := summaries[0]; got.State != store.BatchDone || got.Progress.String() != "1/1 shards" {
		t.Errorf("got %+v", got)
	}
	if got := (Progress{Share: 1}).Percent(); got != 99 {
		t.Errorf("a batch that is all but done is at %d%%", got)
	}
}
