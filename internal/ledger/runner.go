package ledger

import (
	"context"
	"math/rand/v2"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/nqueens-batch/queens/solver"
)

// A Runner counts shards in this process.
type Runner struct {
	Slots int
	// Kernel is empty if any of this CPU's will do.
	Kernel solver.Kernel
	// Show is told after each shard how many are done. They run in random order, so those predict the rest.
	Show func(done, shards int64)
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
	var saving sync.Mutex
	var done int64
	slots, running := errgroup.WithContext(ctx)
	slots.SetLimit(r.Slots)
	for _, shard := range shards {
		if running.Err() != nil {
			break
		}
		slots.Go(func() error {
			result, err := solver.Run(running, method, task, shard.Shard, solver.Options{Kernel: shard.kernel})
			if err != nil {
				return err
			}
			saving.Lock()
			defer saving.Unlock()
			shard.save(result)
			done++
			r.Show(done, int64(len(shards)))
			return nil
		})
	}
	if err := slots.Wait(); err != nil {
		return err
	}
	return context.Cause(ctx)
}
