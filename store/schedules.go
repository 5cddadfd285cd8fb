package store

import (
	"context"
	"encoding/json"
	"fmt"
	"time"
)

// A ScheduleID identifies a recurring batch.
type ScheduleID int64

// A Schedule is a spec that is submitted again and again.
type Schedule struct {
	ID     ScheduleID      `json:"id"`
	Cron   string          `json:"cron"`
	Spec   json.RawMessage `json:"spec"`
	NextAt time.Time       `json:"next_at"`
	// LastBatch is 0 until it has fired, and Error why the last firing made no batch.
	LastBatch BatchID `json:"last_batch,omitempty"`
	Error     string  `json:"error,omitempty"`
	// SkipIfOpen makes a firing do nothing while one of the schedule's batches is open.
	SkipIfOpen bool `json:"skip_if_open"`
	// OpenBatches is how many of its batches are running or paused.
	OpenBatches int64 `json:"open_batches"`
}

// FiringKey is the key of the batch that is due at NextAt.
func (s Schedule) FiringKey() string {
	return fmt.Sprintf("schedule %d at %s", s.ID, s.NextAt.UTC().Format(time.RFC3339))
}

const (
	// scheduleColumns describe schedule s.
	scheduleColumns = `id, cron, spec, next_at, coalesce(last_batch, 0) AS last_batch, error, skip_if_open,
		(SELECT count(*) FROM batches WHERE ` + openAndScheduled + ` AND ` + scheduleOfBatch + ` = s.id::text) AS open_batches`

	// These two match the index batches_open_of_schedule. They read the key that FiringKey makes.
	scheduleOfBatch  = `split_part(key, ' ', 2)`
	openAndScheduled = `state IN ('running', 'paused') AND key LIKE 'schedule % at %'`
)

// Now reads the database's clock, which all schedulers share.
func (s *Store) Now(ctx context.Context) (time.Time, error) {
	return value[time.Time](ctx, s, "read the clock", `SELECT now()`)
}

// AddSchedule stores a recurring batch, which first fires at its NextAt, and returns it with its id.
func (s *Store) AddSchedule(ctx context.Context, schedule Schedule) (Schedule, error) {
	return one(list[Schedule](ctx, s, "add the schedule",
		`INSERT INTO schedules AS s (cron, spec, next_at, skip_if_open) VALUES ($1, $2, $3, $4) RETURNING `+scheduleColumns,
		schedule.Cron, schedule.Spec, schedule.NextAt, schedule.SkipIfOpen))
}

// RemoveSchedule ends a recurring batch. The batches that it made stay.
func (s *Store) RemoveSchedule(ctx context.Context, id ScheduleID) error {
	_, err := one(list[Schedule](ctx, s, "remove the schedule", `DELETE FROM schedules s WHERE id = $1 RETURNING `+scheduleColumns, id))
	return err
}

// Schedules lists the recurring batches.
func (s *Store) Schedules(ctx context.Context) ([]Schedule, error) {
	return list[Schedule](ctx, s, "list schedules", `SELECT `+scheduleColumns+` FROM schedules s ORDER BY id`)
}

// HasEarlierOpenBatch reports whether a schedule has an open batch, other than the one that is due at its NextAt.
func (s *Store) HasEarlierOpenBatch(ctx context.Context, schedule Schedule) (bool, error) {
	return value[bool](ctx, s, "look for the schedule's open batches", `
		SELECT EXISTS (SELECT FROM batches WHERE `+openAndScheduled+` AND `+scheduleOfBatch+` = $1::bigint::text AND key <> $2)`,
		schedule.ID, schedule.FiringKey())
}

// DueSchedules lists the recurring batches whose time has come.
func (s *Store) DueSchedules(ctx context.Context) ([]Schedule, error) {
	return list[Schedule](ctx, s, "list due schedules", `SELECT `+scheduleColumns+` FROM schedules s WHERE next_at <= now() ORDER BY next_at`)
}

// AdvanceSchedule records a firing's batch or error and the time of the next,
// unless another scheduler has done so.
func (s *Store) AdvanceSchedule(ctx context.Context, fired Schedule, nextAt time.Time) error {
	return s.exec(ctx, "advance the schedule", `UPDATE schedules SET next_at = $3, last_batch = nullif($4::bigint, 0), error = $5 WHERE id = $1 AND next_at = $2`,
		fired.ID, fired.NextAt, nextAt, fired.LastBatch, fired.Error)
}
