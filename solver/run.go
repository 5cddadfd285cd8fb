package solver

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"
)

// A task is cut into enough shards to fill a fleet's slots, each long enough
// to dwarf its trip through the queue and short enough to lose without regret.
const (
	wantedShards     = 128
	minShardSeconds  = 0.05
	maxShardSeconds  = 4.0
	maxShardsPerTask = 1_000_000
	// A shard of GoalAll is held in memory until it commits. This aim leaves
	// room for a shard to run twice as long as predicted.
	maxKeepingShardSeconds = 0.25
)

// Supports says why the method cannot do the task, if it cannot.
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

// Plan cuts a supported task into at most a million shards. A task that stops
// early is one shard, so that its answer never depends on a race. The shards
// for [Task.Unique] come after these.
func Plan(method Method, task Task) []Shard {
	if task.wanted() > 0 {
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
	if task.Goal == GoalAll {
		shardSeconds = min(shardSeconds, maxKeepingShardSeconds)
	}
	return int(min(max(math.Round(cost/shardSeconds), 1), maxShardsPerTask))
}

// Run solves one shard of a supported task on the calling goroutine.
func Run(ctx context.Context, method Method, task Task, shard Shard, opts Options) (Result, error) {
	if shard.Turn != "" {
		return countUnturned(ctx, task.Problem.N, shard)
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
