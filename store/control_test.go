package store_test

import (
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

func TestPauseLetsRunningShardsFinish(t *testing.T) {
	f := newFixture(t)
	batch := f.submit(0, work("a", solver.GoalCount, 40, 2))
	tickets := f.dispatch()
	running := f.claim(tickets[0])
	f.Check(f.Pause(t.Context(), batch))
	want(t, "claim while paused", f.grants(tickets[1]), false)
	want(t, "dispatches while paused", len(f.dispatch()), 0)
	want(t, "renewal while paused", f.renews(running), true)
	want(t, "commits while paused", f.commit(found(running, 1)), 1)

	f.Check(f.Resume(t.Context(), batch, ""))
	f.commit(found(f.start()[0], 2))
	want(t, "solutions", f.AllJobs(batch)[0].Solutions.String(), "3")
}

func TestRetryKeepsFinishedShards(t *testing.T) {
	for name, end := range map[store.BatchState]func(*fixture, store.BatchID, store.Claim){
		store.BatchCancelled: func(f *fixture, batch store.BatchID, claim store.Claim) {
			f.Check(f.Cancel(f.t.Context(), batch))
			want(f.t, "renewal once cancelled", f.renews(claim), false)
			f.Check(f.worker.HandBack(f.t.Context(), claim))
		},
		store.BatchFailed: func(f *fixture, batch store.BatchID, claim store.Claim) {
			for range store.MaxAttempts - 1 {
				f.Check(f.worker.Fail(f.t.Context(), claim, "boom", store.MaxAttempts))
				claim = f.start()[0]
			}
			f.Check(f.worker.Fail(f.t.Context(), claim, "boom\x00\xff", store.MaxAttempts))
			want(f.t, "cause", f.AllJobs(batch)[0].Cause, "shard 2 failed 3 times: boom??")
		},
	} {
		t.Run(string(name), func(t *testing.T) {
			f := newFixture(t)
			batch := f.submit(0, work("a", solver.GoalCount, 40, 2))
			claims := f.start()
			f.commit(found(claims[0], 1))
			end(f, batch, claims[1])
			want(t, "state", f.State(batch), name)
			if _, refused := errors.AsType[*store.StateError](f.Resume(t.Context(), batch, "")); !refused {
				t.Error("resume reopened a batch that had ended")
			}

			f.Check(f.Retry(t.Context(), batch))
			again := f.start()
			want(t, "shards run again", len(again), 1)
			f.commit(found(again[0], 2))
			want(t, "solutions", f.AllJobs(batch)[0].Solutions.String(), "3")
			want(t, "state", f.State(batch), store.BatchDone)
		})
	}
}

func TestRetryClosesAJobWhoseLastShardBeatTheCancel(t *testing.T) {
	f := newFixture(t)
	batch := f.submit(0, work("a", solver.GoalCount, 8, 1))
	claim := f.start()[0]
	f.Check(f.Cancel(t.Context(), batch))
	f.commit(found(claim, 92))
	want(t, "state after the late commit", f.State(batch), store.BatchCancelled)
	f.Check(f.Retry(t.Context(), batch))
	want(t, "state after retry", f.State(batch), store.BatchDone)
}

func TestCommitAfterDeleteStoresNothing(t *testing.T) {
	f := newFixture(t)
	batch := f.submit(0, work("a", solver.GoalAll, 1, 1))
	outcome := found(f.start()[0], 1)
	outcome.Blocks = []store.Block{store.Pack(1, []int32{1})}
	f.Check(f.delete(batch))
	want(t, "commits accepted", f.commit(outcome), 0)
	want(t, "rows left", f.SQL(`SELECT (SELECT count(*) FROM solution_blocks) + (SELECT count(*) FROM shards) + count(*) FROM jobs`), "0")
}

func TestOneKeyMakesOneBatch(t *testing.T) {
	f := newFixture(t)
	submission := store.Submission{Spec: []byte("{}"), Key: "k", Pool: pool, Repeat: 2, Work: []store.Work{work("a", solver.GoalCount, 8, 3)}}
	ids := make([]store.BatchID, 8)
	var submitters sync.WaitGroup
	for i := range ids {
		submitters.Go(func() {
			var err error
			if ids[i], _, err = f.Submit(t.Context(), submission); err != nil {
				t.Error(err)
			}
		})
	}
	submitters.Wait()
	for _, id := range ids {
		want(t, "id", id, ids[0])
	}
	want(t, "shards", f.SQL(`SELECT count(*) FROM shards`), "6")
}

func TestBadURLsAreNeverQuoted(t *testing.T) {
	for _, url := range []string{
		"postgres://me:secret@host:port/db", "postgres://me:1/secret@host/db", "postgres://me:1@secret@host/db",
		"postgres://me:1/?a=secret@host/db", "postgres://me:secret%zz@host/db", "http://me:secret@host/db?a=b", "secret",
	} {
		if err := store.CheckURL(url); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("CheckURL(%q) = %v", url, err)
		}
	}
	for _, url := range []string{"postgres://me:p%2F%40@host:5432/db?sslmode=disable", "postgresql:///db?host=/run/x", "host=h dbname=db"} {
		if err := store.CheckURL(url); err != nil {
			t.Errorf("CheckURL(%q) = %v", url, err)
		}
	}
}
