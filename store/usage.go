package store

import "strconv"

// UsageMemorySeconds is how fast a batch's use of slots is forgotten: after this long it counts for 1/e of
// what it did. No one shard counts for more seconds than this. The column batches.usage_rank assumes this value.
const UsageMemorySeconds = 60

var (
	usageMemory = strconv.Itoa(UsageMemorySeconds)
	// decay is the factor by which batch b's usage has shrunk since b.recent_at. The bound keeps exp from reporting an underflow.
	decay = `exp(-least(greatest(date_part('epoch', now() - b.recent_at), 0) / ` + usageMemory + `, 50))`
	// usage is the slot time that batch b has lately used. It is worked out from the rank, so that both give the same order.
	usage = `exp(greatest(b.usage_rank / 1000::float8 - date_part('epoch', now() - timestamptz '2000-01-01 00:00+00') / ` + usageMemory + `, -50))`
)

// startingUsage is the usage with which a batch joins a pool: that of the busiest
// batch of its priority there, so that it shares the slots and does not take them all.
func startingUsage(pool, priority string) string {
	return `coalesce((SELECT ` + usage + ` FROM batches b WHERE b.state = 'running' AND b.pool = ` + pool + ` AND b.priority = ` + priority + `
		ORDER BY b.usage_rank DESC LIMIT 1), 0)`
}
