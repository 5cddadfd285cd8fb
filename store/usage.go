package store

import "strconv"

// UsageMemorySeconds is how fast a batch's use of slots is forgotten: after
// this long it counts for 1/e of what it did. No one shard counts for more seconds than this.
const UsageMemorySeconds = 60

var (
	usageMemory = strconv.Itoa(UsageMemorySeconds)
	// decay is the factor by which batch b's usage has shrunk since b.recent_at. The bound keeps exp from reporting an underflow.
	decay = `exp(-least(greatest(extract(epoch FROM now() - b.recent_at)::float8, 0) / ` + usageMemory + `, 50))`
)

// startingUsage is the usage with which a batch joins a pool: that of the
// busiest batch there, so that it shares the slots and does not take them all.
func startingUsage(pool string) string {
	return `(SELECT coalesce(max(b.recent_seconds * ` + decay + `), 0)
		FROM batches b WHERE b.state = 'running' AND b.pool = ` + pool + `)`
}
