package ledger

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/nqueens-batch/queens/internal/input"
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
	// Disputed is how many of all the lines came from a disputed count.
	Disputed int `json:"lines_disputed"`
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
	if j.lines.count == 0 {
		return Recount{}, input.Errorf("the ledger has no finished shard to recount")
	}
	l := j.Joined
	size := max(1, int(math.Round(share*float64(j.lines.count))))
	chosen, shareOfWork := sampleByCost(j.lines.count, size, func(i int) float64 { return l.cost(j.lines.packed(i).Units) })
	sample := make([]RecountedLine, size)
	work := workload{method: l.method, task: l.taskOf(nil), save: func(shard localShard, found Entry) error {
		sample[shard.index].RecountSubtotal.add(found.Subtotal.Int())
		sample[shard.index].RecountKernel = found.Kernel
		return nil
	}}
	for i, at := range chosen {
		entry := j.entry(int(at))
		sample[i] = RecountedLine{
			Place: entry.place(), Units: entry.Units, Subtotal: entry.Subtotal,
			Worker: entry.Worker, Kernel: entry.Kernel, RecountSubtotal: new(Count),
		}
		for _, shard := range l.plan(runner, entry.Units) {
			work.shards = append(work.shards, localShard{Shard: shard, index: i, avoid: entry.Kernel})
		}
	}
	if err := runner.run(ctx, work); err != nil {
		return Recount{}, err
	}
	recount := Recount{N: l.N, Method: l.Method, Lines: j.lines.count, Sample: sample, ShareOfWork: shareOfWork}
	for i := range j.lines.count {
		if j.entry(i).Disputed {
			recount.Disputed++
		}
	}
	for i, line := range sample {
		sample[i].Agrees = line.Subtotal.Int().Cmp(line.RecountSubtotal.Int()) == 0
		if !sample[i].Agrees {
			recount.Differing++
		}
	}
	return recount, nil
}

// Task returns the method and the whole count that the ledger is of.
func (l *Ledger) Task() (solver.Method, solver.Task) { return l.method, l.taskOf(nil) }

// taskOf is the count of those units, or with nil of all. Only a method with public units takes a range.
func (l *Ledger) taskOf(units *Units) solver.Task {
	return solver.Task{Problem: l.problem, Goal: l.Goal, Units: (*solver.Range)(units)}
}

// cost is the predicted cost of the units, or their number if the method cannot predict that.
func (l *Ledger) cost(units Units) float64 {
	if !l.method.Describe().PublicUnits {
		return float64(units.Last-units.First) + 1
	}
	return l.method.Cost(l.taskOf(&units))
}

// plan cuts a long range into shards, where the method allows that, so that every slot has work.
func (l *Ledger) plan(runner Runner, units Units) []solver.Shard {
	if !l.method.Describe().PublicUnits {
		return []solver.Shard{{Range: solver.Range(units)}}
	}
	return runner.plan(l.method, l.taskOf(&units))
}

// sampleByCost chooses size different indexes below count, each with a chance in proportion to its cost. If all
// had the same chance, a forger could hide most of the work in one line. It also gives their share of the cost.
func sampleByCost(count, size int, costOf func(int) float64) (chosen []int32, share float64) {
	// Each index waits for a random time, which is shorter if it costs more, and the first to arrive are chosen.
	waits, order := make([]float32, count), indexes(count)
	var totalCost, chosenCost float64
	for i := range count {
		cost := costOf(i)
		waits[i] = float32(rand.ExpFloat64() / cost)
		totalCost += cost
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Compare(waits[a], waits[b]) })
	chosen = order[:size]
	slices.Sort(chosen)
	for _, i := range chosen {
		chosenCost += costOf(int(i))
	}
	return chosen, chosenCost / totalCost
}
