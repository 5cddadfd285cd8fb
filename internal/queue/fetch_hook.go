package queue

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	// An idle consumer pauses between checks for tickets. The longer it is idle, the longer the pause.
	shortestPause = time.Millisecond
	longestPause  = 40 * time.Millisecond

	// busyCheckInterval is how often a busy consumer checks its empty queues.
	busyCheckInterval = 10 * time.Millisecond

	errorPause = 250 * time.Millisecond
)

// A fetchHook intercepts the commands with which asynq fetches tickets, to correct three things.
// First, asynq asks each of its queues for every ticket. The hook fakes the reply for a queue that
// it knows to be empty, and checks all the queues in one round trip. Second, asynq sleeps a fixed
// time when all are empty, and not at all after an error. The hook does the waiting instead. Third,
// asynq chooses a queue at random, so a lone ticket can wait behind many of a busy queue's. The
// hook makes the queues take turns.
//
// asynq fetches from a single goroutine, so the hook needs no lock. asynq_test.go checks that.
type fetchHook struct {
	client  *redis.Client
	running context.Context // ends when the consumer is stopped
	report  func(error)

	// keys are the queues' lists of pending tickets. empty[i] is set if keys[i] was last seen empty.
	keys  []string
	empty []bool
	// turn is the queue to fetch from next, if it has a ticket.
	turn       int
	lastCheck  time.Time
	lastTicket time.Time
}

func (*fetchHook) DialHook(next redis.DialHook) redis.DialHook { return next }

func (*fetchHook) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}

func (h *fetchHook) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		key, ok := fetchedKey(cmd)
		queue := slices.Index(h.keys, key)
		if !ok || queue < 0 {
			return next(ctx, cmd)
		}
		if !h.shouldFetch(ctx, queue) {
			return redis.Nil
		}
		err := next(ctx, cmd)
		if isNoScript(err) { // go-redis will now send the whole script, so the turn is not over.
			return err
		}
		h.turn = queue + 1
		switch {
		case err == nil:
			h.lastTicket = time.Now()
		case errors.Is(err, redis.Nil):
			h.empty[queue] = true
		default:
			h.backOff(err)
		}
		return err
	}
}

// shouldFetch reports whether it is this queue's turn. If all are empty, it first waits for a
// ticket.
func (h *fetchHook) shouldFetch(ctx context.Context, queue int) bool {
	if !h.allEmpty() {
		if slices.Contains(h.empty, true) && time.Since(h.lastCheck) >= busyCheckInterval {
			h.checkQueues(ctx)
		}
		return queue == h.nextWithTickets()
	}
	for h.allEmpty() && sleep(h.running, min(max(time.Since(h.lastTicket)/4, shortestPause), longestPause)) {
		h.checkQueues(ctx)
	}
	// Skip this fetch: asynq worked out its expiry time before the wait. It will send a new one.
	return false
}

// nextWithTickets is the queue whose turn it is, or -1 if all are empty.
func (h *fetchHook) nextWithTickets() int {
	for i := range h.keys {
		if queue := (h.turn + i) % len(h.keys); !h.empty[queue] {
			return queue
		}
	}
	return -1
}

func (h *fetchHook) allEmpty() bool { return !slices.Contains(h.empty, false) }

// checkQueues finds out which queues have tickets.
func (h *fetchHook) checkQueues(ctx context.Context) {
	pipeline := h.client.Pipeline()
	lengths := make([]*redis.IntCmd, len(h.keys))
	for i, key := range h.keys {
		lengths[i] = pipeline.LLen(ctx, key)
	}
	if _, err := pipeline.Exec(ctx); err != nil {
		h.backOff(err)
	}
	for i, length := range lengths {
		h.empty[i] = length.Val() == 0
	}
	h.lastCheck = time.Now()
}

func (h *fetchHook) backOff(err error) {
	h.report(err)
	sleep(h.running, errorPause)
}
