package store_test

import (
	"fmt"
	"math/big"
	"sync"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

func TestOnlyTheLatestDispatchCounts(t *testing.T) {
	f := newFixture(t)
	batch := f.submit(0, work("a", solver.GoalAll, 4, 1))
	old := f.start()[0]
	want(t, "a second claim", f.grants(old.Ticket), false)
	f.Check(f.worker.HandBack(t.Context(), old))
	ticket := f.dispatch()[0]
	want(t, "claim with the old ticket", f.grants(old.Ticket), false)
	latest := f.claim(ticket)
	old.Token = latest.Token // so that only the dispatch tells them apart
	want(t, "renewal with the old ticket", f.renews(old), false)
	want(t, "renewal with the latest", f.renews(latest), true)

	stale, fresh := found(old, 1), found(latest, 2)
	stale.Blocks = []store.Block{store.Pack(4, []int32{1, 1, 1, 1})}
	fresh.Blocks = []store.Block{store.Pack(4, []int32{2, 4, 1, 3, 3, 1, 4, 2})}
	want(t, "stale commits accepted", f.commit(stale), 0)
	want(t, "fresh commits accepted", f.commit(fresh), 1)
	want(t, "repeated commits accepted", f.commit(fresh, stale), 0)

	want(t, "solutions", f.AllJobs(batch)[0].Solutions.String(), "2")
	want(t, "stored boards", f.SQL(`SELECT sum(boards) FROM solution_blocks`), "2")
}

func TestLastShardsCommittingTogetherCloseTheJobOnce(t *testing.T) {
	f := newFixture(t)
	batch := f.submit(0, work("a", solver.GoalCount, 40, 20), work("b", solver.GoalCount, 40, 20))
	claims := f.start()
	f.commit(found(claims[0], 1))
	if job := f.AllJobs(batch)[0]; job.State != store.JobRunning || !job.Solutions.Absent() {
		t.Fatalf("after one shard the job is %s with %q solutions", job.State, job.Solutions)
	}
	var commits sync.WaitGroup
	for _, claim := range append(claims, claims...) {
		commits.Go(func() {
			if _, err := f.worker.Commit(t.Context(), []store.Outcome{found(claim, 1)}); err != nil {
				t.Error(err)
			}
		})
	}
	commits.Wait()
	want(t, "batch", f.State(batch), store.BatchDone)
	for _, job := range f.AllJobs(batch) {
		want(t, "solutions, shards and time", fmt.Sprint(job.Solutions, job.ShardsDone, job.CPUSeconds), "20 20 20")
	}
}

func TestCountsPassSixtyFourBits(t *testing.T) {
	f := newFixture(t)
	batch := f.submit(0, work("a", solver.GoalCount, 30, 2))
	half, _ := new(big.Int).SetString("172345678901234567890005000", 10)
	for _, claim := range f.start() {
		f.commit(store.Outcome{Ticket: claim.Ticket, Token: claim.Token, Subtotal: store.CountOf(half)})
	}
	want(t, "solutions", f.AllJobs(batch)[0].Solutions.String(), "344691357802469135780010000")
}

func TestAnswersAreChecked(t *testing.T) {
	type answer struct {
		method    solver.Name
		goal      solver.Goal
		solutions int64
		digest    uint64
		check     store.Check
	}
	const count, all, first = solver.GoalCount, solver.GoalAll, solver.GoalFirst
	for name, c := range map[string]struct {
		n       int
		answers []answer
	}{
		"alone":                  {40, []answer{{"a", count, 6, 0, store.Unchecked}}},
		"a method with itself":   {40, []answer{{"a", count, 6, 0, store.Unchecked}, {"a", count, 6, 0, store.Unchecked}}},
		"two methods":            {40, []answer{{"a", count, 6, 0, store.Agreed}, {"b", all, 6, 5, store.Agreed}}},
		"counts differ":          {40, []answer{{"a", count, 6, 0, store.Disputed}, {"b", count, 8, 0, store.Disputed}}},
		"sets differ":            {8, []answer{{"a", all, 92, 1, store.Disputed}, {"b", all, 92, 2, store.Disputed}}},
		"first proves no count":  {40, []answer{{"a", count, 6, 0, store.Unchecked}, {"b", first, 1, 0, store.Agreed}}},
		"first denies a count":   {40, []answer{{"a", count, 6, 0, store.Unchecked}, {"b", first, 0, 0, store.Disputed}}},
		"none on an empty board": {30, []answer{{"a", first, 0, 0, store.Disputed}, {"b", count, 0, 0, store.Disputed}, {"a", first, 1, 0, store.Unchecked}}},
		"an odd count":           {30, []answer{{"a", count, 7, 0, store.Disputed}, {"b", count, 7, 0, store.Disputed}, {"a", count, 8, 0, store.Unchecked}}},
		"published settles it":   {8, []answer{{"a", count, 92, 0, store.Published}, {"b", count, 91, 0, store.Disputed}}},
		"agreeing on a mistake":  {8, []answer{{"a", count, 91, 0, store.Disputed}, {"b", count, 91, 0, store.Disputed}}},
		"first beside published": {3, []answer{{"a", first, 0, 0, store.Published}, {"b", first, 1, 0, store.Disputed}}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			var batches []store.BatchID
			for _, a := range c.answers {
				batches = append(batches, f.submit(0, work(a.method, a.goal, c.n, 1)))
				outcome := found(f.start()[0], a.solutions)
				outcome.Digest = a.digest
				f.commit(outcome)
			}
			for i, a := range c.answers {
				want(t, "check of "+string(a.method), f.AllJobs(batches[i])[0].Check, a.check)
			}
		})
	}
}

func TestUniqueCountWaitsForItsTurnsAndMustDivide(t *testing.T) {
	for halfTurn, wanted := range map[int64]string{4: "12 published", 5: " disputed"} {
		t.Run(wanted, func(t *testing.T) {
			f := newFixture(t)
			w := work("a", solver.GoalCount, 8, 1)
			w.Shards = append(w.Shards, solver.Shard{Turn: solver.TurnHalf}, solver.Shard{Turn: solver.TurnQuarter})
			batch := f.submit(0, w)
			claims := f.start()
			f.commit(found(claims[0], 92), found(claims[2], 0))
			want(t, "state with a turn to go", f.AllJobs(batch)[0].State, store.JobRunning)
			f.commit(found(claims[1], halfTurn))
			job := f.AllJobs(batch)[0]
			want(t, "unique and check", fmt.Sprint(job.Unique, " ", job.Check), wanted)
			want(t, "solutions, shards and time", fmt.Sprint(job.Solutions, job.Shards, job.CPUSeconds), "92 1 1")
		})
	}
}

func TestTimeoutBoundsTheSumAndSkipsLargerBoards(t *testing.T) {
	f := newFixture(t)
	batch := f.submit(1500*time.Millisecond, work("a", solver.GoalCount, 8, 1), work("a", solver.GoalCount, 9, 3),
		work("a", solver.GoalCount, 10, 1), work("a", solver.GoalCount, 11, 1), work("b", solver.GoalCount, 11, 1))
	tickets := f.dispatch()
	first, second := f.claim(tickets[1]), f.claim(tickets[2])
	f.claim(tickets[4])
	f.commit(found(first, 1))
	f.commit(found(second, 1))
	var states []store.JobState
	for _, job := range f.AllJobs(batch) {
		states = append(states, job.State)
	}
	want(t, "states", fmt.Sprint(states), "[waiting timeout running skipped waiting]")
	want(t, "claim in the job that timed out", f.grants(tickets[3]), false)
}

func TestShardsUnderOtherConditionsMarkTheJobMixed(t *testing.T) {
	for name, c := range map[string]struct {
		cpu    string
		kernel solver.Kernel
		mixed  bool
	}{"a like worker": {"a CPU", "k", false}, "another CPU": {"other", "k", true}, "another kernel": {"a CPU", "other", true}} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			batch := f.submit(0, work("a", solver.GoalCount, 40, 2))
			tickets := f.dispatch()
			first := found(f.claim(tickets[0]), 1)
			first.Kernel = "k"
			f.commit(first)
			f.worker = f.join(c.cpu, "a")
			second := found(f.claim(tickets[1]), 1)
			second.Kernel = c.kernel
			f.commit(second)
			want(t, "mixed", f.AllJobs(batch)[0].Mixed, c.mixed)
		})
	}
}
