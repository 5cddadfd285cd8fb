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

func TestNextFiring(t *testing.T) {
	now := time.Date(2026, 7, 1, 12, 0, 0, 0, time.FixedZone("far east", 13*3600))
	for expression, want := range map[string]string{
		"0 3 * * *":                      "2026-07-01T03:00:00Z",
		"CRON_TZ=Europe/Oslo 30 6 * * *": "2026-07-01T04:30:00Z",
		"@every 6h":                      "2026-07-01T05:00:00Z",
	} {
		if next, err := NextFiring(expression, now); err != nil || next.UTC().Format(time.RFC3339) != want {
			t.Errorf("%q next fires at %v (%v), want %s", expression, next, err, want)
		}
	}
}
