package store_test

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/pressly/goose/v3"
	"golang.org/x/sync/errgroup"

	"github.com/nqueens-batch/queens/internal/testenv"
	"github.com/nqueens-batch/queens/migrations"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
	"github.com/nqueens-batch/queens/store/storetest"
)

func (f *fixture) submitMany(repeat, priority int, all ...store.Work) store.BatchID {
	id, _, err := f.Submit(f.t.Context(), store.Submission{Spec: []byte("{}"), Pool: pool, Repeat: repeat, Priority: priority, Work: all})
	f.Check(err)
	return id
}

func TestBatchesComeInTheOrderOfDispatch(t *testing.T) {
	f := newFixture(t)
	a, b := work("a", solver.GoalCount, 4, 1), work("b", solver.GoalCount, 4, 1)
	f.submitMany(1, 0, a, b)
	f.commit(found(f.start()[0], 2)) // batch 1 is left with b alone
	for _, priority := range []int{0, 0, -1, 5, 0} {
		f.submitMany(1, priority, a)
	}
	f.submitMany(1, 0, b, a)
	f.SQL(`UPDATE batches SET recent_seconds = 9 WHERE id = 2;
		UPDATE batches SET recent_seconds = 50, recent_at = now() - interval '5 min' WHERE id = 3`)
	for methods, order := range map[solver.Name]string{"a": "[5 6 7 3 2 4]", "b": "[1 7]", "c": "[]"} {
		var ids []store.BatchID
		_, err := f.FillWindow(t.Context(), pool, func(view store.PoolView) (store.Choice, error) {
			for {
				page, err := view.NextBatches([]solver.Name{methods}, 2)
				if len(page) == 0 {
					return store.Choice{}, err
				}
				for _, batch := range page {
					ids = append(ids, batch.ID)
				}
			}
		})
		f.Check(err)
		want(t, "the batches for "+string(methods), fmt.Sprint(ids), order)
	}
}

// Each new batch starts from the usage of the one before, which has shrunk for a day.
func TestAPoolThatStandsStillForMonthsStillTakesBatches(t *testing.T) {
	f := newFixture(t)
	f.submit(0, work("a", solver.GoalCount, 4, 1))
	f.SQL(`UPDATE batches SET recent_seconds = 5`)
	for range 20 {
		f.SQL(`UPDATE batches SET recent_at = recent_at - interval '1 day'`)
		f.submit(0, work("a", solver.GoalCount, 4, 1))
	}
	want(t, "dispatched shards", len(f.dispatch()), 21)
}

func TestALargeBatchIsCancelledWithoutRewritingItsJobs(t *testing.T) {
	f := newFixture(t)
	const jobs = 5002
	batch := f.submitMany(jobs, 0, work("a", solver.GoalCount, 4, 1))
	f.SQL(fmt.Sprint(`UPDATE shards SET state = 'queued' WHERE job_id = `, jobs))
	last := f.claim(store.Ticket{Job: jobs, Shard: 1})
	f.Check(f.Cancel(t.Context(), batch))

	want(t, "jobs that were not rewritten", f.SQL(`SELECT count(*) FROM jobs WHERE state = 'open'`), "2")
	want(t, "the view's states", f.SQL(`SELECT string_agg(DISTINCT state, ',') FROM results`), "cancelled")
	want(t, "the last job", f.AllJobs(batch)[jobs-1].State, store.JobCancelled)
	want(t, "its renewal", f.renews(last), false)
	wantOneGroup := func(state store.JobState) {
		groups, err := f.JobGroups(t.Context(), batch)
		if err != nil || len(groups) != 1 || groups[0].State != state || groups[0].Jobs != jobs {
			t.Errorf("got %+v, %v; want all jobs %s", groups, err, state)
		}
	}
	wantOneGroup(store.JobCancelled)
	f.Check(f.worker.HandBack(t.Context(), last))
	f.Check(f.Retry(t.Context(), batch))
	wantOneGroup(store.JobWaiting)
}

func TestACommitDoesNotWaitWhileAnotherBatchIsDeleted(t *testing.T) {
	f := newFixture(t)
	doomed := f.submit(0, work("a", solver.GoalCount, 4, 1))
	f.submit(0, work("a", solver.GoalCount, 5, 1))
	claims := f.start()
	// Deleting the batch's row waits for a lock, as if it took long.
	f.SQL(`CREATE FUNCTION wait() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN old; END';
		CREATE TRIGGER wait BEFORE DELETE ON batches FOR EACH ROW EXECUTE FUNCTION wait()`)
	release := f.Hold(`SELECT pg_advisory_xact_lock(1)`)
	deleted := make(chan error, 1)
	go func() { deleted <- f.delete(doomed) }()
	testenv.Eventually(t, "the delete to be under way", func() bool {
		return f.SQL(`SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'`) == "1"
	})
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	accepted, err := f.worker.Commit(ctx, []store.Outcome{found(claims[0], 2), found(claims[1], 10)})
	release()
	f.Check(errors.Join(err, <-deleted))
	want(t, "the accepted tickets", fmt.Sprint(accepted), fmt.Sprint([]store.Ticket{claims[1].Ticket}))
}

func TestDeleteRemovesTheBoardsThatNoOtherBatchUses(t *testing.T) {
	f := newFixture(t)
	sizes := func() string { return f.SQL(`SELECT coalesce(string_agg(n::text, ' ' ORDER BY n), '') FROM problems`) }
	on := func(n int) store.Work { return work("a", solver.GoalCount, n, 1) }
	f.submit(0, on(4))
	f.commit(found(f.start()[0], 2))
	f.Check(f.Cancel(t.Context(), f.submit(0, on(5))))
	f.submit(0, on(6))
	f.Check(f.delete(f.submit(0, on(4), on(5), on(6), on(7))))
	want(t, "the boards of a done, a cancelled and a running batch", sizes(), "4 5 6")
	for id := range store.BatchID(3) {
		f.Check(f.delete(id + 1))
	}
	want(t, "the boards left", sizes(), "")
}

func TestSubmitsAndDeletesOfOneBoardLeaveNoJobWithoutIt(t *testing.T) {
	f := newFixture(t)
	var racers errgroup.Group
	for range 3 {
		racers.Go(func() error {
			for range 25 {
				id, _, err := f.Submit(t.Context(), store.Submission{Pool: pool, Repeat: 1, Work: []store.Work{work("a", solver.GoalCount, 4, 1)}})
				if jobs, readErr := f.JobPage(t.Context(), id, store.Page{Limit: 2}); err != nil || len(jobs) != 1 {
					return fmt.Errorf("batch %d has %d jobs with a board: %w", id, len(jobs), errors.Join(err, readErr))
				}
				if err := f.delete(id); err != nil {
					return err
				}
			}
			return nil
		})
	}
	f.Check(racers.Wait())
}

func TestSolutionsEndWithAnErrorIfTheirBatchIsDeleted(t *testing.T) {
	f := newFixture(t)
	batch := f.submit(0, work("a", solver.GoalAll, 4, 1))
	outcome := found(f.start()[0], 2)
	outcome.Blocks = []store.Block{store.Pack(4, []int32{2, 4, 1, 3}), store.Pack(4, []int32{3, 1, 4, 2})}
	f.commit(outcome)
	job := f.AllJobs(batch)[0]
	for _, wanted := range []string{"[[2 4 1 3] not found]", "[not found]"} {
		var got []string
		for solution, err := range f.Solutions(t.Context(), job, 0) {
			if errors.Is(err, store.ErrNotFound) {
				got = append(got, "not found")
				continue
			}
			f.Check(errors.Join(err, f.delete(batch)))
			got = append(got, fmt.Sprint([]int32(solution)))
		}
		want(t, "the stream", fmt.Sprint(got), wanted)
	}
}

func TestARoleThatMayOnlySelectTheViewsReadsThemAll(t *testing.T) {
	f := newFixture(t)
	f.submit(0, work("a", solver.GoalAll, 4, 1))
	outcome := found(f.start()[0], 2)
	outcome.Blocks = []store.Block{store.Pack(4, []int32{2, 4, 1, 3, 3, 1, 4, 2})}
	f.commit(outcome)
	// The transaction is never committed, so the role is gone with the connection.
	want(t, "what the role reads", f.SQL(`BEGIN; CREATE ROLE reader_`+f.Installation+`;
		GRANT SELECT ON results, timings, ledger, solutions TO reader_`+f.Installation+`; SET ROLE reader_`+f.Installation+`;
		SELECT concat_ws(' ', (SELECT to_jsonb(r) ->> 'checked' FROM results r), (SELECT to_jsonb(t) ->> 'n' FROM timings t),
			(SELECT count(to_jsonb(s)) FROM solutions s), (SELECT to_jsonb(l) ->> 'subtotal' FROM ledger l))`), "published 4 2 2")
}

func TestABackupDoesNotHoldUpTheTestOfWrites(t *testing.T) {
	f := newFixture(t)
	f.Hold(`LOCK write_test IN ACCESS SHARE MODE`) // as pg_dump does, for as long as it runs
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second)
	defer cancel()
	f.Check(f.TestWrite(ctx))
}

// A job without its board could never be claimed, and its batch would never end.
func TestARecountIsNotMadeOfAJobWhoseBoardIsBeingDeleted(t *testing.T) {
	f := newFixture(t)
	batch := f.submit(0, work("a", solver.GoalCount, 4, 1))
	f.commit(found(f.start()[0], 2))
	job := f.AllJobs(batch)[0]
	f.Hold(`SELECT FROM problems FOR UPDATE`) // as Delete does with the boards that it has found unused
	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	_, err := f.Recount(ctx, job, 1, pool)
	want(t, "the recount waits for the deletion", errors.Is(err, context.DeadlineExceeded), true)
}

func TestAMigrationThatWaitsForABackupHoldsNobodyUp(t *testing.T) {
	t.Parallel()
	f := storetest.OpenUnmigrated(t)
	db, err := sql.Open("pgx", f.URL)
	f.Check(err)
	defer db.Close()
	older, err := goose.NewProvider(goose.DialectPostgres, db, migrations.Files, goose.WithTableName("queens_migrations"))
	f.Check(err)
	_, err = older.UpTo(t.Context(), 4)
	f.Check(err)
	endBackup := f.Hold(`LOCK schedules IN ACCESS SHARE MODE`) // migration 5 alters this table
	migrated := make(chan error, 1)
	go func() {
		_, err := f.Migrate(t.Context())
		migrated <- err
	}()
	testenv.Eventually(t, "the migration to wait", func() bool {
		return f.SQL(`SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation'`) == "1"
	})
	want(t, "what a reader gets meanwhile", f.SQL(`SET lock_timeout = '1min'; SELECT count(*) FROM schedules`), "0")
	endBackup()
	f.Check(<-migrated)
	want(t, "the version", f.SQL(`SELECT max(version_id) FROM queens_migrations`), fmt.Sprint(store.SchemaVersion()))
}
