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

CREATE OR REPLACE VIEW timings AS
SELECT j.id AS job, j.batch_id AS batch, b.label, j.finished_at,
       j.problem_id AS problem, p.n, nullif(j.board, '') AS board, j.method, j.goal, j.repeat,
       j.seed, j.solution_limit, j.first_unit, j.last_unit,
       j.state = 'timeout' AS timed_out, j.timeout_seconds,
       CASE WHEN j.state = 'done' THEN j.cpu_seconds END AS cpu_seconds,
       CASE WHEN j.state = 'done' THEN j.wall_seconds END AS wall_seconds,
       CASE WHEN j.state = 'done' THEN j.phases END AS phases,
       j.loops, j.shards, j.beside,
       w.host, e.cpu, e.cores, e.os, j.kernel, e.build, e.go_version, j.repeats,
       CASE WHEN j.id = ANY (ARRAY(SELECT id FROM refuted_jobs)) THEN 'disputed' ELSE coalesce(c.verdict, 'unchecked') END AS checked
FROM jobs j
JOIN batches b ON b.id = j.batch_id
JOIN problems p ON p.id = j.problem_id
LEFT JOIN processes w ON w.id = j.worker_id
LEFT JOIN environments e ON e.id = j.environment_id
-- OFFSET keeps the planner from checking a problem again for each of its jobs.
LEFT JOIN (SELECT * FROM checked_answers OFFSET 0) c
    ON (c.problem_id, c.method, c.goal, c.solutions, c.digest) = (j.problem_id, j.method, j.goal, j.solutions, j.digest)
WHERE j.state IN ('done', 'timeout') AND NOT j.mixed AND j.recount_of IS NULL;

CREATE VIEW ledger AS
SELECT j.id AS job, j.batch_id AS batch, p.n, nullif(j.board, '') AS board, j.method, j.goal, j.recount_of,
       s.number AS shard, s.first_unit, s.last_unit, done.subtotal, done.cpu_seconds,
       coalesce(w.name, w.host) AS worker, e.cpu, nullif(done.kernel, '') AS kernel, e.build,
       (SELECT count(*) FROM jobs r JOIN shards again ON again.job_id = r.id
        WHERE r.recount_of = j.id AND again.recounts = s.number AND again.subtotal = done.subtotal) AS confirmed
FROM shards s
JOIN jobs j ON j.id = s.job_id
JOIN problems p ON p.id = j.problem_id
LEFT JOIN LATERAL (SELECT s.subtotal, s.cpu_seconds, s.kernel, s.worker_id WHERE s.state = 'done') done ON true
LEFT JOIN processes w ON w.id = done.worker_id
LEFT JOIN environments e ON e.id = w.environment_id
WHERE s.turn IS NULL;
CREATE INDEX shards_recounting ON shards (job_id, recounts) WHERE recounts IS NOT NULL;
