package solver

import (
	"context"
	"fmt"
	"math/big"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/nqueens-batch/queens/solver/internal/colour"
)

// Count returns Q(n), the number of solutions on the empty n by n board, for n from 1 to 32. It uses
// the fastest method, on all cores. If ctx ends first, it returns ctx's error.
func Count(ctx context.Context, n int) (*big.Int, error) {
	if n < 1 || n > colour.MaxN {
		return nil, fmt.Errorf("solutions are counted for N from 1 to %d, not %d", colour.MaxN, n)
	}
	counts, err := countOnAllCores(ctx, Task{Problem: Problem{N: n}, Goal: GoalCount})
	return counts.Solutions, err
}

// UniqueCount is like [Count], but returns [Counts.Unique].
func UniqueCount(ctx context.Context, n int) (*big.Int, error) {
	if n < 1 || n > maxUniqueN {
		return nil, fmt.Errorf("unique solutions are counted for N from 1 to %d, not %d", maxUniqueN, n)
	}
	counts, err := countOnAllCores(ctx, Task{Problem: Problem{N: n}, Goal: GoalCount, Unique: true})
	return counts.Unique, err
}

// countOnAllCores needs a task that some method supports.
func countOnAllCores(ctx context.Context, task Task) (Counts, error) {
	method, _ := Fastest(Methods(), task)
	shards := Plan(method, task)
	results := make([]Result, len(shards))
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := 0; i < len(shards) && running.Err() == nil; i++ {
		group.Go(func() (err error) {
			results[i], err = Run(running, method, task, shards[i], Options{})
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return Counts{}, err
	}
	if err := ctx.Err(); err != nil { // some shards may not have been started
		return Counts{}, err
	}
	return Combine(shards, results)
}
