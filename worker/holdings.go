package worker

import (
	"context"
	"sync"
	"time"

	"github.com/nqueens-batch/queens/store"
)

// A heldShard is a shard from its claim until it is committed or handed back.
type heldShard struct {
	store.Claim
	stop  context.CancelCauseFunc
	watch stopwatch
	// budget is nil if the job has no timeout.
	budget *budget
	// beside is the most other shards that have solved on this host with it.
	beside int
}

// holdings is what a worker has in hand.
type holdings struct {
	mu      sync.Mutex
	shards  map[store.Ticket]*heldShard
	solving map[*heldShard]struct{}
	budgets map[store.JobID]*budget
	// neighbours is the number of shards that the host's other workers are solving.
	neighbours int
	freeSlots  int
	// stirredAt is when a task last took a slot, or a full worker freed one.
	stirredAt time.Time
	// usedAt is when the worker last had anything in hand.
	usedAt time.Time
}

func newHoldings(slots int) *holdings {
	return &holdings{
		shards:    map[store.Ticket]*heldShard{},
		solving:   map[*heldShard]struct{}{},
		budgets:   map[store.JobID]*budget{},
		freeSlots: slots,
		stirredAt: time.Now(),
		usedAt:    time.Now(),
	}
}

func (h *holdings) occupySlot() (vacate func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.freeSlots--
	h.stirredAt = time.Now()
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		if h.freeSlots++; h.freeSlots == 1 {
			h.stirredAt = time.Now()
		}
	}
}

func (h *holdings) add(claim store.Claim, stop context.CancelCauseFunc) *heldShard {
	h.mu.Lock()
	defer h.mu.Unlock()
	shard := &heldShard{Claim: claim, stop: stop}
	if claim.SecondsLeft != nil {
		if h.budgets[claim.Job] == nil {
			h.budgets[claim.Job] = newBudget()
		}
		shard.budget = h.budgets[claim.Job]
		shard.budget.holders++
		shard.budget.lowerTo(*claim.SecondsLeft)
	}
	h.shards[claim.Ticket] = shard
	return shard
}

func (h *holdings) remove(shard *heldShard) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.shards, shard.Ticket)
	h.usedAt = time.Now()
	if shard.budget != nil {
		if shard.budget.holders--; shard.budget.holders == 0 {
			delete(h.budgets, shard.Job)
		}
	}
}

// beginSolving counts the shard as company for the others. The function that
// it returns ends that, and tells how much company the shard had.
func (h *holdings) beginSolving(shard *heldShard) (end func() (beside int)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.solving[shard] = struct{}{}
	h.noteCompany()
	return func() int {
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.solving, shard)
		return shard.beside
	}
}

func (h *holdings) noteCompany() {
	for shard := range h.solving {
		shard.beside = max(shard.beside, len(h.solving)-1+h.neighbours)
	}
}

func (h *holdings) solvingCount() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.solving)
}

// unusedFor is how long the worker has had nothing in hand.
func (h *holdings) unusedFor() time.Duration {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.shards) > 0 {
		return 0
	}
	return time.Since(h.usedAt)
}

// heartbeat describes the holdings to the store.
func (h *holdings) heartbeat() store.Heartbeat {
	h.mu.Lock()
	defer h.mu.Unlock()
	beat := store.Heartbeat{Solving: len(h.solving)}
	if h.freeSlots > 0 {
		beat.IdleFor = time.Since(h.stirredAt)
	}
	for ticket, shard := range h.shards {
		beat.Held = append(beat.Held, store.HeldShard{Ticket: ticket, CPU: shard.watch.peek()})
	}
	return beat
}

// apply stops the shards whose leases the heartbeat failed to renew.
func (h *holdings) apply(beat store.Heartbeat, reply store.HeartbeatReply) {
	renewed := make(map[store.Ticket]store.Renewal, len(reply.Renewed))
	for _, renewal := range reply.Renewed {
		renewed[renewal.Ticket] = renewal
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.neighbours = reply.Neighbours
	h.noteCompany()
	for _, asked := range beat.Held {
		shard := h.shards[asked.Ticket]
		switch renewal, stands := renewed[asked.Ticket]; {
		case shard == nil:
		case !stands:
			shard.stop(errLeaseLost)
		case shard.budget != nil:
			shard.budget.lowerTo(*renewal.SecondsLeft)
		}
	}
}
