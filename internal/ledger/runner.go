package ledger

import (
	"context"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/nqueens-batch/queens/solver"
)

// A Runner counts shards in this process.
type Runner struct {
	Slots int
	// Kernel is empty if any of this CPU's will do.
	Kernel solver.Kernel
	// Show is told at each ShowEvery how many shards are done. They run in random order, so those predict the rest.
	Show      func(done, shards int64)
	ShowEvery time.Duration
}

// A localShard is a shard for a [Runner].
type localShard struct {
	solver.Shard
	kernel solver.Kernel
	// save takes its result. Only one shard's runs at a time.
	save func(solver.Result)
}

// run returns nil only if every shard was saved.
func (r Runner) run(ctx context.Context, method solver.Method, task solver.Task, shards []localShard) error {
	rand.Shuffle(len(shards), func(i, j int) { shards[i], shards[j] = shards[j], shards[i] })
	var (
		saving      sync.Mutex
		taken, done atomic.Int64
	)
	slots, ctx := errgroup.WithContext(ctx)
	for range r.Slots {
		slots.Go(func() error {
			for ctx.Err() == nil {
				next := int(taken.Add(1)) - 1
				if next >= len(shards) {
					return nil
				}
				shard := shards[next]
				result, err := solver.Run(ctx, method, task, shard.Shard, solver.Options{Kernel: shard.kernel})
				if err != nil {
					return err
				}
				saving.Lock()
				shard.save(result)
				saving.Unlock()
				done.Add(1)
			}
			return context.Cause(ctx)
		})
	}
	ended := make(chan error)
	go func() { ended <- slots.Wait() }()
	for {
		select {
		case err := <-ended:
			return err
		case <-time.After(r.ShowEvery):
			r.Show(done.Load(), int64(len(shards)))
		}
	}
}
