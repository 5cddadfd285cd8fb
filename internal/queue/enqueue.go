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
	// maxPipeline bounds how long one round trip keeps Redis from other clients.
	maxPipeline = 500

	// noTimeout stands in for none, which asynq would turn into 30 minutes.
	noTimeout = 100 * 365 * 24 * time.Hour
)

// Enqueue sends envelopes in order, hundreds in one round trip. A ticket that is
// already in its queue is not added again. After an error, any number of them
// may have been sent.
func (b *Broker) Enqueue(ctx context.Context, envelopes []Envelope) error {
	for chunk := range slices.Chunk(envelopes, maxPipeline) {
		err := b.enqueuePipelined(ctx, chunk)
		if isNoScript(err) {
			// Redis is new to asynq's script. A task sent the ordinary way loads it.
			if err = b.enqueueThrough(ctx, b.client, chunk[:1]); err == nil {
				err = b.enqueuePipelined(ctx, chunk[1:])
			}
		}
		if err != nil {
			return b.explain(err)
		}
	}
	return nil
}

func (b *Broker) enqueuePipelined(ctx context.Context, envelopes []Envelope) error {
	pipeline := b.client.Pipeline()
	if err := b.enqueueThrough(ctx, pipelinedClient{b.client, pipeline}, envelopes); err != nil {
		return err
	}
	_, err := pipeline.Exec(ctx)
	return err
}

func (b *Broker) enqueueThrough(ctx context.Context, conn redis.UniversalClient, envelopes []Envelope) error {
	// An asynq client registers each queue only once, so a long-lived one would
	// not do it again after Redis had lost its data.
	client := asynq.NewClientFromRedisClient(conn)
	for _, e := range envelopes {
		data, err := encodeTicket(e.Ticket)
		if err != nil {
			return err
		}
		_, err = client.EnqueueContext(ctx, asynq.NewTask(taskType, data),
			asynq.Queue(b.queueName(e.Route)), asynq.TaskID(e.Ticket.taskID()),
			asynq.MaxRetry(0), asynq.Timeout(noTimeout))
		if err != nil && !errors.Is(err, asynq.ErrTaskIDConflict) {
			return err
		}
	}
	return nil
}

// A pipelinedClient gives asynq, which waits for Redis after every task, a batch
// enqueue. It collects the two commands of an enqueue and reports success at
// once; their real errors come from the pipeline's Exec.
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
