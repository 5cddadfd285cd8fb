package store_test

import (
	"slices"
	"testing"

	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

func TestAWorkersFinishedShardsCountOnceAndOutlastIt(t *testing.T) {
	f := newFixture(t)
	batch := f.submit(0, work("a", solver.GoalCount, 40, 3))
	claims := f.start()
	timedOut := found(claims[2], 0)
	timedOut.TimedOut = true
	f.commit(found(claims[0], 1))
	f.commit(found(claims[0], 1), found(claims[1], 1), timedOut)
	twoShards := store.Finished{Shards: 2, CPUSeconds: 2}

	live, err := f.Processes(t.Context())
	f.Check(err)
	want(t, "what the live worker has finished", live[slices.IndexFunc(live, func(p store.Process) bool { return p.ID == f.worker.ID() })].Finished, twoShards)
	stopped, err := f.StoppedWorkers(t.Context(), 10)
	f.Check(err)
	want(t, "stopped workers", len(stopped), 0)

	f.Check(f.worker.Leave(t.Context()))
	f.Check(f.delete(batch))
	stopped, err = f.StoppedWorkers(t.Context(), 10)
	f.Check(err)
	want(t, "stopped workers", len(stopped), 1)
	want(t, "what the stopped worker has finished", stopped[0].Finished, twoShards)
}
