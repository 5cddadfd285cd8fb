package queue

import (
	"context"

	"github.com/redis/go-redis/v9"
)

// asynq does not export the names of its keys. asynq_test.go checks that these still match.
const (
	queueRegistry  = "asynq:queues"
	queueKeyPrefix = "asynq:{"
)

func pendingKey(queue string) string { return queueKeyPrefix + queue + "}:pending" }

// fetchedKey recognises the command with which asynq fetches a ticket, and returns the key of the
// list that it fetches from. That command runs a script on four keys, and the list is the first.
func fetchedKey(cmd redis.Cmder) (key string, ok bool) {
	args := cmd.Args()
	if len(args) < 4 || (args[0] != "evalsha" && args[0] != "eval") || args[2] != 4 {
		return "", false
	}
	key, ok = args[3].(string)
	return key, ok
}

// DropPool removes every key of a pool's queues, with any tickets still in them. A consumer that
// is still running on the pool may create new keys. It does not use asynq's DeleteQueue, which
// refuses a queue that has a dead worker's ticket in it, and leaves the counters behind.
func (b *Broker) DropPool(ctx context.Context, pool string) error {
	const page = 1000
	pattern := b.poolPrefix(pool) + "*"
	removals := b.client.Pipeline()
	keys := b.client.Scan(ctx, 0, queueKeyPrefix+pattern, page).Iterator()
	for key := range keys.Vals(ctx) {
		removals.Unlink(ctx, key)
	}
	if err := keys.Err(); err != nil {
		return b.explain(err)
	}
	names := b.client.SScan(ctx, queueRegistry, 0, pattern, page).Iterator()
	for name := range names.Vals(ctx) {
		removals.SRem(ctx, queueRegistry, name)
	}
	if err := names.Err(); err != nil {
		return b.explain(err)
	}
	_, err := removals.Exec(ctx)
	return b.explain(err)
}
