package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"strconv"
	"sync"
	"time"

	"github.com/nqueens-batch/queens/internal/machine"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// solve runs and times a shard, locked to one thread. A timeout is returned as an outcome, and any
// other reason for stopping as an error.
func (w *Worker) solve(ctx context.Context, shard *claimedShard) (outcome store.Outcome, err error) {
	method, known := solver.Find(w.Methods, shard.Method)
	if !known {
		return outcome, fmt.Errorf("this worker has no method %q", shard.Method)
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	began, endSolving := time.Now(), w.tracker.beginSolving(shard)
	defer func() {
		shard.watch.stop()
		outcome.Ticket, outcome.Token = shard.Ticket, shard.Token
		outcome.Beside, outcome.SlotSeconds = endSolving(), time.Since(began).Seconds()
		if cause := recover(); cause != nil {
			w.Log.Error("a method panicked", "method", shard.Method, "stack", string(debug.Stack()))
			err = fmt.Errorf("panic: %v", cause)
		}
	}()

	shard.KeepsSolutions = shard.KeepsSolutions || method.Describe().External
	shard.watch.limitByWallTime(method.Describe().External)
	timed := timedSolve{method: method, shard: shard, kernel: machine.OtherKernel(w.Kernels, shard.AvoidKernel)}
	outcome, err = timed.once(ctx)
	if err == nil && shard.Piece.Turn == "" && !outcome.TimedOut && outcome.ProgramBuild == "" && isShort(shard.watch.total) {
		err = timed.again(ctx, &outcome)
	}
	return outcome, err
}

// A finalError fails a job at once, since another attempt would end in the same way.
type finalError struct{ error }

// A timedSolve is a shard with the method and kernel that solve it.
type timedSolve struct {
	method solver.Method
	shard  *claimedShard
	kernel solver.Kernel
}

// once solves the shard for its answer, within its job's timeout.
func (t timedSolve) once(ctx context.Context) (store.Outcome, error) {
	shard := t.shard
	var enforcing sync.WaitGroup
	defer enforcing.Wait()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if shard.budget != nil {
		enforcing.Go(func() { shard.budget.enforce(ctx, &shard.watch, func() { stop(errTimedOut) }) })
	}
	found := &solutionBuffer{shard: shard, stop: stop}

	shard.watch.start()
	result, err := solver.Run(ctx, t.method, shard.Task, shard.Piece,
		solver.Options{Kernel: t.kernel, Emit: found.add, Clock: shard.watch.cpu})
	shard.watch.stop()

	spent := shard.watch.total
	outcome := store.Outcome{Kernel: result.Kernel}
	if run := result.External; run != nil {
		spent = elapsed{run.CPU, run.Wall}
		// An unknown build may differ from batch to batch, so each batch gets a name of its own for it.
		outcome.ProgramBuild = cmp.Or(run.Build, "unknown-"+strconv.FormatInt(shard.SubmittedAt.UnixMicro(), 36))
	}
	outcome.CPUSeconds, outcome.WallSeconds = spent.cpu.Seconds(), spent.wall.Seconds()
	switch {
	case found.err != nil:
		return outcome, found.err
	case err != nil && errors.Is(context.Cause(ctx), errTimedOut):
		outcome.TimedOut = true
		return outcome, nil
	case err != nil && (result.External != nil || errors.Is(err, solver.ErrGaveUp)):
		return outcome, finalError{err}
	case err != nil:
		return outcome, err
	}
	if err := found.finish(result.Solutions); err != nil {
		return outcome, err
	}
	outcome.Subtotal, outcome.Examined, outcome.CutShort = store.CountOf(result.Solutions), store.CountOf(result.Examined), result.CutShort
	outcome.Digest, outcome.Blocks = found.digest, found.blocks
	outcome.Phases = scaled(result.Phases, 1)
	return outcome, nil
}

func scaled(phases map[solver.Phase]time.Duration, factor float64) map[solver.Phase]float64 {
	seconds := make(map[solver.Phase]float64, len(phases))
	for phase, spent := range phases {
		seconds[phase] = spent.Seconds() * factor
	}
	return seconds
}
