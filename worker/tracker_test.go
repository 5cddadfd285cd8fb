package worker

import (
	"testing"
	"time"

	"github.com/nqueens-batch/queens/store"
)

func TestAJobsClaimedShardsShareOneBudget(t *testing.T) {
	tracker, submitted := newShardTracker(), time.Now()
	add := func(token store.Token, job store.JobID, submittedAt time.Time, secondsLeft float64) *claimedShard {
		return tracker.add(store.Claim{Ticket: store.Ticket{Job: job}, Token: token, SubmittedAt: submittedAt, SecondsLeft: &secondsLeft}, nil)
	}
	first, second := add("a", 1, submitted, 9), add("b", 1, submitted, 7)
	if first.budget != second.budget || first.budget.seconds != 7 {
		t.Errorf("the job's shards have %v and %v s, want one budget of 7 s", first.budget.seconds, second.budget.seconds)
	}
	if add("c", 2, submitted, 9).budget == first.budget {
		t.Error("another job shares the budget")
	}
	if add("d", 1, submitted.Add(time.Second), 9).budget == first.budget {
		t.Error("a job that got the same id after a failover shares the budget")
	}
	tracker.remove(first)
	tracker.remove(second)
	if left := add("e", 1, submitted, 20).budget.seconds; left != 20 {
		t.Errorf("with no shard left, a new claim has %v s, want its own 20", left)
	}
}
