package solver

import (
	"context"
	"math/big"
)

// A collector receives the solutions that a search finds. It tells the search to stop when the goal
// is met or the context has ended.
type collector struct {
	ctx   context.Context
	goal  Goal
	emit  func(Solution)
	found uint64
	// stopAfter is the number of solutions that ends the search, or 0 for no limit.
	stopAfter uint64
	err       error
}

func newCollector(ctx context.Context, task Task, opts Options) collector {
	return collector{ctx: ctx, goal: task.Goal, emit: opts.Emit, stopAfter: uint64(task.stopAfter())}
}

// add records one solution, and reports whether the search should continue.
func (c *collector) add(s Solution) bool {
	c.found++
	if c.goal == GoalCount {
		return true
	}
	c.emit(s)
	// Emit may be slow, so check the context after every solution.
	return c.found != c.stopAfter && c.keepGoing()
}

// keepGoing returns false once the context has ended.
func (c *collector) keepGoing() bool {
	c.err = c.ctx.Err()
	return c.err == nil
}

// result fills in r's number of solutions, or returns the context's error if the search stopped.
func (c *collector) result(r Result) (Result, error) {
	if c.err != nil {
		return Result{}, c.err
	}
	r.Solutions = bigCount(c.found)
	r.CutShort = c.goal == GoalAll && c.stopAfter > 0 && c.found == c.stopAfter
	return r, nil
}

func bigCount(count uint64) *big.Int {
	return new(big.Int).SetUint64(count)
}
