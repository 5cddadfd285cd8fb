package scheduler

import (
	"maps"
	"slices"
	"testing"

	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

func shardsOf(batch store.BatchID, method solver.Name, cost float64, first, count int32) []store.Candidate {
	var shards []store.Candidate
	for number := first; number < first+count; number++ {
		shards = append(shards, store.Candidate{
			Ticket: store.Ticket{Job: store.JobID(batch), Shard: number}, Batch: batch, Method: method, Cost: cost,
		})
	}
	return shards
}

func TestChoose(t *testing.T) {
	a, b := []solver.Name{"a"}, []solver.Name{"b"}
	four := []store.Crew{{Methods: a, Slots: 4}}
	long := func(batch store.BatchID) []store.Candidate { return shardsOf(batch, "a", 5, 100, 50) }
	type perBatch = map[store.BatchID]int
	for name, c := range map[string]struct {
		view       store.PoolView
		waiting    []store.Candidate
		dispatched perBatch
		recalled   int
	}{
		"one long shard for each slot": {
			view:    store.PoolView{Crews: four, Batches: []store.Contender{{ID: 1, Methods: a}}, Queued: shardsOf(1, "a", 5, 1, 1)},
			waiting: long(1), dispatched: perBatch{1: 3},
		},
		"200 ms of short shards for each slot": {
			view:    store.PoolView{Crews: four, Batches: []store.Contender{{ID: 1, Methods: a}}, Queued: shardsOf(1, "a", 0.001, 1, 100)},
			waiting: shardsOf(1, "a", 0.001, 101, 1000), dispatched: perBatch{1: 300},
		},
		"an unknown cost counts as long": {
			view:    store.PoolView{Crews: four, Batches: []store.Contender{{ID: 1, Methods: a}}},
			waiting: shardsOf(1, "a", 0, 1, 50), dispatched: perBatch{1: 4},
		},
		"a large fleet's window is bounded": {
			view:    store.PoolView{Crews: []store.Crew{{Methods: a, Slots: 1000}}, Batches: []store.Contender{{ID: 1, Methods: a}}},
			waiting: shardsOf(1, "a", 1e-6, 1, 20000), dispatched: perBatch{1: maxShortShards},
		},
		"equal batches share": {
			view:    store.PoolView{Crews: four, Batches: []store.Contender{{ID: 1, Methods: a}, {ID: 2, Methods: a}}},
			waiting: slices.Concat(long(1), long(2)), dispatched: perBatch{1: 2, 2: 2},
		},
		"sharing is by slot time, running shards included": {
			view: store.PoolView{
				Crews: four, Batches: []store.Contender{{ID: 1, Methods: a, RecentSeconds: 6}, {ID: 2, Methods: a}},
				Running: shardsOf(1, "a", 5, 1, 1),
			},
			waiting: slices.Concat(long(1), long(2)), dispatched: perBatch{1: 1, 2: 3},
		},
		"priority comes before sharing": {
			view:    store.PoolView{Crews: four, Batches: []store.Contender{{ID: 1, Methods: a}, {ID: 2, Methods: a, Priority: 1, RecentSeconds: 99}}},
			waiting: slices.Concat(long(1), long(2)), dispatched: perBatch{2: 4},
		},
		"a newcomer unseats a queued shard": {
			view: store.PoolView{
				Crews: four, Batches: []store.Contender{{ID: 1, Methods: a}, {ID: 2, Methods: a}},
				Queued: shardsOf(1, "a", 5, 5, 4), Running: shardsOf(1, "a", 5, 1, 4),
			},
			waiting: slices.Concat(long(1), shardsOf(2, "a", 0.001, 1, 3)), dispatched: perBatch{2: 3}, recalled: 1,
		},
		"a shard that was taken back goes first": {
			view:    store.PoolView{Crews: four, Batches: []store.Contender{{ID: 1, Methods: a}}, Queued: shardsOf(1, "a", 5, 5, 4)},
			waiting: slices.Concat(shardsOf(1, "a", 5, 2, 1), long(1)), dispatched: perBatch{1: 1}, recalled: 1,
		},
		"a full window stays as it is": {
			view:    store.PoolView{Crews: four, Batches: []store.Contender{{ID: 1, Methods: a}}, Queued: shardsOf(1, "a", 5, 5, 4)},
			waiting: long(1),
		},
		"a method with no worker waits": {
			view:    store.PoolView{Crews: four, Batches: []store.Contender{{ID: 1, Methods: b, Priority: 9}, {ID: 2, Methods: a}}},
			waiting: slices.Concat(shardsOf(1, "b", 5, 1, 9), long(2)), dispatched: perBatch{2: 4},
		},
		"a method with few workers leaves room for the others": {
			view: store.PoolView{
				Crews:   []store.Crew{{Methods: b, Slots: 1}, {Methods: a, Slots: 4}},
				Batches: []store.Contender{{ID: 1, Methods: b, Priority: 9}, {ID: 2, Methods: a}},
			},
			waiting: slices.Concat(shardsOf(1, "b", 5, 1, 9), long(2)), dispatched: perBatch{1: 1, 2: 4},
		},
	} {
		t.Run(name, func(t *testing.T) {
			c.view.Waiting = func(batch store.BatchID, method solver.Name, after store.Ticket, limit int) ([]store.Candidate, error) {
				shards := slices.DeleteFunc(slices.Clone(c.waiting), func(s store.Candidate) bool {
					return s.Batch != batch || s.Method != method || byOrder(s, store.Candidate{Ticket: after}) <= 0
				})
				return shards[:min(limit, len(shards))], nil
			}
			c.view.NextBatches = func([]solver.Name, int) ([]store.Contender, error) { return nil, nil }
			choice, err := choose(c.view)
			if err != nil {
				t.Fatal(err)
			}
			dispatched, seen := perBatch{}, map[store.Ticket]bool{}
			for _, shard := range choice.Dispatch {
				dispatched[shard.Batch]++
				seen[shard.Ticket] = true
			}
			if !maps.Equal(dispatched, c.dispatched) || len(seen) != len(choice.Dispatch) || len(choice.Recall) != c.recalled {
				t.Errorf("dispatched %v (%d distinct) and recalled %d, want %v and %d", dispatched, len(seen), len(choice.Recall), c.dispatched, c.recalled)
			}
		})
	}
}

func TestChoosingReadsOnlyTheBatchesThatItNeeds(t *testing.T) {
	a := []solver.Name{"a"}
	const slots, waiting = 100, 100_000
	read := 0
	choice, err := choose(store.PoolView{
		Crews: []store.Crew{{Methods: a, Slots: slots}},
		NextBatches: func(_ []solver.Name, limit int) (page []store.Contender, _ error) {
			for ; len(page) < limit && read < waiting; read++ {
				page = append(page, store.Contender{ID: store.BatchID(read + 1), Methods: a})
			}
			return page, nil
		},
		Waiting: func(batch store.BatchID, _ solver.Name, _ store.Ticket, _ int) ([]store.Candidate, error) {
			return shardsOf(batch, "a", 5, 1, 2), nil
		},
	})
	if err != nil || len(choice.Dispatch) != slots || read > 3*slots {
		t.Fatalf("dispatched %d shards from %d batches read, with error %v", len(choice.Dispatch), read, err)
	}
	for i, shard := range choice.Dispatch {
		if shard.Batch != store.BatchID(i+1) {
			t.Fatalf("shard %d is from batch %d: each of the oldest batches should get one slot", i+1, shard.Batch)
		}
	}
}
