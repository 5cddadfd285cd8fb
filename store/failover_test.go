package store_test

import (
	"errors"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

func (f *fixture) join(methods ...solver.Name) *store.Member {
	member, err := f.Join(f.t.Context(), store.Registration{Role: store.RoleWorker, Pool: pool, Slots: 1, Methods: methods}, time.Hour)
	f.Check(err)
	return member
}

func (f *fixture) claimAs(member *store.Member, ticket store.Ticket) (store.Claim, bool) {
	claim, granted, err := member.Claim(f.t.Context(), ticket)
	f.Check(err)
	return claim, granted
}

// forgetBatches leaves the database as a standby that never heard of any batch would.
func (f *fixture) forgetBatches() {
	f.SQL(`TRUNCATE batches, jobs, shards, solution_blocks RESTART IDENTITY`)
}

func TestAClaimFromBeforeAFailoverWritesNothing(t *testing.T) {
	f := newFixture(t)
	worker := f.join("a")
	f.submit(0, work("a", solver.GoalAll, 4, 1))
	old, _ := f.claimAs(worker, f.dispatch()[0])
	f.forgetBatches()
	batch := f.submit(0, work("a", solver.GoalAll, 4, 1))
	current, granted := f.claimAs(worker, f.dispatch()[0])
	if !granted || current.Ticket != old.Ticket {
		t.Fatalf("the same worker should hold the same ticket twice, but has %+v and %+v", old.Ticket, current.Ticket)
	}
	outcomeOf := func(claim store.Claim, subtotal int64, blocks int) store.Outcome {
		outcome := found(claim.Ticket, subtotal)
		outcome.Token = claim.Token
		for range blocks {
			outcome.Blocks = append(outcome.Blocks, store.Pack(4, []int32{2, 4, 1, 3}))
		}
		return outcome
	}

	before := f.SQL(`SELECT s::text FROM shards s`)
	f.Check(worker.MarkAlone(t.Context(), old))
	f.Check(worker.Fail(t.Context(), old, "late"))
	f.Check(worker.HandBack(t.Context(), old))
	reply, err := worker.Beat(t.Context(), store.Heartbeat{Held: []store.HeldShard{{Ticket: old.Ticket, Token: old.Token, CPU: time.Hour}}})
	f.Check(err)
	want(t, "renewed leases", len(reply.Renewed), 0)
	want(t, "accepted outcomes", f.commit(outcomeOf(old, 3, 3)), 0)
	want(t, "the shard", f.SQL(`SELECT s::text FROM shards s`), before)

	// The stale outcome has more blocks. It must add none, whether it comes with the right one or after it.
	want(t, "accepted outcomes", f.commit(outcomeOf(old, 3, 3), outcomeOf(current, 1, 1)), 1)
	want(t, "accepted outcomes", f.commit(outcomeOf(old, 3, 3)), 0)
	want(t, "the answer", f.AllJobs(batch)[0].Solutions.String(), "1")
	want(t, "stored solutions", f.SQL(`SELECT count(*) FROM solutions`), "1")
}

func TestAWorkerWhoseIDWentToAnotherRegistersAgain(t *testing.T) {
	f := newFixture(t)
	f.SQL(`TRUNCATE processes RESTART IDENTITY`)
	forgotten := f.join("a")
	f.SQL(`TRUNCATE processes RESTART IDENTITY`)
	other := f.join("a")
	want(t, "the other's id", other.ID(), forgotten.ID())
	f.submit(0, work("a", solver.GoalCount, 4, 1))
	ticket := f.dispatch()[0]

	_, granted := f.claimAs(forgotten, ticket)
	want(t, "a claim under the other's id", granted, false)
	f.Check(forgotten.Leave(t.Context()))
	_, err := forgotten.Beat(t.Context(), store.Heartbeat{Trouble: "not the other's"})
	f.Check(err)
	want(t, "the processes", f.SQL(`SELECT string_agg(concat(id, gone, trouble), ' ' ORDER BY id) FROM processes`), "1f 2f")
	_, granted = f.claimAs(forgotten, ticket)
	want(t, "a claim under its new id", granted && forgotten.ID() == 2, true)
}

func TestATicketForAJobOfAnotherMethodIsNotClaimed(t *testing.T) {
	f := newFixture(t)
	f.submit(0, work("a", solver.GoalCount, 4, 1))
	ticket := f.dispatch()[0]
	_, granted := f.claimAs(f.join("b"), ticket)
	want(t, "the claim of a worker without the method", granted, false)
	_, granted = f.claimAs(f.join("a"), ticket)
	want(t, "the claim of a worker with it", granted, true)
}

func TestABatchThatHasALostBatchsIDIsNotTakenForIt(t *testing.T) {
	f := newFixture(t)
	lost, err := f.Batch(t.Context(), f.submit(0, work("a", solver.GoalCount, 4, 1)))
	f.Check(err)
	f.forgetBatches()
	want(t, "the new batch's id", f.submit(0, work("a", solver.GoalCount, 5, 1)), lost.ID)
	_, err = f.StateOf(t.Context(), lost)
	want(t, "not found", errors.Is(err, store.ErrNotFound), true)
}

// A reader that was held up, by a pager for one, may go on only after the failover.
func TestSolutionsDoNotGoOnInAJobThatHasTheLostJobsID(t *testing.T) {
	f := newFixture(t)
	solve := func(columns ...int32) store.BatchID {
		batch := f.submit(0, work("a", solver.GoalAll, 4, 1))
		outcome := found(f.start()[0], 2)
		outcome.Blocks = []store.Block{store.Pack(4, columns), store.Pack(4, columns)}
		f.commit(outcome)
		return batch
	}
	var lastErr error
	read := 0
	for _, err := range f.Solutions(t.Context(), f.AllJobs(solve(2, 4, 1, 3))[0], 0) {
		if lastErr = err; err == nil {
			read++
			f.forgetBatches()
			solve(3, 1, 4, 2)
		}
	}
	want(t, "solutions read", read, 1)
	want(t, "not found", errors.Is(lastErr, store.ErrNotFound), true)
}
