package scheduler

import (
	"cmp"
	"slices"

	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// choose fills a pool's window: higher priority first, then the batch that has
// lately had the least slot time, and within a batch in order.
//
// A long shard that is already queued competes afresh, and is recalled if it
// loses. Otherwise a newcomer would wait out the queue as well as the slots.
func choose(view store.PoolView) (store.Choice, error) {
	window := newWindow(view.Crews)
	contenders := make([]*contender, len(view.Batches))
	byID := map[store.BatchID]*contender{}
	for i, batch := range view.Batches {
		contenders[i] = newContender(batch, window)
		byID[batch.ID] = contenders[i]
	}
	for _, shard := range view.Running {
		if batch := byID[shard.Batch]; batch != nil {
			batch.charge(max(slotSeconds(shard), shard.Age))
		}
	}
	unseated := map[store.Ticket]bool{}
	for _, shard := range view.Queued {
		switch batch := byID[shard.Batch]; {
		case batch == nil: // it began running while the view was read
		case isLong(shard):
			unseated[shard.Ticket] = true
			batch.offer(shard)
		default:
			window.admit(shard)
			batch.charge(slotSeconds(shard))
		}
	}

	var choice store.Choice
	// Once a shard does not fit, no later one of its method may pass it.
	full := map[solver.Name]bool{}
	for len(contenders) > 0 {
		batch := slices.MinFunc(contenders, byRank)
		shard, found, err := batch.next(view, full)
		switch {
		case err != nil:
			return store.Choice{}, err
		case !found:
			contenders = slices.DeleteFunc(contenders, func(c *contender) bool { return c == batch })
		case !window.admit(shard):
			full[shard.Method] = true
		default:
			batch.charge(slotSeconds(shard))
			if !unseated[shard.Ticket] {
				choice.Dispatch = append(choice.Dispatch, shard)
			}
			delete(unseated, shard.Ticket)
		}
	}
	for ticket := range unseated {
		choice.Recall = append(choice.Recall, ticket)
	}
	return choice, nil
}

// A contender is a batch during one choice.
type contender struct {
	store.Contender
	lanes []*lane
}

func newContender(batch store.Contender, window *window) *contender {
	c := &contender{Contender: batch}
	for _, method := range batch.Methods {
		if window.serves(method) {
			c.lanes = append(c.lanes, &lane{batch: batch.ID, method: method})
		}
	}
	return c
}

func byRank(a, b *contender) int {
	return cmp.Or(cmp.Compare(b.Priority, a.Priority), cmp.Compare(a.RecentSeconds, b.RecentSeconds), cmp.Compare(a.ID, b.ID))
}

func (c *contender) charge(seconds float64) {
	c.RecentSeconds += min(seconds, store.UsageMemorySeconds)
}

// offer lets a queued shard compete with the batch's waiting ones.
func (c *contender) offer(shard store.Candidate) {
	for _, lane := range c.lanes {
		if lane.method == shard.Method {
			lane.shards = append(lane.shards, shard)
		}
	}
}

// next takes the batch's earliest shard among the methods that still have room.
func (c *contender) next(view store.PoolView, full map[solver.Name]bool) (store.Candidate, bool, error) {
	var first *lane
	for _, lane := range c.lanes {
		if full[lane.method] {
			continue
		}
		if err := lane.refill(view); err != nil {
			return store.Candidate{}, false, err
		}
		if len(lane.shards) > 0 && (first == nil || byOrder(lane.shards[0], first.shards[0]) < 0) {
			first = lane
		}
	}
	if first == nil {
		return store.Candidate{}, false, nil
	}
	shard := first.shards[0]
	first.shards = first.shards[1:]
	return shard, true, nil
}

// A lane is the shards of one batch and method, read only as far as they are wanted.
type lane struct {
	batch  store.BatchID
	method solver.Name
	shards []store.Candidate
	// read is the number of waiting shards read so far, and last the latest of them.
	read      int
	last      store.Candidate
	exhausted bool
}

// refill reads on unless the lane's first shard is known to be its earliest.
func (l *lane) refill(view store.PoolView) error {
	const firstPage = 32
	if l.exhausted || (len(l.shards) > 0 && byOrder(l.shards[0], l.last) <= 0) {
		return nil
	}
	limit := max(firstPage, 3*l.read)
	waiting, err := view.Waiting(l.batch, l.method, l.last.Ticket, limit)
	if err != nil {
		return err
	}
	if l.read, l.exhausted = l.read+len(waiting), len(waiting) < limit; !l.exhausted {
		l.last = slices.MaxFunc(waiting, byOrder)
	}
	l.shards = append(l.shards, waiting...)
	slices.SortFunc(l.shards, byOrder)
	return nil
}

func byOrder(a, b store.Candidate) int {
	return cmp.Or(cmp.Compare(a.Job, b.Job), cmp.Compare(a.Shard, b.Shard))
}
