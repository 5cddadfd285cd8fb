-- +goose Up

SET LOCAL lock_timeout = '500ms';

-- What each worker has finished, kept as it commits. It is apart from processes, so that no heartbeat waits for a commit.
CREATE TABLE worker_totals (
    worker_id   bigint PRIMARY KEY,
    shards      bigint NOT NULL,
    cpu_seconds double precision NOT NULL
);

-- The workers of imported batches have no pool.
INSERT INTO worker_totals
SELECT s.worker_id, count(*), coalesce(sum(s.cpu_seconds), 0) FROM shards s JOIN processes w ON w.id = s.worker_id
WHERE s.state = 'done' AND s.turn IS NULL AND w.pool <> '' GROUP BY s.worker_id;
