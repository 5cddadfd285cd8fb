package store

// UsageMemorySeconds is how fast a batch's use of slots is forgotten: after
// this long it weighs 1/e of what it did. No shard is charged for more.
const UsageMemorySeconds = 60

// usageMemory is UsageMemorySeconds for SQL.
const usageMemory = "60"

// fading is the weight today of what batch b had used at b.recent_at. The
// bound keeps exp from reporting an underflow.
const fading = `exp(-least(greatest(extract(epoch FROM now() - b.recent_at)::float8, 0) / ` + usageMemory + `, 50))`

// levelWithPeers is the usage with which a batch joins a pool: that of the
// busiest batch there, so that it shares the slots and does not take them all.
func levelWithPeers(pool string) string {
	return `(SELECT coalesce(max(b.recent_seconds * ` + fading + `), 0)
		FROM batches b WHERE b.state = 'running' AND b.pool = ` + pool + `)`
}
