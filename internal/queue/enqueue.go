package queue

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"
)

const (
	// maxPipeline limits the tickets in one round trip, during which Redis's other clients wait.
	maxPipeline = 500

	// noTimeout is in effect no timeout. asynq would turn a timeout of 0 into 30 minutes.
	noTimeout = 100 * 365 * 24 * time.Hour
)

// Enqueue sends tickets in order, hundreds in one round trip. A ticket that is already in its queue
// is not added again. After an error, any number of them may have been sent.
func (b *Broker) Enqueue(ctx context.Context, tickets []RoutedTicket) error {
	for chunk := range slices.Chunk(tickets, maxPipeline) {
		err := b.enqueuePipelined(ctx, chunk)
		if isNoScript(err) {
			// Redis does not have asynq's script yet. Sending one ticket without a pipeline loads it.
			err = b.enqueueThrough(ctx, b.client, chunk[:1])
			if err == nil {
				err = b.enqueuePipelined(ctx, chunk[1:])
			}
		}
		if err != nil {
			return b.explain(err)
		}
	}
	return nil
}

func (b *Broker) enqueuePipelined(ctx context.Context, tickets []RoutedTicket) error {
	pipeline := b.client.Pipeline()
	if err := b.enqueueThrough(ctx, pipelinedClient{b.client, pipeline}, tickets); err != nil {
		return err
	}
	_, err := pipeline.Exec(ctx)
	return err
}

func (b *Broker) enqueueThrough(ctx context.Context, conn redis.UniversalClient, tickets []RoutedTicket) error {
	// An asynq client registers each queue only once, so a long-lived one would
	// not do it again after Redis had lost its data.
	client := asynq.NewClientFromRedisClient(conn)
	for _, routed := range tickets {
		data, err := encodeTicket(routed.Ticket)
		if err != nil {
			return err
		}
		_, err = client.EnqueueContext(ctx, asynq.NewTask(taskType, data),
			asynq.Queue(b.queueName(routed.Route)), asynq.TaskID(routed.Ticket.taskID()),
			asynq.MaxRetry(0), asynq.Timeout(noTimeout))
		if err != nil && !errors.Is(err, asynq.ErrTaskIDConflict) {
			return err
		}
	}
	return nil
}

// A pipelinedClient lets asynq enqueue many tickets in one round trip, although asynq waits for a
// reply to each. It puts the two commands of an enqueue in a pipeline, and fakes a successful reply
// to each. Their real errors come from the pipeline's Exec. asynq_test.go checks those commands.
type pipelinedClient struct {
	redis.UniversalClient
	pipeline redis.Pipeliner
}

func (c pipelinedClient) SAdd(ctx context.Context, key string, members ...any) *redis.IntCmd {
	c.pipeline.SAdd(ctx, key, members...)
	return redis.NewIntResult(1, nil)
}

func (c pipelinedClient) EvalSha(ctx context.Context, sha string, keys []string, args ...any) *redis.Cmd {
	c.pipeline.EvalSha(ctx, sha, keys, args...)
	return redis.NewCmdResult(int64(1), nil)
}
