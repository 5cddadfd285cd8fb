package solver

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"
)

// A task is cut into enough shards to fill a fleet's slots. Each should take much longer than its
// trip through the queue, but be short enough that little is lost if its worker dies.
const (
	wantedShards     = 128
	minShardSeconds  = 0.05
	maxShardSeconds  = 4.0
	maxShardsPerTask = 1_000_000
	// A shard of GoalAll keeps its solutions in memory until it commits. This target leaves room for a
	// shard that runs twice as long as predicted.
	maxListingShardSeconds = 0.25
	// Neighbouring units share their prefixes. Counting them one to a shard can take twice as long.
	wantedUnitsInShard = 32
)

// Supports returns nil if the method can do the task, and otherwise an error that says why not.
func Supports(method Method, task Task) error {
	about := method.Describe()
	if !slices.Contains(about.Goals, task.Goal) {
		return fmt.Errorf("%s has no goal %q", about.Name, task.Goal)
	}
	if task.Units != nil && !about.PublicUnits {
		return fmt.Errorf("%s has no numbered units", about.Name)
	}
	if task.Unique {
		if err := acceptUnique(task); err != nil {
			return err
		}
	}
	return method.Accepts(task)
}

// acceptSize is Accepts for a method that takes any board up to maxN.
func acceptSize(name Name, maxN int, p Problem) error {
	if p.N < 1 || p.N > maxN {
		return fmt.Errorf("%s takes N from 1 to %d", name, maxN)
	}
	return p.checkSquares()
}

// acceptEmptyBoard is Accepts for a method that takes empty boards up to maxN.
func acceptEmptyBoard(name Name, maxN int, p Problem) error {
	if !p.Empty() {
		return fmt.Errorf("%s takes no given queens or blocked squares", name)
	}
	return acceptSize(name, maxN, p)
}

// Plan cuts a supported task into at most a million shards. A task that stops early is one shard,
// so that its answer never depends on which shard finishes first. With [Task.Unique], the shards
// that count symmetric solutions follow the others.
func Plan(method Method, task Task) []Shard {
	if task.stopAfter() > 0 {
		return method.Split(task, 1)
	}
	shards := method.Split(task, shardCount(task, method.Cost(task)))
	if task.Unique {
		shards = append(shards, planTurns(task.Problem.N)...)
	}
	return shards
}

func shardCount(task Task, cost float64) int {
	shardSeconds := min(max(cost/wantedShards, minShardSeconds), maxShardSeconds)
	if task.Units != nil {
		shardSeconds = max(shardSeconds, min(wantedUnitsInShard*cost/float64(task.Units.Length()), maxShardSeconds))
	}
	if task.Goal == GoalAll {
		shardSeconds = min(shardSeconds, maxListingShardSeconds)
	}
	return int(min(max(math.Round(cost/shardSeconds), 1), maxShardsPerTask))
}

// Run solves one shard of a supported task on the calling goroutine.
func Run(ctx context.Context, method Method, task Task, shard Shard, opts Options) (Result, error) {
	if shard.Turn != "" {
		return countSymmetric(ctx, task.Problem.N, shard)
	}
	return method.Solve(ctx, task, shard.Range, opts.withDefaults())
}

func (opts Options) withDefaults() Options {
	if opts.Emit == nil {
		opts.Emit = func(Solution) {}
	}
	if opts.Clock == nil {
		start := time.Now()
		opts.Clock = func() time.Duration { return time.Since(start) }
	}
	return opts
}
