-- +goose Up

SET LOCAL lock_timeout = '500ms';

-- An older worker would not keep these columns.
UPDATE installation SET oldest_compatible = 8;

ALTER TABLE jobs
    -- Whether its shards ran on more than one host. It is then credited to none.
    ADD COLUMN several_hosts boolean NOT NULL DEFAULT false,
    -- Whether it keeps its solutions though it is not a first repeat. A program may answer differently each time.
    ADD COLUMN keeps_own_solutions boolean NOT NULL DEFAULT false,
    -- Whether a short solve was timed with an untrained branch predictor. Earlier ones were timed cold or looped.
    ADD COLUMN untrained boolean NOT NULL DEFAULT false;

UPDATE jobs SET several_hosts = true WHERE id IN (
    SELECT s.job_id FROM shards s JOIN processes w ON w.id = s.worker_id
    WHERE s.state = 'done' AND s.turn IS NULL GROUP BY s.job_id HAVING min(w.host) <> max(w.host));

CREATE OR REPLACE VIEW checked_answers AS
SELECT p.id AS problem_id, checked.* FROM problems p, LATERAL (
    -- This goes through the index from one distinct answer to the next, so equal answers cost nothing.
    WITH RECURSIVE distinct_answer AS (
        (SELECT j.method, j.goal, j.solutions, j.digest, j.program_build IS NOT NULL AS of_program FROM jobs j
         WHERE j.problem_id = p.id AND j.solutions IS NOT NULL
         ORDER BY 1, 2, 3, 4 LIMIT 1)
        UNION ALL
        SELECT next.* FROM distinct_answer a, LATERAL (
            SELECT j.method, j.goal, j.solutions, j.digest, j.program_build IS NOT NULL FROM jobs j
            WHERE j.problem_id = p.id AND j.solutions IS NOT NULL
              AND (j.method, j.goal, j.solutions, j.digest) > (a.method, a.goal, a.solutions, a.digest)
            ORDER BY 1, 2, 3, 4 LIMIT 1) next
    ), answer AS (
        -- An empty board from N = 4 has solutions. They come in mirrored pairs, and are fewer than its permutations.
        SELECT a.*, CASE WHEN p.empty AND p.n >= 4 AND (a.solutions = 0 OR a.goal <> 'first'
                AND (a.solutions % 2 = 1 OR a.solutions >= factorial(least(p.n, 1000)))) THEN false
            ELSE counts_agree(a.goal, a.solutions, 'count', p.published) END AS as_published
        FROM distinct_answer a
    )
    SELECT a.method, a.goal, a.solutions, a.digest, CASE
        WHEN NOT a.as_published THEN 'disputed'
        -- An answer that differs from the published count does not make the others disputed.
        -- Nor does a user's own program make a built-in method's answer disputed.
        WHEN EXISTS (
            SELECT FROM answer b WHERE b.as_published IS NOT false AND (a.of_program OR NOT b.of_program)
            AND (NOT counts_agree(a.goal, a.solutions, b.goal, b.solutions)
                 OR (a.goal = 'all' AND b.goal = 'all' AND a.digest <> b.digest))) THEN 'disputed'
        WHEN a.as_published THEN 'published'
        WHEN EXISTS (
            SELECT FROM answer b WHERE b.method <> a.method AND counts_agree(a.goal, a.solutions, b.goal, b.solutions)
            AND (a.goal = 'first' OR b.goal <> 'first' OR b.solutions = 0)) THEN 'agreed'
        ELSE 'unchecked' END AS verdict
    FROM answer a
) checked;

CREATE OR REPLACE VIEW timings AS
SELECT j.id AS job, j.batch_id AS batch, b.label, j.finished_at,
       j.problem_id AS problem, p.n, nullif(j.board, '') AS board, j.method, j.goal, j.repeat,
       j.seed, j.solution_limit, j.first_unit, j.last_unit,
       j.state = 'timeout' AS timed_out, j.timeout_seconds,
       CASE WHEN j.state = 'done' THEN j.cpu_seconds END AS cpu_seconds,
       CASE WHEN j.state = 'done' THEN j.wall_seconds END AS wall_seconds,
       CASE WHEN j.state = 'done' THEN j.phases END AS phases,
       j.loops, j.shards, j.beside,
       CASE WHEN NOT j.several_hosts THEN w.host END AS host, e.cpu, e.cores, e.os, j.kernel, coalesce(j.program_build, e.build) AS build,
       CASE WHEN j.program_build IS NULL THEN e.go_version END AS go_version, j.repeats,
       CASE WHEN j.id = ANY (ARRAY(SELECT id FROM refuted_jobs)) THEN 'disputed' ELSE coalesce(c.verdict, 'unchecked') END AS checked,
       j.program_build IS NOT NULL AS program, j.untrained
FROM jobs j
JOIN batches b ON b.id = j.batch_id
JOIN problems p ON p.id = j.problem_id
LEFT JOIN processes w ON w.id = j.worker_id
LEFT JOIN environments e ON e.id = j.environment_id
-- OFFSET keeps the planner from checking a problem again for each of its jobs.
LEFT JOIN (SELECT * FROM checked_answers OFFSET 0) c
    ON (c.problem_id, c.method, c.goal, c.solutions, c.digest) = (j.problem_id, j.method, j.goal, j.solutions, j.digest)
WHERE j.state IN ('done', 'timeout') AND NOT j.mixed AND j.recount_of IS NULL;

-- The names of a large class's programs do not fit in an index's row, so it holds their hash.
DROP INDEX batches_in_dispatch_order;
CREATE INDEX batches_in_dispatch_order ON batches (pool, hash_array_extended(coalesce(open_methods, methods), 0), (-priority), usage_rank, id)
    WHERE state = 'running';
