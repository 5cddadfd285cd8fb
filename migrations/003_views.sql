-- +goose Up

-- Both hold only jobs that have ended, so a job enters each at most once and a
-- shard's commit touches neither. With jobs_answers, the first covers them all.
CREATE INDEX jobs_unanswered ON jobs (problem_id, method) WHERE solutions IS NULL AND state <> 'open';
CREATE INDEX jobs_of_environment ON jobs (environment_id) WHERE state <> 'open';

-- These views are a promise to users (docs/sql.md): columns may be added at the
-- end, but none is renamed, retyped or dropped.

CREATE VIEW results AS
SELECT j.id AS job, j.batch_id AS batch, b.label, b.created_at AS submitted_at,
       j.problem_id AS problem, p.n, nullif(j.board, '') AS board, j.method, j.goal, j.repeat,
       j.seed, j.solution_limit, j.first_unit, j.last_unit,
       j.state, nullif(j.cause, '') AS cause, j.solutions,
       CASE WHEN j.solutions IS NULL AND j.shards_done > 0 THEN j.subtotal END AS subtotal,
       j.unique_solutions, CASE WHEN refuted(j) THEN 'disputed' ELSE coalesce(c.verdict, 'unchecked') END AS checked,
       j.examined, j.recount_of, j.finished_at
FROM jobs j
JOIN batches b ON b.id = j.batch_id
JOIN problems p ON p.id = j.problem_id
-- OFFSET keeps the planner from checking a problem anew for each of its jobs.
LEFT JOIN (SELECT q.id AS problem_id, a.* FROM problems q, checked_answers_to(q.id) a OFFSET 0) c
    ON (c.problem_id, c.method, c.goal, c.solutions, c.digest) = (j.problem_id, j.method, j.goal, j.solutions, j.digest);

CREATE VIEW timings AS
SELECT j.id AS job, j.batch_id AS batch, b.label, j.finished_at,
       j.problem_id AS problem, p.n, nullif(j.board, '') AS board, j.method, j.goal, j.repeat,
       j.seed, j.solution_limit, j.first_unit, j.last_unit,
       j.state = 'timeout' AS timed_out, j.timeout_seconds,
       CASE WHEN j.state = 'done' THEN j.cpu_seconds END AS cpu_seconds,
       CASE WHEN j.state = 'done' THEN j.wall_seconds END AS wall_seconds,
       CASE WHEN j.state = 'done' THEN j.phases END AS phases,
       j.loops, j.shards, j.beside,
       w.host, e.cpu, e.cores, e.os, j.kernel, e.build, e.go_version, j.repeats
FROM jobs j
JOIN batches b ON b.id = j.batch_id
JOIN problems p ON p.id = j.problem_id
LEFT JOIN processes w ON w.id = j.worker_id
LEFT JOIN environments e ON e.id = j.environment_id
WHERE j.state IN ('done', 'timeout') AND NOT j.mixed AND j.recount_of IS NULL;
