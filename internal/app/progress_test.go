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
	summaries, err := a.Summarise(t.Context(), running)
	db.Check(err)
	if got := summaries[0]; got.State != store.BatchDone || got.Progress.String() != "1/1 shards" {
		t.Errorf("got %+v", got)
	}
	if got := (Progress{Share: 1}).Percent(); got != 99 {
		t.Errorf("a batch that is all but done is at %d%%", got)
	}
}

func TestOnlyABatchThatMovesHasATimeLeft(t *testing.T) {
	t.Parallel()
	methods := []solver.Name{"a"}
	fleet := fleetState{processes: []store.Process{
		{Registration: store.Registration{Role: store.RoleScheduler}},
		{Registration: store.Registration{Role: store.RoleWorker, Pool: "p", Slots: 1, Methods: methods}},
	}}
	for name, c := range map[string]struct {
		running     int
		done        int64
		sinceCommit float64
		want        string
	}{
		"not started":          {0, 0, 0, "0/9 shards, waiting for a free slot"},
		"overtaken":            {0, 5, 30, "5/9 shards, waiting for a free slot"},
		"between short shards": {0, 5, 0.1, "5/9 shards, 4 s left"},
		"in a long shard":      {1, 5, 30, "5/9 shards, running a, 4 s left"},
	} {
		batch := store.Batch{State: store.BatchRunning, Pool: "p", Jobs: 1, Shards: 9, ShardsDone: c.done, SecondsSinceCommit: c.sinceCommit}
		got := progressOf(batch, []store.Remaining{{Method: "a", Jobs: 1, Shards: 4, Running: c.running, Seconds: 4}}, fleet)
		if got.String() != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
