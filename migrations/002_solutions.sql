-- +goose Up

-- One row for each stored solution. docs/solutions.md describes its columns.
CREATE VIEW solutions AS
SELECT k.job_id AS job, k.batch_id AS batch, p.n, k.board, k.method, k.earlier + one.place + 1 AS number,
    ARRAY(
        SELECT CASE WHEN k.width > 3 THEN get_byte(one.bytes, last - 3) << 24 ELSE 0 END
             | CASE WHEN k.width > 2 THEN get_byte(one.bytes, last - 2) << 16 ELSE 0 END
             | CASE WHEN k.width > 1 THEN get_byte(one.bytes, last - 1) << 8 ELSE 0 END
             | get_byte(one.bytes, last)
        FROM generate_series(k.width - 1, p.n * k.width - 1, k.width) last ORDER BY last
    ) AS columns
FROM (
    SELECT j.batch_id, j.id AS job_id, j.problem_id, nullif(j.board, '') AS board, j.method, b.boards, b.width, b.packed,
        -- A condition on any column of the partition is applied before the window.
        sum(b.boards) OVER (PARTITION BY j.id, j.batch_id, nullif(j.board, ''), j.method ORDER BY s.first_unit, b.number) - b.boards AS earlier
    FROM solution_blocks b
    JOIN shards s ON s.job_id = b.job_id AND s.number = b.shard
    JOIN jobs j ON j.id = b.job_id
) k
JOIN problems p ON p.id = k.problem_id,
LATERAL (
    -- OFFSET 0 fetches each solution's bytes once, not once for each of its rows.
    SELECT place, substring(k.packed FROM place * p.n * k.width + 1 FOR p.n * k.width) AS bytes
    FROM generate_series(0, k.boards - 1) place OFFSET 0
) one;
