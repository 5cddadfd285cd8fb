package scheduler

import (
	"cmp"
	"errors"
	"slices"
	"testing"

	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

func planOf(t *testing.T, asked spec.Spec) (store.Submission, error) {
	t.Helper()
	request, err := asked.Resolve(solver.Methods())
	if err != nil {
		t.Fatal(err)
	}
	return PlanBatch(request)
}

func TestShardsAreShuffledAndTurnsComeLast(t *testing.T) {
	submission, err := planOf(t, spec.Spec{Sizes: "21", Unique: true})
	if err != nil {
		t.Fatal(err)
	}
	work := submission.Work[0]
	own := work.OwnShards()
	if len(own) < 50 || slices.IsSortedFunc(own, func(a, b solver.Shard) int { return cmp.Compare(a.First, b.First) }) {
		t.Errorf("%d shards, too few or in the order of their units", len(own))
	}
	if len(own) == len(work.Shards) || slices.ContainsFunc(own, func(s solver.Shard) bool { return s.Turn != "" }) {
		t.Error("the shards with turns are missing, or among the others")
	}
}

func TestAHopelessCountIsOneShard(t *testing.T) {
	submission, err := planOf(t, spec.Spec{Sizes: "30", Methods: []string{"permute"}, Timeout: "1s"})
	if err != nil || len(submission.Work[0].Shards) != 1 {
		t.Errorf("%d shards, error %v", len(submission.Work[0].Shards), err)
	}
}

func TestTooManyShardsAreRefused(t *testing.T) {
	_, err := planOf(t, spec.Spec{Sizes: "21", Repeat: 100_000})
	if !errors.Is(err, ErrTooManyShards) {
		t.Errorf("error %v, want too many shards", err)
	}
}
