package ledger

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

// A Recount is a random sample of the lines of some ledgers, counted again in this process.
type Recount struct {
	N      int         `json:"n"`
	Method solver.Name `json:"method"`
	// Lines is how many finished shards the ledgers have.
	Lines int `json:"lines"`
	// Sample is always empty. [Recount.Write] streams the lines that were counted again.
	Sample []RecountedLine `json:"sample"`
	// ShareOfWork is the sample's share of the predicted cost of all the lines, from 0 to 1.
	ShareOfWork float64 `json:"share_of_work"`
	// Differing is how many lines of the sample gave another subtotal.
	Differing int `json:"differing"`
	// Disputed is how many of all the lines came from a disputed count.
	Disputed int `json:"lines_disputed"`

	join *Join
	// chosen has the index in the join of each line of the sample, and found has what was counted for it.
	chosen []int32
	found  []packedRecount
	// kernels are those that counted, in the order of their first use.
	kernels []solver.Kernel
	// firstDiffering has up to mostFlaws of the lines that differ.
	firstDiffering []RecountedLine
}

// A packedRecount is small, since a sample may have millions of lines.
type packedRecount struct {
	// subtotal is big-endian. It has room for the factorial of 32, and a wider board's solutions are found one by one.
	subtotal [16]byte
	// kernel is an index of the recount's kernels.
	kernel uint8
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
	if r.Differing == 0 {
		return nil
	}
	line := r.firstDiffering[0]
	return fmt.Errorf("the recount differs on %d of %d lines: %s gives %s for units %s, but this machine counted %s",
		r.Differing, len(r.chosen), line.Place, line.Subtotal, line.Units, line.RecountSubtotal)
}

// Recount counts a share of the lines again, at least one, and stores nothing.
func (j *Join) Recount(ctx context.Context, share float64, runner Runner) (Recount, error) {
	if j.lines.count == 0 {
		return Recount{}, input.Errorf("the ledger has no finished shard to recount")
	}
	l := j.Joined
	size := max(1, int(math.Round(share*float64(j.lines.count))))
	r := Recount{N: l.N, Method: l.Method, Lines: j.lines.count, join: j, found: make([]packedRecount, size)}
	r.chosen, r.ShareOfWork = sampleByCost(j.lines.count, size, func(i int) float64 { return l.cost(j.lines.packed(i).Units) })
	if err := runner.run(ctx, workload{method: l.method, task: l.taskOf(nil), shards: r.shards(runner), save: r.save}); err != nil {
		return Recount{}, err
	}
	for i := range j.lines.count {
		if j.entry(i).Disputed {
			r.Disputed++
		}
	}
	for i := range r.chosen {
		line := r.line(i)
		if line.Agrees {
			continue
		}
		r.Differing++
		if r.Differing <= mostFlaws {
			r.firstDiffering = append(r.firstDiffering, line)
		}
	}
	return r, nil
}

// shards plans each line of the sample in turn.
func (r *Recount) shards(runner Runner) iter.Seq[localShard] {
	return func(yield func(localShard) bool) {
		for i, at := range r.chosen {
			entry := r.join.entry(int(at))
			for _, shard := range r.join.Joined.plan(runner, entry.Units) {
				if !yield(localShard{Shard: shard, index: i, avoid: entry.Kernel}) {
					return
				}
			}
		}
	}
}

// save adds a shard's result to its line's.
func (r *Recount) save(shard localShard, counted Entry) error {
	found := &r.found[shard.index]
	sum := new(big.Int).SetBytes(found.subtotal[:])
	sum.Add(sum, counted.Subtotal.Int()).FillBytes(found.subtotal[:])
	if !slices.Contains(r.kernels, counted.Kernel) {
		r.kernels = append(r.kernels, counted.Kernel)
	}
	found.kernel = uint8(slices.Index(r.kernels, counted.Kernel))
	return nil
}

// line returns the line of the sample that comes after i others.
func (r Recount) line(i int) RecountedLine {
	entry, found := r.join.entry(int(r.chosen[i])), r.found[i]
	subtotal := new(big.Int).SetBytes(found.subtotal[:])
	return RecountedLine{
		Place: entry.place(), Units: entry.Units, Subtotal: entry.Subtotal, Worker: entry.Worker, Kernel: entry.Kernel,
		RecountSubtotal: (*Count)(subtotal), RecountKernel: r.kernels[found.kernel], Agrees: subtotal.Cmp(entry.Subtotal.Int()) == 0,
	}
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
