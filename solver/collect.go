package solver

import (
	"context"
	"math/big"
)

// A collector takes the solutions that a search finds, and tells it when to
// stop: the goal is met, or the context has ended.
type collector struct {
	ctx   context.Context
	goal  Goal
	emit  func(Solution)
	found uint64
	// wanted is the number of solutions that ends the search, or 0 for none.
	wanted uint64
	err    error
}

func newCollector(ctx context.Context, task Task, opts Options) collector {
	return collector{ctx: ctx, goal: task.Goal, emit: opts.Emit, wanted: uint64(task.wanted())}
}

// add takes one solution, and reports whether the search goes on.
func (c *collector) add(s Solution) bool {
	c.found++
	if c.goal == GoalCount {
		return true
	}
	c.emit(s)
	// Emit may be slow, so the search's own polling is not enough.
	return c.found != c.wanted && c.alive()
}

// alive reports whether the context still lets the search go on.
func (c *collector) alive() bool {
	c.err = c.ctx.Err()
	return c.err == nil
}

// result completes what the method itself has to report.
func (c *collector) result(r Result) (Result, error) {
	if c.err != nil {
		return Result{}, c.err
	}
	r.Solutions = bigCount(c.found)
	r.CutShort = c.goal == GoalAll && c.wanted > 0 && c.found == c.wanted
	return r, nil
}

func bigCount(count uint64) *big.Int {
	return new(big.Int).SetUint64(count)
}
