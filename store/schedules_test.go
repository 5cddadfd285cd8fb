package store_test

import (
	"slices"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/store/storetest"
)

func TestSchedulesCountTheirOwnOpenBatches(t *testing.T) {
	t.Parallel()
	db := storetest.Open(t)
	db.SQL(`
		INSERT INTO schedules (id, cron, spec, next_at) OVERRIDING SYSTEM VALUE
		SELECT id, '@daily', '{}', now() FROM unnest('{1, 2, 11}'::int[]) id;
		INSERT INTO batches (key, state, label, priority, methods, min_n, max_n, exclusive, jobs, shards, cost)
		SELECT key, state, '', 0, '{}', 8, 8, false, 1, 1, 1 FROM (VALUES
			('schedule 1 at 2020-01-01T00:00:00Z', 'running'), ('schedule 1 at 2020-01-02T00:00:00Z', 'paused'),
			('schedule 11 at 2020-01-01T00:00:00Z', 'running'), ('schedule 2 at 2020-01-01T00:00:00Z', 'done'),
			('try 2 at home', 'running'), ('schedule two at noon', 'running'), (NULL, 'running')) AS batch (key, state)`)
	schedules, err := db.Schedules(t.Context())
	db.Check(err)
	var counts []int64
	for _, schedule := range schedules {
		counts = append(counts, schedule.OpenBatches)
		schedule.NextAt = time.Now()
		open, err := db.HasEarlierOpenBatch(t.Context(), schedule)
		if err != nil || open != (schedule.OpenBatches > 0) {
			t.Errorf("schedule %d has an earlier open batch: %t (%v)", schedule.ID, open, err)
		}
	}
	if want := []int64{2, 0, 1}; !slices.Equal(counts, want) {
		t.Errorf("the schedules have %v open batches, want %v", counts, want)
	}
}
