package queue

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/hibiken/asynq"
)

const (
	// asynqIdleSleep is how long asynq sleeps when it has found every queue empty. It is almost
	// nothing, because the fetchHook does the waiting.
	asynqIdleSleep = 50 * time.Microsecond

	// shutdownTimeout is how long Shutdown lets handlers run before it puts their tickets back.
	shutdownTimeout = time.Second

	// archiveInterval equals the interval at which asynq archives the tickets of dead workers.
	archiveInterval = time.Minute
)

// A Consumer hands the tickets of some routes to a function.
type Consumer struct {
	// Only the first call of each does the work. Later calls wait for it.
	stop, shutdown func()
}

// Consume calls handle for each ticket on the routes, up to concurrency at once, and keeps going
// through any outage of Redis. A ticket is deleted when handle returns.
//
// After 30 s without Redis, asynq stops counting the calls that are still running, and starts more.
// A caller that needs a strict limit must enforce its own.
func (b *Broker) Consume(routes []Route, concurrency int, handle func(Ticket)) (*Consumer, error) {
	if len(routes) == 0 || concurrency < 1 {
		return nil, errors.New("a consumer needs at least one route and one slot")
	}
	queues := map[string]int{}
	for _, route := range routes {
		queues[b.queueName(route)] = 1
	}

	client := b.endpoint.newClient()
	running, stop := context.WithCancel(context.Background())
	hook := &fetchHook{
		client:     client,
		running:    running,
		report:     func(err error) { b.warn(b.explain(err)) },
		empty:      make([]bool, len(queues)),
		lastTicket: time.Now(),
	}
	for queue := range queues {
		hook.keys = append(hook.keys, pendingKey(queue))
	}
	client.AddHook(hook)

	server := asynq.NewServerFromRedisClient(client, asynq.Config{
		Queues:            queues,
		Concurrency:       concurrency,
		TaskCheckInterval: asynqIdleSleep,
		ShutdownTimeout:   shutdownTimeout,
		LogLevel:          asynq.FatalLevel, // see silenceDriver
	})
	if err := server.Start(b.handler(handle)); err != nil {
		stop()
		return nil, errors.Join(err, client.Close())
	}
	var emptying sync.WaitGroup
	emptying.Go(func() { emptyArchives(running, asynq.NewInspectorFromRedisClient(client), queues) })

	c := &Consumer{}
	c.stop = sync.OnceFunc(func() {
		stop()
		server.Stop()
	})
	c.shutdown = sync.OnceFunc(func() {
		c.stop()
		server.Shutdown()
		emptying.Wait()
		_ = client.Close() // This must be last: asynq panics if its client is closed while it runs.
	})
	return c, nil
}

// Stop ends the fetching of tickets, and waits for that until ctx ends. A ticket
// already fetched may still reach the handler afterwards.
func (c *Consumer) Stop(ctx context.Context) { await(ctx, c.stop) }

// Shutdown stops the consumer and closes its connections. If ctx ends first, Shutdown returns and
// that continues in the background.
func (c *Consumer) Shutdown(ctx context.Context) { await(ctx, c.shutdown) }

func (b *Broker) handler(handle func(Ticket)) asynq.HandlerFunc {
	return func(_ context.Context, task *asynq.Task) error {
		ticket, err := decodeTicket(task.Payload())
		if err != nil {
			b.warn(fmt.Errorf("dropped a ticket that cannot be read: %w", err))
			return asynq.RevokeTask
		}
		handle(ticket)
		return nil
	}
}

// emptyArchives regularly deletes what asynq archives. Those are the tickets of dead workers, whose
// shards the scheduler has already dispatched again.
func emptyArchives(ctx context.Context, inspector *asynq.Inspector, queues map[string]int) {
	for pause := time.Duration(0); sleep(ctx, pause); pause = archiveInterval {
		for queue := range queues {
			if ctx.Err() == nil {
				// Errors are ignored: an unused queue always gives one, and the next round tries again.
				_, _ = inspector.DeleteAllArchivedTasks(queue)
			}
		}
	}
}

// await runs work in the background, and returns when it is done or ctx ends.
func await(ctx context.Context, work func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	select {
	case <-ctx.Done():
	case <-done:
	}
}

// sleep waits for d. It returns false as soon as ctx ends.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
