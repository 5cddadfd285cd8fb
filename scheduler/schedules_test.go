package scheduler

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/internal/queue"
	"github.com/nqueens-batch/queens/internal/testenv"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
	"github.com/nqueens-batch/queens/store/storetest"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func TestThreeSchedulersFireOnce(t *testing.T) {
	db, log := storetest.Open(t), slog.New(slog.DiscardHandler)
	broker, err := queue.Open(testenv.Redis(t), db.Installation, log)
	db.Check(err)
	defer broker.Close()
	for _, asked := range []string{`{"n": "8"}`, `{"n": "8", "methods": ["withdrawn!"]}`} {
		_, err = db.AddSchedule(t.Context(), store.Schedule{Cron: "0 3 1 1 *", Spec: []byte(asked), NextAt: time.Now().AddDate(1, 0, 0)})
		db.Check(err)
	}

	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	for range 3 {
		running.Go(func() {
			config := Config{Store: db.Store, Broker: broker, Methods: solver.Methods(), Lease: time.Minute, Log: log}
			if err := New(config).Run(ctx); err != nil && ctx.Err() == nil {
				t.Error(err)
			}
		})
	}
	// Day 1 comes round again, as it would if a scheduler died between submitting and advancing.
	for _, day := range []string{"1", "2", "3", "1"} {
		db.SQL(`UPDATE schedules SET next_at = '2020-01-0` + day + ` 03:00Z'`)
		testenv.Eventually(t, "the schedules to advance", func() bool { return db.SQL(`SELECT bool_and(next_at > now()) FROM schedules`) == "t" })
	}
	stop()
	running.Wait()

	if batches := db.SQL(`SELECT count(*) FROM batches`); batches != "3" {
		t.Errorf("three firings made %s batches", batches)
	}
	if noted := db.SQL(`SELECT error LIKE '%withdrawn%' FROM schedules WHERE id = 2`); noted != "t" {
		t.Error("the schedule that cannot be planned does not say why")
	}
}

// startFiring fires the database's schedules until the test ends.
func startFiring(t *testing.T, db storetest.DB, lease time.Duration) {
	t.Helper()
	s := New(Config{Store: db.Store, Methods: solver.Methods(), Lease: lease, Log: slog.New(slog.DiscardHandler)})
	var firing sync.WaitGroup
	firing.Go(func() { s.fireSchedules(t.Context()) })
	t.Cleanup(firing.Wait)
}

func TestAFiringIsSkippedWhileABatchIsOpen(t *testing.T) {
	t.Parallel()
	db := storetest.Open(t)
	_, err := db.AddSchedule(t.Context(), store.Schedule{Cron: "@yearly", Spec: []byte(`{"n": "8"}`), NextAt: time.Now().AddDate(1, 0, 0), SkipIfOpen: true})
	db.Check(err)
	startFiring(t, db, time.Minute)
	fire := func(day int, why, wantBatchesAndLast string) {
		t.Helper()
		db.SQL(fmt.Sprintf(`UPDATE schedules SET next_at = '2020-01-%02d 03:00Z'`, day))
		testenv.Eventually(t, "the schedule to advance", func() bool { return db.SQL(`SELECT next_at > now() FROM schedules`) == "t" })
		if got := db.SQL(`SELECT concat((SELECT count(*) FROM batches), ' ', last_batch) FROM schedules`); got != wantBatchesAndLast {
			t.Fatalf("%s, the number of batches and the last batch are %q, want %q", why, got, wantBatchesAndLast)
		}
	}
	fire(1, "at first", "1 1")
	db.SQL(`UPDATE schedules SET last_batch = NULL`)
	fire(1, "after a scheduler died between submitting and advancing", "1 1")
	fire(2, "with a running batch", "1 1")
	db.Check(db.Pause(t.Context(), 1))
	fire(3, "with a paused batch", "1 1")
	db.Check(db.Cancel(t.Context(), 1))
	fire(4, "with no open batch", "2 2")
}

func TestFiringOutlastsAStatementThatIsNeverAnswered(t *testing.T) {
	t.Parallel()
	for i, statement := range []string{"list", "submit", "advance"} {
		t.Run(statement, func(t *testing.T) {
			t.Parallel()
			db := storetest.Open(t)
			_, err := db.AddSchedule(t.Context(), store.Schedule{Cron: "@yearly", Spec: []byte(`{"n": "8"}`), NextAt: time.Now().AddDate(0, 0, -1)})
			db.Check(err)
			// Each of the three statements calls stall once, and one of those calls sleeps.
			db.SQL(fmt.Sprintf(`
				CREATE SEQUENCE calls;
				CREATE FUNCTION stall() RETURNS boolean LANGUAGE sql
					AS 'SELECT CASE WHEN nextval(''calls'') = %d THEN pg_sleep(3600) IS NULL ELSE true END';
				ALTER TABLE batches ADD stalled boolean DEFAULT stall();
				ALTER TABLE schedules RENAME TO stored_schedules;
				CREATE VIEW schedules AS SELECT * FROM stored_schedules WHERE stall()`, i+1))
			startFiring(t, db, time.Second)
			testenv.Eventually(t, "the schedule to fire", func() bool {
				return db.SQL(`SELECT next_at > now() AND last_batch IS NOT NULL FROM stored_schedules`) == "t"
			})
			if batches := db.SQL(`SELECT count(*) FROM batches`); batches != "1" {
				t.Errorf("one firing made %s batches", batches)
			}
		})
	}
}
