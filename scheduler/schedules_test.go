package scheduler

import (
	"context"
	"log/slog"
	"sync"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/internal/queue"
	"github.com/nqueens-batch/queens/internal/testenv"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store/storetest"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func TestThreeSchedulersFireOnce(t *testing.T) {
	db, log := storetest.Open(t), slog.New(slog.DiscardHandler)
	broker, err := queue.Open(testenv.Redis(t), db.Installation, log)
	db.Check(err)
	defer broker.Close()
	for _, asked := range []string{`{"n": "8"}`, `{"n": "8", "methods": ["withdrawn"]}`} {
		_, err = db.AddSchedule(t.Context(), "0 3 1 1 *", []byte(asked), time.Now().AddDate(1, 0, 0))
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
