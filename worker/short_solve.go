package worker

import (
	"cmp"
	"context"
	"time"

	"github.com/nqueens-batch/queens/internal/machine"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// isShort is false for a solve that mostly waits, which would only wait again.
func isShort(first elapsed) bool { return first.cpu < store.ShortSolve && first.wall < time.Second }

// again times a short solve anew, and replaces the outcome's times. The first solve has warmed the code and the
// caches. But it has also taught the branch predictor the search, which a long solve never does, so that is undone first.
func (t timedSolve) again(ctx context.Context, outcome *store.Outcome) error {
	// The CPU clock is a system call, which can take longer than the solve, so the solve and its phases use the wall clock.
	began := time.Now()
	now := func() time.Duration { return time.Since(began) }
	opts := solver.Options{Kernel: t.kernel, Emit: func(solver.Solution) {}, Clock: now}

	machine.UntrainPredictor(untrainingFor(t.shard.Piece))
	var watch stopwatch
	watch.start()
	first, start := now(), now()
	result, err := solver.Run(ctx, t.method, t.shard.Task, t.shard.Piece, opts)
	wall := max(now()-start-(start-first), time.Nanosecond) // less the time that reading the clock takes
	cpu := min(wall, watch.stop().cpu)                      // less any wait for the CPU

	outcome.CPUSeconds, outcome.WallSeconds = cpu.Seconds(), wall.Seconds()
	outcome.Phases = scaled(result.Phases, cpu.Seconds()/wall.Seconds())
	return err
}

// untrainingFor is shorter for a solve of a microsecond or two, which has little to teach. It goes by the predicted
// cost, which unlike the first solve's time does not depend on what the worker did before.
func untrainingFor(shard solver.Shard) time.Duration {
	const shortest, longest, perSolve = 100e-6, 1e-3, 300 // seconds
	seconds := min(max(perSolve*cmp.Or(shard.Cost, longest), shortest), longest)
	return time.Duration(seconds * float64(time.Second))
}
