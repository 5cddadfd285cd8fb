package store

import (
	"context"
	"time"
)

// Finished sums up the shards that a worker has finished, also in batches that were deleted since.
type Finished struct {
	Shards     int64   `json:"shards_done"`
	CPUSeconds float64 `json:"cpu_seconds"`
}

// A StoppedWorker sums up the workers of one name and host that have exited or fallen silent.
type StoppedWorker struct {
	// Name is the host's, if they were given none.
	Name string `json:"name"`
	Host string `json:"host"`
	Finished
	SeenAt time.Time `json:"seen_at"`
}

// StoppedWorkers lists the latest to stop, of those that finished a shard.
func (s *Store) StoppedWorkers(ctx context.Context, most int) ([]StoppedWorker, error) {
	return list[StoppedWorker](ctx, s, "list the stopped workers", `
		SELECT coalesce(p.name, p.host) AS name, p.host, sum(t.shards) AS shards, sum(t.cpu_seconds) AS cpu_seconds, max(p.seen_at) AS seen_at
		FROM processes p JOIN worker_totals t ON t.worker_id = p.id
		WHERE NOT (`+alive+`) GROUP BY 1, 2 ORDER BY seen_at DESC LIMIT $1`, most)
}
