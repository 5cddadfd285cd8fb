package store

import (
	"context"
	"encoding/json"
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
}

const scheduleColumns = `id, cron, spec, next_at, coalesce(last_batch, 0) AS last_batch, error`

// Now reads the database's clock, which all schedulers share.
func (s *Store) Now(ctx context.Context) (time.Time, error) {
	return value[time.Time](ctx, s, "read the clock", `SELECT now()`)
}

// AddSchedule stores a recurring batch.
func (s *Store) AddSchedule(ctx context.Context, cron string, spec json.RawMessage, firstAt time.Time) (Schedule, error) {
	return one(list[Schedule](ctx, s, "add the schedule",
		`INSERT INTO schedules (cron, spec, next_at) VALUES ($1, $2, $3) RETURNING `+scheduleColumns, cron, spec, firstAt))
}

// RemoveSchedule ends a recurring batch. The batches that it made stay.
func (s *Store) RemoveSchedule(ctx context.Context, id ScheduleID) error {
	_, err := one(list[Schedule](ctx, s, "remove the schedule", `DELETE FROM schedules WHERE id = $1 RETURNING `+scheduleColumns, id))
	return err
}

// Schedules lists the recurring batches.
func (s *Store) Schedules(ctx context.Context) ([]Schedule, error) {
	return list[Schedule](ctx, s, "list schedules", `SELECT `+scheduleColumns+` FROM schedules ORDER BY id`)
}

// DueSchedules lists the recurring batches whose time has come.
func (s *Store) DueSchedules(ctx context.Context) ([]Schedule, error) {
	return list[Schedule](ctx, s, "list due schedules", `SELECT `+scheduleColumns+` FROM schedules WHERE next_at <= now() ORDER BY next_at`)
}

// AdvanceSchedule records a firing's batch or error and the time of the next,
// unless another scheduler has done so.
func (s *Store) AdvanceSchedule(ctx context.Context, fired Schedule, nextAt time.Time) error {
	return s.exec(ctx, "advance the schedule", `UPDATE schedules SET next_at = $3, last_batch = nullif($4::bigint, 0), error = $5 WHERE id = $1 AND next_at = $2`,
		fired.ID, fired.NextAt, nextAt, fired.LastBatch, fired.Error)
}
