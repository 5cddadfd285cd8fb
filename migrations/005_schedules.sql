-- +goose Up

SET LOCAL lock_timeout = '500ms';

-- Whether a firing makes no batch while one of the schedule's batches is open.
ALTER TABLE schedules ADD skip_if_open boolean NOT NULL DEFAULT false;

-- A schedule's batches have the keys 'schedule ID at TIME'. This finds the open ones by that ID.
CREATE INDEX batches_open_of_schedule ON batches (split_part(key, ' ', 2))
    WHERE state IN ('running', 'paused') AND key LIKE 'schedule % at %';
