package scheduler

import (
	"cmp"
	"slices"

	"github.com/nqueens-batch/queens/store"
)

// A ranking gives a pool's batches in the order in which they get room in the window.
// It reads them from Postgres only as far as they are wanted.
type ranking struct {
	view   store.PoolView
	window *window
	// byID holds every batch that has been read. waiting holds those that may still get room, the first one last.
	byID    map[store.BatchID]*batchState
	waiting []*batchState
	sorted  bool
	// lastRead ranks before every batch that has not been read.
	lastRead *store.Contender
	allRead  bool
}

func newRanking(view store.PoolView, window *window) *ranking {
	r := &ranking{view: view, window: window, byID: map[store.BatchID]*batchState{}}
	r.add(view.Batches)
	return r
}

func (r *ranking) add(batches []store.Contender) {
	for _, batch := range batches {
		if r.byID[batch.ID] == nil {
			r.byID[batch.ID] = newBatchState(batch, r.window)
			r.waiting = append(r.waiting, r.byID[batch.ID])
			r.sorted = false
		}
	}
}

// takeFirst removes the batch whose turn it is, and returns it. It returns nil if there is none, or if the window is full.
func (r *ranking) takeFirst() (*batchState, error) {
	const firstPage = 32
	for len(r.window.open) > 0 {
		if !r.sorted {
			slices.SortFunc(r.waiting, lastFirst)
			r.sorted = true
		}
		if last := len(r.waiting) - 1; last >= 0 && (r.allRead || r.lastRead != nil && byRank(r.waiting[last].Contender, *r.lastRead) <= 0) {
			first := r.waiting[last]
			r.waiting = r.waiting[:last]
			return first, nil
		}
		if r.allRead {
			break
		}
		limit := firstPage + len(r.byID)
		page, err := r.view.NextBatches(r.window.open, limit)
		if err != nil {
			return nil, err
		}
		r.add(page)
		r.allRead = len(page) < limit
		if !r.allRead {
			r.lastRead = &page[limit-1]
		}
	}
	return nil, nil
}

// put returns a batch that was taken, at the place that its usage now gives it.
func (r *ranking) put(batch *batchState) {
	place, _ := slices.BinarySearchFunc(r.waiting, batch, lastFirst)
	r.waiting = slices.Insert(r.waiting, place, batch)
}

func lastFirst(a, b *batchState) int { return byRank(b.Contender, a.Contender) }

func byRank(a, b store.Contender) int {
	return cmp.Or(cmp.Compare(b.Priority, a.Priority), cmp.Compare(a.RecentSeconds, b.RecentSeconds), cmp.Compare(a.ID, b.ID))
}
