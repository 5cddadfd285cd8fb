package ledger

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
)

// A Recount is a random sample of the lines of some ledgers, counted again in this process.
type Recount struct {
	N      int         `json:"n"`
	Method solver.Name `json:"method"`
	// Lines is how many finished shards the ledgers have, and Sample is those that were counted again.
	Lines  int             `json:"lines"`
	Sample []RecountedLine `json:"sample"`
	// ShareOfWork is the sample's share of the predicted cost of all the lines, from 0 to 1.
	ShareOfWork float64 `json:"share_of_work"`
	// Differing is how many lines of the sample gave another subtotal.
	Differing int `json:"differing"`
}

// A RecountedLine is what a ledger says of some units, and what the recount found.
type RecountedLine struct {
	Place string `json:"place"`
	Units
	Subtotal        *Count        `json:"subtotal"`
	Worker          string        `json:"worker"`
	Kernel          solver.Kernel `json:"kernel"`
	RecountSubtotal *Count        `json:"recount_subtotal"`
	RecountKernel   solver.Kernel `json:"recount_kernel"`
	Agrees          bool          `json:"agrees"`
}

// Err is a failure if a line differs.
func (r Recount) Err() error {
	for _, line := range r.Sample {
		if !line.Agrees {
			return fmt.Errorf("the recount differs on %d of %d lines: %s gives %s for units %s, but this machine counted %s",
				r.Differing, len(r.Sample), line.Place, line.Subtotal, line.Units, line.RecountSubtotal)
		}
	}
	return nil
}

// Recount counts a share of the lines again, at least one, and stores nothing.
func (j *Join) Recount(ctx context.Context, share float64, runner Runner) (Recount, error) {
	if len(j.entries) == 0 {
		return Recount{}, input.Errorf("the ledger has no finished shard to recount")
	}
	l := j.Joined
	size := max(1, int(math.Round(share*float64(len(j.entries)))))
	chosen, shareOfWork := sampleByCost(render.Map(j.entries, l.cost), size)
	sample := make([]RecountedLine, size)
	work := workload{method: l.method, task: l.taskOf(nil), save: func(shard localShard, found Entry) error {
		sample[shard.index].RecountSubtotal.add(found.Subtotal.Int())
		sample[shard.index].RecountKernel = found.Kernel
		return nil
	}}
	for i, at := range chosen {
		entry := j.entries[at]
		sample[i] = RecountedLine{
			Place: entry.place(), Units: entry.Units, Subtotal: entry.Subtotal,
			Worker: entry.Worker, Kernel: entry.Kernel, RecountSubtotal: new(Count),
		}
		for _, shard := range l.plan(entry) {
			work.shards = append(work.shards, localShard{Shard: shard, index: i, avoid: entry.Kernel})
		}
	}
	if err := runner.run(ctx, work); err != nil {
		return Recount{}, err
	}
	recount := Recount{N: l.N, Method: l.Method, Lines: len(j.entries), Sample: sample, ShareOfWork: shareOfWork}
	for i, line := range sample {
		sample[i].Agrees = line.Subtotal.Int().Cmp(line.RecountSubtotal.Int()) == 0
		if !sample[i].Agrees {
			recount.Differing++
		}
	}
	return recount, nil
}

// taskOf is the count of those units, or with nil of all. Only a method with public units takes a range.
func (l *Ledger) taskOf(units *Units) solver.Task {
	return solver.Task{Problem: l.problem, Goal: l.Goal, Units: (*solver.Range)(units)}
}

// cost is the entry's predicted cost, or its number of units if the method cannot predict that.
func (l *Ledger) cost(entry *Entry) float64 {
	if !l.method.Describe().PublicUnits {
		return float64(entry.Last-entry.First) + 1
	}
	return l.method.Cost(l.taskOf(&entry.Units))
}

// plan cuts a long entry into shards, where the method allows that, so that every slot has work.
func (l *Ledger) plan(entry *Entry) []solver.Shard {
	if !l.method.Describe().PublicUnits {
		return []solver.Shard{{Range: solver.Range(entry.Units)}}
	}
	return solver.Plan(l.method, l.taskOf(&entry.Units))
}

// sampleByCost chooses that many different indexes, each with a chance in proportion to its cost. If all
// had the same chance, a forger could hide most of the work in one line. It also gives their share of the cost.
func sampleByCost(costs []float64, size int) (chosen []int, share float64) {
	// Each index waits for a random time, which is shorter if it costs more, and the first to arrive are chosen.
	waits, order := make([]float64, len(costs)), make([]int, len(costs))
	var totalCost, chosenCost float64
	for i, cost := range costs {
		waits[i] = rand.ExpFloat64() / cost
		order[i] = i
		totalCost += cost
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(waits[a], waits[b]) })
	chosen = order[:size]
	slices.Sort(chosen)
	for _, i := range chosen {
		chosenCost += costs[i]
	}
	return chosen, chosenCost / totalCost
}
