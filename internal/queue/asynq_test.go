package queue

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"

	"github.com/nqueens-batch/queens/internal/testenv"
)

// This package relies on commands and key names that are private to asynq. These tests record what
// the real asynq sends to a real Redis, and fail if an upgrade has changed any of it.

// An exchange is one command and Redis's reply.
type exchange struct {
	cmd   redis.Cmder
	reply any // set only for a script
	err   error
}

// A recorder is a go-redis hook that records every command sent outside a pipeline.
type recorder struct {
	record[exchange]
	fetching   atomic.Int32
	overlapped atomic.Bool // whether two fetches were ever in progress at once
}

func (*recorder) DialHook(next redis.DialHook) redis.DialHook { return next }

func (*recorder) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}

func (r *recorder) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		if _, ok := fetchedKey(cmd); ok {
			if r.fetching.Add(1) > 1 {
				r.overlapped.Store(true)
			}
			defer r.fetching.Add(-1)
			time.Sleep(2 * time.Millisecond) // Long enough for a second goroutine's fetch to overlap.
		}
		sent := exchange{cmd: cmd, err: next(ctx, cmd)}
		if script, ok := cmd.(*redis.Cmd); ok {
			sent.reply = script.Val()
		}
		r.add(sent)
		return sent.err
	}
}

// recordedBroker returns a broker whose client is recorded. Its Redis is new, holds one ticket on
// mainRoute, and so has loaded asynq's enqueue script.
func recordedBroker(t *testing.T) (*Broker, *recorder) {
	t.Helper()
	b, _ := open(t, testenv.StartRedis(t).URL())
	must(t, b.enqueueThrough(t.Context(), b.client, []RoutedTicket{{mainRoute, Ticket{Job: 1}}}))
	var sent recorder
	b.client.AddHook(&sent)
	return b, &sent
}

func asynqChanged(t *testing.T, update, format string, args ...any) {
	t.Helper()
	t.Errorf("asynq has changed: %s. Update %s.", fmt.Sprintf(format, args...), update)
}

func commandNames(sent []exchange) (names []string) {
	for _, e := range sent {
		names = append(names, e.cmd.Name())
	}
	return names
}

func TestAsynqEnqueuesAsPipelinedClientAssumes(t *testing.T) {
	t.Parallel()
	const update = "pipelinedClient in internal/queue/enqueue.go"
	b, recorded := recordedBroker(t)

	must(t, b.enqueueThrough(t.Context(), b.client, []RoutedTicket{{mainRoute, Ticket{Job: 2}}}))
	sent := recorded.all()
	if got, want := commandNames(sent), []string{"sadd", "evalsha"}; !slices.Equal(got, want) {
		asynqChanged(t, update, "an enqueue sends %v, not %v", got, want)
		return
	}
	pipeline := b.client.Pipeline()
	client := pipelinedClient{b.client, pipeline}
	if faked := client.EvalSha(t.Context(), "", nil).Val(); sent[1].reply != faked {
		asynqChanged(t, update, "its enqueue script replies %#v, but the faked reply is %#v", sent[1].reply, faked)
	}

	pipeline.Discard()
	err := b.enqueueThrough(t.Context(), client, []RoutedTicket{{mainRoute, Ticket{Job: 3}}})
	if bypassed := commandNames(recorded.all()[len(sent):]); err != nil || len(bypassed) > 0 || pipeline.Len() != len(sent) {
		asynqChanged(t, update, "an enqueue put %d commands in the pipeline, sent %v past it, and returned %v", pipeline.Len(), bypassed, err)
	}
}

func TestAsynqNamesItsKeysAsKeysGoAssumes(t *testing.T) {
	t.Parallel()
	const update = "the key names in internal/queue/keys.go"
	b, _ := recordedBroker(t)
	queue, keys := b.queueName(mainRoute), b.client.Keys(t.Context(), "*").Val()

	if !b.client.SIsMember(t.Context(), queueRegistry, queue).Val() {
		asynqChanged(t, update, "it does not list its queues in the set %s; its keys are %q", queueRegistry, keys)
	}
	if b.client.LLen(t.Context(), pendingKey(queue)).Val() != 1 {
		asynqChanged(t, update, "a pending task is not in the list %s; its keys are %q", pendingKey(queue), keys)
	}
	for _, key := range keys {
		if key != queueRegistry && !strings.HasPrefix(key, queueKeyPrefix+queue) {
			asynqChanged(t, update, "its key %s does not begin with %s, so DropPool would miss it", key, queueKeyPrefix+queue)
		}
	}
}

func TestAsynqFetchesAsFetchHookAssumes(t *testing.T) {
	t.Parallel()
	const (
		updateKeys = "fetchedKey in internal/queue/keys.go"
		updateHook = "fetchHook in internal/queue/fetch_hook.go"
	)
	b, recorded := recordedBroker(t)
	queue := b.queueName(mainRoute)
	server := asynq.NewServerFromRedisClient(b.client, asynq.Config{
		Queues: map[string]int{queue: 1}, Concurrency: 4, TaskCheckInterval: asynqIdleSleep, LogLevel: asynq.FatalLevel,
	})
	var handled record[Ticket]
	must(t, server.Start(b.handler(handled.add)))
	handled.await(t, 1)
	soFar := len(recorded.all())
	recorded.await(t, soFar+20) // Nearly all of these are fetches from the queue, which is now empty.
	server.Shutdown()

	// The real fetch is the command whose reply holds the ticket.
	payload, err := encodeTicket(Ticket{Job: 1})
	must(t, err)
	sent := recorded.all()
	i := slices.IndexFunc(sent, func(e exchange) bool { return strings.Contains(fmt.Sprint(e.reply), string(payload)) })
	if i < 0 {
		asynqChanged(t, updateKeys, "it does not fetch a task with a script; it sent %v", commandNames(sent))
		return
	}
	if key, ok := fetchedKey(sent[i].cmd); !ok || key != pendingKey(queue) {
		asynqChanged(t, updateKeys, "its fetch is not recognised; the arguments after the script are %v", sent[i].cmd.Args()[2:])
		return
	}

	// The hook would take these for fetches too, so each must be a fetch from the empty queue.
	later := slices.DeleteFunc(sent[i+1:], func(e exchange) bool {
		key, ok := fetchedKey(e.cmd)
		return !ok || key != pendingKey(queue)
	})
	if len(later) == 0 {
		asynqChanged(t, updateHook, "it does not keep fetching from an empty queue")
	}
	for _, e := range later {
		if !errors.Is(e.err, redis.Nil) {
			asynqChanged(t, updateHook, "a fetch from an empty queue gives %v and error %v, but the hook fakes redis.Nil", e.reply, e.err)
			break
		}
	}
	if recorded.overlapped.Load() {
		asynqChanged(t, updateHook, "it fetches from several goroutines, and the hook has no lock")
	}
}
