package store_test

import (
	"errors"
	"testing"

	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// forgetBatches leaves the database as a standby that never heard of any batch would.
func (f *fixture) forgetBatches() {
	f.SQL(`TRUNCATE batches, jobs, shards, solution_blocks RESTART IDENTITY`)
}

// withBlocks is an outcome that has one solution in each of its blocks.
func withBlocks(claim store.Claim, blocks int) store.Outcome {
	outcome := found(claim, int64(blocks))
	for range blocks {
		outcome.Blocks = append(outcome.Blocks, store.Pack(4, []int32{2, 4, 1, 3}))
	}
	return outcome
}

// wantNoWrites tries every call that takes a claim, and checks that none changes anything.
func (f *fixture) wantNoWrites(claim store.Claim) {
	f.t.Helper()
	const everything = `SELECT concat(b, j, s, (SELECT count(*) FROM solution_blocks)) FROM batches b, jobs j, shards s`
	before := f.SQL(everything)
	ctx := f.t.Context()
	for name, write := range map[string]func(){
		"MarkAlone":             func() { f.Check(f.worker.MarkAlone(ctx, claim)) },
		"Fail":                  func() { f.Check(f.worker.Fail(ctx, claim, "late", store.MaxAttempts)) },
		"Fail at once":          func() { f.Check(f.worker.Fail(ctx, claim, "late", 1)) },
		"HandBack":              func() { f.Check(f.worker.HandBack(ctx, claim)) },
		"Beat":                  func() { want(f.t, "the renewal", f.renews(claim), false) },
		"Commit":                func() { want(f.t, "accepted counts", f.commit(found(claim, 3)), 0) },
		"Commit with solutions": func() { want(f.t, "accepted solutions", f.commit(withBlocks(claim, 3)), 0) },
	} {
		write()
		want(f.t, "the rows after "+name, f.SQL(everything), before)
	}
}

func TestAnEmptyOrWrongTokenWritesNothing(t *testing.T) {
	for name, token := range map[string]store.Token{"empty": "", "wrong": "another claim's"} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.submit(0, work("a", solver.GoalAll, 4, 1))
			claim := f.start()[0]
			f.wantNoWrites(store.Claim{Ticket: claim.Ticket, Token: token})
			want(t, "outcomes accepted with the right token", f.commit(withBlocks(claim, 2)), 1)
		})
	}
}

func TestAClaimFromBeforeAFailoverWritesNothing(t *testing.T) {
	f := newFixture(t)
	f.submit(0, work("a", solver.GoalAll, 4, 1))
	old := f.start()[0]
	f.forgetBatches()
	batch := f.submit(0, work("a", solver.GoalAll, 4, 1))
	current := f.start()[0]
	want(t, "the ticket after the failover", current.Ticket, old.Ticket)
	f.wantNoWrites(old)

	// The stale outcome has more blocks. It must add none, whether it comes with the right one or after it.
	want(t, "accepted outcomes", f.commit(withBlocks(old, 3), withBlocks(current, 1)), 1)
	want(t, "accepted outcomes", f.commit(withBlocks(old, 3)), 0)
	want(t, "the answer", f.AllJobs(batch)[0].Solutions.String(), "1")
	want(t, "stored solutions", f.SQL(`SELECT count(*) FROM solutions`), "1")
}

func TestAWorkerWhoseIDWentToAnotherRegistersAgain(t *testing.T) {
	f := newFixture(t)
	f.SQL(`TRUNCATE processes RESTART IDENTITY`)
	forgotten := f.join("a CPU", "a")
	f.SQL(`TRUNCATE processes RESTART IDENTITY`)
	other := f.join("a CPU", "a")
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
	_, granted := f.claimAs(f.join("a CPU", "b"), ticket)
	want(t, "the claim of a worker without the method", granted, false)
	_, granted = f.claimAs(f.join("a CPU", "a"), ticket)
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
