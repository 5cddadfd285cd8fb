-- +goose Up

SET LOCAL lock_timeout = '500ms';

ALTER TABLE batches
    -- An imported batch's installation, and its id there. With created_at they identify it everywhere.
    ADD COLUMN origin_installation text,
    ADD COLUMN origin_batch bigint,
    ADD CONSTRAINT imported_batches_never_run CHECK (origin_installation IS NULL OR state NOT IN ('running', 'paused')),
    -- Whether a scheduler has logged the batch's end. Those that ended before this migration need no line.
    ADD COLUMN end_logged boolean NOT NULL DEFAULT true;
ALTER TABLE batches ALTER end_logged SET DEFAULT false;
UPDATE batches SET end_logged = false WHERE state IN ('running', 'paused');
CREATE UNIQUE INDEX batches_imported ON batches (origin_installation, origin_batch, created_at) WHERE origin_installation IS NOT NULL;
CREATE INDEX batches_to_log ON batches (id) WHERE NOT end_logged AND shared_pool IS NOT NULL AND state NOT IN ('running', 'paused');

-- What its owner calls a worker, or NULL to use its host's name.
ALTER TABLE processes ADD COLUMN name text;

-- How often a worker has started the shard. It is NULL if none has, or only workers that did not count.
ALTER TABLE shards ADD COLUMN attempts integer;

CREATE INDEX shards_recounting ON shards (job_id, recounts) WHERE recounts IS NOT NULL;
