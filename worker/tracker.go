package worker

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/nqueens-batch/queens/store"
)

// A claimedShard is a shard from its claim until it is committed or handed back.
type claimedShard struct {
	store.Claim
	stop  context.CancelCauseFunc
	watch stopwatch
	// budget is nil if the job has no timeout.
	budget *budget
	// mostConcurrent is the most other shards that were being solved on this host at the same time.
	mostConcurrent int
}

// A shardTracker records the shards that a worker has claimed, and how busy the worker is.
type shardTracker struct {
	mu      sync.Mutex
	shards  map[store.Token]*claimedShard
	solving map[*claimedShard]struct{}
	// otherWorkersSolving is the number of shards that the host's other workers are solving.
	otherWorkersSolving int
	// claiming holds the tickets that have a slot, and whose claims Postgres has not answered yet.
	claiming map[store.Ticket]struct{}
	// lastShardAt is when the worker last had a claimed shard.
	lastShardAt time.Time
}

func newShardTracker() *shardTracker {
	return &shardTracker{
		shards:      map[store.Token]*claimedShard{},
		solving:     map[*claimedShard]struct{}{},
		claiming:    map[store.Ticket]struct{}{},
		lastShardAt: time.Now(),
	}
}

// beginClaiming records that the ticket is being claimed. Call end when it no longer is.
func (t *shardTracker) beginClaiming(ticket store.Ticket) (end func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.claiming[ticket] = struct{}{}
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		delete(t.claiming, ticket)
	}
}

func (t *shardTracker) add(claim store.Claim, stop context.CancelCauseFunc) *claimedShard {
	t.mu.Lock()
	defer t.mu.Unlock()
	shard := &claimedShard{Claim: claim, stop: stop}
	if claim.SecondsLeft != nil {
		shard.budget = t.budgetOf(claim)
		shard.budget.lowerTo(*claim.SecondsLeft)
	}
	t.shards[claim.Token] = shard
	return shard
}

// budgetOf returns the budget that the job's claimed shards share, or a new one. An id alone may name another job after a failover.
func (t *shardTracker) budgetOf(claim store.Claim) *budget {
	for _, other := range t.shards {
		if other.budget != nil && other.Job == claim.Job && other.SubmittedAt.Equal(claim.SubmittedAt) {
			return other.budget
		}
	}
	return &budget{seconds: *claim.SecondsLeft}
}

func (t *shardTracker) remove(shard *claimedShard) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.shards, shard.Token)
	t.lastShardAt = time.Now()
}

// beginSolving records that the shard is being solved. Call end when it no longer is.
func (t *shardTracker) beginSolving(shard *claimedShard) (end func() (mostConcurrent int)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.solving[shard] = struct{}{}
	t.updateMostConcurrent()
	return func() int {
		t.mu.Lock()
		defer t.mu.Unlock()
		delete(t.solving, shard)
		return shard.mostConcurrent
	}
}

func (t *shardTracker) updateMostConcurrent() {
	for shard := range t.solving {
		shard.mostConcurrent = max(shard.mostConcurrent, len(t.solving)-1+t.otherWorkersSolving)
	}
}

// idleFor is how long the worker has had no claimed shard.
func (t *shardTracker) idleFor() time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.shards) > 0 {
		return 0
	}
	return time.Since(t.lastShardAt)
}

// heartbeat returns what the next heartbeat tells Postgres about the shards and slots.
func (t *shardTracker) heartbeat() store.Heartbeat {
	t.mu.Lock()
	defer t.mu.Unlock()
	beat := store.Heartbeat{Solving: len(t.solving), Claiming: slices.Collect(maps.Keys(t.claiming))}
	for _, shard := range t.shards {
		beat.Held = append(beat.Held, store.HeldShard{Ticket: shard.Ticket, Token: shard.Token, CPU: shard.watch.peekCPU()})
	}
	return beat
}

// apply acts on the reply to a heartbeat. It stops the shards whose leases were not renewed, and
// updates the budgets of the others.
func (t *shardTracker) apply(beat store.Heartbeat, reply store.HeartbeatReply) {
	renewed := make(map[store.Token]store.Renewal, len(reply.Renewed))
	for _, renewal := range reply.Renewed {
		renewed[renewal.Token] = renewal
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.otherWorkersSolving = reply.Neighbours
	t.updateMostConcurrent()
	for _, asked := range beat.Held {
		shard := t.shards[asked.Token]
		switch renewal, wasRenewed := renewed[asked.Token]; {
		case shard == nil:
		case !wasRenewed:
			shard.stop(errLeaseLost)
		case shard.budget != nil:
			shard.budget.lowerTo(*renewal.SecondsLeft)
		}
	}
}
