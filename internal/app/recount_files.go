package app

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/nqueens-batch/queens/internal/archive"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/machine"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/service"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A FileRecount is a random sample of the lines of some ledgers, counted again in this process.
type FileRecount struct {
	N      int         `json:"n"`
	Method solver.Name `json:"method"`
	// Lines is how many finished shards the ledgers have, and Sample is those that were counted again.
	Lines  int             `json:"lines"`
	Sample []RecountedLine `json:"sample"`
	// ShareOfWork is the sample's part of the predicted cost of all the lines, from 0 to 1.
	ShareOfWork float64 `json:"share_of_work"`
	// Differing is how many of those gave another subtotal.
	Differing int `json:"differing"`
}

// A RecountedLine is what a ledger says of some units, and what the recount found.
type RecountedLine struct {
	Place string `json:"place"`
	archive.Units
	Subtotal        store.Count   `json:"subtotal"`
	Worker          string        `json:"worker"`
	Kernel          solver.Kernel `json:"kernel"`
	RecountSubtotal store.Count   `json:"recount_subtotal"`
	RecountKernel   solver.Kernel `json:"recount_kernel"`
	Agrees          bool          `json:"agrees"`
}

// Err is a failure if a line differs.
func (r FileRecount) Err() error {
	at := slices.IndexFunc(r.Sample, func(line RecountedLine) bool { return !line.Agrees })
	if at < 0 {
		return nil
	}
	line := r.Sample[at]
	return fmt.Errorf("the recount differs on %d of %d lines: %s gives %s for units %s, but this machine counted %s",
		r.Differing, len(r.Sample), line.Place, line.Subtotal, line.Units, line.RecountSubtotal)
}

// RecountLedgers counts a sample of the ledgers' lines again, such as "1%", and stores nothing. It needs no server for files.
func RecountLedgers(ctx context.Context, config Config, query LedgerQuery, sample string, slots Slots, show func(Progress)) (FileRecount, error) {
	share, err := parseSample(sample)
	if err != nil {
		return FileRecount{}, err
	}
	j, err := readJoin(ctx, config, query)
	if err != nil {
		return FileRecount{}, err
	}
	if len(j.lines) == 0 {
		return FileRecount{}, input.Errorf("the ledger has no finished shard to recount")
	}
	kernels, err := machine.TestedKernels(ctx, slots.Kernel)
	if err != nil {
		return FileRecount{}, err
	}
	result := FileRecount{N: j.ledger.N, Method: j.ledger.Method, Lines: len(j.lines)}
	r := &recounter{method: j.method, task: solver.Task{Problem: solver.Problem{N: result.N}, Goal: solver.GoalCount}}
	var chosen []int
	chosen, result.ShareOfWork = sampleByCost(render.Map(j.lines, r.cost), max(1, int(math.Round(share*float64(len(j.lines))))))
	result.Sample = make([]RecountedLine, len(chosen))
	for i, at := range chosen {
		line := j.lines[at]
		result.Sample[i] = RecountedLine{
			Place: line.String(), Units: archive.Units{First: line.FirstUnit, Last: line.LastUnit},
			Subtotal: line.Subtotal, Worker: line.Worker, Kernel: line.Kernel, RecountSubtotal: store.CountOf(new(big.Int)),
		}
		r.plan(&result.Sample[i], machine.OtherKernel(kernels, line.Kernel))
	}
	if err := r.run(ctx, slots.Count, show); err != nil {
		return FileRecount{}, err
	}
	for i := range result.Sample {
		line := &result.Sample[i]
		if line.Agrees = line.Subtotal.Int().Cmp(line.RecountSubtotal.Int()) == 0; !line.Agrees {
			result.Differing++
		}
	}
	return result, nil
}

// sampleByCost chooses that many different indexes, each with a chance in proportion to its cost. If all
// had the same chance, a forger could hide most of the work in one line. It also gives their share of the cost.
func sampleByCost(costs []float64, size int) (chosen []int, share float64) {
	// Each index waits for a random time, which is shorter if it costs more, and the first to arrive are chosen.
	waits, order, total := make([]float64, len(costs)), make([]int, len(costs)), 0.0
	for i, cost := range costs {
		waits[i], order[i], total = rand.ExpFloat64()/cost, i, total+cost
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(waits[a], waits[b]) })
	chosen = slices.Sorted(slices.Values(order[:size]))
	for _, i := range chosen {
		share += costs[i]
	}
	return chosen, share / total
}

// A recounter counts lines of a ledger on several slots.
type recounter struct {
	method solver.Method
	task   solver.Task
	shards []recountShard

	// mutex guards the lines' results.
	mutex sync.Mutex
	done  atomic.Int64
}

type recountShard struct {
	solver.Shard
	line   *RecountedLine
	kernel solver.Kernel
}

// cost is the line's predicted cost, or its number of units if the method cannot predict that.
func (r *recounter) cost(line joinedLine) float64 {
	if !r.method.Describe().PublicUnits {
		return float64(line.LastUnit-line.FirstUnit) + 1
	}
	task := r.task
	task.Units = &solver.Range{First: line.FirstUnit, Last: line.LastUnit}
	return r.method.Cost(task)
}

// plan cuts a long line into shards, where the method allows that, so that every slot has work.
func (r *recounter) plan(line *RecountedLine, kernel solver.Kernel) {
	task, units := r.task, solver.Range(line.Units)
	shards := []solver.Shard{{Range: units}}
	if r.method.Describe().PublicUnits {
		task.Units = &units
		shards = solver.Plan(r.method, task)
	}
	for _, shard := range shards {
		r.shards = append(r.shards, recountShard{shard, line, kernel})
	}
}

// run shows the progress now and again. The shards are in random order, so the time so far predicts the rest.
func (r *recounter) run(ctx context.Context, slots int, show func(Progress)) error {
	rand.Shuffle(len(r.shards), func(i, j int) { r.shards[i], r.shards[j] = r.shards[j], r.shards[i] })
	return service.RunTogether(ctx, func(ctx context.Context) error {
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(slots)
		for _, shard := range r.shards {
			if ctx.Err() == nil {
				group.Go(func() error { return r.count(ctx, shard) })
			}
		}
		return group.Wait()
	}, func(ctx context.Context) error {
		for began := time.Now(); ; {
			select {
			case <-ctx.Done():
				return nil
			case <-time.After(progressInterval):
			}
			progress := Progress{Shards: int64(len(r.shards)), ShardsDone: r.done.Load()}
			progress.Share = float64(progress.ShardsDone) / float64(progress.Shards)
			if progress.Share > 0 {
				progress.SecondsLeft = time.Since(began).Seconds() * (1/progress.Share - 1)
			}
			show(progress)
		}
	})
}

func (r *recounter) count(ctx context.Context, shard recountShard) error {
	result, err := solver.Run(ctx, r.method, r.task, shard.Shard, solver.Options{Kernel: shard.kernel})
	if err != nil {
		return err
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	shard.line.RecountSubtotal = store.CountOf(new(big.Int).Add(shard.line.RecountSubtotal.Int(), result.Solutions))
	shard.line.RecountKernel = result.Kernel
	r.done.Add(1)
	return nil
}
