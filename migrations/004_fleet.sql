-- +goose Up

SET LOCAL lock_timeout = '500ms';

-- Older workers would write without presenting a token, so they must upgrade.
UPDATE installation SET oldest_compatible = 4;

-- After a failover or a restore, ids and dispatch numbers are given out a second time.
-- These random tokens never are. One names a process, and the other a shard's latest claim.
ALTER TABLE processes ADD COLUMN token text;

ALTER TABLE batches
    -- Those of its methods that still have an open job. NULL means all of them.
    ADD COLUMN open_methods text[],
    -- All usage shrinks at one rate, by 1/e a minute, so the order of the batches by usage changes only
    -- when a row does. This is that order: 1000 times the logarithm of the usage as of the year 2000.
    ADD COLUMN usage_rank bigint GENERATED ALWAYS AS (
        CASE WHEN recent_seconds < 1e-6 THEN 0
             ELSE round(1000 * (ln(recent_seconds) + date_part('epoch', recent_at - timestamptz '2000-01-01 00:00+00') / 60)) END) STORED;
DROP INDEX batches_running;
CREATE INDEX batches_by_usage ON batches (pool, priority, usage_rank) WHERE state = 'running';
CREATE INDEX batches_in_dispatch_order ON batches (pool, coalesce(open_methods, methods), (-priority), usage_rank, id)
    WHERE state = 'running';

ALTER TABLE shards ADD COLUMN token text;

-- It never holds a row. Writing to it shows whether Postgres can take new data.
CREATE TABLE write_test ();

-- Each distinct complete answer to a problem, and how it compares with the published count and the
-- other answers. That is worked out on reading, so two answers that commit together are still compared.
-- It is a view because a function would read the tables with its caller's rights, not its owner's.
CREATE VIEW checked_answers AS
SELECT p.id AS problem_id, checked.* FROM problems p, LATERAL (
    -- This goes through the index from one distinct answer to the next, so equal answers cost nothing.
    WITH RECURSIVE distinct_answer AS (
        (SELECT j.method, j.goal, j.solutions, j.digest FROM jobs j
         WHERE j.problem_id = p.id AND j.solutions IS NOT NULL
         ORDER BY 1, 2, 3, 4 LIMIT 1)
        UNION ALL
        SELECT next.* FROM distinct_answer a, LATERAL (
            SELECT j.method, j.goal, j.solutions, j.digest FROM jobs j
            WHERE j.problem_id = p.id AND j.solutions IS NOT NULL
              AND (j.method, j.goal, j.solutions, j.digest) > (a.method, a.goal, a.solutions, a.digest)
            ORDER BY 1, 2, 3, 4 LIMIT 1) next
    ), answer AS (
        SELECT a.*, counts_agree(a.goal, a.solutions, 'count', p.published) AS as_published FROM distinct_answer a
    )
    SELECT a.method, a.goal, a.solutions, a.digest, CASE
        WHEN NOT a.as_published THEN 'disputed'
        -- An answer that differs from the published count does not make the others disputed.
        WHEN EXISTS (
            SELECT FROM answer b WHERE b.as_published IS NOT false
            AND (NOT counts_agree(a.goal, a.solutions, b.goal, b.solutions)
                 OR (a.goal = 'all' AND b.goal = 'all' AND a.digest <> b.digest))) THEN 'disputed'
        WHEN a.as_published THEN 'published'
        WHEN EXISTS (
            SELECT FROM answer b WHERE b.method <> a.method
            AND (a.goal = 'first' OR b.goal <> 'first' OR b.solutions = 0)) THEN 'agreed'
        ELSE 'unchecked' END AS verdict
    FROM answer a
) checked;

-- The jobs that are disputed whatever the other answers say: a job and a recount that differ, and a
-- count that does not fit its symmetric solutions. There are hardly ever any, so the index is tiny.
CREATE INDEX jobs_refuted ON jobs (id)
    WHERE mismatches > 0 OR (state = 'done' AND turn_shards_left IS NOT NULL AND unique_solutions IS NULL);
CREATE VIEW refuted_jobs AS
SELECT refuted.id FROM jobs j, LATERAL (VALUES (j.id), (j.recount_of)) refuted (id)
WHERE (j.mismatches > 0 OR (j.state = 'done' AND j.turn_shards_left IS NOT NULL AND j.unique_solutions IS NULL))
    AND refuted.id IS NOT NULL;

-- Cancelling a large batch does not rewrite all its jobs: an open job of a cancelled batch counts as cancelled.
CREATE OR REPLACE VIEW results AS
SELECT j.id AS job, j.batch_id AS batch, b.label, b.created_at AS submitted_at,
       j.problem_id AS problem, p.n, nullif(j.board, '') AS board, j.method, j.goal, j.repeat,
       j.seed, j.solution_limit, j.first_unit, j.last_unit,
       CASE WHEN j.state = 'open' AND b.state = 'cancelled' THEN 'cancelled' ELSE j.state END AS state,
       nullif(j.cause, '') AS cause, j.solutions,
       CASE WHEN j.solutions IS NULL AND j.shards_done > 0 THEN j.subtotal END AS subtotal,
       j.unique_solutions,
       CASE WHEN j.id = ANY (ARRAY(SELECT id FROM refuted_jobs)) THEN 'disputed' ELSE coalesce(c.verdict, 'unchecked') END AS checked,
       j.examined, j.recount_of, j.finished_at
FROM jobs j
JOIN batches b ON b.id = j.batch_id
JOIN problems p ON p.id = j.problem_id
-- OFFSET keeps the planner from checking a problem again for each of its jobs.
LEFT JOIN (SELECT * FROM checked_answers OFFSET 0) c
    ON (c.problem_id, c.method, c.goal, c.solutions, c.digest) = (j.problem_id, j.method, j.goal, j.solutions, j.digest);

DROP FUNCTION refuted, checked_answers_to, answers_to;
