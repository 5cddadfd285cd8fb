package scheduler

import (
	"cmp"
	"maps"
	"slices"

	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// choose fills a pool's window: higher priority first, then the batch that has
// lately had the least slot time, and within a batch in order.
//
// A long shard that is already queued competes again, and is recalled if it
// loses. Otherwise a new batch would wait for the queued shards as well as for the running ones.
func choose(view store.PoolView) (store.Choice, error) {
	window := newWindow(view.Crews)
	ranking := newRanking(view, window)
	for _, shard := range view.Running {
		if batch := ranking.byID[shard.Batch]; batch != nil {
			batch.addUsage(max(slotSeconds(shard), shard.Age))
		}
	}
	toRecall := map[store.Ticket]bool{}
	for _, shard := range view.Queued {
		switch batch := ranking.byID[shard.Batch]; {
		case batch == nil: // it began running while the view was read
		case isLong(shard):
			toRecall[shard.Ticket] = true
			batch.addQueued(shard)
		default:
			window.reserve(shard)
			batch.addUsage(slotSeconds(shard))
		}
	}

	var choice store.Choice
	for {
		batch, err := ranking.takeFirst()
		if err != nil {
			return store.Choice{}, err
		}
		if batch == nil {
			break
		}
		shard, found, err := batch.next(view, window)
		if err != nil {
			return store.Choice{}, err
		}
		if !found {
			continue
		}
		fits := window.reserve(shard)
		if fits {
			batch.addUsage(slotSeconds(shard))
			if !toRecall[shard.Ticket] {
				choice.Dispatch = append(choice.Dispatch, shard)
			}
			delete(toRecall, shard.Ticket)
		} else {
			window.close(shard.Method) // so that no later shard of the method passes this one
		}
		ranking.put(batch)
	}
	choice.Recall = slices.Collect(maps.Keys(toRecall))
	return choice, nil
}

// A batchState is a batch during one choice.
type batchState struct {
	store.Contender
	shardLists []*shardList
}

func newBatchState(batch store.Contender, window *window) *batchState {
	c := &batchState{Contender: batch}
	for _, method := range batch.Methods {
		if window.isOpenTo(method) {
			c.shardLists = append(c.shardLists, &shardList{batch: batch.ID, method: method})
		}
	}
	return c
}

func (c *batchState) addUsage(seconds float64) {
	c.RecentSeconds += min(seconds, store.UsageMemorySeconds)
}

// addQueued lets a queued shard compete with the batch's waiting ones.
func (c *batchState) addQueued(shard store.Candidate) {
	for _, list := range c.shardLists {
		if list.method == shard.Method {
			list.shards = append(list.shards, shard)
		}
	}
}

// next takes the batch's earliest shard among the methods that still have room.
func (c *batchState) next(view store.PoolView, window *window) (store.Candidate, bool, error) {
	var first *shardList
	for _, list := range c.shardLists {
		if !window.isOpenTo(list.method) {
			continue
		}
		if err := list.refill(view); err != nil {
			return store.Candidate{}, false, err
		}
		if len(list.shards) > 0 && (first == nil || byOrder(list.shards[0], first.shards[0]) < 0) {
			first = list
		}
	}
	if first == nil {
		return store.Candidate{}, false, nil
	}
	shard := first.shards[0]
	first.shards = first.shards[1:]
	return shard, true, nil
}

// A shardList is the shards of one batch and method, read only as far as they are wanted.
type shardList struct {
	batch  store.BatchID
	method solver.Name
	shards []store.Candidate
	// read is the number of waiting shards read so far, and last the latest of them.
	read      int
	last      store.Candidate
	exhausted bool
}

// refill reads on unless the list's first shard is known to be its earliest.
func (l *shardList) refill(view store.PoolView) error {
	const firstPage = 32
	if l.exhausted || (len(l.shards) > 0 && byOrder(l.shards[0], l.last) <= 0) {
		return nil
	}
	limit := max(firstPage, 3*l.read)
	waiting, err := view.Waiting(l.batch, l.method, l.last.Ticket, limit)
	if err != nil {
		return err
	}
	l.read, l.exhausted = l.read+len(waiting), len(waiting) < limit
	if !l.exhausted {
		l.last = slices.MaxFunc(waiting, byOrder)
	}
	l.shards = append(l.shards, waiting...)
	slices.SortFunc(l.shards, byOrder)
	return nil
}

func byOrder(a, b store.Candidate) int {
	return cmp.Or(cmp.Compare(a.Job, b.Job), cmp.Compare(a.Shard, b.Shard))
}
