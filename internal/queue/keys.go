package queue

import (
	"context"

	"github.com/redis/go-redis/v9"
)

// asynq does not export the names of its keys. This package's tests fail if
// these no longer match.
const (
	queueRegistry  = "asynq:queues"
	queueKeyPrefix = "asynq:{"
)

func pendingKey(queue string) string { return queueKeyPrefix + queue + "}:pending" }

// fetchedKey returns the pending list from which cmd takes a task, if it is
// asynq's fetch: a script on four keys of which that list is the first.
func fetchedKey(cmd redis.Cmder) (key string, ok bool) {
	args := cmd.Args()
	if len(args) < 4 || (args[0] != "evalsha" && args[0] != "eval") || args[2] != 4 {
		return "", false
	}
	key, ok = args[3].(string)
	return key, ok
}

// DropPool removes every key of the routes' pools, with any tasks still in them.
// A consumer that still works on those routes may leave new ones.
func (b *Broker) DropPool(ctx context.Context, routes []Route) error {
	pools := map[string]bool{}
	for _, route := range routes {
		pools[route.Pool] = true
	}
	for pool := range pools {
		if err := b.dropQueues(ctx, b.poolPrefix(pool)+"*"); err != nil {
			return b.explain(err)
		}
	}
	return nil
}

// dropQueues does without asynq's own DeleteQueue, which refuses a queue with a
// dead worker's task in it and leaves the counters behind.
func (b *Broker) dropQueues(ctx context.Context, pattern string) error {
	const page = 1000
	removals := b.client.Pipeline()
	keys := b.client.Scan(ctx, 0, queueKeyPrefix+pattern, page).Iterator()
	for key := range keys.Vals(ctx) {
		removals.Unlink(ctx, key)
	}
	if err := keys.Err(); err != nil {
		return err
	}
	names := b.client.SScan(ctx, queueRegistry, 0, pattern, page).Iterator()
	for name := range names.Vals(ctx) {
		removals.SRem(ctx, queueRegistry, name)
	}
	if err := names.Err(); err != nil {
		return err
	}
	_, err := removals.Exec(ctx)
	return err
}
