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
	// sweepPause is asynq's sleep after it has found every queue empty. It is next
	// to nothing, because the pacer has done the waiting.
	sweepPause = 50 * time.Microsecond

	// handlerGrace is how long Shutdown lets handlers run before their tasks go
	// back to the queue.
	handlerGrace = time.Second

	// archiveInterval matches the interval at which asynq fills the archive.
	archiveInterval = time.Minute
)

// A Consumer hands the tickets of some routes to a function.
type Consumer struct {
	// stop and shutdown each begin their work once, and return a channel that
	// closes when it is done.
	stop, shutdown func() <-chan struct{}
}

// Consume calls handle for each ticket on the routes, up to concurrency at once,
// through any outage of Redis. A ticket is gone once handle returns.
//
// asynq gives up on calls that outlast a Redis outage of 30 s and starts others
// beside them, so a caller that needs a strict limit keeps its own.
func (b *Broker) Consume(routes []Route, concurrency int, handle func(Ticket)) (*Consumer, error) {
	if len(routes) == 0 || concurrency < 1 {
		return nil, errors.New("a consumer needs at least one route and one slot")
	}
	queues := map[string]int{}
	for _, route := range routes {
		queues[b.queueName(route)] = 1
	}

	client := b.newClient()
	stopped := make(chan struct{})
	pace := &pacer{
		client:   client,
		stopped:  stopped,
		report:   func(err error) { b.log.warn(b.explain(err)) },
		empty:    make([]bool, len(queues)),
		lastTask: time.Now(),
	}
	for queue := range queues {
		pace.keys = append(pace.keys, pendingKey(queue))
	}
	client.AddHook(pace)

	server := asynq.NewServerFromRedisClient(client, asynq.Config{
		Queues:            queues,
		Concurrency:       concurrency,
		TaskCheckInterval: sweepPause,
		ShutdownTimeout:   handlerGrace,
		Logger:            b.log,
		LogLevel:          asynq.WarnLevel,
	})
	if err := server.Start(b.handler(handle)); err != nil {
		return nil, errors.Join(err, client.Close())
	}
	var emptying sync.WaitGroup
	emptying.Go(func() { emptyArchives(asynq.NewInspectorFromRedisClient(client), queues, stopped) })

	c := &Consumer{}
	c.stop = onceInBackground(func() {
		close(stopped)
		server.Stop()
	})
	c.shutdown = onceInBackground(func() {
		<-c.stop()
		server.Shutdown()
		emptying.Wait()
		_ = client.Close() // Last of all: asynq panics if its client closes under it.
	})
	return c, nil
}

// Stop ends the fetching of tickets, and waits for that until ctx ends. A ticket
// already fetched may still reach the handler afterwards.
func (c *Consumer) Stop(ctx context.Context) { await(ctx, c.stop()) }

// Shutdown stops the consumer and releases its connections. If ctx ends first,
// the work carries on in the background.
func (c *Consumer) Shutdown(ctx context.Context) { await(ctx, c.shutdown()) }

func (b *Broker) handler(handle func(Ticket)) asynq.HandlerFunc {
	return func(_ context.Context, task *asynq.Task) error {
		ticket, err := decodeTicket(task.Payload())
		if err != nil {
			b.log.warn(fmt.Errorf("dropped a task that cannot be read: %w", err))
			return asynq.RevokeTask
		}
		handle(ticket)
		return nil
	}
}

// emptyArchives keeps deleting what asynq archives: the tasks of dead workers,
// whose shards the scheduler has long since dispatched anew.
func emptyArchives(inspector *asynq.Inspector, queues map[string]int, stopped <-chan struct{}) {
	for {
		for queue := range queues {
			select {
			case <-stopped:
				return
			default:
				// A queue not yet used is an error too, and the next round makes up for any.
				_, _ = inspector.DeleteAllArchivedTasks(queue)
			}
		}
		select {
		case <-stopped:
			return
		case <-time.After(archiveInterval):
		}
	}
}

func onceInBackground(work func()) func() <-chan struct{} {
	return sync.OnceValue(func() <-chan struct{} {
		done := make(chan struct{})
		go func() {
			defer close(done)
			work()
		}()
		return done
	})
}

func await(ctx context.Context, done <-chan struct{}) {
	select {
	case <-ctx.Done():
	case <-done:
	}
}
