package ledger

import (
	"context"
	"errors"
	"iter"
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/nqueens-batch/queens/internal/machine"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
)

// A Runner counts shards in this process.
type Runner struct {
	Slots []Slot
	// Show is called after each shard, by one slot at a time.
	Show func(Progress)
}

// Progress is how far a [Runner] has come.
type Progress struct {
	Shards, ShardsDone int64
	// Share is the fraction of the predicted work that is done, from 0 to 1. Work that was done earlier is included.
	Share       float64
	SecondsLeft float64
	// Waiting says why nothing moves, and is otherwise empty.
	Waiting string
	// Failures names each device that has dropped out, and the cause.
	Failures []string
}

// A localShard is a shard for a [Runner].
type localShard struct {
	solver.Shard
	// index tells the caller where the shard came from.
	index int
	// avoid is a kernel to use only if the slot has no other.
	avoid solver.Kernel
}

// A workload is the shards of one task, which slots take in order.
type workload struct {
	method solver.Method
	task   solver.Task
	// shards is read twice, to add up the work and to do it, so that they are never all held.
	shards iter.Seq[localShard]
	// earlier is the work that an earlier process did. It only adds to the progress.
	earlier amount
	// save takes a shard's result. Only one call runs at a time.
	save func(localShard, Entry) error
}

// An amount of work is some shards and their predicted CPU time.
type amount struct {
	shards int64
	cost   float64
}

func (a *amount) add(shard solver.Shard) {
	const leastCost = 1e-6 // some methods predict none
	a.shards++
	a.cost += max(shard.Cost, leastCost)
}

// A running is a workload that slots are working on.
type running struct {
	workload
	show  func(Progress)
	began time.Time

	mutex     sync.Mutex
	next      func() (localShard, bool)
	givenBack []localShard
	all, done amount
	failures  []string
}

// plan cuts a task into shards of a size that suits the slowest slot.
func (r Runner) plan(method solver.Method, task solver.Task) []solver.Shard {
	return solver.PlanFor(method, task, slices.Min(render.Map(r.Slots, Slot.Cores)))
}

// run returns nil only if every shard was saved.
func (r Runner) run(ctx context.Context, work workload) error {
	state := &running{workload: work, show: r.Show, all: work.earlier, done: work.earlier}
	for shard := range work.shards {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		state.all.add(shard.Shard)
	}
	next, stop := iter.Pull(work.shards)
	defer stop()
	state.next, state.began = next, time.Now()
	// A device may give a shard back after the other slots have run out of work.
	for slots := r.Slots; state.done.shards < state.all.shards; {
		if len(slots) == 0 {
			return errors.New(strings.Join(state.failures, "; "))
		}
		var err error
		slots, err = state.workOnAll(ctx, slots)
		if err != nil {
			return err
		}
	}
	return nil
}

// workOnAll runs the slots until each has found no shard, or its device has failed. It returns those that still work.
func (r *running) workOnAll(ctx context.Context, slots []Slot) ([]Slot, error) {
	sound := make([]Slot, len(slots))
	group, working := errgroup.WithContext(ctx)
	for i, slot := range slots {
		group.Go(func() error {
			err := r.workOn(working, slot)
			if errors.Is(err, machine.ErrGPUFailed) {
				return nil
			}
			sound[i] = slot
			return err
		})
	}
	err := group.Wait()
	return slices.DeleteFunc(sound, func(slot Slot) bool { return slot == nil }), err
}

// workOn keeps one slot busy until no shard is left.
func (r *running) workOn(ctx context.Context, slot Slot) error {
	for {
		shard, found := r.take()
		if !found {
			return nil
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		entry, err := slot.Count(ctx, r.method, r.task, shard.Shard, shard.avoid)
		if errors.Is(err, machine.ErrGPUFailed) {
			r.giveBack(shard, err)
		}
		// The line is kept as disputed, so that the device's earlier lines cannot make a count unnoticed.
		if errors.Is(err, machine.ErrGPUMiscounted) {
			entry.Disputed = true
			return errors.Join(err, r.finish(shard, entry))
		}
		if err != nil {
			return err
		}
		if err := r.finish(shard, entry); err != nil {
			return err
		}
	}
}

func (r *running) take() (shard localShard, found bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if len(r.givenBack) == 0 {
		return r.next()
	}
	shard, r.givenBack = r.givenBack[0], r.givenBack[1:]
	return shard, true
}

func (r *running) giveBack(shard localShard, failure error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.givenBack = append(r.givenBack, shard)
	if !slices.Contains(r.failures, failure.Error()) {
		r.failures = append(r.failures, failure.Error())
	}
}

func (r *running) finish(shard localShard, entry Entry) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if err := r.save(shard, entry); err != nil {
		return err
	}
	r.done.add(shard.Shard)
	secondsPerCost := time.Since(r.began).Seconds() / (r.done.cost - r.earlier.cost)
	r.show(Progress{
		Shards: r.all.shards, ShardsDone: r.done.shards,
		Share: r.done.cost / r.all.cost, SecondsLeft: math.Round((r.all.cost-r.done.cost)*secondsPerCost*1000) / 1000,
		Failures: r.failures,
	})
	return nil
}
