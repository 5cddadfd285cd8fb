package queue

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	// An idle consumer looks for tasks after a pause that grows with its idleness.
	shortestPause = time.Millisecond
	longestPause  = 40 * time.Millisecond

	// busyLookInterval is how often a busy consumer looks at its empty queues.
	busyLookInterval = 10 * time.Millisecond

	errorPause = 250 * time.Millisecond
)

// A pacer is a go-redis hook on asynq's fetches. Left alone, asynq asks each of
// its queues in turn for every task, sleeps a fixed time when all are empty, and
// does not pause at all after an error. The pacer answers for the queues that it
// knows to be empty, watches them all in one round trip, and does the waiting.
// It also has the queues take turns: asynq draws lots, which a lone task can
// lose to a busy queue for many shards' time.
//
// asynq fetches from a single goroutine, so the state needs no lock.
type pacer struct {
	client  *redis.Client
	stopped <-chan struct{}
	report  func(error)

	// keys are the queues' pending lists, and empty[i] is what is known of keys[i].
	keys  []string
	empty []bool
	// turn is the queue that is next, if it has a task.
	turn     int
	lastLook time.Time
	lastTask time.Time
}

func (*pacer) DialHook(next redis.DialHook) redis.DialHook { return next }

func (*pacer) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}

func (p *pacer) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		key, ok := fetchedKey(cmd)
		queue := slices.Index(p.keys, key)
		if !ok || queue < 0 {
			return next(ctx, cmd)
		}
		if !p.worthFetching(ctx, queue) {
			return redis.Nil
		}
		err := next(ctx, cmd)
		if isNoScript(err) { // go-redis follows that with the script itself, in the same turn.
			return err
		}
		p.turn = queue + 1
		switch {
		case err == nil:
			p.lastTask = time.Now()
		case errors.Is(err, redis.Nil):
			p.empty[queue] = true
		default:
			p.backOff(err)
		}
		return err
	}
}

func (p *pacer) worthFetching(ctx context.Context, queue int) bool {
	if !p.allEmpty() {
		if slices.Contains(p.empty, true) && time.Since(p.lastLook) >= busyLookInterval {
			p.look(ctx)
		}
		return queue == p.nextWithTasks()
	}
	for p.allEmpty() && p.pause(min(max(time.Since(p.lastTask)/4, shortestPause), longestPause)) {
		p.look(ctx)
	}
	// This fetch carries a lease that began before the wait. asynq makes a new one.
	return false
}

// nextWithTasks is the queue whose turn it is, or -1 if all are empty.
func (p *pacer) nextWithTasks() int {
	for i := range p.keys {
		if queue := (p.turn + i) % len(p.keys); !p.empty[queue] {
			return queue
		}
	}
	return -1
}

func (p *pacer) allEmpty() bool { return !slices.Contains(p.empty, false) }

// look finds out which queues have tasks.
func (p *pacer) look(ctx context.Context) {
	pipeline := p.client.Pipeline()
	lengths := make([]*redis.IntCmd, len(p.keys))
	for i, key := range p.keys {
		lengths[i] = pipeline.LLen(ctx, key)
	}
	if _, err := pipeline.Exec(ctx); err != nil {
		p.backOff(err)
	}
	for i, length := range lengths {
		p.empty[i] = length.Val() == 0
	}
	p.lastLook = time.Now()
}

func (p *pacer) backOff(err error) {
	p.report(err)
	p.pause(errorPause)
}

// pause sleeps for d, and reports false if the consumer was stopped instead.
func (p *pacer) pause(d time.Duration) bool {
	select {
	case <-p.stopped:
		return false
	case <-time.After(d):
		return true
	}
}
